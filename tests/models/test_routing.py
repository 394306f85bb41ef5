import pytest

from app.models.needs import need_of
from app.protocol.conversations import Ask, Attachment, GetTranscript
from tests.support.model import Reply, call

DOWN = [Reply(status=503, headers={"Retry-After": "0"})] * 3
AUTO = {"routing": {"default": "auto"}}
LADDER = {
    name: {"level": name, "price": {"input": price, "output": price}}
    for name, price in {"strong": 10, "middle": 2, "light": 0.1}.items()
}


def last(deskhand, task):
    return deskhand.call(GetTranscript(id=task.conversation)).entries[-1].message


@pytest.mark.peer_fault(22)
def test_failover_follows_the_order_and_the_preferred_model_is_tried_again_later(deskhand, office):
    routing = {"order": ["first", "third", "second"], "rest_seconds": 3600}
    first, _, third = office({"routing": routing}, first={}, second={}, third={})
    first.script(*DOWN)
    answer = last(deskhand, deskhand.ask())
    assert (answer.text, answer.model, answer.why) == ("third", "third", "first failed")
    third.script(Reply(status=401))
    assert deskhand.ask().answer == "second" and len(first.requests) == 3

    first, _, _ = office({"routing": routing | {"rest_seconds": 0}}, first={}, second={}, third={})
    deskhand.run("model", "add", "first")
    first.script(*DOWN)
    assert [deskhand.ask().answer for _ in range(2)] == ["third", "first"]


def test_nothing_stands_in_for_a_named_or_an_unlisted_model(deskhand, office):
    first, second, third = office({"routing": {"order": ["first", "second"]}}, first={}, second={}, third={})
    first.otherwise = second.otherwise = Reply("Gone", status=404)
    assert deskhand.ask(model="first").state == "failed" and not second.requests
    error = deskhand.ask().error
    assert "first refused" in error and "second refused" in error and not third.requests


def test_the_history_stays_when_the_model_is_switched_and_shrinks_to_its_window(deskhand, office):
    large, small = office(large={"provider": "anthropic", "context_window": 200_000}, small={"context_window": 6000})
    deskhand.file("a.txt", "Walnuts.")
    large.script(call("read_file", path="a.txt"), *(f"Answer {n}. {'More words here. ' * 300}" for n in range(8)))
    conversation = deskhand.ask("The code is 4711.", folder=str(deskhand.files)).conversation
    for _ in range(7):
        deskhand.ask("Go on.", conversation=conversation)
    small.otherwise = lambda request: "small" if "tools" in request else "Notes: the code is 4711."
    assert deskhand.ask("Which code?", conversation=conversation, model="small").answer == "small"
    assert "4711" in small.shown() and max(small.sizes) < 6000 * 4 < max(large.sizes)
    transcript = deskhand.call(GetTranscript(id=conversation))
    assert sum(it.message.text.startswith("Answer") for it in transcript.entries) == 8 and transcript.model == "small"
    assert deskhand.ask("And now?", conversation=conversation).answer == "large" and not large.refused


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("Thanks!", "light"),
        ("Translate into German: Please assess the risks.", "light"),
        ("把这句话翻译成英文：会议改到星期四。", "light"),
        ("What is the capital of Austria?", "light"),
        ("What is in my clipboard?", "middle"),
        ("Translate report.docx and save it", "middle"),
        ("Book a room for Monday", "middle"),
        ("Reconcile these two ledgers", "strong"),
        ("Think hard: which one?", "strong"),
    ],
)
def test_rules_class_a_request(text, level):
    assert need_of(text, []).level == level


def test_auto_starts_in_the_middle_steps_down_and_up_and_says_why(deskhand, office):
    office(AUTO, **LADDER)
    for text, name, why in [("Book a room", "middle", "everyday"), ("Hi", "light", "greeting")]:
        task = deskhand.ask(text)
        assert task.answer == name and why in last(deskhand, task).why
    again = deskhand.json("task", "retry", task.id, "--stronger")
    assert again["answer"] == "strong" and "you asked" in again["models"][0]["why"]


@pytest.mark.parametrize(
    ("replies", "why"),
    [
        ([Reply(calls=[("read_file", "{broken")])], "not valid"),
        ([""], "empty"),
        ([call("read_file", path="no.txt"), call("read_file", path="none.txt")], "calls failed"),
        ([call("list_files")] * 2, "same step"),
    ],
)
def test_auto_steps_up_when_a_check_fails(deskhand, office, replies, why):
    _, middle, _ = office(AUTO, **LADDER)
    middle.script(*replies)
    task = deskhand.ask("Book a room", folder=str(deskhand.files))
    assert task.answer == "strong" and why in last(deskhand, task).why


def test_a_light_model_classes_what_the_rules_cannot_and_strengths_decide_among_equals(deskhand, office):
    chinese = LADDER["middle"] | {"strengths": ["chinese"], "price": {"input": 3, "output": 3}}
    _, _, light, _ = office({"routing": {"default": "auto", "classifier": "light"}}, **LADDER, chinese=chinese)
    light.script("Hard.", Reply(status=401))
    assert [deskhand.ask(text).answer for text in ("Book a room", "帮我订一间会议室", "Hi")] == [
        "strong",
        "chinese",
        "light",
    ]
    assert len(light.requests) == 3


def test_auto_gives_a_long_text_to_a_model_that_can_take_it(deskhand, office):
    office(
        AUTO, narrow=LADDER["middle"] | {"context_window": 8000}, wide=LADDER["strong"] | {"context_window": 200_000}
    )
    pasted = Attachment(kind="text", name="Pasted", text="A line of the report. " * 3000)
    assert deskhand.wait(deskhand.call(Ask(text="Who signed?", attachments=[pasted]))).answer == "wide"


def test_it_steps_up_only_once_to_a_model_that_does_not_answer(deskhand, office):
    strong, middle, light = office(AUTO, **LADDER)
    strong.otherwise, middle.otherwise, light.otherwise = Reply(status=401), "", ""
    assert deskhand.summarize(deskhand.file("a.txt", "Some text.")).state == "failed" and len(middle.requests) == 2


def test_a_model_that_is_saved_again_keeps_what_was_said_of_it(deskhand, office):
    [server] = office(work={"provider": "deepseek", "level": "light", "headers": {"X-Team": "a"}})
    deskhand.paths.settings.write_text(deskhand.paths.settings.read_text().replace('model = "m"', ""))
    assert deskhand.json("model", "add", "work", server.url, "deepseek-flash")["level"] == "light"
    assert deskhand.json("model", "add", "work", server.url, "deepseek-v4-pro")["level"] == "strong"
    assert "X-Team" in deskhand.paths.settings.read_text()
