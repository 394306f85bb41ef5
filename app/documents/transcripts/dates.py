"""The day of a meeting, as the head of a file or its name writes it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, tzinfo

from app.documents.transcripts.turns import CLOCK, seconds

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
YEAR, DAY = r"(?P<year>(?:19|20)\d\d)", r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
WEEKDAY = r"\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b|(?:星期|[周週])[一二三四五六日天]"
FORMS = [
    re.compile(rf"(?<![\da-z]){form}(?!\d)", re.IGNORECASE)
    for form in (
        rf"(?P<utc>GMT)?{YEAR}(?P<month>\d\d)(?P<day>\d\d)(?:[-_T ]?(?P<time>\d{{6}}|\d{{4}})(?P<marked>UTC|Z)?)?",
        rf"{YEAR} ?[-/._年] ?(?P<month>\d\d?) ?[-/._月] ?{DAY}(?: ?[日号號])?",
        rf"{DAY}(?: of)?[ ._-]{{0,2}}{MONTH},?[ _-]?{YEAR}",
        rf"{MONTH}[ _-]?{DAY}[, _-]{{1,2}}{YEAR}",
        r"(?P<one>\d\d?)(?P<mark>[-/._])(?P<other>\d\d?)(?P=mark)(?P<year>(?:19|20)\d\d|(?<=/)\d\d)",
    )
]
NARROW = str.maketrans("０１２３４５６７８９／－．", "0123456789/-.")
NUMERALS = str.maketrans("〇○零一二三四五六七八九", "000123456789")
FIGURE = "([二三]?十[一二三四五六七八九]?|[一二三四五六七八九])"
IN_CHINESE = re.compile(f"(二[〇○零][〇○零一二三四五六七八九]{{2}})年{FIGURE}月{FIGURE}")
YEARLESS = re.compile(rf"\d\d? ?月 ?\d\d?|\b\d\d?/\d\d?\b|\b{MONTH}", re.IGNORECASE)
IN_UTC = re.compile(rf"(?:,? (?:at )?|T)({CLOCK}) ?\(?(?:UTC|GMT|Z)\b(?! ?[-+−]\d)")
TRIMMINGS = re.compile(
    rf"{WEEKDAY}|{CLOCK}|\b\d\d[._]\d\d(?:[._]\d\d)?\b|\b(?:GMT|UTC)(?: ?[-+−][\d:]{{1,5}})?"
    r"|\b(?-i:[ECMP][SD]?T|[CEW]ES?T|[BIJK]ST|SGT|HKT|AE[SD]T)\b"
    r"|\b\d\d? ?[ap]m\b|\d+ ?(?:[hms]|mins?|minutes|hours?)\b|\d+ ?(?:小时|分钟|秒)|[上下]午|晚上|\b(?:at|to|on)\b",
    re.IGNORECASE,
)
"""What stands beside a date and says no more than when it was, and how long it took."""
SPOKEN_OF = re.compile(
    r"(?:\b(?:for|by|due|until|till|before|after|since|deadline|(?:next|last|previous) \w{1,12})"
    r"|截止|截至|[上下]次[会會][议議])\W{0,3}$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Dated:
    days: frozenset[date]
    """More than one where day and month can be exchanged."""
    written: str
    before: str
    after: str
    stamp: bool
    """A program wrote it, with the time."""

    @property
    def alone(self) -> bool:
        return says_nothing(self.before) and says_nothing(self.after)

    @property
    def spoken_of(self) -> bool:
        return bool(SPOKEN_OF.search(self.before[-30:].replace("_", " ")))

    @property
    def of_meeting(self) -> bool:
        """In a title or a file's name, as against "Plan for the 15 March 2027 launch"."""
        apart = says_nothing(self.before) or says_nothing(self.after) or self.after.lstrip()[0] in "-–—_|)）(（,."
        apart = apart or bool(TRIMMINGS.match(self.after.strip()))
        return self.stamp or (apart and not self.spoken_of)


def says_nothing(text: str) -> bool:
    return not re.search(r"[^\W_]", TRIMMINGS.sub("", text))


def find(text: str, zone: tzinfo) -> Dated | None:
    """The first date in a short text. A time that is marked as UTC counts in `zone`."""
    text = IN_CHINESE.sub(_in_figures, text.translate(NARROW))
    for found in sorted((each for form in FORMS for each in form.finditer(text)), key=re.Match.start):
        parts, after = found.groupdict(), text[found.end() :]
        days = _days(parts)
        if len(days) > 1 and (weekday := re.search(WEEKDAY, text, re.IGNORECASE)):
            name = weekday[0].lower()
            number = WEEKDAYS.index(name[:3]) if name.isascii() else min("一二三四五六日天".index(name[-1]), 6)
            days = [day for day in days if day.weekday() == number] or days
        clock, in_utc = parts.get("time") or "", IN_UTC.match(after)
        if clock and (parts["utc"] or parts["marked"]):
            days = [_in_zone(day, int(clock[:2]) * 3600 + int(clock[2:4]) * 60, zone) for day in days]
        elif in_utc:
            short = in_utc[1].count(":") == 1 and in_utc[1][-1].isdigit()
            days = [_in_zone(day, seconds(in_utc[1]) * (60 if short else 1), zone) for day in days]
            after = after[in_utc.end() :]
        if days:
            return Dated(frozenset(days), found[0], text[: found.start()], after, bool(clock))
    return None


def _in_figures(found: re.Match[str]) -> str:
    def number(written: str) -> int:
        tens, ten, ones = written.translate(NUMERALS).partition("十")
        return int(tens or 1) * 10 + int(ones or 0) if ten else int(tens)

    return "{}年{}月{}".format(*map(number, found.groups()))


def _days(parts: dict[str, str]) -> list[date]:
    year = int(parts["year"]) + 2000 * (len(parts["year"]) == 2)
    if "one" in parts:
        readings = {(int(parts["one"]), int(parts["other"])), (int(parts["other"]), int(parts["one"]))}
    else:
        month = parts["month"].lower()
        readings = {(int(month) if month.isdigit() else MONTHS.index(month[:3]) + 1, int(parts["day"]))}
    days = []
    for reading in readings:
        with suppress(ValueError):
            days.append(date(year, *reading))
    return days


def _in_zone(day: date, since_midnight: float, zone: tzinfo) -> date:
    began = datetime(day.year, day.month, day.day, tzinfo=UTC) + timedelta(seconds=since_midnight)
    return began.astimezone(zone).date()
