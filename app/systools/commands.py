"""The tool that runs a shell command."""

import asyncio
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.agent.calls import digest
from app.agent.changes import first_few
from app.agent.grants import folders, meant_folders
from app.agent.guard import inside
from app.agent.tools import Action, Check, CutOff, Result, Scope, Tool
from app.agent.versions import standing_at
from app.base.language import tr, tr_later
from app.base.paths import make_private, printable
from app.base.problem import Problem
from app.base.settings import Limits
from app.protocol.grants import READ
from app.protocol.tasks import Effect, Target
from app.systools import sandbox
from app.systools.destructive import refuse_if_destructive
from app.systools.process import Ending, run_program
from app.systools.sandbox import Room, Sandbox
from app.systools.snapshot import PULSE_SECONDS, Aftermath, Snapshot, copyable
from app.systools.survey import Survey, survey
from app.systools.tracking import Tracking

LONGEST_COMMAND = 20_000
MOST_LISTED = 10
LAST_WORDS = 1500
NO_SANDBOX = tr(
    "There is no sandbox here, so this runs with all your rights: it can read and change any of your files "
    "and reach the network. Its changes cannot be undone."
)


@dataclass(frozen=True)
class Commands:
    sandbox: Sandbox
    tracking: Tracking
    limits: Callable[[], Limits]

    def tools(self) -> list[Tool]:
        return [Tool(Effect.RUN, self.run_command, self._check)]

    async def run_command(self, scope: Scope, command: str, network: bool = False) -> Action:
        """Run a shell command in the person's folder. It sees only granted folders, and no network unless you ask."""
        if not command.strip() or "\0" in command or len(command) > LONGEST_COMMAND:
            raise Problem(f"A command must be text of 1 to {LONGEST_COMMAND:,} characters.")
        room = await asyncio.to_thread(_room, scope, command)
        refuse_if_destructive(command, room.start, room.writable)
        sandboxed = await self.sandbox.works()
        found = await asyncio.to_thread(_survey, scope, room)
        files = (
            await asyncio.to_thread(copyable, found, room.writable, self.tracking.kept.largest()) if sandboxed else None
        )
        arguments = self.sandbox.around(command, room, found, network) if sandboxed else sandbox.unsandboxed(command)
        sealed, seconds = sandboxed and not network, self.limits().call_seconds

        async def run() -> Result:
            snapshot = self._snapshot(scope)
            try:
                await asyncio.to_thread(snapshot.take, command, room.writable, found, files, sandboxed)
            except OSError as error:
                raise Problem(
                    tr("The command did not run, since its folder could not be copied for undo: {error}", error=error)
                ) from None
            pulsing = asyncio.create_task(_pulse(snapshot))
            try:
                async with scope.site.commanded() as notes:
                    environment = sandbox.environment(sandboxed)
                    ending = await run_program(arguments, room.start, environment, seconds, sandboxed)
            finally:
                pulsing.cancel()
                changed = await asyncio.shield(self._look_into(scope, snapshot, crashed=False))
            if ending.limit and not sealed:
                raise CutOff(_report(ending, changed)[-LAST_WORDS:])
            state = "may be tried again" if ending.status and not sealed else await _state_after(scope, room)
            how = (
                tr(" (ended at its limit)")
                if ending.limit
                else tr(" (exit status {status})", status=ending.status)
                if ending.status
                else ""
            )
            outcome = "unknown" if ending.limit else "allowed"
            text = "\n".join([_report(ending, changed), *notes])
            return Result(text=text, title=title + how, outcome=outcome, state=state)

        title = tr("Run “{command}”", command=" ".join(command.split())[:60])
        how = (
            tr_later("Without a sandbox")
            if not sandboxed
            else tr_later("With the network")
            if network
            else tr_later("In the sandbox")
        )
        places = [room.start, *(each for each in room.writable if each != room.start)]
        folders = json.dumps([_called(scope, it) for it in places], ensure_ascii=False)[1:-1]
        name = f"{how}, in {folders}: {command}"
        shown = tr("{how}, in {folders}: {command}", how=tr(how), folders=folders, command=command)
        target = Target(
            kind="command",
            name=name,
            shown=shown * (shown != name),
            sandboxed=sealed,
            network=network,
            unconfined=not sandboxed,
        )
        if not sandboxed and scope.local_only:
            target.caution = tr("It could send what is marked local only.")
        touched = [room.start, *room.writable, *room.readable, *([] if sandboxed else [Path.home()])]
        return Action(
            title,
            [target],
            run,
            preview=command,
            surroundings=await asyncio.to_thread(_state, found, room),
            key=str(room.start),
            touches=[Target(kind="folder", name=str(each)) for each in touched],
            writes=room.writable,
            about=_about(scope, room, network, files is not None)
            if sandboxed
            else tr("{no_sandbox} It starts in {scope}.", no_sandbox=NO_SANDBOX, scope=_called(scope, room.start)),
            undoable=files is not None and not network,
            seconds=2 * seconds + 120,  # the command is held to its own limit, and this covers the copying around it
        )

    async def _check(self, scope: Scope, arguments: dict[str, Any]) -> Check:
        """What it did to files can be seen, but not how far it got."""
        changed = await self._look_into(scope, self._snapshot(scope), crashed=True)
        return Check(words=changed or tr("No file in its folders has changed."))

    def _snapshot(self, scope: Scope) -> Snapshot:
        return Snapshot(self.tracking.kept.folder(scope.run) / f"command-{digest(scope.run.id, scope.step)[:16]}")

    async def _look_into(self, scope: Scope, snapshot: Snapshot, crashed: bool) -> str:
        """Records what the command changed, and says it."""
        changes, aftermath = self.tracking.changes, Aftermath([], False, [])
        try:
            if snapshot.exists:
                keep = self.tracking.kept.keeper(scope.run)
                aftermath = await asyncio.to_thread(snapshot.compare, scope.guard, keep, crashed)
        except (Problem, OSError) as error:
            await asyncio.to_thread(snapshot.discard)
            changes.give_up(scope.run.id, scope.step)
            return printable(
                tr("What it changed could not be established, so it cannot be undone: {error}", error=error)
            )
        recorded = [each.change for each in changes.of_step(scope.run.id, scope.step)]
        known = set(recorded)  # where a crash came before the snapshot was gone
        new = [each for each in aftermath.changes if each not in known]
        changes.add(scope.run.id, scope.step, new, "made" if aftermath.undoable else "lasting")
        await asyncio.to_thread(snapshot.discard)
        changes.add(scope.run.id, scope.step, aftermath.removed, "lasting")
        planted = [
            tr("A command may not make hooks or start-up files, so {path} was taken out.", path=each.path)
            for each in aftermath.removed
        ]
        words = [each.words for each in [*recorded, *new]]
        return printable("\n".join([*first_few(words, MOST_LISTED), *first_few(planted, MOST_LISTED)]))


