"""All of a person's calendars as one."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.accounts import Connected
from app.protocol.calendar import Event, Listing
from app.systools.accounts.accounts import Accounts
from app.systools.bench import Bench
from app.systools.calendar.feed import Feed
from app.systools.calendar.source import Schedule, Source, Span

Found = TypeVar("Found")
REMEMBERED_SECONDS = 600


@dataclass(frozen=True)
class Calendars:
    bench: Bench
    accounts: Accounts
    _fetched: dict[str, dict[tuple[str, str], str]] = field(default_factory=dict)

    @property
    def me(self) -> set[str]:
        return {each.address.casefold() for each in self.accounts.all() if each.address}

    def mail_for(self, account: Connected) -> Connected | None:
        """The account that sends its invitations, where its server does not."""
        senders = [each for each in self.accounts.all() if each.has_mail]
        own = (account.address or account.user).casefold()
        return min(senders, key=lambda it: (it.id != account.id, it.address.casefold() != own), default=None)

    def source(self, account: Connected, secret: str | None = None) -> Source:
        """For `async with`. A `secret` is for an account that is not stored yet."""

        async def known() -> str:
            return await self.accounts.secret(account) if secret is None else secret

        if account.kind == "ics":
            return Feed(account, self.bench, self.me, known)
        if account.kind == "microsoft":
            from app.systools.calendar.graph import Graph

            return Graph(account, self.accounts.api(account))
        if account.kind == "google":
            from app.systools.calendar.google import Google

            return Google(account, self.accounts.api(account))
        from app.systools.calendar.caldav import CalDav
        from app.systools.calendar.dav import Dav

        refused = partial(self.accounts.refused, account) if secret is None else _wrong_password
        dav, mail = Dav(account.caldav, account.user, known, refused), self.mail_for(account)
        return CalDav(account, self.bench, dav, self.me, mail.address if mail else "", self._remembered(account))

    async def events(self, accounts: Sequence[Connected], span: Span, brief: bool = False) -> Listing:
        """Those that overlap it, in order. One that two accounts hold comes once."""
        found, unread = await self._each(accounts, lambda source: source.events(span, brief))
        whole, first_in = Listing(unread=unread), dict[object, tuple[str, str]]()
        for account, listing in found:
            if not account.imap:  # whose password may be the one that is refused
                self.accounts.accepted(account)
            whole.notes += listing.notes
            for event in filter(span.holds, listing.events):
                event.account, event.calendar = account.name, event.calendar or account.name
                whole.events.append(event)

        def is_first(event: Event) -> bool:
            place = event.account, event.calendar
            return not event.uid or first_in.setdefault((event.uid, event.start), place) == place

        whole.events = in_order([*filter(is_first, sorted(whole.events, key=lambda each: each.read_only))])
        return whole

    async def schedules(self, accounts: Sequence[Connected], addresses: list[str], span: Span) -> dict[str, Schedule]:
        """Whoever is missing was not checked."""
        known: dict[str, Schedule] = {}
        try:
            found, _ = await self._each(accounts, lambda source: source.schedules(addresses, span))
        except Problem:
            return known
        for _account, schedules in found:
            for address, each in schedules.items():
                other = known.get(address, Schedule([]))
                known[address] = Schedule(other.busy + each.busy, other.hours or each.hours)
        return known

    async def _each(
        self, accounts: Sequence[Connected], ask: Callable[[Source], Awaitable[Found]]
    ) -> tuple[list[tuple[Connected, Found]], list[str]]:
        """An account that fails hides no other."""

        async def one(account: Connected) -> Found | Problem:
            try:
                async with self.source(account) as source:
                    return await ask(source)
            except Problem as problem:
                return problem

        answers = list(zip(accounts, await asyncio.gather(*map(one, accounts)), strict=True))
        failed = [(account, each) for account, each in answers if isinstance(each, Problem)]
        if len(failed) == len(answers):
            raise failed[0][1]
        return (
            [(account, each) for account, each in answers if not isinstance(each, Problem)],
            [
                tr("{name} could not be read, so its events are missing. {why}", name=account.name, why=why)
                for account, why in failed
            ],
        )

    def _remembered(self, account: Connected) -> dict[tuple[str, str], str]:
        if account.id not in self._fetched:
            self._fetched[account.id] = {}
            asyncio.get_running_loop().call_later(REMEMBERED_SECONDS, self._fetched.pop, account.id)
        return self._fetched[account.id]


def in_order(events: list[Event]) -> list[Event]:
    return sorted(events, key=lambda each: (each.start.timestamp(), not each.all_day, each.summary))


def _wrong_password() -> Problem:
    return Problem(tr("The calendar server did not accept that user name and password. Check them, and try again."))
