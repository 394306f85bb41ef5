"""When to look at Tencent Meeting, and the person's switches for that."""

import asyncio
from dataclasses import dataclass
from datetime import datetime, timedelta

from app.agent.run import Parked, Run
from app.base.database import StorageProblem
from app.base.language import tr
from app.base.problem import Problem
from app.base.sections.meetings import MeetingSettings
from app.protocol.events import Changed
from app.protocol.meeting_triggers import GetWatching, LookNow, SetPolling, SetWebhook, Watching
from app.protocol.tasks import Effect
from app.workflows.meetings.tencent.door import Triggers
from app.workflows.meetings.tencent.envelope import Keys
from app.workflows.meetings.tencent.look import Look
from app.workflows.meetings.tencent.service import NOT_CONNECTED, PRESET, NoToken, Unanswered
from app.workflows.meetings.tencent.store import Store
from app.workflows.meetings.tencent.webhook import NO_KEYS, Webhook
from app.workflows.meetings.tools import connectors_of

LISTEN_AGAIN_SECONDS = 30
BETWEEN_EVENTS_SECONDS = 20
"""After a look that found nothing, so that a company's feed does not have the service asked all the time."""
SIGNED_OUT = tr("Meetings are not watched while you are signed out.")


@dataclass
class Turn:
    """What is known of the looks for one owner."""

    owner: str
    at_once: bool = False
    again_at: datetime | None = None
    told_of_news: bool = False
    in_vain: bool = False
    problem: str = ""


class Watcher:
    def __init__(self, triggers: Triggers) -> None:
        self._triggers = triggers
        self._ground = triggers.door.ground
        self._journal = self._ground.journal
        self._webhook = Webhook(self._ground, triggers.person, self._on_event)
        self._known = Turn(self._journal.owner())
        self._listen_again: asyncio.TimerHandle | None = None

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
            raise Problem(tr("Deskhand is not watching your meetings. Switch that on first."))
        await self._triggers.patrol.look_now()
        return await self.watching(GetWatching())

    def try_again(self) -> None:
        if self._turn.problem:
            self._turn.at_once = True
            self._triggers.patrol.stir()

    def close(self) -> None:
        self._webhook.close()

    async def look(self, run: Run) -> None:
        turn, store = self._turn, Store(self._journal)
        turn.told_of_news, turn.at_once, turn.again_at, turn.in_vain = False, False, None, True
        try:
            await self._follow()
            await (look := Look(self._triggers.door, run)).take()
            turn.again_at, turn.in_vain, turn.problem = look.again_at, not look.concerned, ""
        except StorageProblem:
            raise
        except Parked:
            turn.problem = tr(
                "Tencent Meeting asked a question, which a look cannot answer. Follow a meeting up by hand."
            )
        except Problem as problem:
            turn.problem = str(problem) + tr(" It is entered on the Connectors page.") * isinstance(problem, NoToken)
            store.forget()
            if not (isinstance(problem, Unanswered) or store.watch().told):
                store.note(told=turn.problem)
                self._ground.notify(tr("Your meetings are not followed up"), turn.problem)
        finally:
            self._ground.publish(Changed(what="meetings"))

    @property
    def _turn(self) -> Turn:
        if self._known.owner != self._journal.owner():
            self._known = Turn(self._journal.owner())
        return self._known

    def _obstacle(self) -> str:
        if self._triggers.person.signed_out():
            return SIGNED_OUT
        return "" if connectors_of(self._ground.settings.last_good(), PRESET) else NOT_CONNECTED

    def _on_event(self) -> None:
        self._turn.told_of_news = True
        self._triggers.patrol.stir()

    async def _changed(self) -> Watching:
        await self._follow()
        self._ground.publish(Changed(what="meetings"))
        return await self.watching(GetWatching())

    async def _follow(self) -> MeetingSettings:
        settings, store = self._ground.settings.read().meetings, Store(self._journal)
        if settings.poll and not store.watch().since:
            self._turn.at_once = True
        if not (settings.poll and self._triggers.person.signed_out()):
            store.follow(settings.poll, settings.webhook)
        await self._webhook.follow(settings)
        return settings

    async def due(self, last: datetime | None) -> datetime | None:
        try:
            settings = await self._follow()
        except Problem:
            await self._webhook.follow(self._ground.settings.last_good().meetings)
            raise
        if self._listen_again:
            self._listen_again.cancel()
        if settings.webhook and self._webhook.problem:
            self._listen_again = asyncio.get_running_loop().call_later(LISTEN_AGAIN_SECONDS, self._triggers.patrol.stir)
        if self._obstacle() or not (settings.poll or Store(self._journal).has_hints()):
            return None
        turn, seconds = self._turn, settings.poll_seconds
        if turn.at_once or not last:
            return self._journal.clock()
        if turn.told_of_news and not turn.problem:
            seconds = min(seconds, BETWEEN_EVENTS_SECONDS * turn.in_vain)
        due = last + timedelta(seconds=seconds)
        return min(due, turn.again_at or due)
