"""Saving a task's work as one commit, exactly once, and taking that back."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from app.agent.changes import Change, Changes, first_few
from app.agent.guard import Refused
from app.agent.policy import STAYS_HERE
from app.agent.run import Run
from app.agent.tools import Action, Check, Result, Scope, Tool
from app.agent.versions import MISSING, version
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.projects.ground import Ground
from app.projects.known import Known
from app.projects.work.copies import MOST_CARDS, cards_of, copy_aside
from app.projects.work.site import SAVE, OwnTool, Workplace
from app.protocol import forge
from app.protocol.conversations import Made
from app.protocol.messages import Marks
from app.protocol.projects import Clash, Saved
from app.protocol.tasks import Effect, Target

if TYPE_CHECKING:
    from app.projects.room import Room

Value = TypeVar("Value")

LONGEST_MESSAGE = 2000
MOST_NAMED = 10
FIRST_WAIT, LONGEST_WAIT = 2, 120
FOLDER_SECONDS = 10
"""For so long a task waits for the person's folder, which may be busy with large files."""
CLASHES = "/clashes"
READER = "The person may only read this project, so nothing can be saved there."


async def once_online(ground: Ground, run: Run, step: str, work: Callable[[], Awaitable[Value]]) -> Value:
    """The task waits in the journal, for as long as it takes."""
    try:
        return await work()
    except Passing as problem:
        tries = next(each for each in count() if run.recorded(f"{step}/offline{each}") is None)
        words = tr("{problem} The task goes on by itself once it does.", problem=problem)
        ground.agent.remark(run, f"{step}/offline", tr("Waiting for the project's server"), words)
        run.sleep(f"{step}/offline{tries}", min(FIRST_WAIT * 2 ** min(tries, 10), LONGEST_WAIT))
        raise


async def briefly(works: Iterable[Awaitable[object]]) -> None:
    """For work on the person's folders, which goes on by itself and says itself what is wrong."""
    await asyncio.wait([asyncio.gather(*works, return_exceptions=True)], timeout=FOLDER_SECONDS)


@dataclass(frozen=True)
class Saving:
    ground: Ground
    room: Callable[[], "Room"]

    def tool(self) -> Tool:
        return OwnTool(Effect.SEND, self.save_project, self._check, undo=self._undo, undo_sends=True)

    async def save_project(self, scope: Scope, message: str) -> Action:
        """Save your changes so far to this project, as one finished piece. `message`: what it is, for others."""
        site, task, message = _site(scope), scope.run, message.strip()[:LONGEST_MESSAGE]

        async def save() -> Result:
            if task.marks.local_only:  # it may have become so while it waited
                raise Refused(STAYS_HERE)
            saved = await site.checkout.save(message, task.agent, _key(scope))
            if saved.change is None:
                return Result(text="There is nothing to save.", title=tr("Nothing to save"), marks=Marks())
            return await self._saved(scope, site, saved, saved.change)

        obstacle = "" if message else "Give a message that says what the change is."
        obstacle = "All of the team's work is saved together at its end. Go on." if task.is_child else obstacle
        role = next((it.role for it in self.room().projects.known() if it.id == site.known.id), None)
        return Action(
            tr("Save to {name}", name=site.known.name),
            [Target(kind="destination", name=site.name)],
            lambda: once_online(self.ground, task, scope.step, save),
            preview=message,
            key=_key(scope),  # a second save finds nothing to save
            touches=[Target(kind="folder", name=str(site.folder))],
            writes=(),
            obstacle=READER if role == "reader" else obstacle,
            undoable=True,
            harmless_twice=True,
            seconds=math.inf,
        )

    async def _check(self, scope: Scope, arguments: dict[str, Any]) -> Check:
        """Where the forge cannot be asked, trying again is safe too: it takes one push under a key."""
        site = _site(scope)
        with suppress(Problem):
            if await site.checkout.store.remote.accepted(_key(scope)):
                saved = await site.checkout.save(str(arguments["message"]), scope.run.agent, _key(scope))
                if saved.change:
                    result = await self._saved(scope, site, saved, saved.change)
                    return Check(True, result.text, result.files)
        return Check(False)

    async def _undo(self, way_back: dict[str, Any]) -> None:
        known = self.room().projects.get(way_back["project"])
        saved = await self.room().restoring.take_back(known, way_back["number"], f"undo/{way_back['key']}")
        for clash in saved.clashes:
            raise Problem(
                tr(
                    "{path} was changed again since, and stays. The earlier version is beside it, as {other}.",
                    path=clash.path,
                    other=clash.other,
                )
            )

    async def _saved(self, scope: Scope, site: Workplace, saved: Saved, change: forge.Change) -> Result:
        run = scope.run
        words = record(self.ground, site.known, run.id, scope.step, change)
        clashes = run.value(
            scope.step + CLASHES, lambda: "\n".join(first_few([*map(_told, saved.clashes)], MOST_NAMED))
        )
        if run.schedule:
            await self._own_output(run, site, [each.path for each in change.files if each.after])
        await briefly(each.receive() for each in self.room().folders.of(site.known))
        made = cards_of(self.ground.database, run.root, site.folder)
        made |= {each.other: Made(path="", about=tr("This task's version")) for each in saved.clashes}
        kept = [each.path for each in change.files if each.after and each.path in made][:MOST_CARDS]
        cards = [await asyncio.to_thread(_card, site, site.folders()[:1], path, made[path]) for path in kept]
        return Result(text=f"{words}\n{clashes}".strip(), files=[*filter(None, cards)])

    async def _own_output(self, run: Run, site: Workplace, paths: list[str]) -> None:
        """A schedule that watches a folder of the project must not take what it has saved for a new file."""
        made = []
        for path in paths:
            file = site.checkout.store.snapshot.files.get(path)
            stands = (file and file.oid) or await version(site.folder / path)
            made += [Change(str(folder / path), MISSING, stands) for folder in site.folders()]
        Changes(self.ground.database).add(run.id, "synced", made, "lasting")


def record(ground: Ground, known: Known, task: str, step: str, change: forge.Change) -> str:
    """For undo. Gives the words for it."""
    paths = ", ".join(first_few([each.path for each in change.files], MOST_NAMED))
    words, changes = (
        tr("Saved change {number} to {name}: {paths}", number=change.number, name=known.name, paths=paths),
        Changes(ground.database),
    )
    way_back = {"project": known.id, "number": change.number, "key": f"{task}/{step}"}
    with changes.together():
        changes.drop(task, step)
        changes.add(task, step, [Change(words, "", "", tool=SAVE, way_back=way_back)])
    return words


def _site(scope: Scope) -> Workplace:
    if not isinstance(scope.site, Workplace):
        raise Problem("This conversation belongs to no project. The person can begin one that does.")
    return scope.site


def _key(scope: Scope) -> str:
    return f"{scope.run.id}/{scope.step}"


def _told(clash: Clash) -> str:
    return tr(
        "Someone else changed {path} meanwhile. Theirs stays under that name, and this version is {other}. "
        "Choose between them on the Projects page.",
        path=clash.path,
        other=clash.other,
    )


def _card(site: Workplace, folders: list[Path], path: str, made: Made) -> Made | None:
    """It leads to the person's own folder, or else to a copy."""
    if folders:
        return made.model_copy(update={"path": str(folders[0] / path)})
    if not (site.folder / path).is_file() or site.unfetched(site.folder / path):
        return None
    about = " · ".join(filter(None, [made.about, tr("A copy of what was saved")]))
    return made.model_copy(update={"path": str(copy_aside(site.folder, path, site.aside)), "about": about})
