"""A chat turn: the model answers, or calls tools and is asked again. Run again, it replays from the journal."""

import asyncio
from functools import partial
from pathlib import Path

from app.agent import context
from app.agent.agent import Agent
from app.agent.calls import Call
from app.agent.grants import meant_folders
from app.agent.journal import Kind
from app.agent.run import Run
from app.base.problem import Problem
from app.models.model import Prompt
from app.protocol.conversations import Attachment, Submission

MOST_ROUNDS = 100
MOST_REPEATS = 3
WHY = "The model asked for it while answering the person's request."


def chat_kind(agent: Agent) -> Kind[Submission]:
    return Kind("chat", 1, Submission, partial(chat, agent))


async def chat(agent: Agent, run: Run, request: Submission) -> str:
    unread = await _read_attachments(agent, run, request)
    for number, changed in enumerate(await run.step("changed", list[Attachment], partial(_changed, agent, run)), 1):
        await agent.read(run, f"again{number}", changed)
    model = await agent.model(run, request.model)
    budget = context.Budget.of(model)
    rounds: list[list[tuple[str, str]]] = []
    for number in range(1, MOST_ROUNDS + 1):
        step = f"round{number}"
        reply = await agent.reply(run, step, model, partial(_prompt, agent, run, budget))
        if not reply.calls and not reply.text.strip():
            raise Problem("The model gave an empty answer. Try again, or say it in other words.")
        agent.say(run, step, reply)
        if not reply.calls:
            return "\n\n".join([*unread, reply.text, *(["(The answer was cut short.)"] if reply.cut else [])])
        calls = [
            Call(f"{step}/call{at}", call.name, call.arguments, WHY, budget.result // min(len(reply.calls), 3))
            for at, call in enumerate(reply.calls, 1)
        ]
        rounds.append([])
        for at, call in enumerate(calls):
            result = await agent.use(run, call, later=calls[at + 1 :], call_id=reply.calls[at].id)
            rounds[-1].append((call.key, result.text))
        if rounds[-MOST_REPEATS:] == [rounds[-1]] * MOST_REPEATS:
            raise Problem(
                f"The model took the same step {MOST_REPEATS} times in a row, so it was stopped. Say it in other words."
            )
    raise Problem(f"The model was not done after {MOST_ROUNDS} rounds, so it was stopped. Ask for less at a time.")


async def _read_attachments(agent: Agent, run: Run, request: Submission) -> list[str]:
    """Says why some could not be read. With none read, the model could only guess, so the task fails."""
    attached = [each for each in request.attachments if each.kind != "folder"]
    read = [await agent.read(run, f"file{number}", each) for number, each in enumerate(attached, 1)]
    unread = [each for each in read if each]
    if unread and len(unread) == len(attached):
        raise Problem("\n".join(unread))
    return unread


async def _changed(agent: Agent, run: Run) -> list[Attachment]:
    """The files attached earlier whose text is no longer what was read."""
    assert run.conversation
    entries = agent.conversations.entries(run.conversation, until_task=run.id)
    files = {each.path: each for entry in entries for each in entry.attachments if each.kind == "file"}
    return [each for each in files.values() if await agent.seen.outdated(run.conversation, Path(each.path))]


async def _prompt(agent: Agent, run: Run, budget: context.Budget) -> Prompt:
    assert run.conversation
    entries = agent.conversations.entries(run.conversation, until_task=run.id)
    attached = [(entry.task, each) for entry in entries for each in entry.attachments if each.kind != "folder"]
    newest = {each.path or each.text: (task, each) for task, each in attached}
    documents = [(task, document) for task, each in newest.values() if (document := agent.document(run, each))]
    meant = meant_folders(agent.grants.covering(run.id, run.conversation))
    tools = [tool.schema for tool in agent.gate.tools.values()]
    return await asyncio.to_thread(context.build, entries, documents, meant, tools, budget)
