"""The job that gives the events of a file, a feed or a server's resources."""

import base64
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from app.base.language import tr
from app.base.problem import Problem
from app.documents.calendars.parsing import Parser, Times, every, first, guest, text_of, unfolded, word
from app.documents.calendars.series import MARGIN, Occurrence, Part, occurrences
from app.documents.calendars.wishes import distinct, instant
from app.documents.extract import load
from app.protocol.calendar import Event, Listing

MOST_EVENTS = 50_000
MOST_NOTES = 10
BLOCK = re.compile(r"^BEGIN:VEVENT\n(?:(?!(?:BEGIN|END):VEVENT).*\n)*+END:VEVENT\n", re.MULTILINE)
UID = re.compile(r"^UID:.*", re.MULTILINE)
DAY = re.compile(r"^DT(?:START|END)[;:](?:.*:)?(\d{8})(?:T\d{6}Z?)?$", re.MULTILINE)
REPEATS = re.compile(r"^(?:RRULE|RDATE|RECURRENCE-ID|DURATION)", re.MULTILINE | re.IGNORECASE)


def events(request: dict[str, Any], report: object) -> Any:
    """Those that overlap the time from `since` until `before`. `me` are the person's addresses."""
    zone, me = ZoneInfo(request["zone"]), set(request["me"])
    since, before = (datetime.fromisoformat(request[name]) for name in ("since", "before"))
    listing, parser = Listing(), Parser()
    for url, text in _texts(request, listing.notes):
        try:
            groups = _by_uid(parser, _near(unfolded(text), since, before), zone)
        except Problem as problem:
            if not url:
                raise
            listing.notes.append(
                tr("The entry {value} is left out. {problem}", value=url.rpartition("/")[2], problem=problem)
            )
            continue
        for parts in groups:
            for found in _readable(parts, since, before, listing.notes):
                start, end = instant(found.start, zone), instant(found.end, zone)
                if start < before and (end > since or start >= since) and word(found.event, "STATUS") != "CANCELLED":
                    listing.events.append(_event(found, start, end, url, me, request.get("brief", False)))
                    listing.notes += [_unknown(name) for part in parts for name in part.times.unknown]
                if len(listing.events) > MOST_EVENTS:
                    raise Problem(
                        tr(
                            "There are more than {most_events:,} events on those days. Ask for fewer days.",
                            most_events=MOST_EVENTS,
                        )
                    )
    notes = list(dict.fromkeys(listing.notes))
    listing.notes = notes[:MOST_NOTES] + [tr("{count} more have faults.", count=len(notes) - MOST_NOTES)] * (
        len(notes) > MOST_NOTES
    )
    return listing.model_dump(mode="json", exclude_defaults=True)


def _texts(request: dict[str, Any], notes: list[str]) -> Iterator[tuple[str, str]]:
    if "resources" in request:
        yield from request["resources"].items()
    else:
        yield (
            "",
            text_of(load(Path(request["path"])) if "path" in request else base64.b64decode(request["data"]), notes),
        )


def _near(text: str, since: datetime, before: datetime) -> str:
    """Without the single events of other days, which are nearly all of an export and slow to parse."""
    low, high = ((since - MARGIN).date().isoformat().replace("-", ""), f"{before + MARGIN:%Y%m%d}".zfill(8))
    uids = Counter(UID.findall(text))

    def kept(block: re.Match[str]) -> str:
        days = DAY.findall(block[0])
        plain = len(days) == block[0].count("\nDTSTART") + block[0].count("\nDTEND") > 0
        alone = not REPEATS.search(block[0]) and all(uids[each] == 1 for each in UID.findall(block[0]))
        return "" if plain and alone and (max(days) < low or min(days) > high) else block[0]

    return BLOCK.sub(kept, text)


def _by_uid(parser: Parser, text: str, zone: ZoneInfo) -> list[list[Part]]:
    groups: dict[object, list[Part]] = defaultdict(list)
    for calendar in parser.calendars(text):
        for event in calendar.walk("VEVENT"):
            if word(calendar, "METHOD") == "CANCEL":
                event["STATUS"] = "CANCELLED"
            groups[str(first(event, "UID") or "") or len(groups)].append(Part(event, Times(calendar, zone)))
    return list(groups.values())


def _readable(parts: list[Part], since: datetime, before: datetime, notes: list[str]) -> Iterator[Occurrence]:
    try:
        yield from occurrences(parts, since, before)
    except (ValueError, TypeError, AttributeError, OverflowError) as error:
        title = str(first(parts[0].event, "SUMMARY") or "")[:80]
        notes.append(tr("The event “{title}” is left out: {value}.", title=title, value=str(error)[:200].rstrip(".")))


def _unknown(name: str) -> str:
    return tr(
        "The time zone “{name}” is not known or defined. Its times are shown as written, and may be off.",
        name=name[:80],
    )


def _event(found: Occurrence, start: datetime, end: datetime, url: str, me: set[str], brief: bool) -> Event:
    event = found.event
    people = [(guest(each), str(each.params.get("PARTSTAT", "")).upper()) for each in every(event, "ATTENDEE")]
    answers = {answer for person, answer in people if person.address.casefold() in me}
    organizer = guest(first(event, "ORGANIZER")) if people and first(event, "ORGANIZER") else None
    shown = word(event, "X-MICROSOFT-CDO-BUSYSTATUS")
    free = word(event, "TRANSP") == "TRANSPARENT" or shown in ("FREE", "WORKINGELSEWHERE")
    return Event(
        summary=str(first(event, "SUMMARY") or ""),
        start=start,
        end=end,
        all_day=not isinstance(found.start, datetime),
        location=str(first(event, "LOCATION") or "").strip(),
        notes="" if brief else str(first(event, "DESCRIPTION") or "").strip(),
        busy=not free and "DECLINED" not in answers,
        tentative="TENTATIVE" in (word(event, "STATUS"), shown, *answers),
        declined="DECLINED" in answers,
        organizer=organizer if organizer and organizer.address.casefold() not in me else None,
        guests=[] if brief else distinct([each for each, _ in people if each.address.casefold() not in me]),
        uid=str(first(event, "UID") or ""),
        url=url,
        series=url if found.planned else "",
        occurrence=found.planned.isoformat() if found.planned else "",
    )
