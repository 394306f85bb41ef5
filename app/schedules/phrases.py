"""Reads "every weekday at 8", its Chinese, cron or an ISO time. What it does not wholly understand, it refuses."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from app.base.language import tr
from app.base.problem import Problem
from app.base.zones import zone_named
from app.protocol.schedules import Timing, When
from app.schedules.times import UNITS, next_after

HELP = tr(
    "Say when in one of these ways: “every weekday at 8”, “every Monday and Friday at 17:30”, “on the 1st of "
    "every month at 9”, “every 2 hours”, “tomorrow at 9”, “in 20 minutes”, “2027-03-01 09:00”, “when a file "
    "lands”, “when mail arrives from Maria about invoices”, or a cron expression such as “0 8 * * 1-5”."
)
LONGEST = 200
MOST_WORDS = 12
LONGEST_SPAN = timedelta(days=3660)
MACROS = {
    "@hourly": "0 * * * *", "@daily": "0 0 * * *", "@midnight": "0 0 * * *", "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *", "@yearly": "0 0 1 1 *", "@annually": "0 0 1 1 *", "hourly": "0 * * * *",
}  # fmt: skip
DAYS = ("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday")
GROUPS = {"weekday": "1-5", "workday": "1-5", "working day": "1-5", "business day": "1-5", "weekend": "0,6"}

_AND = r"(?:,? and |, ?)"
_CLOCK = r"(?:noon|midnight|\d{1,2}(?:[:.]\d\d)?(?: ?[ap]\.?m\.?| o'clock)?)"
_AT = re.compile(
    rf"(?:^| )(?:at ({_CLOCK}(?:{_AND}(?:at )?{_CLOCK})*)|(\d{{1,2}}(?::\d\d(?: ?[ap]m)?| ?[ap]m)))(?=,| |$)"
)
_DAYTIME = re.compile(r" ?(?:in the |this )?\b(morning|afternoon|evening|night)s?\b")
_SPAN = re.compile(r"(every|in) (?:(\d{1,9}|an?|half an) ?)?(w|d|h|m|s|week|day|hour|hr|min|minute|sec|second)s?")
_FILE = re.compile(
    r"(when|whenever|every time) (an? |any )?(new )?(files?|documents?|something) "
    r"(lands?|arrives?|appears?|comes? in|(is|are) (added|saved|dropped))( here| (in|to|into) (this|the|that|my) \w+)?"
)
_MAIL = re.compile(
    r"(?:when|whenever|(?:every|each) time) (?P<got>I (?:get|receive) )?(?:an? |any )?(?:new )?(?:e-?)?mails?"
    r"(?P<rest>.*)",
    re.IGNORECASE,
)
_ARRIVES = re.compile(r" (?:arrives?|comes?(?: in)?|is received)(?: in (?:my|the) inbox)?\b", re.IGNORECASE)
_NAMED = re.compile(r' (from|about) (?:["“]([^"”]+)["”]|([^,;:"“”]+?))(?= from | about |$)', re.IGNORECASE)
NO_NAMES = {"or", "and", "not", "but", "except", "unless", "with", "without", "then", "that", "to", "at", "on", "my"}
MOST_NAMING = 3
_MONTHLY = re.compile(
    r"(?:(?:every month|monthly) on the (\w+)(?: day)?|(?:on )?the (\w+)(?: day)? of (?:every|the) month)"
)


def understood(timing: Timing, now: datetime) -> When:
    zone = zone_named(timing.zone)
    said = timing.when[:LONGEST]
    if not said.isascii():
        from app.schedules.chinese import in_english

        said = in_english(said, now.astimezone(zone).date()) or said
    text = " ".join(said.lower().replace("each ", "every ").split()).strip(".,")
    when = _on_mail(said, zone) or _when(MACROS.get(text, text), zone, now.astimezone(zone))
    if when is None or len(timing.when) > LONGEST:
        raise Problem(tr("“{when}” is not clear. {help}", when=timing.when[:60], help=HELP))
    if when.kind == "cron":
        from cronsim import CronSimError

        try:
            next_after(when, now)
        except CronSimError as error:
            raise Problem(
                tr("“{cron}” is not a valid cron expression: {error}.", cron=when.cron, error=error)
            ) from None
    if when.kind not in ("file", "mail") and next_after(when, now) is None:
        raise Problem(
            tr("That time has passed.") if when.kind == "once" else tr("“{cron}” never falls due.", cron=when.cron)
        )
    return when


def spotted(request: str, now: datetime) -> list[str]:
    """The longest runs of words in a request that say when."""
    words, found, reached = request.split(), [], 0
    for start in range(len(words)):
        for end in range(min(len(words), start + MOST_WORDS), max(start, reached), -1):
            phrase = " ".join(words[start:end]).strip(".,:;!?")
            with suppress(Problem):
                understood(Timing(when=phrase), now)
                found.append(phrase)
                reached = end
                break
    return found


def _on_mail(text: str, zone: ZoneInfo) -> When | None:
    """Without quotation marks, only a few plain words can be a sender or a topic."""
    if not (found := _MAIL.fullmatch(" ".join(text.split()).strip(".,"))):
        return None
    rest, arrives = (found["rest"], 1) if found["got"] else _ARRIVES.subn("", found["rest"], count=1)
    named = _NAMED.findall(rest)
    words = {word.lower(): quoted or bare for word, quoted, bare in named}
    unclear = any(len(bare.split()) > MOST_NAMING or NO_NAMES & {*bare.lower().split()} for _, _, bare in named)
    if not arrives or unclear or len(words) < len(named) or _NAMED.sub("", rest):
        return None
    return When(kind="mail", zone=zone.key, sender=words.get("from", ""), about=words.get("about", ""))


def _when(text: str, zone: ZoneInfo, now: datetime) -> When | None:
    if re.fullmatch(r"[\d*][\d*/,-]* [\d*][\d*/,-]*( \S+){3}", text):
        return When(kind="cron", zone=zone.key, cron=text)
    if found := re.fullmatch(r"(?:on |at )?(\d{4}-\d\d-\d\d[t ]\d\d:[\d:.+z-]+)", text):
        try:
            at = datetime.fromisoformat(found[1].upper())
        except ValueError:
            return None
        return _once(at.replace(tzinfo=at.tzinfo or zone), zone)
    if _FILE.fullmatch(text):
        return When(kind="file", zone=zone.key)
    if (found := _SPAN.fullmatch(text)) and text not in ("every day", "every week"):  # those lack their time
        count = int(found[2]) if found[2] and found[2].isdigit() else 0.5 if found[2] == "half an" else 1
        seconds = int(count * next(size for unit, size in UNITS.items() if unit[0] == found[3][0]))
        if not 0 < seconds <= LONGEST_SPAN.total_seconds():
            return None
        start = now.astimezone(UTC).replace(microsecond=0)
        if found[1] == "in":
            return _once(now.astimezone(UTC) + timedelta(seconds=seconds), zone)
        return When(kind="interval", zone=zone.key, at=start, seconds=seconds)
    return _by_the_clock(text, zone, now)


def _by_the_clock(text: str, zone: ZoneInfo, now: datetime) -> When | None:
    if not (at := _AT.search(text)):
        return None
    rest = text[: at.start()] + text[at.end() :]
    daytime = _DAYTIME.search(rest)
    said = re.findall(_CLOCK, at[1] or at[2])
    clocks = [_clock(each, daytime[1] if daytime else "") for each in said]
    days = _DAYTIME.sub("", rest).strip(" ,")
    halves = {each.rstrip(".").endswith("m") for each in said if not each.isalpha()}
    if not (times := [each for each in clocks if each is not None]) or None in clocks or len(halves) > 1:
        return None
    if daytime and daytime[0].endswith("s") and not days.startswith("every"):
        days = f"every {days.removeprefix('on').strip()}".strip()
    if daytime and daytime[0].lstrip().startswith("this"):
        days = "today" if not days else "?"
    if daytime and daytime[1] == "night" and min(times).hour < 6 and _recurring(days) != "* * *":
        return None  # "Friday night at 1" may well mean Saturday
    if fields := _recurring(days):
        hours, minutes = sorted({each.hour for each in times}), sorted({each.minute for each in times})
        if len(hours) * len(minutes) != len(set(times)):
            raise Problem(tr("Times with different minutes need a schedule each."))
        return When(kind="cron", zone=zone.key, cron=f"{_list(minutes)} {_list(hours)} {fields}")
    return _next_such_day(days, times[0], zone, now) if len(times) == 1 else None


def _clock(text: str, daytime: str) -> time | None:
    if text in ("noon", "midnight"):
        return time(12 if text == "noon" else 0)
    hour, minute, *_ = [*map(int, re.findall(r"\d+", text)), 0]
    half = "pm" if "p" in text else "am" if "a" in text else ""
    if half and not 1 <= hour <= 12:
        return None
    if hour == 12 and not half and daytime in ("morning", "evening"):
        return None
    late = daytime in ("afternoon", "evening") or (daytime == "night" and 6 <= hour < 12)
    if half == "pm" or (not half and late and hour < 12):
        hour = hour % 12 + 12
    elif half == "am" or (daytime == "night" and hour == 12):
        hour %= 12
    return time(hour, minute) if hour < 24 and minute < 60 else None


def _recurring(days: str) -> str | None:
    """The last three fields of a cron expression."""
    if days in ("every", "every day", "daily", "everyday"):
        return "* * *"
    if found := _MONTHLY.fullmatch(days):
        day = found[1] or found[2]
        number = re.fullmatch(r"(\d{1,2})(?:st|nd|rd|th)?", day)
        field = number[1] if number else {"first": "1", "last": "L"}.get(day)
        return f"{field} * *" if field else None
    names = re.sub(r"^(every week on|weekly on|every|on) ", "", days)
    if span := re.fullmatch(r"(?:from )?(\w+)(?: to | through |-)(\w+)", names):
        first, last = _day(span[1]), _day(span[2])
        if first is None or last is None:
            return None
        return f"* * {_list(sorted((first + step) % 7 for step in range((last - first) % 7 + 1)))}"
    parts = re.split(_AND, names)
    fields = [GROUPS.get(each.removesuffix("s")) or _day(each) for each in parts]
    repeats = days.startswith(("every", "weekly")) or all(each.endswith("days") or each == "weekends" for each in parts)
    return f"* * {','.join(map(str, fields))}" if repeats and None not in fields else None


def _next_such_day(days: str, clock: time, zone: ZoneInfo, now: datetime) -> When | None:
    days = re.sub(r"^(once |on )+", "", days)
    if re.fullmatch(r"\d{4}-\d\d-\d\d", days):
        return _when(f"{days} {clock:%H:%M}", zone, now)
    ahead = {"today": [0], "tomorrow": [1], "": [0, 1], "once": [0, 1]}.get(days)
    if (day := _day(days)) is not None:
        ahead = [(day - now.isoweekday()) % 7 + week for week in (0, 7)]
    if ahead is None:
        return None
    times = [datetime.combine(now.date() + timedelta(days=each), clock, zone) for each in ahead]
    return _once(next((each for each in times if each > now), times[0]), zone)


def _once(at: datetime, zone: ZoneInfo) -> When | None:
    if not 1970 < at.year < 3000:
        return None
    while at.astimezone(UTC).astimezone(at.tzinfo).time() != at.time():  # the clocks skip it
        at += timedelta(minutes=1)
    return When(kind="once", zone=zone.key, at=at.astimezone(UTC))


def _day(name: str) -> int | None:
    found = (at for at, day in enumerate(DAYS) if len(name) >= 3 and f"{day}s".startswith(name))
    return next(found, None)


def _list(numbers: list[int]) -> str:
    return ",".join(map(str, numbers))
