"""Keeps the listener open while the settings ask for it, under the keys of whoever is signed in."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from app.base.language import tr
from app.base.problem import Problem
from app.base.sections.meetings import MeetingSettings
from app.protocol.events import Changed
from app.workflows.meetings.ground import Ground
from app.workflows.meetings.tencent.door import Person
from app.workflows.meetings.tencent.envelope import Keys, hints_in
from app.workflows.meetings.tencent.fields import Row
from app.workflows.meetings.tencent.store import Store

if TYPE_CHECKING:
    from app.workflows.meetings.tencent.listener import Listener

GROUP, NAME = "meetings webhook", "keys"
NO_KEYS = tr("The webhook needs the Token of your event subscription in Tencent Meeting.")


class Webhook:
    def __init__(self, ground: Ground, person: Person, on_event: Callable[[], None]) -> None:
        self._ground = ground
        self._person = person
        self._on_event = on_event
        self._listener: Listener | None = None
        self._open_for: tuple[str, str] | None = None
        self._turn = asyncio.Lock()
        self.problem = ""
        self.heard: datetime | None = None

    @property
    def url(self) -> str:
        return self._listener.url if self._listener else ""

    @property
    def has_keys(self) -> bool:
        return self._person.vault().has(GROUP)

    async def keep(self, keys: Keys | None) -> None:
        async with self._turn:
            if keys:
                await self._person.vault().set(GROUP, NAME, keys.model_dump_json())
            else:
                self._person.vault().drop_for_everyone(GROUP)
            self.close()

    async def follow(self, settings: MeetingSettings) -> None:
        """A port that is taken or a keyring that is locked is a problem to show, and is tried again."""
        async with self._turn:
            on, before = settings.webhook and not self._person.signed_out(), (self.url, self.problem)
            wanted = (self._ground.journal.owner(), settings.webhook_address) if on else None
            if wanted and wanted == self._open_for:
                return
            self.close()
            try:
                if wanted:
                    self._listener, self._open_for = await self._opened(*wanted), wanted
            except Problem as problem:
                self.problem = str(problem)
            if before != (self.url, self.problem):
                self._ground.publish(Changed(what="meetings"))

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        self._listener, self._open_for, self.heard, self.problem = None, None, None, ""

    async def _opened(self, owner: str, address: str) -> "Listener":
        vault = self._person.vault()
        if not (stored := await vault.get(GROUP, NAME)):
            raise Problem(NO_KEYS)
        from app.workflows.meetings.tencent.listener import Listener

        keys = Keys.model_validate_json(stored)
        for secret in (keys.token, keys.key):
            vault.note(secret)
        listener = Listener(keys, partial(self._store, owner), self._called)
        await listener.open(address)
        return listener

    def _store(self, owner: str, event: Row) -> None:
        journal = self._ground.journal
        if owner != journal.owner():
            raise Problem(tr("Another person has signed in."))
        if Store(journal).keep(hints_in(event, journal.clock(), self._ground.settings.last_good().meetings.userid)):
            self._on_event()
        self._ground.intake.runner.wake()

    def _called(self, problem: str) -> None:
        news = problem != self.problem or not (problem or self.heard)
        self.problem, self.heard = problem, self.heard if problem else self._ground.journal.clock()
        if news:
            self._ground.publish(Changed(what="meetings"))
