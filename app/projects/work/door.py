"""What a daemon at rest holds of the work in projects."""

import shutil
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from app.agent.briefing import Briefing
from app.agent.journal import Kind, Origin
from app.agent.run import Run
from app.agent.sites import Site, Sites, Synced
from app.agent.tools import Tool
from app.base.background import Background
from app.base.language import tr
from app.projects.ground import Ground
from app.protocol.events import Changed, ConversationDeleted, Event, TaskChanged
from app.protocol.explorer import Explore, Quest
from app.protocol.messages import Marks
from app.protocol.tasks import ENDED, Task

if TYPE_CHECKING:
    from app.forge.parsing.pages import Page
    from app.projects.room import Room
    from app.projects.work.workplaces import Workplaces
    from app.protocol.forge import Member

EXPLORER = "explorer"


def called(id: str, name: str) -> str:
    """On cards and in standing approvals. Two projects can have one name."""
    return f"the project “{name}” ({id[:6]})"


def aside_folder(ground: Ground, conversation: str, task: str = "") -> Path:
    return ground.paths.aside / conversation / (task and f"Copies-{task}")


@dataclass(frozen=True)
class ExplorerMethods:
    ground: Ground
    door: "WorkDoor"

    async def explore(self, request: Explore) -> Task:
        quest = Quest(project=await self.door.find(request.project), question=request.question, model=request.model)
        task = self.ground.journal.add(
            self.door.explorer, quest, tr("Explore a project"), Marks(), origin=Origin(reach="read")
        )
        self.ground.intake.runner.wake()
        return self.ground.journal.announce(task)


class WorkDoor(Sites):
    def __init__(self, ground: Ground, room: Callable[[], "Room"]) -> None:
        self._ground = ground
        self._room = room
        self._closing = Background()
        self.explorer = Kind(EXPLORER, 1, Quest, self._explore)

    @cached_property
    def _workplaces(self) -> "Workplaces":
        from app.projects.work.workplaces import Workplaces

        return Workplaces(self._ground, self._room())

    def names(self) -> list[str]:
        sql = "SELECT name FROM projects WHERE owner = ? AND gone = ''"
        return [name for (name,) in self._ground.database.all(sql, self._ground.journal.owner())]

    async def find(self, named: str) -> str:
        return (await self._room().projects.find(named)).id

    def name(self, id: str) -> str:
        return self._room().projects.get(id).name

    async def versions(self, id: str) -> dict[str, str]:
        return await self._room().search.versions(id)

    async def pages(self, id: str, path: str) -> "list[Page]":
        return await self._room().search.pages(id, path)

    async def files(self, id: str, local_only: bool) -> tuple[str, list[str]]:
        from app.projects.work.holdings import files

        return await files(self._room().projects, id, local_only)

    async def members(self, id: str, local_only: bool) -> "list[Member]":
        from app.projects.work.holdings import members

        return await members(self._room().projects, id, local_only)

    def of(self, run: Run) -> Site:
        return self._workplaces.site(run) if run.project else Site()

    def root(self) -> Path:
        return self._ground.paths.checkouts.resolve()

    def synced(self) -> list[Synced]:
        """Whoever's they are: the folder of a person who is signed out is synced when they are back."""
        rows = self._ground.database.all(
            "SELECT path, projects.id, name FROM project_folders folders"
            " JOIN projects ON (projects.owner, projects.id) = (folders.owner, folders.project) ORDER BY path"
        )
        return [Synced(Path(path), called(id, name)) for path, id, name in rows]

    async def around(self, run: Run, work: Callable[[], Awaitable[str]]) -> str:
        return await (self._workplaces.around(run, work) if run.project else work())

    async def stopped(self, task: str) -> None:
        if self._held("task = ?", task):
            await self._workplaces.close(task)

    def hear(self, event: Event) -> None:
        ended = isinstance(event, TaskChanged) and event.task.project and event.task.state in ENDED
        if ended or (isinstance(event, Changed) and event.what == "account"):
            self.sweep()
        elif isinstance(event, ConversationDeleted):
            shutil.rmtree(aside_folder(self._ground, event.conversation), ignore_errors=True)

    def sweep(self) -> None:
        """Gives back the checkouts of tasks that have ended, also where a crash came in between."""
        at_work = "SELECT 1 FROM tasks WHERE root = task AND state IN ('queued', 'running', 'waiting')"
        for task in self._held(f"NOT EXISTS ({at_work})"):
            self._closing.start(self._workplaces.close(task))

    async def close(self) -> None:
        await self._closing.finish()

    def kinds(self) -> list[Kind[Any]]:
        return [self.explorer]

    def tools(self) -> list[Tool]:
        from app.projects.work.kit import ProjectTools
        from app.projects.work.saving import Saving

        return [*ProjectTools(self._ground, self._room, self.explorer).tools(), Saving(self._ground, self._room).tool()]

    async def brief(self, run: Run, request: str, room: int) -> Briefing:
        return self._workplaces.brief(run) if run.project else Briefing()

    async def _explore(self, run: Run, quest: Quest) -> str:
        from app.projects.work.explorer import explore

        return await explore(self._ground.agent, self._room(), run, quest)

    def _held(self, condition: str, *values: object) -> list[str]:
        sql = f"SELECT task FROM task_checkouts WHERE owner = ? AND {condition}"
        return [task for (task,) in self._ground.database.all(sql, self._ground.journal.owner(), *values)]
