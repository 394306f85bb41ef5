"""What a daemon at rest holds of this room. Without the policy's word, or with nothing to send, there is no timer."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from app.agent.department import Charge, Wanted
from app.agent.patrol import Patrol
from app.agent.run import Run
from app.base.deadline import awake
from app.base.language import tr
from app.base.problem import Problem
from app.projects.ground import Ground
from app.protocol.events import Changed, Event, TaskChanged
from app.protocol.tasks import BACKGROUND, ENDED, REPORTING

if TYPE_CHECKING:
    from app.reporting.room import Room

WHILE_WAITING = timedelta(minutes=1)
LEAVING_SECONDS = 3
WAITING = (
    "SELECT 1 FROM tasks CROSS JOIN questions ON questions.task = tasks.id WHERE owner = ? AND state = 'waiting'"
    " AND questions.answer IS NULL AND json_extract(body, '$.credit.department') LIMIT 1"
)


class Door:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._room: Room | None = None
        self._looked_for: tuple[object, str | None] = None, None
        """The sign-in and the server of the last look."""
        self._since: datetime | None = None
        """From when there may be something to send."""
        self._asked = False
        self.problem = ""
        """Of the last look."""
        self.patrol = Patrol(ground.journal, ground.intake, REPORTING, tr("Report use"), self._due, self._look, ())

    def server(self) -> str | None:
        if (reporting := self._ground.settings.policy().reporting) is None:
            return None
        from app.forge.client.address import normal

        return normal(reporting.server)

    async def room(self) -> "Room | None":
        """None, unless the policy turns it on and somebody is signed in."""
        session, server, old = self._ground.session, self.server(), self._room
        key = (session.owner(), server) if server and session.person else None
        if key != (old and old.link.key):
            from app.reporting.room import Room

            self._room, self.problem = key and Room(self._ground, key[1], self._every), ""
            if old:
                await old.link.close()
        return self._room

    async def cover(self, run: Run, wanted: Wanted) -> Charge | None:
        if room := await self.room():
            self._note_work()
            return await room.shares.cover(run, wanted)
        if self.server():
            words = tr("Sign in to use {name}, since its costs count towards your department.", name=wanted.model)
            raise Problem(words)
        return None

    def hear(self, event: Event) -> None:
        task = event.task if isinstance(event, TaskChanged) else None
        if task and task.kind not in BACKGROUND and task.state in ENDED:
            self._note_work()
        elif task and task.state == "waiting":
            self.patrol.stir()
        elif isinstance(event, Changed) and event.what == "usage":
            self._note_work()
        self.patrol.hear(event)

    async def send_now(self) -> None:
        self._asked = True
        self._note_work()
        await self.patrol.look_now()

    async def leave(self) -> None:
        """Before the person's tokens go. A share that cannot go back now does when they sign in here again."""
        with suppress(Problem, TimeoutError):
            async with awake(LEAVING_SECONDS):
                if room := await self.room():
                    await room.shares.settle(leaving=True)

    async def close(self) -> None:
        if self._room:
            await self._room.link.close()

    def _note_work(self) -> None:
        if self._since is None:
            self._since = self._ground.clock()
            self.patrol.stir()

    def _every(self) -> timedelta:
        reporting = self._ground.settings.policy().reporting
        return timedelta(seconds=reporting.every_seconds if reporting else 0)

    def _waiting(self) -> bool:
        return bool(self._ground.database.one(WAITING, self._ground.session.owner()))

    def _is_new(self, server: str | None) -> bool:
        """Signing in again makes a new `Person`, whose token may say something else."""
        return self._looked_for[0] is not self._ground.session.person or self._looked_for[1] != server

    async def _due(self, last: datetime | None) -> datetime | None:
        server, now = self.server(), self._ground.clock()
        if not (server and self._ground.session.person):
            return None
        if last is None or self._is_new(server):
            return now
        if self._waiting():
            return last + min(WHILE_WAITING, self._every())
        return self._since and min(self._since, now) + self._every()

    async def _look(self, run: Run) -> None:
        anew = self._is_new(server := self.server()) or self._asked
        self._looked_for, self._since, self._asked = (self._ground.session.person, server), None, False
        if room := await self.room():
            before, settled = self.problem, False
            try:
                await room.look(run, self._waiting(), anew)
                self.problem, settled = "", not room.shares.next()
            except Problem as problem:
                self.problem = str(problem)
            finally:
                if not settled:
                    self._note_work()
            if self.problem != before:
                self._ground.publish(Changed(what="reporting"))
