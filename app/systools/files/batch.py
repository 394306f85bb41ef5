"""Carrying out a plan.

The plan is stored when it starts. Its items go in lots: what is new is made under a staged name, the lot's changes
are recorded, and then each takes effect in one rename. After a kill the stored plan goes through the gate again, under
the same approval, and what the record and the disk show as done is passed over.
"""

import asyncio
import math
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from app.agent.changes import Change, Recorded
from app.agent.passages import cut
from app.agent.tools import Action, Check, Result, Scope
from app.agent.versions import FOLDER, MISSING, standing_at, stands_at
from app.base.durable import staged, sync_folders
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.conversations import Made
from app.protocol.tasks import Target
from app.systools.files import archives
from app.systools.files.plan import Item, Plan, one_line, section, size_in_words
from app.systools.files.planning import how_many
from app.systools.moving import carry_out, check_no_detour, check_unchanged, trashing
from app.systools.relocate import clear, contents, copy_verified, rename
from app.systools.tracking import LOT, Tracking, clear_up, failure_of, missing_folders, reason

STOPPING_SECONDS = 10
LOT_BYTES = 64 * 2**20
MOST_LISTED = 12
LONGEST_PREVIEW = 30


class Stopped(Problem):
    pass


@dataclass(frozen=True)
class Batches:
    tracking: Tracking

    async def action(self, scope: Scope, make_plan: Callable[[], Plan]) -> Action:
        stored = scope.run.recorded(_name(scope))
        plan = Plan.read(stored) if stored else await asyncio.to_thread(make_plan)

        async def run() -> Result:
            if not plan.items:  # said only now, since names in a folder are not for a call that was never allowed
                raise Problem(cut("\n".join([tr("There is nothing to do."), *plan.notes]), scope.room))
            scope.run.value(_name(scope), plan.stored)
            result = await Batch(self.tracking, scope, plan).run()
            with suppress(Problem, OSError):
                result.state = (await asyncio.to_thread(make_plan)).state
            return result

        touches = [Target(kind="folder", name=each) for each in plan.folders]
        return Action(
            plan.title,
            plan.targets,
            run,
            plan.preview,
            state=plan.state,
            touches=touches,
            writes=await asyncio.to_thread(lambda: plan.writes),
            takes=await asyncio.to_thread(_taken, scope, plan) if scope.site.folder else (),
            undoable=True,
            seconds=math.inf,
        )

    async def check(self, scope: Scope, arguments: dict[str, Any]) -> Check:
        """A batch can always run again, since it goes on where it was."""
        if stored := scope.run.recorded(_name(scope)):
            await Batch(self.tracking, scope, Plan.read(stored)).settle()
        return Check(happened=False)


def _taken(scope: Scope, plan: Plan) -> list[Path]:
    if plan.verb == "unzip":  # a pointer is no archive, so its plan has no items
        return [Path(plan.targets[0].name)]
    leaving = (it for it in plan.items if plan.archive or (it.target and scope.carries_out(Path(it.target))))
    return [Path(each.source) for each in leaving]


def _name(scope: Scope) -> str:
    return f"{scope.step}/batch"


