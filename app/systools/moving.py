"""The tools that move, rename and trash. Neither ever destroys anything."""

import asyncio
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from app.agent.changes import Change
from app.agent.guard import STARTS_BY_ITSELF, Refused, inside, matches, runs_code
from app.agent.tools import Action, Result, Scope, Tool
from app.agent.versions import FOLDER, MISSING, standing_at, stands_at
from app.base.language import tr
from app.base.problem import Problem
from app.desktop import trash
from app.desktop.cloud import has_stub, is_placeholder, stands_for
from app.protocol.grants import FOLDER as GRANTED_FOLDER
from app.protocol.messages import Marks
from app.protocol.tasks import Effect, Target
from app.systools.relocate import Pulse, relocate, taken
from app.systools.survey import Survey, survey
from app.systools.tracking import Tracking

ONLINE_ONLY = tr("is online only, or holds files that are. Download it first")


@dataclass(frozen=True)
class Moving:
    tracking: Tracking

    def tools(self) -> list[Tool]:
        return [Tool(Effect.WRITE, each, self.tracking.check) for each in (self.move_file, self.trash_file)]

    async def move_file(self, scope: Scope, path: str, to: str) -> Action:
        """Move or rename a file or folder. End `to` with / for a folder to move it into."""
        source = scope.entry(path)
        target = _destination(scope, source, scope.spelt_out(to))
        now = standing_at(source)
        inner = await _inner(scope, source, now)
        arrivals = [target, *(target / os.path.relpath(each, source) for each in inner.items)]
        scope.guard.off_limits().check(*arrivals)
        if scope.guard.protects(target):
            raise Refused(tr("{target} is a place for keys or Deskhand's own data.", target=target))
        starts = await asyncio.to_thread(lambda: any(matches(each, STARTS_BY_ITSELF) for each in arrivals))

        async def run() -> Result:
            await _refuse_placeholders(source, inner, source.parent == target.parent)
            change = Change(str(source), now, now, to=str(target))
            await self.tracking.make(scope, change, partial(carry_out, change))
            return Result(text=f"Moved {source} to {target}.", marks=Marks(), state=f"{MISSING} {standing_at(target)}")

        obstacle = ""
        if now == MISSING:
            obstacle = absence(source)
        elif source == target or taken(source, target) or has_stub(target):
            obstacle = tr("{target} exists already, and nothing is overwritten. Choose another name.", target=target)
        elif source in target.parents:
            obstacle = tr("A folder cannot be moved into itself.")
        kind = target_for(scope, source, now)
        return Action(
            tr("Rename {name} to {name2}", name=source.name, name2=target.name)
            if source.parent == target.parent
            else tr("Move {name} to {name2}", name=source.name, name2=target.parent.name),
            [kind, Target(kind=kind.kind, name=str(target), runs_code=starts or runs_code(target))],
            run,
            takes=[source] * scope.carries_out(target),
            state=f"{now} {standing_at(target)}",
            key=(),
            obstacle=obstacle,
            undoable=True,
        )

    async def trash_file(self, scope: Scope, path: str) -> Action:
        """Delete a file or folder, by putting it in the trash."""
        source = scope.entry(path)
        now = standing_at(source)
        inner = await _inner(scope, source, now)
        seen = self.tracking.seen.version(scope.run, source)

        async def run() -> Result:
            await _refuse_placeholders(source, inner, False)
            kept = self.tracking.kept
            change = await asyncio.to_thread(trashing, source, now, kept.keeper(scope.run), kept.largest())
            await self.tracking.make(scope, change, partial(carry_out, change))
            return Result(text=f"{source} is in the trash.", marks=Marks(), state=MISSING)

        obstacle = absence(source) if now == MISSING else ""
        if seen and not obstacle and not await asyncio.to_thread(stands_at, source, seen):
            obstacle = f"{source.name} has changed since it was last read here, so it was left alone. Read it again."
        return Action(
            tr("Put {name} in the trash", name=source.name),
            [target_for(scope, source, now)],
            run,
            preview=tr("The folder holds {count} files and folders.", count=len(inner.items)) if now == FOLDER else "",
            takes=[source] * bool(seen),
            state=now,
            key=(),
            obstacle=obstacle,
            undoable=True,
        )


def _destination(scope: Scope, source: Path, to: str) -> Path:
    """A bare new name stays beside the source."""
    into = to.endswith(("/", os.sep))
    bare = not into and Path(to).name == to and to not in ("", "..", "~") and not scope.path(to).is_dir()
    target = scope.guard.resolve(to, source.parent) if bare else scope.path(to)
    respelt = str(target).casefold() == str(source).casefold()
    return scope.guard.resolve(".", target) / source.name if into or (target.is_dir() and not respelt) else target


async def _inner(scope: Scope, source: Path, now: str) -> Survey:
    inner = await asyncio.to_thread(survey, scope.guard, [source] if now == FOLDER else [])
    scope.guard.off_limits().check(*inner.hidden)
    if inner.hidden:
        raise Refused(
            tr("{name} holds keys or Deskhand's own data, so Deskhand leaves it where it is.", name=source.name)
        )
    return inner


def target_for(scope: Scope, source: Path, now: str) -> Target:
    target = Target(
        kind="folder" if now == FOLDER else "file", name=str(source), runs_code=matches(source, STARTS_BY_ITSELF)
    )
    granted = [scope.output, *(Path(each.target or "") for each in scope.grants if each.allows == GRANTED_FOLDER)]
    if any(inside(folder, source) for folder in granted):
        target.caution = tr("This is a granted folder itself, or holds one.")
    return target


def absence(path: Path) -> str:
    return (
        tr("{path} is online only. Download it first.", path=path)
        if has_stub(path)
        else tr("There is no {path}.", path=path)
    )


def is_online_only(source: Path, inner: Survey, in_place: bool) -> bool:
    """Outside its cloud folder or in the trash a placeholder is worth nothing. A new name does it no harm."""
    if in_place:
        return bool(stands_for(source.name))
    return any(map(is_placeholder, (source, *map(Path, inner.items))))


async def _refuse_placeholders(source: Path, inner: Survey, in_place: bool) -> None:
    if await asyncio.to_thread(is_online_only, source, inner, in_place):
        raise Problem(f"{source.name} {ONLINE_ONLY}.")


def trashing(source: Path, now: str, keep: Callable[[Path], str], largest: float) -> Change:
    """It keeps a copy, since the trash may be emptied."""
    found = source.lstat()
    kept = keep(source) if source.is_file() and not source.is_symlink() and found.st_size <= largest else None
    return Change(str(source), now, MISSING, kept, None, found.st_ino, found.st_mode, found.st_mtime_ns)


def carry_out(change: Change, pulse: Pulse = bool) -> None:
    """Moves or trashes what is still as it was when the change was planned."""
    source = Path(change.path)
    check_unchanged(source, change.before)
    if change.to:
        check_no_detour(Path(change.to))
        relocate(source, Path(change.to), pulse)
    else:
        trash.send(source)


def check_unchanged(source: Path, expected: str) -> None:
    check_no_detour(source)
    if not stands_at(source, expected):
        raise Problem(tr("{name} changed just now, so it was left alone.", name=source.name))


def check_no_detour(path: Path) -> None:
    if os.path.realpath(path.parent) != str(path.parent):
        raise Problem(tr("The folder of {name} has become a link, so it was left alone.", name=path.name))
