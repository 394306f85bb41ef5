"""What a daemon at rest holds of memory. The room stays shut until there is something to learn or to recall."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from app.agent.briefing import Briefing
from app.agent.journal import Kind, Origin
from app.agent.run import Run
from app.agent.seen import IN_PART
from app.agent.tools import Tool
from app.base.language import tr
from app.projects.ground import Ground
from app.projects.memory.turns import FORGOT, KIND, REMEMBERED, Turn, said_in_turn
from app.protocol.events import Changed, Event, TaskChanged
from app.protocol.messages import Marks
from app.protocol.tasks import LISTENING

if TYPE_CHECKING:
    from app.projects.room import Room

MOST_FILES = 20
_TO_WITHDRAW = "SELECT conversation, project FROM memory_local WHERE project IS NOT NULL"


class MemoryDoor:
    def __init__(self, ground: Ground, room: Callable[[], "Room"]) -> None:
        self._ground = ground
        self._room = room
        self._kind = Kind(KIND, 1, Turn, self._learn)
        self._stirred = asyncio.Event()
        ground.intake.runner.endings.append(self._ended)

    def hear(self, event: Event) -> None:
        if isinstance(event, TaskChanged):
            self._stirred.set()
        if isinstance(event, TaskChanged | Changed) and self._ground.database.one(_TO_WITHDRAW):
            asyncio.get_running_loop().call_soon(self._withdraw)  # events are published within transactions too

    def kinds(self) -> list[Kind[Any]]:
        return [self._kind]

    def tools(self) -> list[Tool]:
        from app.projects.memory.tools import MemoryTools

        return MemoryTools(self._ground, lambda: self._room().memory).tools()

    async def brief(self, run: Run, request: str, room: int) -> Briefing:
        if run.kind == "explorer":
            return Briefing()
        said = said_in_turn(self._ground.database, run.root)
        offers = ("remember", "forget") if said.mentions and not run.is_child else ()
        if not (run.project or said.inquires or self._has_memory(run.owner)):
            return Briefing(offers=offers)
        return Briefing(await self._room().memory.recall.told(run, request, room, said.inquires), offers)

    def _has_memory(self, owner: str) -> bool:
        return bool(
            self._ground.settings.last_good().memory.forge
            or self._ground.database.one(
                "SELECT 1 FROM memory_homes WHERE owner = ?"
                " UNION ALL SELECT 1 FROM tasks WHERE state IN ('queued', 'running') AND kind = ? AND owner = ?",
                *(owner, KIND, owner),
            )
        )

    def _ended(self, run: Run) -> None:
        """In the transaction that ends a task."""
        ground = self._ground
        if run.kind == KIND:  # its steps hold the entries' text
            ground.database.run("DELETE FROM steps WHERE task = ?", run.id)
        if run.is_child or run.kind not in (*LISTENING, "summary") or run.reach == "trial":
            return
        if run.marks.local_only or not ground.settings.last_good().memory.learn:
            return
        files = self._project_files(run)
        if files or said_in_turn(ground.database, run.id).teaches:
            done = {"remembered": bool(run.noted(REMEMBERED)), "forgot": bool(run.noted(FORGOT))}
            turn = Turn(task=run.id, project=run.project or "", files=files, **done)
            self._add(turn)

    def _withdraw(self) -> None:
        database = self._ground.database
        with database.transaction():
            for conversation, project in database.all(f"{_TO_WITHDRAW} AND owner = ?", self._ground.journal.owner()):
                database.run("UPDATE memory_local SET project = NULL WHERE conversation = ?", conversation)
                self._add(Turn(project=project, withdraws=conversation))
        self._ground.intake.runner.wake()

    def _add(self, turn: Turn) -> None:
        origin = Origin(key=f"{KIND}/{turn.task or turn.withdraws}")
        self._ground.journal.add(self._kind, turn, tr("Keep the memory current"), Marks(), None, origin)

    def _project_files(self, run: Run) -> list[str]:
        """Those that it wrote come first."""
        rows = self._ground.database.all(
            "SELECT task_checkouts.path, files.path FROM task_checkouts, files WHERE task = ? AND conversation = ?"
            " AND NOT instr(version, ?) ORDER BY document IS NOT NULL, files.rowid DESC",
            *(run.id, run.conversation, IN_PART),
        )
        inside = (Path(file).relative_to(folder) for folder, file in rows if Path(file).is_relative_to(folder))
        return list(dict.fromkeys(each.as_posix() for each in inside))[:MOST_FILES]

    async def _learn(self, run: Run, turn: Turn) -> str:
        from app.projects.memory.learning import Learning
        from app.projects.memory.withdrawing import withdraw

        room = self._room()
        if turn.withdraws:
            return await withdraw(self._ground, room.memory, run, turn)
        return await Learning(self._ground, room.memory, room.search, self._stirred, run, turn).work()
