"""Reads how a new event repeats, and says it back."""

import re
from dataclasses import dataclass
from datetime import date

from app.base.language import tr, tr_later
from app.base.phrases import in_a_row, weekday_name
from app.base.problem import Problem
from app.documents.calendars.rules import DAY_NAMES, DAYS, ORDINALS, joined
from app.systools.calendar import phrases
from app.systools.calendar.source import DAY

HELP = (
    "Say it like “daily”, “every weekday”, “every Monday and Thursday”, “every 2 weeks”, “monthly”, “every last Friday "
    "of the month” or “yearly”, perhaps with “until 2027-06-30” or “10 times”."
)
PLACES = {
    1: tr_later("first"),
    2: tr_later("second"),
    3: tr_later("third"),
    4: tr_later("fourth"),
    -1: tr_later("last"),
}
SHORT = {
    "daily": "every day", "weekly": "every week", "monthly": "every month", "yearly": "every year",
    "annually": "every year", "fortnightly": "every 2 weeks", "biweekly": "every 2 weeks", "each": "every",
    "other": "2", "two": "2", "three": "3", "weekday": "mon tue wed thu fri", "weekdays": "mon tue wed thu fri",
    "and": "", "on": "",
}  # fmt: skip
FREQUENCIES = {"day": "DAILY", "week": "WEEKLY", "month": "MONTHLY", "year": "YEARLY"}
NEVER = ("", "no", "none", "never", "once", "false")


@dataclass(frozen=True)
class Repetition:
    rule: str
    first: date
    """The first day that fits it."""
    last: date | None
    words: str
    """In English, for a model and for the mail to guests."""
    shown: str


def repetition(said: str, start: date) -> Repetition | None:
    text = " ".join(said[: phrases.LONGEST].casefold().replace(",", " ").replace(" the ", " ").split())
    try:
        return None if text in NEVER else _repetition(text, start)
    except (ValueError, OverflowError):
        raise Problem(f"“{said[: phrases.LONGEST]}” is not clear. {HELP}") from None


def _repetition(text: str, start: date) -> Repetition:
    text, _, until = text.partition(" until ")
    last = phrases.days(phrases.plain(until), start)[1] - DAY if until else None
    count = re.search(r" (?:for )?([1-9]\d{0,2}) times$", text)
    text = " ".join(
        " ".join(SHORT.get(word, word) for word in text[: count.start() if count else None].split()).split()
    )
    places = {name: number for number, name in ORDINALS.items()}
    if found := re.fullmatch(rf"(?:every (?:month )?)?({'|'.join(places)}) (\w+)( of (?:every )?month)?", text):
        if (day := phrases.weekday(found[2])) is None or "month" not in text:
            raise ValueError
        rule, first = {"FREQ": "MONTHLY", "BYDAY": f"{places[found[1]]}{DAYS[day]}"}, start
        while first.weekday() != day or places[found[1]] not in _places(first):
            first += DAY
        words = f"on the {found[1]} {DAY_NAMES[day].title()} of every month"
        shown = tr(
            "on the {place} {weekday} of every month", place=tr(PLACES[places[found[1]]]), weekday=weekday_name(day)
        )
    else:
        rule, first, words = _regular(text, start)
        shown = _regular_shown(rule)
    if (last and last < first) or (last and count):
        raise ValueError
    rule |= {"COUNT": count[1]} if count else {}
    ending = f", {count[1]} times" if count else f", until {last}" if last else ", with no end"
    if count:
        shown = tr("{rule}, {count} times", rule=shown, count=count[1])
    else:
        shown = tr("{rule}, until {last}", rule=shown, last=last) if last else tr("{rule}, with no end", rule=shown)
    return Repetition(joined(rule), first, last, words + ending, shown)


def _regular_shown(rule: dict[str, str]) -> str:
    count = rule.get("INTERVAL")
    one, several = {
        "DAILY": (tr("every day"), tr("every {count} days", count=count)),
        "WEEKLY": (tr("every week"), tr("every {count} weeks", count=count)),
        "MONTHLY": (tr("every month"), tr("every {count} months", count=count)),
        "YEARLY": (tr("every year"), tr("every {count} years", count=count)),
    }[rule["FREQ"]]
    every = several if count else one
    if "BYDAY" not in rule:
        return every
    weekdays = in_a_row(weekday_name(DAYS.index(each)) for each in rule["BYDAY"].split(","))
    return tr("{every} on {weekdays}", every=every, weekdays=weekdays)


def _regular(text: str, start: date) -> tuple[dict[str, str], date, str]:
    found = re.fullmatch(r"(?:every ?)?(?:([1-9]\d?) )?(?:(day|week|month|year)s?\b ?)?([a-z ]*)", text)
    named = [phrases.weekday(word) for word in found[3].split()] if found else []
    if not found or None in named or not (named or found[2]) or (named and found[2] not in (None, "week")):
        raise ValueError
    unit, interval = found[2] or "week", int(found[1] or 1)
    rule = {"FREQ": FREQUENCIES[unit]} | ({"INTERVAL": str(interval)} if interval > 1 else {})
    words = f"every {interval} {unit}s" if interval > 1 else f"every {unit}"
    if unit == "week":
        weekdays = sorted({each for each in named if each is not None} or {start.weekday()})
        start += min((each - start.weekday()) % 7 for each in weekdays) * DAY
        rule["BYDAY"] = ",".join(DAYS[each] for each in weekdays)
        words += f" on {', '.join(DAY_NAMES[each].title() for each in weekdays)}"
    elif unit == "month" and start.day > 28:  # calendar programs disagree about the months that lack that day
        raise Problem(f"Not every month has a day {start.day}. Choose an earlier day, or one like “last Friday”.")
    return rule, start, words


def _places(day: date) -> tuple[int, int]:
    return (day.day - 1) // 7 + 1, -1 if (day + 7 * DAY).month != day.month else 0
