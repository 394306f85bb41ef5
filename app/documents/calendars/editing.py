"""The job that changes a CalDAV resource. Whatever a change does not concern stays as it is."""

import copy
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from icalendar import Calendar, Event, Timezone, vCalAddress, vDDDLists, vDDDTypes, vRecur

from app.base.language import tr
from app.base.problem import Problem
from app.documents.calendars import rules
from app.documents.calendars.parsing import Parser, Times, alike, every, first, guest, point, sequence, unfolded
from app.documents.calendars.wishes import Letter, Wish, distinct, instant, moment
from app.protocol.calendar import Guest

PRODUCT = "-//Deskhand//Calendar//EN"
ZONE_YEARS = 20
SEEN = ("SUMMARY", "LOCATION", "DESCRIPTION", "URL", "CONFERENCE", "CONTACT")


def edit(request: dict[str, Any], report: object) -> dict[str, Any]:
    """`sender` is the person's address, `me` all of them, and `schedules` whether the server tells guests itself."""
    wish = Wish(**request["wish"])
    calendar = _new(wish) if wish.verb == "create" else next(Parser().calendars(unfolded(request["text"])))
    editor = Editor(calendar, wish, request["sender"], set(request["me"]), request["schedules"])
    changed = editor.change()
    told = editor.told(changed)
    letters = editor.letters(changed, told)
    return {
        "text": calendar.to_ical().decode() if calendar.events else None,
        "told": [each.model_dump() for each in told],
        "letters": [each.model_dump() for each in letters],
        "shared": list(dict.fromkeys(line for event in changed for line in _shared(event, wish))),
    }


