"""Calendars on a CalDAV server. Their text is read and changed in the worker."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from urllib.parse import urlsplit
from xml.sax.saxutils import escape
from zoneinfo import ZoneInfo

from app.agent.tools import NoAccess
from app.base.language import tr
from app.base.problem import Problem
from app.documents.calendars.rules import IN_UTC
from app.documents.calendars.wishes import Wish
from app.protocol.accounts import Connected
from app.protocol.calendar import Listing
from app.systools.accounts.api import Rejected
from app.systools.bench import Bench
from app.systools.calendar.dav import NAMES, Dav, Resource, parsed, same_place
from app.systools.calendar.discovery import Home, colleagues, discover
from app.systools.calendar.feed import expanded
from app.systools.calendar.source import CHANGED_SINCE, Place, Plan, Schedule, Source, Span, Stale, Write, placed

TEXT = {"Content-Type": "text/calendar; charset=utf-8"}
WANTED = "<D:prop><D:getetag/><C:calendar-data/></D:prop>"
TENCENT = (".qq.com", ".wecom.work")
"""Their servers are reported to leave events out when they are asked for a range, and guests out of events."""
HIDES_GUESTS = tr("Tencent may hide this event's guests, so it is unclear who hears of this. It cannot be undone.")
AT_ONCE = 6
GONE = (404, 410)

Fetched = dict[tuple[str, str], str]
"""The text of resources by address and ETag, where a server gives them only one by one."""


class CalDav(Source):
    def __init__(
        self, account: Connected, bench: Bench, dav: Dav, me: Collection[str], sender: str, fetched: Fetched
    ) -> None:
        """`sender` is the address from which invitations go by mail."""
        super().__init__(account)
        self._bench = bench
        self._dav = dav
        self._me = set(me)
        self._sender = sender
        self._fetched = fetched
        self._found: Home | None = None
        self._is_tencent = account.kind == "exmail" or (urlsplit(account.caldav).hostname or "").endswith(TENCENT)
        self._held.push_async_callback(dav.close)

    async def places(self) -> list[Place]:
        return (await self._home()).own

    async def events(self, span: Span, brief: bool = False) -> Listing:
        return await self._events(await self.places(), span, self._me, brief)

    async def schedules(self, addresses: list[str], span: Span) -> dict[str, Schedule]:
        home, found = await self._home(), {}
        if home.outbox and home.addresses:
            with suppress(NoAccess, Rejected):
                found = await self._ask_outbox(home, addresses, span)
        for address in {each.casefold() for each in addresses} - found.keys() - self._me:
            with suppress(NoAccess):
                if places := await colleagues(self._dav, home, address, self.account.address or self._sender):
                    listing = await self._events(places, span, [address], True)
                    if not listing.notes:
                        found[address] = Schedule([(each.start, each.end) for each in listing.events if each.busy])
        return found

    async def plan(self, wish: Wish) -> Plan:
        home = await self._home()
        write = Write(account=self.account.id, verb=wish.verb, url=wish.old.url)
        if wish.verb == "create":
            write.url += f"{wish.new.uid}.ics"
        else:
            write.before, write.etag = await self._get(write.url)
            if write.before is None or not await self._still(wish, write.before):
                raise Stale
        sender = next(iter(home.addresses), self.account.address) if home.outbox else self._sender
        request = {"text": write.before, "sender": sender, "me": list(self._me), "schedules": bool(home.outbox)}
        made = await self._bench.workshop.do("calendars.editing:edit", request | {"wish": wish.model_dump(mode="json")})
        write.after = made.pop("text")
        return Plan(write=write, **made, lasting=HIDES_GUESTS * (self._is_tencent and wish.verb != "create"))

    async def apply(self, write: Write) -> Write:
        if write.before is not None and not write.etag and (await self._get(write.url))[0] != write.before:
            raise Stale  # the best that can be done on a server without ETags
        await self._put(write.url, write.after, write.etag if write.before is not None else None)
        return write

    async def applied(self, write: Write) -> bool | None:
        text, _ = await self._get(write.url)
        if write.verb == "create":
            return text is not None
        is_before, is_after = await self._compared(text, write)
        return True if is_after else False if is_before else None

    async def undo(self, write: Write) -> None:
        text, etag = await self._get(write.url)
        is_before, is_after = await self._compared(text, write)
        if not is_before:
            if not is_after:
                raise Problem(CHANGED_SINCE)
            await self._put(write.url, write.before, None if text is None else etag)

    async def _home(self) -> Home:
        if self._found is None:
            self._found = await discover(self._dav, self.account.caldav)
            self._me |= {each.casefold() for each in (*self._found.addresses, self.account.user)}
        return self._found

    async def _events(self, places: list[Place], span: Span, me: Collection[str], brief: bool) -> Listing:
        whole = Listing()
        for place in places:
            if resources := await self._resources(place, span.widened()):
                listing = await expanded(self._bench, span, me, brief, resources=resources)
                whole.events += [placed(event, place) for event in listing.events]
                whole.notes += listing.notes
        return whole

    async def _resources(self, place: Place, span: Span) -> dict[str, str]:
        if self._is_tencent:
            found = await self._dav.find(place.url, 1, "D:getetag")
        else:
            during = '<C:time-range start="{}" end="{}"/>'.format(*_in_utc(span))
            events = f'<C:comp-filter name="VEVENT">{during}</C:comp-filter>'
            query = f'{WANTED}<C:filter><C:comp-filter name="VCALENDAR">{events}</C:comp-filter></C:filter>'
            found = await self._dav.many("REPORT", place.url, 1, "C:calendar-query", query)
        found = [each for each in found if not same_place(each.url, place.url)]
        await self._fetch(place, [each for each in found if not self._is_known(each)])
        return {each.url: text for each in found if (text := self._text(each))}

    def _is_known(self, found: Resource) -> bool:
        """Without an ETag nothing says that what was fetched is still the same."""
        return bool(self._text(found) and (found.text("D:getetag") or found.text("C:calendar-data")))

    def _text(self, found: Resource) -> str:
        return found.text("C:calendar-data") or self._fetched.get((found.url, found.text("D:getetag")), "")

    async def _fetch(self, place: Place, lacking: list[Resource]) -> None:
        if not lacking:
            return
        texts: dict[str, str] = {}
        with suppress(NoAccess, Rejected):
            links = "".join(f"<D:href>{escape(urlsplit(each.url).path)}</D:href>" for each in lacking)
            found = await self._dav.many("REPORT", place.url, 1, "C:calendar-multiget", WANTED + links)
            texts = {each.url: each.text("C:calendar-data") for each in found}

        async def fetch(each: Resource) -> None:
            self._fetched[each.url, each.text("D:getetag")] = (
                texts.get(each.url) or (await self._get(each.url))[0] or ""
            )

        for at in range(0, len(lacking), AT_ONCE):
            await asyncio.gather(*map(fetch, lacking[at : at + AT_ONCE]))

    async def _still(self, wish: Wish, text: str) -> bool:
        """Whether the resource holds the event as it was listed a moment ago."""
        day = wish.old.start.date()
        span = Span(day, day, ZoneInfo(wish.zone)).widened()
        listing = await expanded(self._bench, span, self._me, False, resources={wish.old.url: text})
        facts = {"summary", "start", "end", "occurrence", "guests", "organizer"}
        return wish.old.model_dump(include=facts) in [each.model_dump(include=facts) for each in listing.events]

    async def _ask_outbox(self, home: Home, addresses: list[str], span: Span) -> dict[str, Schedule]:
        request = {"sender": home.addresses[0], "addresses": addresses, "span": _in_utc(span)}
        question = await self._bench.workshop.do("calendars.freebusy:question", request)
        found = {}
        for answer in parsed(await self._dav.call("POST", home.outbox, question, TEXT)).iterfind("C:response", NAMES):
            address = "".join(each.strip() for it in answer.iterfind("C:recipient", NAMES) for each in it.itertext())
            text = answer.findtext("C:calendar-data", "", NAMES)
            if text and answer.findtext("C:request-status", "", NAMES).strip().startswith("2."):
                periods = await self._bench.workshop.do("calendars.freebusy:busy", {"text": text})
                busy = [(datetime.fromisoformat(start), datetime.fromisoformat(end)) for start, end in periods]
                found[address.casefold().removeprefix("mailto:")] = Schedule(busy)
        return found

    async def _get(self, url: str) -> tuple[str | None, str]:
        try:  # a server that compresses changes the ETag, and then refuses it
            reply = await self._dav.call("GET", url, headers={"Accept-Encoding": "identity"})
        except Rejected as error:
            if error.status in GONE:
                return None, ""
            raise
        return reply.text, reply.headers.get("ETag", "")

    async def _put(self, url: str, text: str | None, etag: str | None) -> None:
        """Without text it deletes, and without an ETag it creates."""
        condition = {"If-None-Match": "*"} if etag is None else {"If-Match": etag} if etag else {}
        try:
            await self._dav.call("PUT" if text else "DELETE", url, text or "", condition | (TEXT if text else {}))
        except Rejected as error:
            raise Stale() if error.status == 412 or (error.status in GONE and etag) else error from None

    async def _compared(self, text: str | None, write: Write) -> list[bool]:
        others = [write.before, write.after]
        return list(await self._bench.workshop.do("calendars.meaning:same", {"text": text, "others": others}))


def _in_utc(span: Span) -> list[str]:
    return [each.astimezone(UTC).strftime(IN_UTC) for each in (span.since, span.before)]
