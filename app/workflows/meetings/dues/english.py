"""Deadlines in English."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from app.workflows.meetings.dues import days
from app.workflows.meetings.dues.days import NEVER, VAGUE, Language, Meaning, Rule

Found = re.Match[str]

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
CARDINALS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
    fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
NUMBERS = {word: value for words in (CARDINALS, ORDINALS) for value, word in enumerate(words.split(), 1)}
NUMBERS |= TENS | {"a": 1, "an": 1, "thirtieth": 30}

CARDINAL, ORDINAL = ("|".join(words.split()) for words in (CARDINALS, ORDINALS))
COUNT = rf"(?P<count>\d{{1,3}}|(?:{'|'.join(TENS)})(?:[ -](?:{CARDINAL}))?|{CARDINAL}|an?)"
NTH = rf"\d\d?(?:st|nd|rd|th)|(?:(?:twenty|thirty)[ -])?(?:{ORDINAL})|thirtieth"
UNIT = r"(?P<unit>(?:working|business|work) ?day|(?:calendar )?day|week|fortnight|month|hour)s?"
WEEKDAY = (
    r"(?P<weekday>(?:mon|tues|wednes|thurs|fri|satur|sun)day|tues?|weds|thu(?:rs?)?|fri|(?-i:Mon|Wed)"
    r"|(?<=by )(?:mon|wed|sat|sun))"
)
MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|(?-i:May|MAY)|(?<=of |by )may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
YEAR = r"(?:,? (?P<year>20\d\d)| (?P<which_year>this|next) year)?"
END = r"(?:the )?(?:end|close|last day) of "
WHICH = r"(?:(?P<which>the|this|next|the next|the coming|this coming) )?"
NO_NOUN = (
    r"(?! (?!(?:at|and|or|so|if|but|then|please|i|we|you|is|as|for|to|though|latest|by|before|ok|okay|because"
    r"|of (?:this|next|the) month|next month|this month)\b)[a-z])"
)
"""After "the 3rd" or "the first", as against "the 3rd floor"."""
TIME = (
    r"(?:(?:\d\d?(?:[:.]\d\d)? ?(?:[ap]\.?m\b|o'clock)|\d\d?:\d\d|noon|midday|midnight|lunch(?:time)?|first thing"
    r"|(?:in the )?(?:morning|afternoon|evening|night))\b)"
)


def _number(text: str) -> int:
    digits = re.match(r"\d+", text)
    return int(digits[0]) if digits else sum(NUMBERS[word] for word in re.split("[ -]", text.casefold()))


def _weekday(found: Found) -> int:
    return WEEKDAYS.index(found["weekday"][:3].casefold())


def _month(found: Found) -> int:
    return MONTHS.index(found["month"][:3].casefold()) + 1


def _year(found: Found, held: date) -> int | None:
    which = found["which_year"]
    return int(found["year"]) if found["year"] else held.year + (which.lower() == "next") if which else None


def _ahead(found: Found) -> int:
    return int(bool(re.search("next|coming", found["which"] or "", re.IGNORECASE)))


def _next_weekday(found: Found, held: date) -> Meaning:
    """While this week's is still to come, some mean that and some next week's."""
    nearest = days.coming(held + timedelta(1), _weekday(found))
    return days.exactly(*{nearest, days.in_week(held, 1, _weekday(found))})


def _later(found: Found, held: date) -> Meaning:
    count, unit = _number(found["count"]), found["unit"].lower()
    if unit == "month":
        return days.months_after(held, count)
    if unit == "hour":
        return VAGUE if count % 24 else days.after(held, count // 24)
    if unit.startswith(("work", "business")):
        return days.working_days(held, count)
    return days.after(held, count * {"week": 7, "fortnight": 14}.get(unit, 1))


def _later_than(found: Found, held: date) -> Meaning:
    if found["weekday"]:
        start = days.weekday(held, _weekday(found)).usual
    else:
        start = held + timedelta(found["start"].lower() == "tomorrow")
    return _later(found, start) if start else NEVER


def _dated(found: Found, held: date) -> Meaning:
    return days.day_of_year(held, _year(found, held), (_month(found), _number(found["day"])))


def _figures(found: Found, held: date) -> Meaning:
    one, other = int(found["one"]), int(found["other"])
    year = int(found["year"]) % 2000 + 2000 if found.groupdict().get("year") else None
    return days.day_of_year(held, year, (one, other), (other, one))


def _rule(pattern: str, meaning: Callable[[Found, date], Meaning], weak: bool = False) -> Rule:
    """Chinese may stand right beside it, so a word ends where the Latin letters do."""
    return Rule(re.compile(rf"(?<![a-z\d])(?:{pattern})(?![a-z\d])", re.IGNORECASE | re.ASCII), meaning, weak)


RULES = [
    _rule("today|tonight|this (?:morning|afternoon|evening)", lambda _, held: days.after(held, 0)),
    _rule(
        rf"eod|eob|cob|eop|(?<!at the )(?<!at ){END}(?:the )?(?:(?:business|work(?:ing)?) ?)?(?:day|business|play)",
        lambda _, held: Meaning(None, held),
        weak=True,
    ),
    _rule("tomorrow|tmrw?", lambda _, held: days.after(held, 1)),
    _rule("(?:the )?day after tomorrow", lambda _, held: days.after(held, 2)),
    _rule("(?:the )?next (?:working|business) day", lambda _, held: days.working_days(held, 1)),
    _rule(WEEKDAY, lambda found, held: days.weekday(held, _weekday(found))),
    _rule(f"this {WEEKDAY}", lambda found, held: days.exactly(days.coming(held, _weekday(found)))),
    _rule(
        f"(?:this |the )?coming {WEEKDAY}",
        lambda found, held: days.exactly(days.coming(held + timedelta(1), _weekday(found))),
    ),
    _rule(f"next {WEEKDAY}", _next_weekday),
    _rule(
        rf"(?:the )?(?:first|second|third|fourth) \w{{3,6}}day (?:of|in|after) \w{{1,20}}"
        rf"|the {WEEKDAY} (?:after|before) \w{{1,20}}",
        lambda *_: NEVER,
    ),
    _rule("this week|eow", lambda _, held: days.week(held, 0, end=True)),
    _rule("next week", lambda _, held: days.week(held, 1, end=False)),
    _rule("(?:the )?week after next", lambda _, held: days.week(held, 2, end=False)),
    _rule(f"{END}the week after next", lambda _, held: days.week(held, 2, end=True)),
    _rule(f"{END}{WHICH}(?:work(?:ing)? ?)?week", lambda found, held: days.week(held, _ahead(found), end=True)),
    _rule("this month|eom|month[ -]end", lambda _, held: days.month(days.month_end(held, 0), end=True)),
    _rule("next month", lambda _, held: days.month(days.month_end(held, 1), end=False)),
    _rule(f"{END}{WHICH}month", lambda found, held: days.exactly(days.month_end(held, _ahead(found)))),
    _rule(
        f"(?:{END}|end[ -]){MONTH}{YEAR}",
        lambda found, held: days.named_month(held, _month(found), _year(found, held), end=True),
    ),
    _rule(
        f"(?:(?<=by )|(?<=in )|(?<=before )|(?<=until )|(?:early|mid|late|(?:start|beginning|middle) of)[ -])"
        f"{MONTH}{YEAR}"
        r"(?!\.? (?:the )?\d)",
        lambda found, held: days.named_month(held, _month(found), _year(found, held), end=False),
    ),
    _rule(
        f"{END}{WHICH}year|year[ -]end|eoy",
        lambda found, held: days.exactly(date(held.year + _ahead(found), 12, 31)),
    ),
    _rule(f"{END}(?P<year>20\\d\\d)", lambda found, _: days.exactly(date(int(found["year"]), 12, 31))),
    _rule(f"(?:in|within|over)(?: the next)? {COUNT}[ -]{UNIT}(?:['’]s? time| time| from (?:now|today))?", _later),
    _rule(f"{COUNT} {UNIT} (?:from|on) (?:(?P<start>now|today|tomorrow)|{WEEKDAY})", _later_than),
    _rule(rf"{MONTH}\.? (?:the )?(?P<day>{NTH}|\d\d?(?![:.]\d))(?! ?[ap]m\b){YEAR}", _dated),
    _rule(rf"(?:the )?(?P<day>{NTH}|\d\d?)(?: of |[ -]){MONTH}{YEAR}", _dated),
    _rule(
        rf"(?:(?:^|the )(?=\d)|(?<=by |on )the |(?<=day |ore |til )the |(?<=day )(?=\d)|(?<=by )(?=\d))"
        f"(?P<day>{NTH}){NO_NOUN}",
        lambda found, held: days.day_of_month(held, _number(found["day"])),
    ),
    _rule(
        r"(?P<year>20\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        lambda found, held: days.day_of_year(held, int(found["year"]), (int(found["month"]), int(found["day"]))),
    ),
    _rule(r"(?P<one>\d\d?)[/.-](?P<other>\d\d?)[/.-](?P<year>20\d\d|(?<=/)\d\d)", _figures),
    _rule(r"(?:^|(?<=by |on )|(?<=due |day |ore |til ))(?P<one>\d\d?)/(?P<other>\d\d?)(?![/%])", _figures),
    _rule(
        r"soon|shortly|asap|as soon as (?:possible|I can|we can|you can)|right away|at some point|eventually"
        r"|(?:(?:the|our) )?next (?:meeting|time|call|sync|stand-?up|session|sprint|quarter|year)"
        rf"|{END}{WHICH}(?:quarter|sprint|q[1-4]|(?:fiscal|financial) year)|this (?:quarter|sprint)"
        r"|(?:the|this|next) weekend"
        r"|(?:in|within|over) (?:the (?:next|coming) |a )?(?:few|couple(?: of)?) (?:days|weeks)"
        r"|(?:in|within) \w{1,6}(?: or | to | ?[-–] ?)\w{1,6} (?:working |business )?(?:days|weeks|months)",
        lambda *_: VAGUE,
    ),
]

ENGLISH = Language(
    RULES,
    lead=re.compile(
        r"(?<![a-z])(?:(?P<past>last|past|previous|since|every|each)"
        r"|(?P<shift>(?:\w{1,9} )?(?:days?|weeks?|months?|night) (?:before|after|ahead of|prior to)|after|starting"
        r"|(?:starting )?from|not (?:before|until)|no earlier than|following"
        r"|(?:the )?week (?:of|commencing|beginning|starting)|w/c)"
        rf"|(?:(?:no later than|by|before|until|till|due|on|for|within) ){{0,2}}"
        r"(?:(?P<part>early|(?:the )?(?:start|beginning|middle) of|mid)|(?:some ?time|later)|"
        rf"{TIME}(?: on)?|no later than|by|before|until|till|due|on|within))[ -]$",
        re.IGNORECASE | re.ASCII,
    ),
    tail=re.compile(
        rf"(?: (?:at |by |before |around )?{TIME}){{0,2}}(?:,? (?:at the (?:very )?)?latest\b)?"
        r"(?P<shift> (?:after|before|following) (?:next|that|last|christmas|easter)\b| week\b| last week\b| onwards?\b"
        r"| or (?:next|so|two|later|the next)\b| and a half\b"
        r"|(?:(?<=days|week|eeks|onth|nths|ours)|(?<= day)) (?:of|after|from|before) \w{1,20}(?: \w{1,20})?)?",
        re.IGNORECASE | re.ASCII,
    ),
    glue=re.compile(
        rf"(?:['’]s)?(?: {TIME})?(?:,? ?\(|,? )(?:(?P<either>or|to|through|-|–) (?:maybe )?)?"
        "(?:(?:on|by|of|at|before|so|in) )?"
        r"|(?P<range>[-–/])",
        re.IGNORECASE | re.ASCII,
    ),
)
