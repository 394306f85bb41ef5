"""Calendars at Microsoft 365."""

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
from app.systools.calendar import graph_forms as forms
from app.systools.calendar.service import RESETS, Json, Service, batches, only, told
from app.systools.calendar.source import CHANGED_SINCE, Place, Plan, Schedule, Span, Stale, Write

ME = "/v1.0/me"
PAGE = 200
TIMES = ("start", "end", "isAllDay")
CONTENT = (
    *(*TIMES, "subject", "body", "location", "recurrence", "showAs", "sensitivity", "importance", "categories"),
    *("isReminderOn", "reminderMinutesBeforeStart"),
)
FACTS = (
    *(*CONTENT, "id", "iCalUId", "attendees", "organizer", "isOrganizer", "isCancelled", "responseStatus"),
    *("seriesMasterId", "originalStart", "originalStartTimeZone", "hasAttachments", "isOnlineMeeting", "transactionId"),
)
SELECT = {"$select": ",".join(FACTS)}
WITH_EXCEPTIONS = {
    "$select": ",".join((*FACTS, "exceptionOccurrences", "cancelledOccurrences")),
    "$expand": "exceptionOccurrences",
}
AS_TEXT = {"Prefer": 'outlook.body-content-type="text"'}
FREE = ("free", "workingElsewhere")
NO_WAY_BACK = tr("Microsoft 365 cannot bring this back as it is, so it cannot be undone.")


