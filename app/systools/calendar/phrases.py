"""Reads days, times and lengths as people say them. What it does not wholly understand, it refuses."""

import re
from calendar import monthrange
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from app.base.language import HAN, HAN_RANGE
from app.base.problem import Problem
from app.base.zones import zone_named
from app.documents.calendars.rules import DAY_NAMES
from app.systools.calendar.source import DAY, Span

LONGEST = 120
MOST_WORDS = 7
YEARS = range(1900, 3000)
DAYS_HELP = "Say it like “today”, “Friday”, “next week”, “5 March”, “2027-03-05” or “2027-03-01 to 2027-03-05”."
LENGTH_HELP = "Say it like “30 minutes”, “an hour”, “all day” or “3 days”."
MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
)  # fmt: skip
NEAR = {"today": 0, "tomorrow": 1, "day after tomorrow": 2, "yesterday": -1, "tonight": 0, "now": 0, "this": 0}
STEPS = {"this": 0, "next": 1, "last": -1, "coming": 1}
DAYTIMES = {"morning": (time(0), time(12)), "afternoon": (time(12), time(18)), "evening": (time(17), time(22))}
NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}
UNITS = {"m": 1, "h": 60, "d": 1440, "w": 10080}
CHINESE = {
    "今天": "today", "今日": "today", "明天": "tomorrow", "后天": "day after tomorrow", "昨天": "yesterday",
    "上午": "morning", "早上": "morning", "下午": "afternoon", "晚上": "evening", "周末": "weekend",
    **{f"{week}{day}": name for week in ("周", "星期") for day, name in zip("一二三四五六日", DAY_NAMES, strict=True)},
    "这个": "this", "本": "this", "这": "this", "下个": "next", "下": "next", "上个": "last", "上": "last",
    "周": "week", "星期": "week", "月": "month", "到": "to", "至": "to", "全天": "all day",
    "一个半小时": "90 minutes", "半个小时": "30 minutes", "半小时": "30 minutes", "一个": "1", "一": "1", "两个": "2",
    "两": "2", "个小时": "hours", "小时": "hours", "分钟": "minutes", "天": "days",
}  # fmt: skip

_CLOCK = r"(?:noon|midnight|\d{1,2}(?::\d\d(?::00(?:\.0+)?)?)?(?: ?[ap]m)?)"
_SURELY_CLOCK = r"(?=noon|midnight|\d{1,2}(?::\d\d| ?[ap]m| ?(?:-|to) ?\d{1,2}(?::\d\d)? ?[ap]m))"
_TIMES = re.compile(rf"(?:^| )(?:at |(?:from )?{_SURELY_CLOCK})({_CLOCK})(?: ?(?:-|to|until) ?({_CLOCK}))?(?= |$)")
_UNIT = r"m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?"
_ISO = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)")
_DAYTIME = re.compile(rf"({'|'.join(DAYTIMES)})s?")


@dataclass(frozen=True)
class When:
    """What was said, each part only if it was."""

    span: Span | None
    start: time | None = None
    end: time | None = None
    zone: tzinfo | None = None
    """Of those times."""
    daytime: tuple[time, time] | None = None

    def at(self, day: date, clock: time) -> datetime:
        value = datetime.combine(day, clock, self.zone)
        if value.astimezone(UTC).astimezone(self.zone).time() != clock:
            raise Problem(f"There is no {clock:%H:%M} on {day}, because the clocks go forward. Choose another time.")
        return value.astimezone(UTC)


def when(said: str, today: date, zone: ZoneInfo) -> When:
    try:
        if len(said) > LONGEST:
            raise ValueError
        return _when(said.strip(), today, zone)
    except (ValueError, OverflowError):
        raise Problem(f"“{said[:LONGEST]}” is not clear. {DAYS_HELP} A time goes after the day, as in 14:30.") from None


