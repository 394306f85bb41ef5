"""When to look at Tencent Meeting, and the person's switches for that.

A look is a task, so that its calls pass the gate and none runs across a change of owner. It is shown nowhere, and its
row is deleted when it has ended. Its calls stay in the audit log.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from app.agent.journal import UNFINISHED
from app.agent.run import Parked, Run
from app.base.database import StorageProblem
from app.base.problem import Problem
from app.base.sections.meetings import MeetingSettings
from app.protocol.events import Changed
from app.protocol.meeting_triggers import GetWatching, LookNow, SetPolling, SetWebhook, Watching
from app.protocol.messages import Marks
from app.protocol.tasks import Effect
from app.protocol.wire import Data
from app.workflows.meetings.tencent.door import LOOK, Triggers
from app.workflows.meetings.tencent.envelope import Keys
from app.workflows.meetings.tencent.look import Look
from app.workflows.meetings.tencent.service import NOT_CONNECTED, PRESET, NoToken, Unanswered
from app.workflows.meetings.tencent.store import Store
from app.workflows.meetings.tencent.webhook import NO_KEYS, Webhook
from app.workflows.meetings.tools import connectors_of

WALL_CLOCK_SECONDS = 30
"""The event loop's clock stops in sleep, so the wall clock is looked at this often."""
BETWEEN_EVENTS_SECONDS = 20
"""After a look that found nothing, so that a company's feed does not have the service asked all the time."""
SIGNED_OUT = "Meetings are not watched while you are signed out."


@dataclass
class Turn:
    """What is known of the looks for one owner."""

    owner: str
    tried: datetime | None = None
    again_at: datetime | None = None
    told_of_news: bool = False
    in_vain: bool = False
    problem: str = ""
    asking: list[asyncio.Event] = field(default_factory=list)
    """Those who wait for a look that has yet to begin."""


