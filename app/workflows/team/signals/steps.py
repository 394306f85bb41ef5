"""The signals task: read → learn → propose → erase what was read."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from app.agent.journal import UNFINISHED
from app.agent.run import Run
from app.base.language import tr, tr_count
from app.base.phrases import sentences
from app.base.problem import Problem
from app.protocol.conversations import Submission
from app.protocol.messages import Marks, Message
from app.protocol.signals import Signals
from app.protocol.tasks import SIGNALS, SIGNALS_EXPORT
from app.schedules.runs import NO_NEWS
from app.workflows.posts import slack_of
from app.workflows.team.directives.review import basis, propose
from app.workflows.team.ground import Ground
from app.workflows.team.signals import patterns, server
from app.workflows.team.signals.collecting import collect
from app.workflows.team.signals.door import RESULT
from app.workflows.team.signals.export import read_export
from app.workflows.team.signals.folder import Folder, checked
from app.workflows.team.signals.heard import Heard
from app.workflows.team.signals.store import Store

UNDER_WAY = tr("The channels are being read already.")
TRIED = tr("Slack answers, and lists {} channels. A trial reads none of them.")
NONE_EXPORTED = tr("There was no message by a person in the export.")
NONE_NEW = tr("There was no new message by a person in the channels.")


async def from_export(ground: Ground, run: Run, order: Submission) -> str:
    async def read() -> Heard:
        ground.calls.rules.check_tool("read_slack_export")
        guard = ground.guard.now(None if run.marks.local_only else ground.agent.gate.places.unseen())
        folder = checked(ground.guard, order.attachments[0].path)
        return await read_export(run, Folder(folder, guard))

    return _say(ground, run, _words(await _signals(ground, run, order, read), NONE_EXPORTED))


async def from_channels(ground: Ground, run: Run, order: Submission) -> str:
    store = Store(ground.journal.database, run.owner)
    if not (connector := slack_of(ground.settings.read())):
        raise Problem(server.NOT_CONNECTED)
    slack = server.Server(ground, run, connector)

    async def read() -> Heard:
        notes = await run.step("collected", list[str], partial(collect, slack, store))
        heard = await store.heard()
        heard.notes = notes
        if heard.messages:
            heard.names |= await slack.names()
        run.mark(Marks(local_only=order.local_only))  # only now, since such a task reaches no connector
        return heard

    if run.reach == "trial":
        return _say(ground, run, TRIED.format(len(await slack.channels())))
    earlier = f"kind = ? AND reach != 'trial' AND {UNFINISHED} AND number < (SELECT number FROM tasks WHERE id = ?)"
    if ground.journal.select(earlier, SIGNALS, run.id):
        return _say(ground, run, UNDER_WAY)
    signals = await _signals(ground, run, order, read)
    store.erase_heard()
    quiet = run.schedule and not (signals.review or signals.notes)
    return _say(ground, run, NO_NEWS if quiet else _words(signals, NONE_NEW))


async def _signals(ground: Ground, run: Run, order: Submission, read: Callable[[], Awaitable[Heard]]) -> Signals:
    async def learnt() -> Signals:
        heard = await read()
        profile, notes = basis(ground, run), list[str]()
        if heard.messages:
            _begin_with(ground, run, await asyncio.to_thread(heard.digest))
            profile, notes = await patterns.learn(ground.agent, run, heard.messages, profile, order.model, heard.names)
        return Signals(messages_used=heard.count, profile=profile, notes=heard.all_notes + notes)

    async def proposed() -> Signals:
        signals = await run.step("learnt", Signals, learnt)
        signals.review = await propose(ground, run, signals.profile) if signals.messages_used else None
        return signals

    signals = await run.step(RESULT, Signals, proposed)
    erase_traces(ground, run.id)
    return signals


def _begin_with(ground: Ground, run: Run, messages: str) -> None:
    """The model's recorded answers number the messages, and an export's files may have changed since."""
    if run.recorded(step := f"{patterns.STEP}/messages") not in (None, messages):
        ground.journal.database.run("DELETE FROM steps WHERE task = ? AND name GLOB ?", run.id, f"{patterns.STEP}*")
    run.value(step, lambda: messages)


def erase_traces(ground: Ground, also: str = "") -> None:
    """Slack's pages and the model's answers: of the tasks that have ended, and `also` of one that is about to."""
    ground.journal.database.erase(
        "DELETE FROM steps WHERE (name GLOB ? OR name GLOB ?) AND task IN"
        f" (SELECT id FROM tasks WHERE kind IN (?, ?) AND (id = ? OR NOT {UNFINISHED}))",
        *(f"{server.STEP}/*", f"{patterns.STEP}*", SIGNALS, SIGNALS_EXPORT, also),
    )


def _words(signals: Signals, none: str) -> str:
    count = signals.messages_used
    if not count:
        return "\n\n".join([none, *signals.notes])
    came = (
        tr("A change to the profile was proposed for your review.") if signals.review else tr("Nothing new came of it.")
    )
    read = tr_count("Read {count} message by people.", "Read {count} messages by people.", count)
    return "\n\n".join([sentences(read, came), *signals.notes])


def _say(ground: Ground, run: Run, words: str) -> str:
    ground.agent.say(run, "answer", Message(role="assistant", text=words))
    return words