def days(said: str, today: date) -> tuple[date, date]:
    """The first day, and the one after the last. It raises `ValueError`."""
    first, *last = re.split(r" (?:to|until|through|and|-) |\.\.|(?<=\d{4}-\d\d-\d\d)/", said, maxsplit=1)
    first = re.sub(r"^(from|between) ", "", first).strip()
    start, stop = _days(first, today)
    if last:
        final = _days(last[0], today)
        if weekday(first) is not None and re.search(r"\w+ (?:of )?(?:this|next|last) week$", last[0]):
            start, stop = _one(final[0] - (final[0].weekday() - start.weekday()) % 7 * DAY)
        elif re.search(r"[a-z].* \d{4}$", last[0]) and _lacks_year(first):
            start, stop = _dated_before(first, final[0])
        elif final[1] <= start or weekday(last[0].strip()) is not None:  # "Friday to Monday"
            final = _days(last[0], start)
        if " and " in said and not said.startswith("between ") and final[0] != stop:
            raise Problem(f"“{said}” leaves out the days between. Name one at a time, or say “to” for them all.")
        stop = final[1]
    if not (start < stop and start.year in YEARS and stop.year in YEARS):
        raise ValueError
    return start, stop


def length(said: str) -> timedelta:
    text = plain(said[:LONGEST]).removeprefix("for ")
    text = re.sub(r"half an? hour|a half hour|half hour", "30 minutes", text.replace("-", " "))
    text = re.sub(r"(?:a )?quarter (?:of an )?hour", "15 minutes", text)
    text = re.sub(r"^(?:all|(?:the |a )?whole) day$", "1 day", text).replace("hour and a half", "hour 30 minutes")
    part = rf"(\d{{1,4}}(?:\.\d+)?|(?:{'|'.join(NUMBERS)})(?= )) ?({_UNIT})"
    text = f"{text} minutes" if text.isdigit() else text
    if re.fullmatch(rf"(?:{part}(?: and | )?)+", text) and not said.strip().startswith("-"):
        minutes = sum(float(NUMBERS.get(count, count)) * UNITS[unit[0]] for count, unit in re.findall(part, text))
        if 1 <= minutes <= 366 * 1440:
            return timedelta(minutes=round(minutes))
    raise Problem(f"“{said[:LONGEST]}” is not a length of time. {LENGTH_HELP}")


def hours(said: str) -> tuple[time, time]:
    if (text := plain(said[:LONGEST]).removeprefix("from ")) in DAYTIMES:
        return DAYTIMES[text]
    if found := re.fullmatch(rf"({_CLOCK}) ?(?:-|to|until) ?({_CLOCK})", text):
        with suppress(ValueError):
            return _clocks(found[1], found[2], "", sure=True)
    raise Problem(f"“{said[:LONGEST]}” is not clear. Say the hours like “9:00-17:00”.")


def spotted(request: str, read: Callable[[str], object]) -> list[str]:
    """The longest runs of words in a request that can be read so."""
    pieces = list(re.finditer(rf"{HAN}|[^\s{HAN_RANGE}]+", request))
    found, reached = [], 0
    for start in range(len(pieces)):
        for end in range(min(len(pieces), start + MOST_WORDS), max(start, reached), -1):
            phrase = request[pieces[start].start() : pieces[end - 1].end()].strip(".,:;!?，。？")
            with suppress(Problem):
                if phrase and not phrase.isdigit() and phrase.casefold() not in ("this", "may", "now"):
                    read(phrase)
                    found.append(phrase)
                    reached = end
                    break
    return found


def lengths_in(request: str) -> list[str]:
    """“In two days” says when, and not how long."""
    return spotted(re.sub(r"(?i)\b(in|within|next|last|past|every) (half )?\w+ \w+", "…", request), length)


def plain(said: str) -> str:
    text = said.casefold().replace("–", "-").replace("：", ":")
    text = re.sub(r"(?:(\d{4})年)?(\d\d?)月(\d\d?)[日号]", _chinese_date, text)
    text = re.sub(r"(\d\d?)点(?:(半)|(\d\d)分?)?", lambda it: f" {it[1]}:{'30' if it[2] else it[3] or '00'} ", text)
    text = re.sub("|".join(sorted(CHINESE, key=len, reverse=True)), lambda it: f" {CHINESE[it[0]]} ", text)
    text = re.sub(r"\b(?:the|o'clock)\b|,", " ", re.sub(r"([ap])\.m\.?", r"\1m", text).replace("in the ", " "))
    return " ".join(re.sub(r"(?<=\d{4}-\d\d-\d\d)t(?=\d)", " ", text).split())