async def _pulse(snapshot: Snapshot) -> None:
    while True:
        await asyncio.sleep(PULSE_SECONDS)
        snapshot.pulse()


def _room(scope: Scope, command: str) -> Room:
    """Looking through a folder takes time, so one that all tasks have is there only if the command names it."""
    own, meant = folders(scope.grants, standing=False), meant_folders(scope.grants)
    start = meant[0] if own or len(meant) == 1 else scope.output
    if start == scope.output:
        start.mkdir(parents=True, exist_ok=True)
    if not start.is_dir():
        raise Problem(tr("The folder {start} is not there.", start=start))
    named = [each for each in (*folders(scope.grants, standing=True), scope.output) if each.name in command]
    reads = [each for each in scope.grants if each.allows == READ and each.target]
    readable = [
        Path(each.target or "") for each in reads if not each.standing or Path(each.target or "").name in command
    ]
    writable = _outermost(
        scope, [start.resolve(), *own, *(each.resolve() if each == scope.output else each for each in named)]
    )
    readable = [each for each in _outermost(scope, readable) if not any(inside(each, other) for other in writable)]
    if (sites := scope.guard.sites) and any(inside(sites, each) for each in (*writable, *readable)):
        make_private(sites)  # only what exists can be hidden, and the first checkout may come while the command runs
    system = (each for each in sandbox.SYSTEM if not Path(each).is_symlink())
    forbidden = [it for each in system for it in scope.guard.off_limits().within(each, by_name=False)]
    return Room(start.resolve(), writable, readable, scope.site.folder, forbidden)


def _outermost(scope: Scope, paths: Sequence[Path]) -> list[Path]:
    """A granted path that has become a link since leads somewhere that was never granted."""
    real = [each for each in dict.fromkeys(paths) if each.exists() and each.resolve() == each]
    outer = [each for each in real if each == scope.site.folder or not set(each.parents) & set(real)]
    return [each for each in outer if not scope.guard.protects(each)]


def _survey(scope: Scope, room: Room) -> Survey:
    seen = _outermost(scope, [*room.writable, *room.readable])
    return survey(scope.guard, [each for each in seen if each.is_dir()])


def _state(found: Survey, room: Room) -> str:
    return digest(found.state, [*map(standing_at, room.readable)])


async def _state_after(scope: Scope, room: Room) -> str:
    try:
        return await asyncio.to_thread(lambda: _state(_survey(scope, room), room))
    except (Problem, OSError):
        return "unknown"


def _called(scope: Scope, folder: Path) -> str:
    """A standing approval must still fit in the next task, which has another checkout."""
    return scope.site.name if folder == scope.site.folder else str(folder)


def _about(scope: Scope, room: Room, network: bool, undoable: bool) -> str:
    places = ", ".join(_called(scope, each) for each in room.writable)
    undo = tr("Its changes to files can be undone.")
    if not undoable:
        undo = tr("Its changes cannot be undone, because there is too much to copy first.")
    reach = (
        tr("It can reach the network, and what it sends cannot be taken back.") if network else tr("It has no network.")
    )
    return tr(
        "This runs in a sandbox, and can change only {places}. {reach} {undo}", places=places, reach=reach, undo=undo
    )


def _report(ending: Ending, changed: str) -> str:
    status = f"[It was ended, because {ending.limit}.]" if ending.limit else f"[Exit status {ending.status}]"
    return "\n".join(filter(None, [ending.output.rstrip("\n"), status, changed]))
