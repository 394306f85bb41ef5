import random
import re
from itertools import count

import pytest

from app.agent import context
from app.agent.context import Budget, Fold
from app.protocol.conversations import Entry, GetTranscript
from app.protocol.messages import Message, ToolCall
from tests.support.model import Reply, call

NOTES = "Decisions: prices in euros. Open: the March sheet."


def noting(otherwise):
    """A model that writes notes when asked for them."""
    return lambda request: NOTES if "keep the notes" in request["messages"][0]["content"] else otherwise(request)


@pytest.mark.peer_fault(7)
def test_old_turns_are_folded_and_the_goal_the_notes_and_the_document_stay(deskhand, model):
    deskhand.configure(model=model, window=6000)
    model.otherwise = noting(lambda _: "A long answer. " * 150)
    task = deskhand.ask("Plan the Lisbon trip", files=[deskhand.file("lease.txt", "The rent is 900 euros.")])
    for number in range(12):
        assert deskhand.ask(f"Question {number}", conversation=task.conversation).state == "done"
    assert all(
        kept in model.shown() for kept in ("Plan the Lisbon trip", NOTES, "The rent is 900 euros.", "Question 11")
    )
    assert model.shown().count("A long answer. " * 150) < 6 and max(model.sizes) < 6000 * 4
    assert len(model.requests) < 13 * 1.5, "notes are written now and then, not in every turn"
    entries = deskhand.call(GetTranscript(id=task.conversation)).entries
    assert sum(entry.message.role == "assistant" for entry in entries) == 13

    deskhand.configure(model=model, window=200_000)
    deskhand.ask("And now?", conversation=task.conversation)
    assert model.shown().count("A long answer. " * 150) == 13 and NOTES not in model.shown()


@pytest.mark.peer_fault(7)
def test_a_long_task_is_folded_as_it_goes_and_no_call_loses_its_result(deskhand, model):
    deskhand.configure(model=model, window=5000)
    for number in range(25):
        deskhand.file(f"{number}.txt", f"File {number}. " + "Some words. " * 150)
    numbers = count()
    model.otherwise = noting(lambda _: call("read_file", path=f"{n}.txt") if (n := next(numbers)) < 25 else "All read.")
    task = deskhand.ask("Compare all the offers", folder=str(deskhand.files))
    assert task.answer == "All read.", task.error  # the scripted provider refuses a call without its result
    assert all(kept in model.shown() for kept in ("Compare all the offers", NOTES, "File 24."))
    assert max(model.sizes) < 5000 * 4


def test_a_large_result_is_stored_and_read_back_by_id_in_its_conversation_only(deskhand, model):
    def read_on(request):
        id, start = re.search(r"id=(\d+) and start=(\d+)", request["messages"][-1]["content"]).groups()
        return call("read_result", id=int(id), start=int(start))

    model.script(call("run_command", command="seq 100000"), read_on)
    assert deskhand.ask(folder=str(deskhand.files), allow=["run_command"]).state == "done"
    first, second = model.results
    assert first.startswith("1\n2\n") and "100000\n[Exit status 0]" in first and len(first) < 20_000
    assert int(second.split()[0]) == int(first.split("\n[")[0].split()[-1]) + 1
    offered = [[tool["function"]["name"] for tool in each["tools"]] for each in model.requests]
    assert "read_result" not in offered[0] and "read_result" in offered[1]
    model.script(call("read_result", id=int(re.search(r"id=(\d+)", first)[1])))
    deskhand.ask()
    assert "no result with the id" in model.results[0]


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (400, "This model's maximum context length is 4096 tokens."),
        (400, "prompt is too long: 9000 tokens"),
        (400, "The input token count exceeds the maximum number of tokens allowed"),
        (400, "Your request exceeded model token limit"),
        (413, "Too large"),
    ],
)
def test_an_overflow_compacts_and_is_tried_once_more(deskhand, model, status, words):
    model.otherwise = noting(lambda _: "A long answer. " * 400)
    task = deskhand.ask("Plan the Lisbon trip")
    for number in range(4):
        deskhand.ask(f"Question {number}", conversation=task.conversation)
    model.script(Reply(words, status=status))
    assert deskhand.ask("The last", conversation=task.conversation).state == "done"
    assert len(model.requests) == 8 and model.sizes[-1] < model.sizes[5] * 0.6
    assert "Plan the Lisbon trip" in model.shown() and "The last" in model.shown()


def test_a_second_overflow_fails_the_task(deskhand, model):
    model.otherwise = Reply("context_length_exceeded", status=400)
    task = deskhand.ask()
    assert task.state == "failed" and "context window" in task.error and len(model.requests) == 2


def test_a_summary_that_overflows_is_made_in_smaller_parts(deskhand, model):
    model.script(Reply("prompt is too long", status=400))
    model.otherwise = "- The rent rose."
    assert deskhand.summarize(deskhand.file("a.txt", "The rent rose this year.\n" * 1500)).state == "done"
    assert max(model.sizes[1:]) < model.sizes[0] / 2


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.peer_fault(7)
def test_any_history_is_brought_within_any_window_with_its_pairs_whole(seed):
    chance, ids, entries = random.Random(seed), count(1), []

    def words(most):
        return chance.choice(["word ", "数字", "12,5 "]) * chance.randint(1, chance.choice([10, most]))

    def add(task, step, **message):
        entries.append(Entry(id=next(ids), task=task, step=step, result=1, message=Message(**message)))

    turns = chance.randint(1, 6)
    for turn in map(str, range(turns)):
        add(turn, "request", role="user", text=f"Goal {turn} " + words(60))
        for step in (f"round{n}" for n in range(chance.randint(0, 8))):
            made = [ToolCall(id=f"c{at}", name="t", arguments=words(2000)) for at in range(chance.randint(1, 4))]
            add(turn, step, role="assistant", calls=made)
            for at in chance.sample(range(len(made)), chance.randint(0, len(made))):
                add(turn, f"{step}/call{at + 1}", role="tool", call_id=f"c{at}", text=words(3000))
            if chance.random() < 0.2:
                add(turn, f"added/{step}", role="user", text=words(30))
    window = chance.choice([2500, 4000, 8000, 32000])
    budget = Budget.of(type("Model", (), {"window": window, "slow": chance.random() < 0.3}))
    for _ in range(3):
        if not isinstance(made := context.build(entries, [], [], [], budget), Fold):
            break
        assert context.size(made.prompt) <= budget.prompt
        entries.append(
            Entry(id=next(ids), task=turn, covers=made.covers, message=Message(role="system", text=words(3000)))
        )
    assert context.size(made) <= budget.prompt
    shown = "".join(each.text for each in made.messages)
    assert "Goal 0" in shown and f"Goal {turns - 1}" in shown
    open_calls = []
    for message in made.messages:
        assert message.call_id == (open_calls.pop(0) if open_calls else None)
        open_calls += [each.id for each in message.calls]
    assert not open_calls