def weekday(word: str) -> int | None:
    return _starting(word.removesuffix("s") if word.endswith("days") else word, DAY_NAMES)


def _chinese_date(found: re.Match[str]) -> str:
    return f" {found[3]} {MONTHS[(int(found[2]) - 1) % 12] if 0 < int(found[2]) < 13 else '?'} {found[1] or ''} "


def _starting(word: str, names: tuple[str, ...]) -> int | None:
    return next((at for at, name in enumerate(names) if len(word) > 2 and name.startswith(word.rstrip("."))), None)


def _when(said: str, today: date, zone: ZoneInfo) -> When:
    if _ISO.fullmatch(re.sub(r" (?=\d)", "T", said.upper())) and re.search(r"T|\+|:\d\d:|Z", said.upper()):
        exact = datetime.fromisoformat(said.upper())
        return When(Span(*days(str(exact.date()), today), zone), exact.time().replace(second=0), zone=exact.tzinfo)
    own = zone
    if found := re.search(r" \(?(UTC|[A-Z][a-z]+(?:/[A-Z][\w-]+)+)\)?$", said):
        said, own = said[: found.start()], zone_named(found[1])
    text, start, end, daytime = plain(said), None, None, "evening" if "tonight" in said.casefold() else ""
    if found := _DAYTIME.search(text):
        text, daytime = " ".join(_DAYTIME.sub(" ", text, 1).split()), found[1]
    whole_days = re.fullmatch(r"(\S{10}) 00:00(?::00)? to (\S{10}) 23:59(?::59)?", text)
    text = " to ".join(whole_days.groups()) if whole_days else text
    if found := _TIMES.search(text):
        text = f"{text[: found.start()]} {text[found.end() :]}".strip()
        start, end = _clocks(found[1], found[2] or found[1], daytime)
        end = end if found[2] else None
    if not (text or start is not None or daytime) or (text == "this" and not daytime):
        raise ValueError
    return When(Span(*days(text, today), zone) if text else None, start, end, own, DAYTIMES.get(daytime))


def _clocks(first: str, last: str, daytime: str, sure: bool = False) -> tuple[time, time]:
    """In "2-3pm" the end tells of the start, and in "9-5" the start of the end."""
    half = "pm" if daytime in ("afternoon", "evening") else "am" if daytime else ""
    if last.endswith(("am", "pm")) and first[-1].isdigit():
        half = last[-2:] if _clock(first, last[-2:]) < _clock(last, "") else "am" if last.endswith("pm") else "pm"
    if not (half or sure) and re.fullmatch(r"[1-6](:\d\d)?", first):
        raise Problem(f"“{first}” could be by day or by night. Say “{first}pm”, or write it like 15:00 or 03:00.")
    if daytime and daytime != "afternoon" and re.fullmatch(r"12(:\d\d)?", first):
        raise Problem(f"“{first}” in the {daytime} could be by day or by night. Write it like 12:00 or 00:00.")
    start, end = _clock(first, half), _clock(last, half)
    if daytime and daytime != "afternoon" and re.fullmatch(r"12(:\d\d)?", last):
        end = _clock(last, "pm" if daytime == "morning" else "am")
    if end < start and re.fullmatch(r"[1-9](:\d\d)?", last) and _clock(last, "pm") > start:
        end = _clock(last, "pm")
    return start, end


def _clock(text: str, half: str) -> time:
    if text in ("noon", "midnight", "24:00", "24"):
        return time(12 if text == "noon" else 0)
    hour, minute, *_ = map(int, [*re.findall(r"\d+", text), "0"])
    half = text[-2:] if text.endswith("m") else half
    if hour > 12 and half == "am":
        raise ValueError
    return time(hour % 12 + 12 * (half == "pm") if half and hour <= 12 else hour, minute)


