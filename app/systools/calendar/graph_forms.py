"""How Microsoft Graph writes times, series and people."""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

from tzlocal.windows_tz import tz_win, win_tz

from app.base.language import tr
from app.base.problem import Problem
from app.documents.calendars import rules
from app.documents.calendars.wishes import Wish, instant
from app.protocol.calendar import Guest
from app.systools.calendar.service import Json, only
from app.systools.calendar.source import Hours, Write


def new_event(wish: Wish) -> Json:
    new, zone = wish.new, ZoneInfo(wish.zone)
    event = {
        "transactionId": new.uid,
        "subject": new.summary,
        "body": {"contentType": "text", "content": new.notes},
        "location": {"displayName": new.location},
        "attendees": [attendee(each) for each in new.guests],
        "showAs": "busy",
        **between(new.begins, new.ends, zone if wish.rule or new.all_day else None),
    }
    if wish.rule:
        days: Json = {"type": "endDate", "endDate": wish.last_day.isoformat()} if wish.last_day else {"type": "noEnd"}
        rule, day = rules.parts(wish.rule), new.start.date()
        if "COUNT" in rule:
            days = {"type": "numbered", "numberOfOccurrences": int(rule["COUNT"])}
        event["recurrence"] = {"pattern": _pattern(rule, day), "range": {**days, "startDate": day.isoformat()}}
    return event


def _pattern(rule: dict[str, str], day: date) -> Json:
    kind = {"MONTHLY": "absoluteMonthly", "YEARLY": "absoluteYearly"}.get(rule["FREQ"], rule["FREQ"].lower())
    pattern: Json = {"type": kind, "interval": int(rule.get("INTERVAL", 1))}
    names = [rules.DAY_NAMES[rules.DAYS.index(each[-2:])] for each in rule.get("BYDAY", "").split(",") if each]
    if kind == "weekly":
        return pattern | {"daysOfWeek": names, "firstDayOfWeek": "monday"}
    if names:
        index = rules.ORDINALS[int(rule["BYDAY"][:-2])]
        return pattern | {"type": "relativeMonthly", "daysOfWeek": names, "index": index}
    month = {"month": day.month} if kind == "absoluteYearly" else {}
    return pattern if kind == "daily" else pattern | {"dayOfMonth": day.day, **month}


def moved_series(wish: Wish, raw: Json) -> Json:
    pattern, days = dict(raw["recurrence"]["pattern"]), dict(raw["recurrence"]["range"])
    if not (zone := _own_zone(raw)):
        raise Problem(tr("This series has a time zone of its own making. Move it in Outlook."))
    old = times(raw)[0]
    old = old.astimezone(zone) if isinstance(old, datetime) else old
    new = wish.series_start(old)
    if moved := rules.days_moved(old, new):
        if pattern["type"] != "weekly" or len(pattern["daysOfWeek"]) != 1:
            raise Problem(rules.NOT_MOVABLE)
        pattern["daysOfWeek"] = [rules.DAY_NAMES[new.weekday()]]
        days["startDate"] = f"{new:%Y-%m-%d}"
        if days["type"] == "endDate":
            days["endDate"] = date.fromordinal(date.fromisoformat(days["endDate"]).toordinal() + moved).isoformat()
    return {**between(new, new + wish.length, zone), "recurrence": {"pattern": pattern, "range": days}}


def times_again(write: Write) -> Json:
    """Graph gives times in UTC. A series that was written back so would no longer follow daylight saving."""
    return {**only(write.before, "recurrence"), **between(*times(write.before), _own_zone(write.before))}


def _own_zone(raw: Json) -> ZoneInfo | None:
    days = (raw.get("recurrence") or {}).get("range", {})
    return _zone(days.get("recurrenceTimeZone") or raw.get("originalStartTimeZone") or "")


def _zone(name: str) -> ZoneInfo | None:
    name = "UTC" if name == "tzone://Microsoft/Utc" else name
    return ZoneInfo(win_tz.get(name, name)) if name in win_tz or name in tz_win else None


def between(start: date, end: date, zone: ZoneInfo | None = None) -> Json:
    return {"start": written(start, zone), "end": written(end, zone), "isAllDay": not isinstance(start, datetime)}


def written(value: date, zone: ZoneInfo | None = None) -> Json:
    """Graph takes every zone by its Windows name, and only some by their IANA name."""
    name = tz_win.get(zone.key, zone.key) if zone else "UTC"
    return {"dateTime": f"{instant(value, zone or UTC):%Y-%m-%dT%H:%M:%S}", "timeZone": name}


def read(value: Json) -> datetime:
    return datetime.fromisoformat(value["dateTime"]).replace(tzinfo=_zone(value["timeZone"]) or UTC)


def times(raw: Json) -> tuple[date, date]:
    start, end = read(raw["start"]), read(raw["end"])
    if raw.get("isAllDay"):
        return rules.day_meant(start), rules.day_meant(end)
    return start.astimezone(UTC), end.astimezone(UTC)


def hours(raw: Json | None) -> Hours | None:
    if not raw or not raw.get("daysOfWeek") or not (zone := _zone(raw["timeZone"]["name"])):
        return None
    weekdays = frozenset(rules.DAY_NAMES.index(each.lower()) for each in raw["daysOfWeek"])
    return Hours(zone, time.fromisoformat(raw["startTime"]), time.fromisoformat(raw["endTime"]), weekdays)


def guest(raw: Json) -> Guest:
    return Guest(address=raw["emailAddress"].get("address") or "", name=raw["emailAddress"].get("name") or "")


def attendee(person: Guest) -> Json:
    return {"emailAddress": {"address": person.address, "name": person.name or person.address}, "type": "required"}


def address(raw: Json | None) -> str:
    return str((raw or {}).get("address") or "").casefold()


def addresses(raw: Json) -> list[str]:
    return [address(each["emailAddress"]) for each in raw.get("attendees") or ()]


def location(raw: Json) -> str:
    return str((raw.get("location") or {}).get("displayName") or "")


def notes(raw: Json) -> str:
    return str((raw.get("body") or {}).get("content") or "").strip()
