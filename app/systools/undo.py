"""Undo: takes a task's changes back, newest first, and leaves alone whatever has changed since."""

import asyncio
import os
import shutil
import stat
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from app.agent.calls import OWN_COMMAND, Calls
from app.agent.changes import Change, Recorded, first_few
from app.agent.conversations import Conversations
from app.agent.journal import UNFINISHED, Journal, Publish
from app.agent.steps import Steps
from app.agent.versions import FOLDER, LINK, MISSING, stands_at
from app.base.database import new_id
from app.base.durable import replacing
from app.base.paths import printable
from app.base.problem import Problem
from app.desktop import trash
from app.protocol.conversations import Entry
from app.protocol.events import Changed
from app.protocol.messages import Message
from app.protocol.tasks import Effect, Task, Undone, UndoTask
from app.systools.relocate import relocate
from app.systools.tracking import Tracking

MOST_LINES = 50


@dataclass(frozen=True)
class Undo:
    journal: Journal
    conversations: Conversations
    calls: Calls
    steps: Steps
    tracking: Tracking
    publish: Publish
    _one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def undo(self, request: UndoTask) -> Undone:
        task = self.journal.get(request.id)
        if self.journal.select(f"id IN (?, ?) AND {UNFINISHED}", task.id, task.parent):
            raise Problem("This task has not ended. Stop it first, and then undo it.")
        return await asyncio.shield(self.take_back(task.id, request.step))  # a view that leaves does not end it halfway

    async def take_back(self, id: str, step: str | None = None) -> Undone:
        """Each change is judged by what is on disk, so an undo that was cut off can simply be done again."""
        async with self._one_at_a_time:
            task = self.journal.get(id)
            steps = [each for each in self.steps.of(id) if step is None or (each.task, each.name) == (id, step)]
            if step and not steps:
                raise Problem(f"Task {id} has no step {step}.")
            changes = self.tracking.changes.of_step(id, step) if step else self.tracking.changes.of_task(id)
            undone = Undone(
                left=[f"{each.title}: this cannot be undone." for each in steps if each.undo == "impossible"]
            )
            stopped: set[str] = set()
            for recorded in reversed(changes):
                places = {recorded.change.path, recorded.change.to or recorded.change.path}
                if recorded.state in ("undone", "lasting"):
                    continue
                try:
                    if places & stopped:
                        raise Problem("A later change to it stays.")
                    undone.restored.append(await self._revert(task, recorded))
                except (Problem, OSError) as error:
                    why = error if isinstance(error, Problem) else f"{error.strerror or error}."
                    undone.left.append(printable(f"{recorded.change.words}: {why}"))
                    self._record(task, recorded, "failed", undone.left[-1])
                    stopped |= places
            undone = Undone(restored=first_few(undone.restored, MOST_LINES), left=first_few(undone.left, MOST_LINES))
            self._tell(task, undone)
            return undone

    async def _revert(self, task: Task, recorded: Recorded) -> str:
        change, kept = recorded.change, self.tracking.kept.place(task.conversation, recorded.task)
        work = await asyncio.to_thread(_way_back, change, kept, recorded.state == "undoing")
        if work:
            self.tracking.changes.mark(recorded.number, "undoing")
            await asyncio.to_thread(work)
        self._record(task, recorded, "allowed", "", partial(self.tracking.changes.mark, recorded.number, "undone"))
        return f"Undone: {change.words}"

    def _record(
        self, task: Task, recorded: Recorded, outcome: str, detail: str, along: Callable[[], None] = lambda: None
    ) -> None:
        audit = self.calls.audit
        record = audit.draft(
            user=self.journal.owner(),
            task=task.id,
            step=recorded.step,
            tool="undo",
            effect=Effect.WRITE,
            arguments=audit.masked({"change": recorded.change.words}),
            targets=[printable(recorded.change.path)],
            why="The person asked for it to be undone.",
            approved_by=OWN_COMMAND,
            outcome=outcome,
            detail=detail,
        )
        with audit.recording(record):
            along()

    def _tell(self, task: Task, undone: Undone) -> None:
        """The model must know too, or it goes on from files that are no longer there."""
        root = task.parent or task.id
        if task.conversation and (undone.restored or undone.left):
            title = "Undone" if not undone.left else "Undone in part" if undone.restored else "Nothing was undone"
            entry = Entry(
                message=Message(role="system", text=undone.words),
                title=title,
                outcome="failed" if undone.left else None,
            )
            stored = self.conversations.store(task.conversation, root, f"undo/{new_id()}", entry)
            self.conversations.announce(task.conversation, stored)
        self.publish(Changed(what="tasks"))


def _way_back(change: Change, kept: Path, begun: bool) -> Callable[[], None] | None:
    """None if the path is as it was before."""
    path = Path(change.path)
    now = Path(change.to or change.path)
    if any(each.parent.resolve() != each.parent for each in (path, now)):
        raise Problem("Its folder has become a link since.")
    if change.to:
        if stands_at(now, MISSING) and stands_at(path, change.before):
            return None
        if not stands_at(now, change.after):
            raise Problem("It was changed or moved afterwards, so it was left as it is.")
        return partial(_move_back, now, path)
    if not stands_at(path, change.after) and not (begun and stands_at(path, MISSING) and change.before != MISSING):
        if stands_at(path, change.before) or (change.kept and stands_at(path, change.kept)):
            return None
        raise Problem("It was changed afterwards, so it was left as it is.")
    if change.before == MISSING:
        if change.after == FOLDER and any(path.iterdir()):
            raise Problem("It is not empty, so it stays.")
        return path.rmdir if change.after == FOLDER else path.unlink if path.is_symlink() else partial(trash.send, path)
    if change.trashed is not None and (found := trash.find(path, change.trashed)) and stands_at(found, change.before):
        return partial(_take_from_trash, found, path)
    if change.before.startswith(LINK):
        return partial(path.symlink_to, change.before.removeprefix(LINK))
    if change.before == FOLDER and change.trashed is None:
        return partial(path.mkdir, stat.S_IMODE(change.mode or 0o777) | 0o700, parents=True)
    if change.kept and (kept / change.kept).exists():
        return partial(_put_back, kept / change.kept, path, change)
    if change.trashed is not None:
        raise Problem("Deskhand cannot get it back. If the trash still holds it, restore it from there.")
    raise Problem("No copy of it is kept any more.")


def _move_back(now: Path, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    relocate(now, path)


def _take_from_trash(found: Path, path: Path) -> None:
    _move_back(found, path)
    trash.forget(found)


def _put_back(copy: Path, path: Path, change: Change) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with copy.open("rb") as old, replacing(path) as file:
        shutil.copyfileobj(old, file)
        if change.observed and path.exists():
            with suppress(PermissionError):
                path.chmod(path.stat().st_mode | stat.S_IWUSR)
            trash.send(path)  # the person may have saved it while the command ran
    if change.mode is not None and change.modified is not None:
        with suppress(PermissionError):  # on a share, only its owner may
            path.chmod(stat.S_IMODE(change.mode))
            os.utime(path, ns=(change.modified, change.modified))
