"""Servers that drop a part of the request without a word."""

import json

from app.protocol.conversations import GetTranscript
from tests.support.model import Reply, call

REPORT = "\n".join(f"Line {number} of the report says nothing new about sales." for number in range(1500))


def test_the_window_is_asked_of_ollama_and_llama_cpp(deskhand, office):
    ollama, llama = office(ollama={"context_window": 128_000}, llama={})
    ollama.pages["/api/ps"] = {"models": [{"name": "m:latest", "context_length": 4096}]}
    llama.pages["/props"] = {"default_generation_settings": {"n_ctx": 4096}}
    for name, server in (("ollama", ollama), ("llama", llama)):
        assert deskhand.ask(files=[deskhand.file("r.txt", REPORT)], model=name).answer == name
        assert max(server.sizes) < 4096 * 4


def test_an_answer_to_a_cut_prompt_is_withdrawn_and_the_next_try_fits(deskhand, model):
    def cutting(request):
        read = len(json.dumps(request)) // 4
        return Reply("Confidently wrong." if read > 4096 else "Right.", usage=(min(read, 4096), 5))

    model.otherwise = cutting
    task = deskhand.ask(files=[deskhand.file("r.txt", REPORT)])
    assert "read only 4,096 tokens" in task.error
    assert "wrong" not in deskhand.call(GetTranscript(id=task.conversation)).model_dump_json()
    assert deskhand.json("task", "retry", task.id)["answer"] == "Right."


def test_an_answer_without_the_tools_is_withdrawn(deskhand, model):
    model.otherwise = lambda it: Reply("There are no files.", usage=(len(json.dumps(it["messages"])) // 4, 5))
    task = deskhand.ask("Which files are here?", folder=str(deskhand.files))
    assert "ignores tools" in task.error
    assert "no files" not in deskhand.call(GetTranscript(id=task.conversation)).model_dump_json()
    assert deskhand.json("model", "add", "office")["tools"] is False
    last = deskhand.call(GetTranscript(id=deskhand.ask("Hello").conversation)).entries[-1].message
    assert last.why == "it takes no tools" and "tools" not in model.requests[-1]


def test_an_honest_count_that_falls_on_a_usual_window_is_believed(deskhand, model):
    model.script(Reply("Right.", usage=(2045, 5)), Reply("R", usage=(2145, 1)))
    assert deskhand.ask(files=[deskhand.file("r.txt", REPORT[:5000])]).answer == "Right."


def test_a_script_with_vowel_signs_may_take_one_token_a_word(deskhand, model):
    model.script(Reply("Right.", usage=(2400, 5)), call("ping"))
    assert deskhand.ask(files=[deskhand.file("r.txt", "कंपनी की तिमाही बिक्री बढ़ी\n" * 300)]).answer == "Right."
