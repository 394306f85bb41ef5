"""Undo: takes a task's changes back, newest first, and leaves alone whatever has changed since."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from pathlib import Path

from app.agent.calls import OWN_COMMAND, Calls
from app.agent.changes import Change, Recorded, first_few
from app.agent.conversations import Conversations
from app.agent.journal import UNFINISHED, Journal, Publish
from app.agent.sharing import reached_by
from app.agent.sites import Sites, Synced
from app.agent.steps import Steps
from app.agent.toolbox import Toolbox
from app.agent.tools import CutOff
from app.agent.versions import MISSING
from app.base.database import new_id
from app.base.durable import sync_folders
from app.base.language import tr
from app.base.paths import printable
from app.base.problem import Problem
from app.desktop import trash
from app.protocol.audit import Record
from app.protocol.conversations import Entry
from app.protocol.events import Changed
from app.protocol.messages import Message
from app.protocol.tasks import Effect, Task, Undone, UndoTask
from app.systools.reversal import removals_can_return, way_back
from app.systools.tracking import LOT, Tracking, failure_of, reason

MOST_LINES = 50


@dataclass(frozen=True)
class Undo:
    journal: Journal
    conversations: Conversations
    calls: Calls
    steps: Steps
    tracking: Tracking
    tools: Toolbox
    publish: Publish
    sites: Callable[[], Sites]
    _one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def undo(self, request: UndoTask) -> Undone:
        self.calls.rules.check_work()
        task = self.journal.get(request.id)
        if self.journal.select(f"id IN (?, ?) AND {UNFINISHED}", task.id, task.parent):
            raise Problem(tr("This task has not ended. Stop it first, and then undo it."))
        return await asyncio.shield(self.take_back(task.id, request.step))  # a view that leaves does not end it halfway

    async def take_back(self, id: str, step: str | None = None) -> Undone:
        """Each change is judged by what is on disk, so an undo that was cut off can simply be done again."""
        async with self._one_at_a_time:
            task = self.journal.get(id)
            steps = [each for each in self.steps.of(id) if step is None or (each.task, each.name) == (id, step)]
            if step and not steps:
                raise Problem(tr("Task {id} has no step {step}.", id=id, step=step))
            changes = [
                each for each in self.tracking.changes.of_task(task.parent or id) if each.state in ("made", "undoing")
            ]
            wanted = {(each.task, each.name) for each in steps}
            undone = Undone(
                left=[
                    tr("{title}: this cannot be undone.", title=each.title)
                    for each in steps
                    if each.undo == "impossible"
                ]
            )
            staying: list[Change] = []
            for key, group in groupby(reversed(changes), lambda each: (each.task, each.step)):
                if key in wanted:
                    await self._revert_step(task, list(group), staying, undone)
                else:
                    staying += [each.change for each in group if each.change.to or each.change.after == MISSING]
            undone = Undone(restored=first_few(undone.restored, MOST_LINES), left=first_few(undone.left, MOST_LINES))
            self._tell(task, undone)
            return undone

    async def _revert_step(self, task: Task, changes: list[Recorded], staying: list[Change], undone: Undone) -> None:
        """`staying` are later changes that are not taken back, and those that have to stay here are added."""
        kept = self.tracking.kept.place(task.conversation, changes[0].task)
        whole = await asyncio.to_thread(removals_can_return, [each.change for each in changes], kept)
        changed = {place for each in staying for place in (each.path, each.to)}
        taken_away = {Path(each.path) for each in staying if each.to or each.after == MISSING}
        trashed, synced = trash.Contents(), self.sites().synced()
        local_only, off_limits = self.journal.marks(task.id).local_only, self.calls.rules.off_limits()

        def revert(recorded: Recorded) -> None:
            change = recorded.change
            now = Path(change.to or change.path)
            if not change.tool:
                off_limits.check(change.path, now, *off_limits.within(now))
            if changed & {change.path, str(now)} or (taken_away and not taken_away.isdisjoint(now.parents)):
                raise Problem(tr("A later change to it stays."))
            if local_only and (reached := _reached(change, synced)):
                raise Problem(
                    tr("This conversation is local only, and {reached} would get the change.", reached=reached[0])
                )
            if not whole and change.before == MISSING:
                raise Problem(tr("It stays, because what the same step removed cannot come back."))
            if not change.tool and (work := way_back(change, kept, recorded.state == "undoing", trashed)):
                work()

        def revert_all(lot: list[Recorded]) -> list[str]:
            failures = [failure_of(partial(revert, each)) for each in lot]
            sync_folders(path for each in lot if each.change.to for path in (each.change.path, each.change.to))
            return failures

        for start in range(0, len(changes), LOT):
            lot = changes[start : start + LOT]
            with self.tracking.changes.together():
                for recorded in lot:
                    self.tracking.changes.mark(recorded.number, "undoing")
            failures = await asyncio.to_thread(revert_all, lot)
            outcomes = [
                (each, why or (await self._revert_in_account(each.change) if each.change.tool else ""))
                for each, why in zip(lot, failures, strict=True)
            ]
            with self.calls.audit.recording(*(self._record(task, *each, synced) for each in outcomes)):
                for recorded, why in outcomes:
                    self.tracking.changes.mark(recorded.number, recorded.state if why else "undone")
            staying += [each.change for each, why in outcomes if why]
            undone.left += [printable(f"{each.change.words}: {why}") for each, why in outcomes if why]
            undone.restored += [tr("Undone: {words}", words=each.change.words) for each, why in outcomes if not why]

    async def _revert_in_account(self, change: Change) -> str:
        """Says why not."""
        tool = self.tools.own(change.tool)
        assert tool and tool.undo
        try:
            self.calls.rules.check_tool(change.tool)
            await tool.undo(change.way_back or {})
        except (CutOff, Problem, OSError) as error:
            return reason(error)
        return ""

    def _record(self, task: Task, recorded: Recorded, failure: str, synced: Sequence[Synced]) -> Record:
        audit, reached = self.calls.audit, _reached(recorded.change, synced)
        sends = reached or (recorded.change.tool and (it := self.tools.own(recorded.change.tool)) and it.undo_sends)
        return audit.draft(
            user=self.journal.owner(),
            task=task.id,
            step=recorded.step,
            tool="undo",
            effect=Effect.SEND if sends else Effect.WRITE,
            arguments=audit.masked({"change": recorded.change.words}),
            targets=[printable(recorded.change.path), *reached],
            why=tr("The person asked for it to be undone."),
            approved_by=OWN_COMMAND,
            outcome="failed" if failure else "allowed",
            detail=failure and printable(f"{recorded.change.words}: {failure}"),
        )

    def _tell(self, task: Task, undone: Undone) -> None:
        """The model must know too, or it goes on from files that are no longer there."""
        root = task.parent or task.id
        if task.conversation and (undone.restored or undone.left):
            title = (
                tr("Undone")
                if not undone.left
                else tr("Undone in part")
                if undone.restored
                else tr("Nothing was undone")
            )
            entry = Entry(
                message=Message(role="system", text=undone.words),
                title=title,
                outcome="failed" if undone.left else None,
            )
            stored = self.conversations.store(task.conversation, root, f"undo/{new_id()}", entry)
            self.conversations.announce(task.conversation, stored)
        self.publish(Changed(what="tasks"))


def _reached(change: Change, synced: Sequence[Synced]) -> list[str]:
    """The projects that get what taking it back changes. Their folder may have been synced only since."""
    places = [] if change.tool else [Path(each) for each in (change.path, change.to) if each]
    return [each.destination for each in reached_by(places, synced)]