class Batch:
    def __init__(self, tracking: Tracking, scope: Scope, plan: Plan) -> None:
        self._tracking = tracking
        self._scope = scope
        self._plan = plan
        self._items = [Item("", "", plan.archive)] if plan.archive else plan.items
        self._stop = threading.Event()
        self._failures: list[str] = []
        self._notes = list(plan.notes)
        self._keep = tracking.kept.keeper(scope.run)
        self._room_to_keep = tracking.kept.largest()

    async def run(self) -> Result:
        """Stop ends it between two blocks, with the record as the disk is."""
        work = asyncio.create_task(self._work())
        try:
            await asyncio.shield(work)
        except asyncio.CancelledError:
            self._stop.set()
            await asyncio.wait([work], timeout=STOPPING_SECONDS)
            raise
        return self._result()

    async def settle(self) -> None:
        """Withdraws what was recorded and never done, and clears away what was staged."""
        recorded = self._recorded()
        self._tracking.changes.withdraw(await asyncio.to_thread(self._never_done, recorded))

    async def _work(self) -> None:
        done = {each.change.path for each in self._recorded()}
        waiting = [each for each in self._items if self._key(each) not in done]
        await self._make_folders(waiting)
        for lot in _lots(waiting):
            if self._stop.is_set():
                break
            self._scope.run.progress(self._plan.title, len(done) / len(self._items) or None)
            await self._do(lot)
            done.update(map(self._key, lot))
        folders = [each for each in self._recorded() if _is_scaffold(each.change)]
        self._tracking.changes.withdraw(await asyncio.to_thread(_remove_unused, folders))

    async def _make_folders(self, items: list[Item]) -> None:
        def wanted() -> list[Path]:
            parents = {Path(each.target).parent for each in items if each.target}
            return sorted({folder for parent in parents for folder in missing_folders(parent)})

        def make(folder: Path) -> None:
            check_no_detour(folder)
            folder.mkdir(exist_ok=True)

        folders = await asyncio.to_thread(wanted)
        self._add([Change(str(each), MISSING, FOLDER) for each in folders])
        failures = await asyncio.to_thread(lambda: [failure_of(partial(make, each)) for each in folders])
        self._failures += [one_line(f"{each}: {why}") for each, why in zip(folders, failures, strict=True) if why]

    async def _do(self, lot: list[Item]) -> None:
        changes = await asyncio.to_thread(lambda: [*filter(None, map(self._stage, lot))])
        numbers = self._add(changes)
        made = await asyncio.to_thread(self._commit, changes)
        with self._tracking.changes.together():
            self._tracking.changes.withdraw(number for number, ok in zip(numbers, made, strict=True) if not ok)
            for change in (each for each, ok in zip(changes, made, strict=True) if ok and each.before != MISSING):
                self._tracking.note(self._scope, change)

    def _stage(self, item: Item) -> Change | None:
        source, target, verb = Path(item.source), Path(item.target), self._plan.verb
        if verb == "move":
            return Change(item.source, item.before, item.before, to=item.target)
        try:
            self._pulse()
            for each in self._plan.items if verb == "zip" else [item]:
                check_unchanged(Path(each.source), each.before)
            if verb == "trash":
                change = trashing(source, item.before, self._keep, self._room_to_keep)
                self._room_to_keep -= _size(item) if change.kept else 0
                return change
            check_no_detour(target)
            clear(new := staged(target))
            if verb == "copy":
                copy_verified(source, new, self._pulse)
            elif verb == "zip":
                self._notes += archives.pack(self._plan.items, new, self._scope.guard, self._pulse)
            else:
                archives.unpack(source, new, target, self._scope.guard, self._pulse)
            after = standing_at(new)
            return Change(item.target, MISSING, after, contents=contents(new) if after == FOLDER else None)
        except (Problem, OSError) as error:
            self._fail(Path(item.source or item.target), reason(error))
            if item.target:
                failure_of(partial(clear, staged(target)))
            return None

    def _commit(self, changes: list[Change]) -> list[bool]:
        def commit(change: Change) -> None:
            self._pulse()
            if change.before == MISSING:
                rename(staged(Path(change.path)), Path(change.path))
            else:
                carry_out(change, self._pulse)

        made = []
        for change in changes:
            if why := failure_of(partial(commit, change)):
                self._fail(Path(change.path), why)
                if change.before == MISSING:
                    failure_of(partial(clear_up, change))
            made.append(not why)
        sync_folders(path for each in changes for path in (each.path, each.to) if path)
        return made

    def _never_done(self, recorded: list[Recorded]) -> list[int]:
        numbers = []
        for each in recorded:
            change, path = each.change, Path(each.change.path)
            unplaced = os.path.lexists(staged(path))
            failure_of(partial(clear_up, change))
            if stands_at(path, change.before) or (change.before == MISSING and unplaced):
                numbers.append(each.number)
        for item in self._items if self._plan.verb != "trash" else ():
            failure_of(partial(clear, staged(Path(item.target))))
        return numbers

    def _result(self) -> Result:
        plan, paths = self._plan, {each.change.path for each in self._recorded()}
        done = [each for each in self._items if self._key(each) in paths]
        lines = [tr("Nothing was done.")]
        if done:
            lines = [plan.done.replace("{}", how_many(plan.items if plan.archive else done), 1)]
        lines += section(tr("Not done ({count:,}):", count=len(self._failures)), self._failures, MOST_LISTED)
        lines += section(tr("Left alone ({count:,}):", count=len(self._notes)), self._notes, MOST_LISTED)
        if plan.verb in ("move", "copy"):
            places = [one_line(self._scope.shown(Path(each.target))) for each in done]
            lines += section(tr("They are now:"), places, MOST_LISTED)
        return Result(
            text=cut("\n".join(lines), self._scope.room),
            outcome="failed" if self._failures else "allowed",
            files=[self._card(Path(done[0].target))] if done and plan.verb in ("zip", "unzip") else [],
        )

    def _card(self, made: Path) -> Made:
        names = [each.target for each in self._plan.items]
        about = how_many(self._plan.items)
        with suppress(OSError):
            if self._plan.verb == "unzip":
                names, about = sorted(each.name for each in made.iterdir()), tr("Folder")
            else:
                about += f", {size_in_words(made.stat().st_size)}"
        listed = section("", [one_line(each) for each in names], LONGEST_PREVIEW)[1:]
        return Made(path=one_line(made), about=about, preview="\n".join(listed))

    def _key(self, item: Item) -> str:
        """The path under which its change is recorded."""
        return item.source if self._plan.verb in ("move", "trash") else item.target

    def _recorded(self) -> list[Recorded]:
        return self._tracking.changes.of_step(self._scope.run.id, self._scope.step)

    def _add(self, changes: list[Change]) -> list[int]:
        return self._tracking.changes.add(self._scope.run.id, self._scope.step, changes)

    def _fail(self, path: Path, why: str) -> None:
        self._failures.append(one_line(why if path.name in why else f"{path.name}: {why}"))

    def _pulse(self) -> None:
        if self._stop.is_set():
            raise Stopped(tr("It was stopped."))


def _lots(items: list[Item]) -> list[list[Item]]:
    """Large things go in small lots, so that progress shows and little is lost to a stop."""
    lots: list[list[Item]] = []
    size = LOT_BYTES
    for item in items:
        if size >= LOT_BYTES or len(lots[-1]) == LOT:
            lots.append([])
            size = 0
        lots[-1].append(item)
        size += LOT_BYTES if item.before == FOLDER else _size(item)
    return lots


def _size(item: Item) -> int:
    size = item.before.partition("-")[0]
    return int(size) if size.isdigit() else 0


def _is_scaffold(change: Change) -> bool:
    """A folder that was made only to hold items."""
    return (change.before, change.after, change.contents) == (MISSING, FOLDER, None)


def _remove_unused(folders: list[Recorded]) -> list[int]:
    for each in reversed(folders):
        failure_of(Path(each.change.path).rmdir)
    return [each.number for each in folders if not os.path.lexists(each.change.path)]
