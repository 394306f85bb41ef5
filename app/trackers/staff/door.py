"""What a daemon at rest holds of the named agents: the kind of task. Their code is imported when one is needed."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from app.agent.briefing import Briefing
from app.agent.journal import Kind
from app.agent.run import Run
from app.protocol.tasks import Task
from app.protocol.wire import Data
from app.trackers.ground import Ground

if TYPE_CHECKING:
    from app.trackers.staff.books import Books
    from app.trackers.staff.staff import Staff

KIND = "item"


class Assignment(Data):
    item: str
    model: str | None = None


class StaffDoor:
    def __init__(self, ground: Ground, books: Callable[[], "Books"]) -> None:
        self._ground = ground
        self._books = books
        self._kind = Kind(KIND, 1, Assignment, self._work, self._again, self._ended)
        ground.intake.runner.add(self._kind)
        ground.agent.briefers.append(self._brief)

    @cached_property
    def opened(self) -> "Staff":
        from app.trackers.staff.staff import Staff

        return Staff(self._ground, self._books(), self._kind)

    def monthly(self, agent: str) -> tuple[float, str] | None:
        found = self.opened.roster.find(agent)
        return (found.budget, found.currency) if found and found.budget is not None else None

    async def _brief(self, run: Run, request: str, room: int) -> Briefing:
        if not run.staff:
            return Briefing()
        from app.trackers.staff.telling import briefing

        staff = self.opened
        return briefing(staff.roster, run, staff.books.get(staff.item_of(run) or "").label, room)

    async def _work(self, run: Run, assignment: Assignment) -> str:
        from app.trackers.staff.work import work

        return await work(self.opened, run, assignment)

    def _ended(self, task: Task) -> None:
        from app.trackers.staff.ending import ended

        ended(self.opened, task)

    async def _again(self, task: Task, model: str | None) -> Task:
        return self.opened.again(task, model)
