"""The text of an RRULE."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from app.base.language import tr
from app.base.problem import Problem
from app.documents.calendars.wishes import Wish, instant

DAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
DAY_NAMES = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
ORDINALS = {1: "first", 2: "second", 3: "third", 4: "fourth", -1: "last"}
IN_UTC = "%Y%m%dT%H%M%SZ"
NOT_MOVABLE = tr(
    "Only a series that comes on one day of the week can move to another day, and only one that comes once a "
    "day to another time. Move single occurrences, or cancel the series and create a new one."
)


def parts(rule: str) -> dict[str, str]:
    return dict(part.partition("=")[::2] for part in rule.upper().split(";") if part)


def joined(rule: dict[str, str]) -> str:
    return ";".join(map("=".join, rule.items()))


def of_new(wish: Wish) -> str:
    first = wish.new.begins if wish.new.all_day else wish.new.start.astimezone(ZoneInfo(wish.zone))
    return f"{wish.rule};UNTIL={_written(_end_of(wish.last_day, first))}" if wish.last_day else wish.rule


def until(rule: dict[str, str], first: date) -> date | None:
    """Of the same kind as the start of the series, as the standard asks and many programs do not write."""
    if not (text := rule.get("UNTIL")):
        return None
    if "T" not in text:
        return _end_of(date.fromisoformat(text), first)
    last = datetime.fromisoformat(text)
    if last.year > 9000:
        return None
    if isinstance(first, datetime):
        return last.astimezone(first.tzinfo) if last.tzinfo else last.replace(tzinfo=first.tzinfo)
    return day_meant(last)


def day_meant(value: datetime) -> date:
    """Exchange and Google name a whole day by its first or last moment in UTC, without saying where."""
    if value.tzname() != "UTC":
        return value.date()
    ends = value.minute % 15 == 14
    return (value + timedelta(hours=13, minutes=1)).date() - timedelta(days=ends)


def days_moved(old: date, new: date) -> int:
    return new.toordinal() - old.toordinal()


def moved(text: str, old: date, new: date) -> str:
    """For a series whose first occurrence moves from `old` to `new`. It keeps its number of occurrences."""
    rule, days = parts(text), days_moved(old, new)
    one_weekday = rule["FREQ"] == "WEEKLY" and rule.get("BYDAY", DAYS[old.weekday()]) == DAYS[old.weekday()]
    narrowed = any(name.startswith("BY") and name != "BYDAY" for name in rule)
    timed = rule["FREQ"] in ("HOURLY", "MINUTELY", "SECONDLY") or {"BYHOUR", "BYMINUTE"} & rule.keys()
    if timed or (days and (narrowed or not one_weekday)):
        raise Problem(NOT_MOVABLE)
    if days and "BYDAY" in rule:
        rule["BYDAY"] = DAYS[new.weekday()]
    if last := until(rule, old):
        if isinstance(last, datetime) and isinstance(old, datetime):
            last = last.date() - timedelta(days=last.time() < old.time())
        rule["UNTIL"] = _written(_end_of(last + timedelta(days=days), new))
    return joined(rule)


def _end_of(day: date, first: date) -> date:
    if not isinstance(first, datetime):
        return day
    return datetime.combine(min(day, date(9000, 1, 1)), time(23, 59, 59), first.tzinfo)


def _written(value: date) -> str:
    return instant(value, UTC).strftime(IN_UTC) if isinstance(value, datetime) else f"{value:%Y%m%d}"
