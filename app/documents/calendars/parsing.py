"""From bytes to calendars, and from their properties to times and people."""

import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime, timedelta, timezone, tzinfo
from functools import cache
from typing import Any
from urllib.parse import unquote
from zoneinfo import ZoneInfo, available_timezones

from icalendar import Calendar
from icalendar.timezone import tzp

from app.base.language import tr
from app.base.problem import Problem
from app.documents.calendars.rules import day_meant
from app.documents.calendars.wishes import instant
from app.documents.kinds.text import decode
from app.documents.refusals import damaged
from app.protocol.calendar import Guest

FOLD = r"\r?\n[ \t]"
ZONE = re.compile(r"^BEGIN:VTIMEZONE$.*?^TZID[:;](.*?)$.*?^END:VTIMEZONE$", re.MULTILINE | re.DOTALL | re.IGNORECASE)
PADDED = re.compile(
    r"^((?:BEGIN|END|DTSTART|DTEND|DURATION|RRULE|RDATE|EXDATE|RECURRENCE-ID|STATUS|TRANSP|TZ\w+|UID|SEQUENCE)[:;]"
    r".*\S)[ \t]+$",
    re.MULTILINE | re.IGNORECASE,
)
RULE = re.compile(r"^RRULE:.*", re.MULTILINE | re.IGNORECASE)
NAME = re.compile(
    r'^((?:ATTENDEE|ORGANIZER)(?:;[^;\n]*)*?;CN=)(?!(?:"[^"\n]*"|[^",;:\n]*)[;:])(.{1,300}?)(?=;[A-Z0-9-]+=|:mailto:)',
    re.MULTILINE | re.IGNORECASE,
)
"""A person's name that is not written as the standard asks."""
LABELS = {
    "beijing": "Asia/Shanghai",
    "eastern time (us & canada)": "America/New_York",
    "central time (us & canada)": "America/Chicago",
    "mountain time (us & canada)": "America/Denver",
    "pacific time (us & canada)": "America/Los_Angeles",
    "coordinated universal time": "UTC",
}
"""Places in Outlook's labels that no zone is named after."""


def text_of(data: bytes, notes: list[str]) -> str:
    """Lines are joined first, since some programs break them in the middle of a character. Control codes go."""
    if b"BEGIN:VCALENDAR" in data:
        data = re.sub(FOLD.encode() + rb"|[\x00-\x08\x0b\x0c\x0e-\x1f]", b"", data)
    return decode(data, notes) if data else ""


def unfolded(text: str) -> str:
    text = PADDED.sub(r"\1", re.sub(FOLD, "", re.sub(r"\r+\n?", "\n", text.replace("\ufeff", ""))))
    text = RULE.sub(lambda rule: rule[0].replace(" ", ""), text)  # Exchange writes "BYDAY=MO, WE"
    return NAME.sub(_quoted, text)


def _quoted(found: re.Match[str]) -> str:
    """For a nickname in quotation marks the library would drop the whole guest."""
    name = found[2][1:-1] if found[2][0] == found[2][-1] == '"' else found[2]
    return found[0] if ":" in name else found[1] + '"' + name.replace('"', "'") + '"'


class Parser:
    """The library remembers zones by name, but "Customized Time Zone" means another one in each calendar."""

    def __init__(self) -> None:
        self._zones: dict[str, str] = {}
        tzp.use_zoneinfo()

    def calendars(self, text: str) -> Iterator[Any]:
        """`text` is unfolded."""
        _, *parts = re.split(r"(?i)BEGIN:VCALENDAR\n", text)
        if not parts:
            raise Problem(tr("It is not a calendar. Export the calendar as an .ics file."))
        for part in parts:
            body, *ended = re.split(r"(?im)^END:VCALENDAR", part)
            if not ended:
                raise damaged()
            if re.search(r"(?im)^VERSION:1\.0", body):
                raise Problem(tr("It is in the old vCalendar format. Export the calendar as an .ics file."))
            zones = {found[1]: found[0] for found in ZONE.finditer(body)}
            if any(self._zones.get(name, rules) != rules for name, rules in zones.items()):
                tzp.use_zoneinfo()
                self._zones = {}
            self._zones |= zones
            try:
                with warnings.catch_warnings(action="ignore"):
                    calendar = Calendar.from_ical(f"BEGIN:VCALENDAR\n{body}END:VCALENDAR\n")
            except Exception as error:
                raise Problem(f"{damaged()} ({str(error)[:200]})") from None
            if calendar.name != "VCALENDAR":
                raise damaged()
            yield calendar


