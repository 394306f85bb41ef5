"""Calendars at Google."""

import html
import uuid
from collections.abc import AsyncIterator
from datetime import date, datetime
from urllib.parse import quote
from zoneinfo import ZoneInfo

from app.base.language import tr
from app.base.problem import Problem
from app.documents.calendars import rules
from app.documents.calendars.wishes import Wish, instant
from app.protocol.calendar import Event, Guest
from app.systools.calendar.service import RESETS, Json, Service, batches, only, told
from app.systools.calendar.source import CHANGED_SINCE, Place, Plan, Schedule, Span, Stale, Write

API = "/calendar/v3"
PAGE = 250
TIMES = ("start", "end", "recurrence")
NOT_PEOPLE = ("@group.calendar.google.com", "@group.v.calendar.google.com", "@import.calendar.google.com")
"""A colleague's calendar in the person's list has the colleague's address for its id."""
QUIETLY = {"sendUpdates": "none"}


class Google(Service):
    async def places(self) -> list[Place]:
        found = [each async for each in self._pages(f"{API}/users/me/calendarList", {})]
        return [
            Place(
                each.get("summaryOverride") or each.get("summary", ""),
                f"{API}/calendars/{quote(each['id'], safe='')}/events",
                writable=self._is_own(each),
                blocks=self._is_own(each),
            )
            for each in sorted(found, key=lambda each: not each.get("primary"))
            if each.get("primary")
            or (each["id"].endswith(NOT_PEOPLE) and (each.get("selected") or each["accessRole"] == "owner"))
        ]

    async def schedules(self, addresses: list[str], span: Span) -> dict[str, Schedule]:
        found, during = {}, {"timeMin": span.since.isoformat(), "timeMax": span.before.isoformat()}
        for batch in batches(addresses):
            question = {**during, "items": [{"id": each} for each in batch]}
            reply = await self._api.call("POST", f"{API}/freeBusy", reads=True, json=question)
            for address, each in reply.json()["calendars"].items():
                if not each.get("errors"):
                    periods = [map(datetime.fromisoformat, (it["start"], it["end"])) for it in each.get("busy", ())]
                    found[address.casefold()] = Schedule([(start, end) for start, end in periods])
        return found

    async def plan(self, wish: Wish) -> Plan:
        write = Write(account=self.account.id, verb=wish.verb, url=wish.old.series if wish.series else wish.old.url)
        if wish.verb == "create":
            write.after, write.notifies = _new(wish), bool(wish.added)
            write.url += f"/{write.after['id']}"
            return Plan(write=write, told=wish.added, shared=[wish.new.notes])
        raw = await self._live(write.url)
        if raw is None or not (wish.series or _times(raw)[0] == wish.old.begins):
            raise Stale
        if raw.get("attendeesOmitted"):
            raise Problem(tr("Google does not give all guests of this event. Change it in Google Calendar."))
        singly = await self._exceptions(write.url, raw)
        files = [tr("Attachment: {name}", name=each.get("title", "")) for each in raw.get("attachments", ())]
        there = [guest for each in (raw, *singly) for guest in _guests(each)]
        plan = Plan(write=write, told=told(wish, there), shared=[_notes(raw), *files])
        write.etag, write.before, write.notifies = raw["etag"], only(raw, *TIMES), bool(plan.told)
        if wish.verb == "move":
            write.after = _moved(wish, raw)
            plan.lasting = RESETS if singly else ""
        elif wish.verb == "invite":
            write.after = {"attendees": [*raw.get("attendees", ()), *map(_attendee, wish.added)]}
        elif wish.verb == "decline":
            own = next((each for each in raw.get("attendees", ()) if each.get("self")), {"email": self.account.address})
            write.after = {"attendees": [own | {"responseStatus": "declined"}], "attendeesOmitted": True}
        else:
            plan.lasting = RESETS if singly else ""
        return plan

    async def apply(self, write: Write) -> Write:
        params = {"sendUpdates": "all"} if write.notifies else QUIETLY
        if write.verb == "create":
            await self._change("POST", write.url.rpartition("/")[0], params=params, json=write.after)
        else:
            await self._change(
                "PATCH" if write.after else "DELETE", write.url, write.etag, params=params, json=write.after
            )
        return write

    async def applied(self, write: Write) -> bool | None:
        if write.verb == "create":
            return await self._get(write.url) is not None
        if (raw := await self._live(write.url)) is None:
            return write.verb == "cancel" or None
        if write.verb == "decline":
            return _answer(raw) == "declined"
        if write.verb == "move" and _times(raw) == _times(write.after):
            return True
        if write.verb == "invite" and _addresses(write.after) <= _addresses(raw):
            return True
        return False if raw["etag"] == write.etag else None

    async def undo(self, write: Write) -> None:
        """Google keeps a deleted event for a while, with the status `cancelled`."""
        raw = await self._get(write.url)
        live = raw is not None and raw.get("status") != "cancelled"
        if write.verb == "cancel":
            if raw is None:
                raise Problem(tr("Google no longer has it."))
            if not live:
                await self._change("PATCH", write.url, raw["etag"], params=QUIETLY, json={"status": "confirmed"})
        elif write.verb == "create":
            if raw and live:
                changed = [each for each in await self._exceptions(write.url, raw) if _differs(each, write.after)]
                if _said(raw) != _said(write.after) or _times(raw) != _times(write.after) or changed:
                    raise Problem(CHANGED_SINCE)
                await self._change("DELETE", write.url, raw["etag"], params=QUIETLY)
        elif not (raw and live) or _times(raw) != _times(write.before):
            if not (raw and live) or _times(raw) != _times(write.after) or _guests(raw):
                raise Problem(CHANGED_SINCE)
            back = write.before | {name: _alone(write.before[name]) for name in ("start", "end")}
            await self._change("PATCH", write.url, raw["etag"], params=QUIETLY, json=back)

    def _is_own(self, calendar: Json) -> bool:
        """What is written in somebody else's would reach them without a card."""
        owner = calendar.get("dataOwner", self.account.address)
        return bool(calendar["accessRole"] == "owner" and owner.casefold() == self.account.address.casefold())

    async def _live(self, url: str) -> Json | None:
        raw = await self._get(url)
        return raw if raw and raw.get("status") != "cancelled" else None

    async def _exceptions(self, url: str, raw: Json) -> list[Json]:
        if not raw.get("recurrence"):
            return []
        found = self._pages(url.rpartition("/")[0], {"iCalUID": raw["iCalUID"], "showDeleted": "true"})
        return [each async for each in found if each["id"] != raw["id"]]

    async def _events(self, place: Place, span: Span) -> AsyncIterator[Event]:
        wide = span.widened()
        during = {"timeMin": wide.since.isoformat(), "timeMax": wide.before.isoformat(), "singleEvents": "true"}
        async for raw in self._pages(place.url, during):
            if raw.get("status") != "cancelled" and raw.get("eventType") != "workingLocation":
                yield _event(raw, place, span.zone)

    def _pages(self, url: str, params: dict[str, str]) -> AsyncIterator[Json]:
        return self._api.at_google(url, "items", **params, maxResults=PAGE)