class Watcher:
    def __init__(self, triggers: Triggers) -> None:
        self._triggers = triggers
        self._ground = triggers.door.ground
        self._journal = self._ground.journal
        self._webhook = Webhook(self._ground, triggers.person, self._on_event)
        self._known = Turn(self._journal.owner())

    async def watching(self, request: GetWatching) -> Watching:
        settings = self._ground.settings.read()
        on, webhook = settings.meetings.poll or settings.meetings.webhook, self._webhook
        problems = [self._obstacle() or self._turn.problem, webhook.problem] if on else []
        return Watching(
            connector=next(iter(connectors_of(settings, PRESET)), None),
            polls=settings.meetings.poll,
            looked=Store(self._journal).watch().looked,
            webhook=settings.meetings.webhook,
            address=settings.meetings.webhook_address,
            has_token=webhook.has_keys,
            listens=webhook.url,
            heard=webhook.heard,
            problem=" ".join(filter(None, problems)),
        )

    async def set_polling(self, request: SetPolling) -> Watching:
        with self._ground.calls.own_command("poll_meetings", Effect.CONFIGURE, on=request.on):
            if request.on and (obstacle := self._obstacle()):
                raise Problem(obstacle)
            self._ground.settings.change({("meetings", "poll"): request.on})
        return await self._changed()

    async def set_webhook(self, request: SetWebhook) -> Watching:
        keys, address = Keys(token=request.token.strip(), key=request.key.strip()), request.address.strip()
        changes = {"webhook": request.on, **({"webhook_address": address} if address else {})}
        with self._ground.calls.own_command("meetings_webhook", Effect.CONFIGURE, on=request.on, address=address):
            if request.on and (obstacle := self._obstacle()):
                raise Problem(obstacle)
            if request.on and (keys.token or keys.key):
                keys.check()
                await self._webhook.keep(keys)
            elif request.on and not self._webhook.has_keys:
                raise Problem(NO_KEYS)
            self._ground.settings.change({("meetings", name): value for name, value in changes.items()})
            if not request.on:
                await self._webhook.keep(None)
        return await self._changed()

    async def look_now(self, request: LookNow) -> Watching:
        if not self._ground.settings.read().meetings.poll:
            raise Problem("Deskhand is not watching your meetings. Switch that on first.")
        self._turn.asking.append(over := asyncio.Event())
        self._triggers.stirred.set()
        await over.wait()
        return await self.watching(GetWatching())

    def try_again(self) -> None:
        if self._turn.problem:
            self._turn.tried = None
            self._triggers.stirred.set()

    async def serve(self) -> None:
        stirred = self._triggers.stirred
        try:
            while True:
                stirred.clear()
                nap: float | None = WALL_CLOCK_SECONDS
                with suppress(Problem):  # a full disk or a mistake in the settings, which the views show
                    nap = await self._tend()
                with suppress(TimeoutError):
                    async with asyncio.timeout(nap):
                        await stirred.wait()
        finally:
            self._webhook.close()

    async def look(self, run: Run) -> None:
        turn, store = self._turn, Store(self._journal)
        asking, turn.asking, turn.told_of_news, turn.tried = turn.asking, [], False, self._journal.clock()
        turn.again_at, turn.in_vain = None, True
        try:
            await self._follow()
            await (look := Look(self._triggers.door, run)).take()
            turn.again_at, turn.in_vain, turn.problem = look.again_at, not look.concerned, ""
        except StorageProblem:
            raise
        except Parked:
            turn.problem = "Tencent Meeting asked a question, which a look cannot answer. Follow a meeting up by hand."
        except Problem as problem:
            turn.problem = str(problem) + " It is entered on the Connectors page." * isinstance(problem, NoToken)
            store.forget()
            if not (isinstance(problem, Unanswered) or store.watch().told):
                store.note(told=turn.problem)
                self._ground.notify("Your meetings are not followed up", turn.problem)
        finally:
            self._ground.publish(Changed(what="meetings"))
            _release(asking)

    @property
    def _turn(self) -> Turn:
        if self._known.owner != self._journal.owner():
            _release(self._known.asking)
            self._known = Turn(self._journal.owner())
        return self._known

    def _obstacle(self) -> str:
        if self._triggers.person.signed_out():
            return SIGNED_OUT
        return "" if connectors_of(self._ground.settings.last_good(), PRESET) else NOT_CONNECTED

    def _on_event(self) -> None:
        self._turn.told_of_news = True
        self._triggers.stirred.set()

    async def _changed(self) -> Watching:
        await self._follow()
        self._ground.publish(Changed(what="meetings"))
        return await self.watching(GetWatching())

    async def _follow(self) -> MeetingSettings:
        settings, store = self._ground.settings.read().meetings, Store(self._journal)
        if settings.poll and not store.watch().since:
            self._turn.tried = None
        if not (settings.poll and self._triggers.person.signed_out()):
            store.follow(settings.poll, settings.webhook)
        await self._webhook.follow(settings)
        return settings

    async def _tend(self) -> float | None:
        """Says for how long nothing will fall due."""
        try:
            settings = await self._follow()
        except Problem:
            _release(self._turn.asking)
            await self._webhook.follow(self._ground.settings.last_good().meetings)
            raise
        database, turn, now = self._journal.database, self._turn, self._journal.clock()
        over = f"FROM tasks WHERE state IN ('done', 'failed', 'cancelled') AND kind = '{LOOK}'"
        if database.one(f"SELECT 1 {over}"):
            database.run(f"DELETE {over}")
        nap = WALL_CLOCK_SECONDS if settings.webhook and self._webhook.problem else None
        if self._obstacle() or not (settings.poll or Store(self._journal).has_hints()):
            _release(turn.asking)
        elif not self._journal.select(f"{UNFINISHED} AND kind = ?", LOOK):
            if (left := (self._due(settings, now) - now).total_seconds()) > 0:
                return min(left, WALL_CLOCK_SECONDS)
            self._journal.add(self._triggers.kind, Data(), "Looking for meetings that have ended", Marks())
            self._ground.intake.runner.wake()
        return nap

    def _due(self, settings: MeetingSettings, now: datetime) -> datetime:
        turn = self._turn
        if turn.asking or not turn.tried or turn.tried > now:
            return now
        seconds = settings.poll_seconds
        if turn.told_of_news and not turn.problem:
            seconds = min(seconds, BETWEEN_EVENTS_SECONDS * turn.in_vain)
        due = turn.tried + timedelta(seconds=seconds)
        return min(due, turn.again_at or due)


def _release(asking: list[asyncio.Event]) -> None:
    while asking:
        asking.pop().set()