class Editor:
    def __init__(self, calendar: Any, wish: Wish, sender: str, me: set[str], schedules: bool) -> None:
        self._calendar = calendar
        self._wish = wish
        self._sender = sender
        self._me = me
        self._schedules = schedules
        self._times = Times(calendar, ZoneInfo(wish.zone))
        self._master = next((each for each in calendar.events if "RECURRENCE-ID" not in each), None)
        self._whole = wish.series or not wish.old.occurrence

    def change(self) -> list[Any]:
        """Gives the components that guests are to hear of."""
        verb = self._wish.verb
        if any(name is None for each in self._calendar.walk() for name, _ in each.errors):
            raise Problem(
                tr("A line of this event cannot be read, and would be lost. Change it in your calendar program.")
            )
        if any("RANGE" in each["RECURRENCE-ID"].params for each in self._exceptions()) and not (
            self._whole and verb != "move"
        ):
            raise Problem(tr("This series was changed from a date onwards. Change it in your calendar program."))
        changed = list(self._calendar.events) if self._whole else [self._occurrence()]
        if verb == "move" and self._wish.series:
            self._move_series()
        elif verb == "move":
            self._place(changed[0], self._wish.new.begins, self._wish.new.ends)
        elif verb == "cancel":
            self._remove(changed)
        for event in changed:
            self._address(event)
            self._stamp(event, revised=verb in ("move", "cancel"))
        return changed

    def told(self, changed: list[Any]) -> list[Guest]:
        if self._wish.verb == "decline":
            return [self._wish.old.organizer] if self._wish.old.organizer else []
        if self._wish.verb == "invite" and not self._schedules:
            return self._wish.added
        return distinct([guest(each) for event in changed for each in self._others(event)])

    def letters(self, changed: list[Any], told: list[Guest]) -> list[Letter]:
        """For those whom the server does not tell. A guest of one occurrence learns nothing of the others."""
        role = "ORGANIZER" if self._wish.verb == "decline" else "ATTENDEE"
        groups: dict[tuple[int, ...], list[Guest]] = defaultdict(list)
        for person in told:
            theirs = [
                at
                for at, event in enumerate(changed)
                for each in every(event, role)
                if guest(each).address.casefold() == person.address.casefold()
                and not (self._schedules and each.params.get("SCHEDULE-AGENT", "SERVER").upper() == "SERVER")
            ]
            groups[tuple(dict.fromkeys(theirs))].append(person)
        return [self._letter([changed[at] for at in theirs], to) for theirs, to in groups.items() if theirs]

    def _letter(self, events: list[Any], to: list[Guest]) -> Letter:
        method: Any = {"cancel": "CANCEL", "decline": "REPLY"}.get(self._wish.verb, "REQUEST")
        message = Calendar({"VERSION": "2.0", "PRODID": PRODUCT, "METHOD": method})
        message.subcomponents += self._calendar.timezones
        masters = [each for each in events if "RECURRENCE-ID" not in each]
        for event in map(copy.deepcopy, masters if masters and method != "REQUEST" else events):
            event.subcomponents = []  # reminders are the person's own
            for name in ("CATEGORIES", "COMMENT", *(name for name in event if name.startswith("X-"))):
                event.pop(name, None)
            if method == "CANCEL":
                event["STATUS"] = "CANCELLED"
            if method == "REPLY":
                event["ATTENDEE"] = [each for each in every(event, "ATTENDEE") if self._is_me(each)]
            if method != "REQUEST":
                for name in ("DESCRIPTION", "ATTACH", "URL"):
                    event.pop(name, None)
            for person in (*every(event, "ATTENDEE"), *every(event, "ORGANIZER")):
                for name in ("SCHEDULE-AGENT", "SCHEDULE-STATUS"):
                    person.params.pop(name, None)
            message.add_component(event)
        return Letter(to=to, method=method, text=message.to_ical().decode())

    def _exceptions(self) -> list[Any]:
        return [each for each in self._calendar.events if "RECURRENCE-ID" in each]

    def _planned(self, event: Any, like: date) -> date:
        return alike(self._times.read(event["RECURRENCE-ID"]), like)

    def _occurrence(self) -> Any:
        """Its own component, which is made if the series has none for it."""
        planned = moment(self._wish.old.occurrence)
        if found := [each for each in self._exceptions() if point(self._planned(each, planned)) == point(planned)]:
            return max(found, key=sequence)
        assert self._master is not None
        event = copy.deepcopy(self._master)
        for name in ("RRULE", "RDATE", "EXDATE"):
            event.pop(name, None)
        event["RECURRENCE-ID"] = self._written(planned, self._master)
        self._place(event, self._wish.old.begins, self._wish.old.ends)
        self._calendar.add_component(event)
        return event

    def _remove(self, events: list[Any]) -> None:
        gone = events
        if not self._whole:
            planned = moment(self._wish.old.occurrence)
            gone = [each for each in self._exceptions() if point(self._planned(each, planned)) == point(planned)]
            if self._master is not None:
                self._add_date("EXDATE", planned)
                self._stamp(self._master, revised=True)
        self._calendar.subcomponents = [
            it for it in self._calendar.subcomponents if all(it is not each for each in gone)
        ]

    def _move_series(self) -> None:
        """Occurrences that were cancelled stay so, and those that were moved stay where they were put."""
        if (master := self._master) is None or "RDATE" in master:
            raise Problem(tr("This series follows no single rule, so move its occurrences one by one."))
        old, end = self._times.span(master)
        new = self._wish.series_start(old)

        def shifted(planned: date) -> date:
            day = date.fromordinal(planned.toordinal() + rules.days_moved(old, new))
            return alike(day, new)

        master["RRULE"] = [
            vRecur.from_ical(rules.moved(each.to_ical().decode(), old, new)) for each in every(master, "RRULE")
        ]
        left_out = [planned for planned, _ in self._times.listed(master, "EXDATE", old)]
        master.pop("EXDATE", None)
        for planned in left_out:
            self._add_date("EXDATE", shifted(planned))
        for event in self._exceptions():
            planned = self._planned(event, old)
            named = point(planned) == point(moment(self._wish.old.occurrence))
            if named or self._times.span(event) == (planned, planned + (end - old)):
                self._place(event, shifted(planned), shifted(planned) + self._wish.length)
            event["RECURRENCE-ID"] = self._written(shifted(planned), master)
        self._place(master, new, new + self._wish.length)

    def _add_date(self, name: str, value: date) -> None:
        assert self._master is not None
        written = self._written(value, self._master)
        line = vDDDLists([written.dt])
        line.params = written.params
        self._master.add(name, line, encode=False)

    def _place(self, event: Any, start: date, end: date) -> None:
        event["DTSTART"], event["DTEND"] = self._written(start, event), self._written(end, event)
        event.pop("DURATION", None)
        if isinstance(start, datetime):
            event.pop("X-MICROSOFT-CDO-ALLDAYEVENT", None)

    def _written(self, value: date, like: Any) -> Any:
        """In the zone in which that component starts, and under the same name for it."""
        model = first(like, "DTSTART")
        if not isinstance(value, datetime):
            return vDDDTypes(value)
        name, start = model.params.get("TZID"), self._times.read(model)
        if not isinstance(start, datetime) or (model.dt.tzinfo and not name):
            return vDDDTypes(value.astimezone(UTC))
        written = vDDDTypes(value.astimezone(start.tzinfo).replace(tzinfo=None))
        written.params.update({"TZID": name} if name else {})
        return written

    def _address(self, event: Any) -> None:
        verb = self._wish.verb
        there = {guest(each).address.casefold() for each in every(event, "ATTENDEE")}
        if self._wish.added and not there:
            event.pop("ORGANIZER", None)  # such as the railway that made the file
        for person in self._wish.added:
            if person.address.casefold() not in there:
                event.add("ATTENDEE", self._attendee(person))
        if verb == "decline":
            if not (own := [each for each in every(event, "ATTENDEE") if self._is_me(each)]):
                own = [self._attendee(Guest(address=self._sender))]  # invited through a list
                event.add("ATTENDEE", own[0])
            for each in own:
                each.params["PARTSTAT"] = "DECLINED"
        elif verb == "move":
            for each in self._others(event):
                each.params.update({"PARTSTAT": "NEEDS-ACTION", "RSVP": "TRUE"})
        if self._others(event) and "ORGANIZER" not in event and self._sender:
            event.add("ORGANIZER", vCalAddress(f"mailto:{self._sender}"))

    def _attendee(self, person: Guest) -> Any:
        attendee = vCalAddress(f"mailto:{person.address}")
        attendee.params.update({"ROLE": "REQ-PARTICIPANT", "PARTSTAT": "NEEDS-ACTION", "RSVP": "TRUE"})
        attendee.params.update({"CN": " ".join(person.name.split())} if person.name else {})
        if not self._schedules:  # in case the server would send one too, without saying so
            attendee.params["SCHEDULE-AGENT"] = "CLIENT"
        return attendee

    def _stamp(self, event: Any, revised: bool) -> None:
        number = sequence(event) + revised
        for name in ("DTSTAMP", "LAST-MODIFIED", "SEQUENCE"):
            event.pop(name, None)
            event.add(name, number if name == "SEQUENCE" else self._wish.now.astimezone(UTC))

    def _is_me(self, attendee: Any) -> bool:
        return guest(attendee).address.casefold() in self._me

    def _others(self, event: Any) -> list[Any]:
        return [each for each in every(event, "ATTENDEE") if not self._is_me(each)]


