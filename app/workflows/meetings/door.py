"""What a daemon at rest holds of meetings: the kinds of task. Their code is imported when one runs."""

import asyncio

from app.agent.journal import Kind
from app.agent.run import Run
from app.protocol.events import Changed, Event
from app.protocol.meetings import FOLLOW_UP, MINUTES, RETRY, Again, Meeting
from app.protocol.tasks import Task
from app.workflows.meetings.ground import SET_UP, Ground


class Door:
    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.minutes = Kind(MINUTES, 1, Meeting, self._minutes, self._again)
        self.follow_up = Kind(FOLLOW_UP, 1, Meeting, self._follow_up, self._again)
        self.retry = Kind(RETRY, 1, Again, self._retry, self._again)
        ground.intake.runner.add(self.minutes, self.follow_up, self.retry)

    def hear(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what == "settings":
            asyncio.get_running_loop().call_soon(self._renew_cards)  # settings are read within transactions too

    def _renew_cards(self) -> None:
        """Whoever connects Slack while a card waits finds its channels there."""
        journal = self.ground.journal
        made_for = journal.database.all(
            "SELECT result FROM tasks JOIN questions ON questions.task = tasks.id AND questions.answer IS NULL"
            " JOIN steps ON steps.task = tasks.id AND steps.name = questions.name || ?"
            " WHERE tasks.state = 'waiting' AND owner = ?",
            *(f"/{SET_UP}", journal.owner()),
        )
        if any(row["result"] != self.ground.set_up() for row in made_for):
            self.ground.intake.review_anew()

    async def _minutes(self, run: Run, meeting: Meeting) -> str:
        from app.workflows.meetings.minutes.kind import make_minutes

        return await make_minutes(self.ground, run, meeting)

    async def _follow_up(self, run: Run, meeting: Meeting) -> str:
        from app.workflows.meetings.follow.steps import follow_up

        return await follow_up(self.ground, run, meeting)

    async def _retry(self, run: Run, again: Again) -> str:
        from app.workflows.meetings.follow.steps import retry

        return await retry(self.ground, run, again)

    async def _again(self, task: Task, model: str | None) -> Task:
        from app.workflows.meetings.methods import FollowMethods

        return await FollowMethods(self).again(task, model)