def _days(text: str, today: date) -> tuple[date, date]:
    text = re.sub(r"^(?:on|for|during|sometime) |(?<=\d)(?:st|nd|rd|th)\b|\bof ", "", text.strip())
    monday, words = today - today.weekday() * DAY, text.split()
    if text in NEAR:
        return _one(today + NEAR[text] * DAY)
    if found := re.fullmatch(r"(?:(this|next|last|coming) )?(week|weekend|month)|week after next", text):
        step = STEPS[found[1] or "this"] if found[2] else 2
        if found[2] == "month":
            year, month = divmod(today.year * 12 + today.month - 1 + step, 12)
            return _month(year, month + 1)
        first = monday + 7 * step * DAY
        return first + (5 if found[2] == "weekend" else 0) * DAY, first + 7 * DAY
    if found := re.fullmatch(r"(in|next|coming|last|past) (\w+) (day|week)s?", text):
        reach = int(NUMBERS.get(found[2], found[2])) * (7 if found[3] == "week" else 1) * DAY
        if found[1] == "in":
            return _one(today + reach)
        return (today - reach, today + DAY) if found[1] in ("last", "past") else (today, today + reach)
    named = [at for at, word in enumerate(words) if weekday(word) is not None]
    if len(named) == 1:
        day, rest = weekday(words[named[0]]) or 0, " ".join(words[: named[0]] + words[named[0] + 1 :])
        if rest in ("", "this", "coming"):
            return _one(today + (day - today.weekday()) % 7 * DAY)
        if rest == "last":
            return _one(today - ((today.weekday() - day - 1) % 7 + 1) * DAY)
        first, stop = _days("next week" if rest == "next" else rest.removesuffix(" on"), today)
        if stop - first == DAY and first.weekday() != day:
            raise Problem(f"{first} is a {first:%A}, not a {DAY_NAMES[day].title()}. Which day is meant?")
        if stop - first in (DAY, 7 * DAY):
            return _one(first + (day - first.weekday()) % 7 * DAY)
    return _dated(text, today)


def _dated(text: str, today: date) -> tuple[date, date]:
    if found := re.fullmatch(r"(\d{4})[-/](\d\d?)(?:[-/](\d\d?))?", text):
        year, month = int(found[1]), int(found[2])
        return _one(date(year, month, int(found[3]))) if found[3] else _month(year, month)
    if found := re.fullmatch(r"(\d\d?)\.(\d\d?)\.(\d{4})", text):
        return _one(date(*map(int, found.groups()[::-1])))
    found = re.fullmatch(r"(?:(\d\d?)\.? )?([a-z]+)\.?(?: (\d\d?))?(?: (\d{4}))?", text)
    if not found or (at := _starting(found[2], MONTHS)) is None or (found[1] and found[3]):
        raise ValueError
    day = int(found[1] or found[3] or 0)
    # Without a year it is the next such day, unless the last one is at most a month ago.
    since = today - 31 * DAY
    year = int(found[4] or since.year + ((at + 1, day or 31) < (since.month, since.day)))
    return _one(date(year, at + 1, day)) if found[1] or found[3] else _month(year, at + 1)


def _lacks_year(text: str) -> bool:
    return not re.search(r"\d{4}", text) and any(_starting(word, MONTHS) is not None for word in text.split())


def _dated_before(text: str, last: date) -> tuple[date, date]:
    """In "28 December to 3 January 2028" the end tells the year of the start."""
    without_weekday = " ".join(word for word in text.split() if weekday(word) is None)
    year = last.year - (_days(f"{without_weekday} {last.year}", last)[0] > last)
    return _days(f"{text} {year}", last)


def _one(day: date) -> tuple[date, date]:
    return day, day + DAY


def _month(year: int, month: int) -> tuple[date, date]:
    return date(year, month, 1), date(year, month, monthrange(year, month)[1]) + DAY
