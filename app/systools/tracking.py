"""What the tools that change files share: recording a change before making it, and checking it after a crash."""

import asyncio
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

from app.agent.changes import Change, Changes
from app.agent.kept import Kept
from app.agent.seen import SeenFiles
from app.agent.tools import Check, Scope
from app.agent.versions import FOLDER, MISSING, stands_at
from app.base.durable import staged, sync_folders
from app.base.language import tr
from app.base.paths import printable
from app.base.phrases import system_words
from app.base.problem import Problem
from app.systools.relocate import arrived, clear, finish_relocating

LOT = 250
"""So many changes share a commit."""


@dataclass(frozen=True)
class Tracking:
    changes: Changes
    kept: Kept
    seen: SeenFiles

    async def make(self, scope: Scope, change: Change, work: Callable[[], None]) -> None:
        """The folders that the change needs are made too, as changes of their own."""
        place = Path(change.to or change.path)
        missing = missing_folders(place.parent)
        self.changes.add(scope.run.id, scope.step, [*(Change(str(each), MISSING, FOLDER) for each in missing), change])

        def make() -> None:
            place.parent.mkdir(parents=True, exist_ok=True)
            work()
            sync_folders([change.path, change.to] if change.to else [])

        try:
            await asyncio.to_thread(make)
        except (Problem, OSError) as error:
            if isinstance(error, OSError) and await asyncio.to_thread(_happened, change) is not False:
                raise  # its outcome is unknown
            await self._forget(scope, [*map(str, missing)])
            words = (
                error
                if isinstance(error, Problem)
                else tr("{name} was left as it was: {strerror}.", name=place.name, strerror=system_words(error))
            )
            raise Problem(words) from None
        self.note(scope, change)

    def in_account(self, scope: Scope, tool: str, words: str, way_back: dict[str, Any]) -> None:
        """Notes what `tool` changes in an account, in place of what this step noted before. See `Tool.undo`."""
        self.changes.drop(scope.run.id, scope.step)
        self.changes.add(scope.run.id, scope.step, [Change(words, "", "", tool=tool, way_back=way_back)])

    async def check(self, scope: Scope, arguments: dict[str, Any]) -> Check:
        recorded = [each.change for each in self.changes.of_step(scope.run.id, scope.step)]
        if not recorded:
            return Check(happened=False)
        *folders, change = recorded
        await asyncio.to_thread(clear_up, change)
        happened = await asyncio.to_thread(_happened, change)
        if happened:
            self.note(scope, change)
            return Check(True, f"{change.words}.")
        if happened is False:
            await self._forget(scope, [each.path for each in folders])
            return Check(False)
        return Check(
            words=tr(
                "It set out to do this: {words}. What is there now is neither the old nor the new.", words=change.words
            )
        )

    def note(self, scope: Scope, change: Change) -> None:
        if change.after == MISSING or change.to:
            for path in filter(None, (change.path, change.to)):
                self.seen.forget(scope.run, Path(printable(path)))
        else:
            self.seen.note(scope.run, Path(change.path), change.after)

    async def _forget(self, scope: Scope, folders: Sequence[str]) -> None:
        await asyncio.to_thread(_remove_empty, folders)
        self.changes.drop(scope.run.id, scope.step)


def failure_of(work: Callable[[], object]) -> str:
    """Does the work, or says why not."""
    try:
        work()
    except (Problem, OSError) as error:
        return reason(error)
    return ""


def reason(error: Exception) -> str:
    return printable(tr("{sentence}.", sentence=system_words(error)) if isinstance(error, OSError) else str(error))


def missing_folders(folder: Path) -> list[Path]:
    """Those to make so that it exists, the outermost first."""
    return [*takewhile(lambda each: not os.path.lexists(each), (folder, *folder.parents))][::-1]


def clear_up(change: Change) -> None:
    """After a change that may have been cut off."""
    if change.to:
        finish_relocating(Path(change.path), Path(change.to))
    else:
        clear(staged(Path(change.path)))


def _remove_empty(folders: Sequence[str]) -> None:
    for folder in reversed(folders):
        try:
            Path(folder).rmdir()
        except OSError:
            continue


def _happened(change: Change) -> bool | None:
    path = Path(change.path)
    if change.to:
        there, gone = arrived(Path(change.to), change.after), stands_at(path, MISSING)
        return True if there and gone else False if not gone and stands_at(Path(change.to), MISSING) else None
    return True if stands_at(path, change.after) else False if stands_at(path, change.before) else None