class Times:
    """Reads the times of one calendar. Each is a date, or has a zone."""

    def __init__(self, calendar: Any, viewer: tzinfo) -> None:
        self.home = zone_called(str(first(calendar, "X-WR-TIMEZONE") or ""))
        """Where Google's exports mean their floating times, and let those in UTC repeat."""
        self._viewer = viewer
        self.unknown: set[str] = set()

    def read(self, value: Any, holder: Any = None) -> date:
        found, name = getattr(value, "dt", value), (holder or value).params.get("TZID")
        if not isinstance(found, date):
            raise ValueError(tr("{value} is not a time", value=value))
        if not isinstance(found, datetime):
            return found
        if found.tzinfo is None:
            if not (zone := zone_called(name) if name else None) and name:
                self.unknown.add(name)
            return found.replace(tzinfo=zone or self.home or self._viewer)
        return found.astimezone(self.home) if self.home and not name else found

    def span(self, event: Any) -> tuple[date, date]:
        if "DTSTART" not in event:
            raise ValueError(tr("it has no start"))
        start = self.read(first(event, "DTSTART"))
        if "DTEND" in event:
            end = self.read(first(event, "DTEND"))
        else:
            end = start + (first(event, "DURATION").dt if "DURATION" in event else timedelta())
        if isinstance(start, datetime):
            start, end = sorted((start, instant(end, start.tzinfo)))  # some programs swap them
            if word(event, "X-MICROSOFT-CDO-ALLDAYEVENT") != "TRUE" or start.hour or start.minute:
                return start, end
            start = start.date()
        return start, max(end.date() if isinstance(end, datetime) else end, start + timedelta(days=1))

    def listed(self, event: Any, name: str, like: date) -> Iterator[tuple[date, timedelta | None]]:
        """The starts in EXDATE or RDATE, each with the length that it may bring."""
        for line in every(event, name):
            for each in line.dts if line != "" else ():
                start, end = each.dt if isinstance(each.dt, tuple) else (each.dt, None)
                yield alike(self.read(start, line), like), end - start if isinstance(end, date) else end


def alike(value: date, start: date) -> date:
    """A time that names an occurrence, in the form and zone in which its series starts."""
    if not isinstance(start, datetime):
        return day_meant(value) if isinstance(value, datetime) else value
    return value.astimezone(start.tzinfo) if isinstance(value, datetime) else datetime.combine(value, start.timetz())


def point(value: date) -> object:
    """Times in different zones are never equal in the hour that comes twice."""
    return value.timestamp() if isinstance(value, datetime) else value


@cache
def zone_called(name: str) -> tzinfo | None:
    """Also for a name that a file uses without defining it, such as "(UTC+01:00) Amsterdam, Berlin"."""
    if not name:
        return None
    if found := re.fullmatch(r"(?:GMT|UTC) ?([+-])(\d\d?):?(\d\d)?", name):
        return timezone(int(f"{found[1]}1") * timedelta(hours=int(found[2]), minutes=int(found[3] or 0)))
    known = {each.casefold(): each for each in available_timezones()}
    cities = {each.rpartition("/")[2].replace("_", " "): known[each] for each in sorted(known) if "/" in each}
    cities |= LABELS
    places = [each.strip() for each in name.casefold().partition(")")[2].split(",")]
    match = known.get(name.casefold()) or next((cities[each] for each in places if each in cities), None)
    return ZoneInfo(match) if match else None


def every(component: Any, name: str) -> list[Any]:
    found = component.get(name, [])
    return found if isinstance(found, list) else [found]


def first(component: Any, name: str) -> Any:
    return next(iter(every(component, name)), None)


def word(component: Any, name: str) -> str:
    return str(first(component, name) or "").strip().upper()


def sequence(event: Any) -> int:
    found = first(event, "SEQUENCE")
    return int(found) if isinstance(found, int) else 0


def guest(value: Any) -> Guest:
    """Apple's servers put the address in a parameter."""
    text = str(value).strip()
    address = unquote(text[7:]) if text.lower().startswith("mailto:") else value.params.get("EMAIL", text)
    name = value.params.get("CN", "")
    return Guest(
        address=address[0] if isinstance(address, list) else address,
        name=", ".join(name) if isinstance(name, list) else name,
    )