def _new(wish: Wish) -> Any:
    """A single event is written in UTC, which every program reads alike. A series needs its zone."""
    calendar, event, new = Calendar({"VERSION": "2.0", "PRODID": PRODUCT}), Event(), wish.new
    zone = ZoneInfo(wish.zone) if wish.rule else UTC
    for name, text in (
        ("UID", new.uid),
        ("SUMMARY", new.summary),
        ("LOCATION", new.location),
        ("DESCRIPTION", new.notes),
    ):
        if text:
            event.add(name, text)
    for name, value in (("DTSTART", new.begins), ("DTEND", new.ends)):
        event.add(name, value if new.all_day else instant(value, zone))
    if wish.rule:
        event.add("RRULE", vRecur.from_ical(rules.of_new(wish)))
        if "TZID" in event["DTSTART"].params:
            since = date(new.start.year - 1, 1, 1)
            calendar.add_component(Timezone.from_tzinfo(zone, wish.zone, since, since + timedelta(366 * ZONE_YEARS)))
    calendar.add_component(event)
    return calendar


def _shared(event: Any, wish: Wish) -> list[str]:
    """What a guest gets to see of it, besides its time and what the card says anyway."""
    files = [each.params.get("FILENAME") or str(each)[:200] for each in every(event, "ATTACH")]
    texts = [str(each).strip() for name in SEEN for each in every(event, name)]
    return [
        *(each for each in texts if each not in ("", wish.new.summary.strip(), wish.new.location)),
        *(tr("Attachment: {name}", name=each) for each in files),
    ]
