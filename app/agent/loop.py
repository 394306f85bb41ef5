"""A chat turn: the model answers, or calls tools and is asked again. Run again, it replays from the journal."""

from collections import deque
from functools import partial
from itertools import count
from pathlib import Path

from app.agent.agent import Agent
from app.agent.allowance import check_allowance
from app.agent.calls import Call
from app.agent.journal import Kind
from app.agent.rounds import run_round
from app.agent.run import Run
from app.agent.view import View
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.conversations import Attachment, Submission
from app.protocol.messages import Message

MOST_REPEATS = 3
MOST_FAILURES = 2
NO_ACCESS = ("do not have access to this", "没有访问权限")
WHY = tr("The model asked for it while answering the person's request.")
GOING_IN_CIRCLES = tr(
    "The model took the same step {most_repeats} times in a row with the same result ({{}}), so it was "
    "stopped. Say it in other words.",
    most_repeats=MOST_REPEATS,
)


def chat_kind(agent: Agent) -> Kind[Submission]:
    return Kind("chat", 1, Submission, partial(chat, agent))


async def chat(agent: Agent, run: Run, request: Submission) -> str:
    unread = await read_attachments(agent, run, request)
    if unread and len(unread) == sum(each.kind != "folder" for each in request.attachments):
        raise Problem("\n".join(unread))  # the model could only guess
    for number, changed in enumerate(await run.step("changed", list[Attachment], partial(_changed, agent, run)), 1):
        await agent.read(run, f"again{number}", changed)
    view = View(agent, run, await agent.route(run, request), agent.tools(run))
    return "\n\n".join([*unread, await converse(view)])


async def converse(view: View, name: str = "round") -> str:
    agent, run = view.agent, view.run
    rounds: deque[list[tuple[str, str]]] = deque(maxlen=MOST_REPEATS)
    failures = 0
    refused: dict[str, None] = {}
    for number in count(1):
        step = f"{name}{number}"
        check_allowance(run, step, agent.limits())
        reply = await view.reply(step)
        if not reply.calls and not reply.text.strip():
            if view.route.step_up(step, tr("the answer was empty")):
                continue
            raise Problem(tr("The model gave an empty answer. Try again, or say it in other words."))
        agent.say(run, step, reply)
        calls = _calls(step, reply, view.budget.result)
        overtaken = partial(agent.conversations.overtaken, run, reply)
        if not calls:
            if overtaken():
                continue
            break
        results = await run_round(agent.gate, run, calls, partial(agent.show, run), overtaken)
        refused |= {
            tr("{title}: you do not have access to this.", title=each.title): None for each in results if each.refused
        }
        rounds.append([(call.key, result.text) for call, result in zip(calls, results, strict=True)])
        failures += all(each.outcome == "failed" for each in results)
        if trouble := _trouble(calls, rounds, failures):
            failures *= not view.route.step_up(step, trouble)
        if list(rounds) == [rounds[-1]] * MOST_REPEATS:
            circles = GOING_IN_CIRCLES.format(", ".join(dict.fromkeys(result.title for result in results)))
            raise Problem("\n".join([*refused, circles]))
    unsaid = [] if view.shape or any(each in reply.text for each in NO_ACCESS) else refused  # a model may gloss over it
    return "\n\n".join([reply.text, *[tr("(The answer was cut short.)")] * reply.cut, *unsaid])


async def read_attachments(agent: Agent, run: Run, request: Submission) -> list[str]:
    """Says why some could not be read."""
    attached = [each for each in request.attachments if each.kind != "folder"]
    read = [await agent.read(run, f"file{number}", each) for number, each in enumerate(attached, 1)]
    return [each for each in read if each]


def _trouble(calls: list[Call], rounds: deque[list[tuple[str, str]]], failures: int) -> str:
    """Why a stronger model should take over."""
    if any(call.parsed is None for call in calls):
        return tr("a call was not valid")
    if len(rounds) > 1 and rounds[-1] == rounds[-2]:
        return tr("it took the same step again")
    return tr("its calls failed") if failures >= MOST_FAILURES else ""


def _calls(step: str, reply: Message, room: int) -> list[Call]:
    return [
        Call(f"{step}/call{at}", call.name, call.arguments, WHY, room // min(len(reply.calls), 3), call.id)
        for at, call in enumerate(reply.calls, 1)
    ]


async def _changed(agent: Agent, run: Run) -> list[Attachment]:
    """The files attached earlier whose text is no longer what was read."""
    entries = agent.conversations.seen_by(run)
    files = {each.path: each for entry in entries for each in entry.attachments if each.kind == "file"}
    return [each for each in files.values() if await agent.seen.outdated(run, Path(each.path))]
