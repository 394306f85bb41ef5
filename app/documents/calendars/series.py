"""Expands the components that share a UID.

The library is given bare wall-clock times in the series' own zone. With zones it takes an occurrence for another one
that lies the zone's offset away, and drops the last day of a rule that ends on a date.
"""

import math
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from dateutil.rrule import rrulestr  # type: ignore[import-untyped]
from icalendar import Event, vRecur
from recurring_ical_events import EventAdapter, Series

from app.base.language import tr
from app.documents.calendars import rules
from app.documents.calendars.parsing import Times, alike, every, first, sequence
from app.documents.calendars.wishes import instant

MOST_STEPS = 500_000
SECONDS = {
    "SECONDLY": 1, "MINUTELY": 60, "HOURLY": 3600, "DAILY": 86400, "WEEKLY": 86400, "MONTHLY": 86400, "YEARLY": 86400,
}  # fmt: skip
"""How soon a rule can come again, at one time of the day."""
MARGIN = timedelta(days=2)


class Part(NamedTuple):
    """A VEVENT, with the way to read it."""

    event: Any
    times: Times


class Occurrence(NamedTuple):
    event: Any
    start: date
    end: date
    planned: date | None = None
    """When its series has it start."""


def occurrences(parts: list[Part], since: datetime, before: datetime) -> Iterator[Occurrence]:
    """Those in the range, and maybe more."""
    masters = [part for part in parts if "RECURRENCE-ID" not in part.event]
    changed = [part for part in parts if "RECURRENCE-ID" in part.event]
    newest = max((sequence(part.event) for part in masters), default=0)
    # Of several versions the newest counts. Several with one number are events to which a program gave one UID.
    current = {
        (part.times.span(part.event)[0], str(part.event.get("SUMMARY"))): part
        for part in masters
        if sequence(part.event) == newest
    }
    for part in current.values():
        if changed or {"RRULE", "RDATE"} & part.event.keys():
            yield from _expanded(part, changed, since, before)
            changed = []
        else:
            yield Occurrence(part.event, *part.times.span(part.event))
    alone = {
        part.times.read(first(part.event, "RECURRENCE-ID")): part
        for part in sorted(changed, key=lambda part: sequence(part.event))
    }
    for planned, part in alone.items():
        yield Occurrence(part.event, *part.times.span(part.event), planned)


def _expanded(master: Part, changed: list[Part], since: datetime, before: datetime) -> Iterator[Occurrence]:
    start, _ = master.times.span(master.event)
    zone = start.tzinfo if isinstance(start, datetime) else None
    parts = [master, *changed]

    def bare(value: date) -> datetime:
        if not isinstance(value, datetime):
            return instant(value, None)
        return value.astimezone(zone or value.tzinfo).replace(tzinfo=None)

    def dressed(value: datetime) -> date:
        return value.replace(tzinfo=zone) if zone else value.date()

    shadows: list[Any] = [Event({"X-AT": at}) for at in range(len(parts))]
    for shadow, (event, times) in zip(shadows, parts, strict=True):
        shadow.add("SEQUENCE", sequence(event))
        for name, value in zip(("DTSTART", "DTEND"), times.span(event), strict=True):
            shadow.add(name, bare(value))
        if (planned := first(event, "RECURRENCE-ID")) is not None:
            reach = {"RANGE": planned.params["RANGE"]} if "RANGE" in planned.params else {}
            shadow.add("RECURRENCE-ID", bare(alike(times.read(planned), start)), reach)
            if "RRULE" in event:  # by which the library knows what is left of an older version of the series
                shadow["RRULE"] = event["RRULE"]
    for name in ("EXDATE", "RDATE"):
        for value, length in master.times.listed(master.event, name, start):
            shadows[0].add(name, [(bare(value), length) if length else bare(value)])
    if "EXRULE" in master.event:
        raise ValueError(tr("it has an EXRULE, which the standard has dropped"))
    low, high = bare(since) - MARGIN, bare(before) + MARGIN
    for line in filter(None, every(master.event, "RRULE")):
        if not isinstance(line, vRecur):
            raise ValueError(tr("its rule {line} is not valid", line=line))
        rule = rules.parts(line.to_ical().decode())  # type: ignore[no-untyped-call]
        last = rules.until(rule, start)
        if text := _tamed(rule, bare(start), bare(last) if last else None, high):
            shadows[0].add("RRULE", vRecur.from_ical(text))

    for found in Series([EventAdapter(shadow) for shadow in shadows]).between(low, high):
        made: Any = found.as_component(False)
        at = int(made["X-AT"])
        event, times = parts[at]
        assert isinstance(found.start, datetime) and isinstance(found.end, datetime)
        own = found.start == shadows[at]["DTSTART"].dt
        span = times.span(event) if own else (dressed(found.start), dressed(found.end))
        yield Occurrence(event, *span, dressed(made["RECURRENCE-ID"].dt))


def _tamed(rule: dict[str, str], start: datetime, last: datetime | None, high: datetime) -> str:
    """The rule as it is safe to follow, or nothing if it never comes."""
    rule = {name: value for name, value in rule.items() if name != "UNTIL" and not name.startswith("X-")}
    if rule.pop("RSCALE", "GREGORIAN") != "GREGORIAN":
        raise ValueError(tr("it repeats by another calendar than the Gregorian"))
    count, interval = int(rule.pop("COUNT", 0)), int(rule.get("INTERVAL", 1))
    if interval < 1 or rule.get("FREQ") not in SECONDS:
        raise ValueError(tr("its rule {rule} is not valid", rule=rules.joined(rule)))
    each_day = math.prod(rule.get(name, "").count(",") + 1 for name in ("BYHOUR", "BYMINUTE", "BYSECOND"))
    steps = (min(high, last or high) - start).total_seconds() / SECONDS[rule["FREQ"]] / interval * each_day
    if min(steps, count if count > 0 else steps) > MOST_STEPS:
        raise ValueError(
            tr("it repeats more than {most_steps:,} times before the end of those days", most_steps=MOST_STEPS)
        )
    # The search for a 30th of February would go on until the year 9999, so it is tried from shortly before.
    rare = {"BYMONTHDAY", "BYYEARDAY", "BYSETPOS"} & rule.keys() and rule["FREQ"] != "YEARLY" and interval == 1
    if rare and not any(rrulestr(rules.joined(rule), dtstart=start.replace(year=9968))):
        return ""
    if last:
        rule["UNTIL"] = f"{last:%Y%m%dT%H%M%S}".zfill(15)
    elif count > 0:
        rule["COUNT"] = str(count)
    return rules.joined({"FREQ": rule.pop("FREQ"), **rule})