def _event(raw: Json, place: Place, zone: ZoneInfo) -> Event:
    (start, end), answer, series = _times(raw), _answer(raw), raw.get("recurringEventId")
    organizer = raw.get("organizer", {})
    return Event(
        summary=raw.get("summary", ""),
        start=instant(start, zone),
        end=instant(end, zone),
        all_day=not isinstance(start, datetime),
        location=raw.get("location", ""),
        notes=_notes(raw),
        busy=raw.get("transparency") != "transparent" and answer != "declined",
        tentative="tentative" in (raw.get("status"), answer),
        declined=answer == "declined",
        organizer=_guest(organizer) if organizer and not organizer.get("self") else None,
        guests=_guests(raw),
        uid=raw.get("iCalUID", ""),
        url=f"{place.url}/{quote(raw['id'], safe='')}",
        series=f"{place.url}/{quote(series, safe='')}" if series else "",
        occurrence=_read(raw["originalStartTime"]).isoformat() if series else "",
    )


def _new(wish: Wish) -> Json:
    new = wish.new
    return {
        "id": uuid.UUID(new.uid).hex,
        "summary": new.summary,
        "location": new.location,
        "description": html.escape(new.notes, quote=False),  # Google takes it for HTML
        "attendees": [_attendee(each) for each in new.guests],
        "start": _written(new.begins, wish.zone),
        "end": _written(new.ends, wish.zone),
        **({"recurrence": [f"RRULE:{rules.of_new(wish)}"]} if wish.rule else {}),
    }


def _moved(wish: Wish, raw: Json) -> Json:
    zone, start, end, moved = raw["start"].get("timeZone") or wish.zone, wish.new.begins, wish.new.ends, {}
    if wish.series:
        if not all(line.startswith("RRULE:") for line in raw["recurrence"]):
            raise Problem(tr("This series has dates of its own besides its rule. Move it in Google Calendar."))
        old = _times(raw)[0]
        old = old.astimezone(ZoneInfo(zone)) if isinstance(old, datetime) else old
        start = wish.series_start(old)
        end = start + wish.length
        moved = {"recurrence": [f"RRULE:{rules.moved(line[6:], old, start)}" for line in raw["recurrence"]]}
    return {**moved, "start": _alone(_written(start, zone)), "end": _alone(_written(end, zone))}


def _written(value: date, zone: str) -> Json:
    if isinstance(value, datetime):
        return {"dateTime": value.astimezone(ZoneInfo(zone)).isoformat(), "timeZone": zone}
    return {"date": value.isoformat()}


def _alone(value: Json) -> Json:
    """A patch keeps what it does not name, and an event cannot have both a date and a time."""
    return {"date": None, "dateTime": None} | value


def _read(value: Json) -> date:
    return datetime.fromisoformat(value["dateTime"]) if value.get("dateTime") else date.fromisoformat(value["date"])


def _times(raw: Json) -> tuple[date, date]:
    return _read(raw["start"]), _read(raw["end"])


def _said(raw: Json) -> list[object]:
    return [raw.get(name) or None for name in ("summary", "location", "description", "attendees", "attachments")]


def _differs(exception: Json, series: Json) -> bool:
    """One that was changed and changed back is still listed."""
    if exception.get("status") == "cancelled":
        return False
    return _said(exception) != _said(series) or _times(exception)[0] != _read(exception["originalStartTime"])


def _notes(raw: Json) -> str:
    return html.unescape(str(raw.get("description", ""))).strip()


def _answer(raw: Json) -> str:
    return next((str(each.get("responseStatus")) for each in raw.get("attendees", ()) if each.get("self")), "")


def _guest(raw: Json) -> Guest:
    return Guest(address=raw.get("email", ""), name=raw.get("displayName", ""))


def _guests(raw: Json) -> list[Guest]:
    return [_guest(each) for each in raw.get("attendees", ()) if not each.get("self")]


def _addresses(raw: Json) -> set[str]:
    return {each.get("email", "").casefold() for each in raw.get("attendees", ())}


def _attendee(guest: Guest) -> Json:
    return {"email": guest.address, **({"displayName": guest.name} if guest.name else {})}