class Graph(Service):
    async def places(self) -> list[Place]:
        found = [each async for each in self._pages(f"{ME}/calendars", {})]
        found.sort(key=lambda each: not each.get("isDefaultCalendar"))
        return [
            Place(each["name"], f"{ME}/calendars/{quote(each['id'], safe='')}", bool(each.get("canEdit")))
            for each in found
            if forms.address(each.get("owner"))
            in ("", forms.address(found[0].get("owner")))  # not those that others share
        ]

    async def schedules(self, addresses: list[str], span: Span) -> dict[str, Schedule]:
        found = {}
        for batch in batches(addresses):
            question = {
                "schedules": batch,
                "startTime": forms.written(span.since),
                "endTime": forms.written(span.before),
            }
            reply = await self._api.call("POST", f"{ME}/calendar/getSchedule", reads=True, json=question)
            for each in reply.json()["value"]:
                if not each.get("error"):
                    items = [it for it in each.get("scheduleItems") or () if it["status"] not in FREE]
                    busy = [(forms.read(it["start"]), forms.read(it["end"])) for it in items]
                    found[each["scheduleId"].casefold()] = Schedule(busy, forms.hours(each.get("workingHours")))
        return found

    async def plan(self, wish: Wish) -> Plan:
        write = Write(account=self.account.id, verb=wish.verb, url=wish.old.series if wish.series else wish.old.url)
        if wish.verb == "create":
            write.after = forms.new_event(wish)
            return Plan(write=write, told=wish.added, shared=[wish.new.notes])
        form = {} if wish.verb == "cancel" else AS_TEXT  # undo brings the notes back with their formatting
        raw = await self._get(write.url, params=WITH_EXCEPTIONS if wish.series else SELECT, headers=form)
        if raw is None or not (wish.series or forms.times(raw)[0] == wish.old.begins):
            raise Stale
        singly = raw.get("exceptionOccurrences") or []
        there = [guest for each in (raw, *singly) for guest in self._guests(each)]
        plan = Plan(write=write, told=wish.added or told(wish, there), shared=[forms.notes(raw)])
        if wish.added and raw.get("hasAttachments"):
            plan.shared.append(tr("The files that are attached to the event go with it."))
        write.etag, write.before = raw["@odata.etag"], only(raw, *CONTENT, "originalStartTimeZone")
        uneven = singly or raw.get("cancelledOccurrences")
        if wish.verb == "move":
            write.after = (
                forms.moved_series(wish, raw) if wish.series else forms.between(wish.new.begins, wish.new.ends)
            )
            plan.lasting = RESETS if uneven else ""
        elif wish.verb == "invite":
            write.after = {"attendees": [*raw.get("attendees", ()), *map(forms.attendee, wish.added)]}
        elif uneven or _has_any(raw, "seriesMasterId", "hasAttachments", "isOnlineMeeting"):
            plan.lasting = NO_WAY_BACK
        return plan

    async def apply(self, write: Write) -> Write:
        if write.verb == "create":
            made = await self._change("POST", f"{write.url}/events", json=write.after)
            return write.model_copy(update={"url": _event_url(write.url, made["id"])})
        if write.verb == "decline":
            await self._change("POST", f"{write.url}/decline", json={"sendResponse": True})
        else:
            await self._change("PATCH" if write.after else "DELETE", write.url, write.etag, json=write.after)
        return write

    async def applied(self, write: Write) -> bool | None:
        _, raw = await self._current(write)
        if write.verb == "create":
            return raw is not None
        if raw is None:
            return write.verb in ("cancel", "decline") or None
        if write.verb == "decline":
            return bool(raw["responseStatus"]["response"] == "declined")
        if write.verb == "move" and forms.times(raw) == forms.times(write.after):
            return True
        if write.verb == "invite" and set(forms.addresses(write.after)) <= set(forms.addresses(raw)):
            return True
        return False if raw["@odata.etag"] == write.etag else None

    async def undo(self, write: Write) -> None:
        url, raw = await self._current(write)
        if write.verb == "cancel":
            if raw is None:
                again = {**only(write.before, *CONTENT), **forms.times_again(write), "transactionId": _restored(write)}
                await self._change("POST", f"{_place_url(write.url)}/events", json=again)
        elif write.verb == "create":
            if raw and await self._is_as_made(url, raw, write.after):
                await self._change("DELETE", url, raw["@odata.etag"])
            elif raw:
                raise Problem(CHANGED_SINCE)
        elif raw is None or forms.times(raw) != forms.times(write.before):
            if raw is None or forms.times(raw) != forms.times(write.after) or self._guests(raw):
                raise Problem(CHANGED_SINCE)
            await self._change("PATCH", url, raw["@odata.etag"], json=forms.times_again(write))

    async def _is_as_made(self, url: str, raw: Json, made: Json) -> bool:
        def said(event: Json) -> tuple[object, ...]:
            return (
                event["subject"],
                forms.times(event),
                forms.location(event),
                forms.notes(event).split(),
                forms.addresses(event),
            )

        whole = (await self._get(url, params=WITH_EXCEPTIONS) if raw.get("recurrence") else None) or raw
        return said(raw) == said(made) and not _has_any(whole, "exceptionOccurrences", "hasAttachments")

    async def _current(self, write: Write) -> tuple[str, Json | None]:
        """An event whose id never arrived, or that undo has made anew, is found by the id that was sent with it."""
        place, sent = _place_url(write.url), write.after if write.verb == "create" else write.before
        if write.url != place and (raw := await self._get(write.url, params=SELECT, headers=AS_TEXT)):
            return write.url, raw
        subject = sent.get("subject", "").replace("'", "''")
        async for raw in self._pages(f"{place}/events", {**SELECT, "$filter": f"subject eq '{subject}'"}):
            if raw.get("transactionId") in (sent.get("transactionId", ""), _restored(write)):
                return _event_url(place, raw["id"]), raw
        return write.url, None

    async def _events(self, place: Place, span: Span) -> AsyncIterator[Event]:
        wide = span.widened()
        during = {"startDateTime": wide.since.isoformat(), "endDateTime": wide.before.isoformat()}
        async for raw in self._pages(f"{place.url}/calendarView", {**during, **SELECT}):
            if not raw.get("isCancelled"):
                yield self._event(raw, place, span.zone)

    def _pages(self, url: str, params: dict[str, str]) -> AsyncIterator[Json]:
        return self._api.at_graph(url, AS_TEXT, **{**params, "$top": PAGE})

    def _event(self, raw: Json, place: Place, zone: ZoneInfo) -> Event:
        start, end = forms.times(raw)
        declined, series = (raw.get("responseStatus") or {}).get("response") == "declined", raw.get("seriesMasterId")
        planned: date = datetime.fromisoformat(raw["originalStart"]) if raw.get("originalStart") else start
        if raw.get("isAllDay") and isinstance(planned, datetime):
            planned = rules.day_meant(planned)
        return Event(
            summary=raw.get("subject") or "",
            start=instant(start, zone),
            end=instant(end, zone),
            all_day=bool(raw.get("isAllDay")),
            location=forms.location(raw),
            notes=forms.notes(raw),
            busy=raw.get("showAs") not in FREE and not declined,
            tentative=raw.get("showAs") == "tentative",
            declined=declined,
            organizer=None if raw.get("isOrganizer", True) else forms.guest(raw["organizer"]),
            guests=self._guests(raw),
            uid=raw.get("iCalUId") or "",
            url=_event_url(place.url, raw["id"]),
            series=_event_url(place.url, series) if series else "",
            occurrence=planned.isoformat() if series else "",
        )

    def _guests(self, raw: Json) -> list[Guest]:
        guests = map(forms.guest, raw.get("attendees") or ())
        return [each for each in guests if each.address.casefold() != self.account.address.casefold()]


def _has_any(raw: Json, *names: str) -> bool:
    return any(raw.get(name) for name in names)


def _event_url(place: str, id: str) -> str:
    return f"{place}/events/{quote(id, safe='')}"


def _place_url(url: str) -> str:
    return url.partition("/events/")[0]


def _restored(write: Write) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_URL, write.url))
