"""Deadlines as people say them, counted from the day of the meeting. `docs/transcripts.md` states the rules."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from app.protocol.minutes import ActionItem
from app.workflows.meetings.dues.chinese import CHINESE, SIMPLIFIED
from app.workflows.meetings.dues.days import Language, Rule
from app.workflows.meetings.dues.english import ENGLISH

LANGUAGES = (ENGLISH, CHINESE)
NEAR = 40
"""The characters beside a day that can belong to its phrase."""
SENTENCE = re.compile(r"[.!?] |[。！？]")


@dataclass
class Phrase:
    parts: list[tuple[Rule, re.Match[str]]]
    begin: int
    end: int
    language: Language
    past: bool = False
    open: bool = False
    """It is a choice or a range, or counts from something else, as in "two days before Friday"."""

    @property
    def weak(self) -> bool:
        return all(rule.weak for rule, _ in self.parts)


def find(text: str) -> list[str]:
    """The phrases that may name a deadline, letter for letter. Those that name no day, such as "soon", count too."""
    return list(dict.fromkeys(text[each.begin : each.end].strip() for each in _phrases(text) if not each.past))


def deadlines(text: str) -> list[str]:
    """As `find`, without the days that only describe something, as in "the Saturday rota" or "Monday's figures"."""
    describing = r"(?i)\b(?:the|an?|our|your|from|since) {0} \w|{0}(?:['’]s\b|[^\W的]?的)"
    return [each for each in find(text) if not re.search(describing.format(re.escape(each)), text)]


def spans(text: str) -> list[range]:
    """Where each phrase for a day stands, also one that is over, such as "last Friday"."""
    return [range(each.begin, each.end) for each in _phrases(text)]


def count(words: str, held: date | None) -> date | None:
    """None where no single day is meant, where people disagree on which, or where it takes `held` to tell."""
    phrases = _phrases(words)
    if not phrases or any(each.past or each.open for each in phrases):
        return None
    parts = [part for each in phrases for part in each.parts]
    try:
        return _day(parts, held) if held else _whatever_the_day(parts)
    except (OverflowError, ValueError):  # at the ends of the calendar
        return None


def uncounted(actions: Sequence[ActionItem], held: date | None) -> list[str]:
    """The note for minutes whose deadlines lack the meeting's date, if they do."""
    lacking = not held and any(each.due_words and not each.due for each in actions)
    return ["The meeting's date is not known, so no deadline was counted from it."] * lacking


def _day(parts: list[tuple[Rule, re.Match[str]]], held: date) -> date | None:
    meanings = [rule.meaning(found, held) for rule, found in parts if not rule.weak]
    meanings = meanings or [rule.meaning(found, held) for rule, found in parts]
    usual = {each.usual for each in meanings if each.usual}
    if limits := [each.possible for each in meanings if each.possible is not None]:
        possible = frozenset.intersection(*limits)
        usual = set(possible) if len(possible) == 1 and limits[1:] else usual & possible
    return day if len(usual) == 1 and (day := usual.pop()) >= held else None


def _whatever_the_day(parts: list[tuple[Rule, re.Match[str]]]) -> date | None:
    """A date with its year needs no meeting. Only a weekday or a time of day may stand beside it."""
    days = {_day([part], date(2000, 1, 1)) for part in parts if part[1].groupdict().get("year")}
    day = days.pop() if len(days) == 1 else None
    return day if day and _day(parts, day) == day else None


def _phrases(text: str) -> list[Phrase]:
    plain = re.sub(r"\s", " ", text.translate(SIMPLIFIED))  # of the same length
    phrases = list(_runs(plain))
    limit = 0
    for phrase, stop in zip(phrases, [*(each.begin for each in phrases[1:]), len(plain)], strict=False):
        _widen(phrase, plain, limit, stop)
        limit = phrase.end
    # In "On Friday I'll send it by EOD", the end of the day is not today's.
    return [
        phrase
        for at, phrase in enumerate(phrases)
        if not phrase.weak or not any(_together(plain, phrase, other) for other in phrases[max(at - 1, 0) : at + 2])
    ]


def _runs(plain: str) -> Iterator[Phrase]:
    """Of words for a time that belong together, such as "Friday, the 8th"."""
    matches = [
        (found, rule, language)
        for language in LANGUAGES
        for rule in language.rules
        for found in rule.pattern.finditer(plain)
    ]
    phrase: Phrase | None = None
    for found, rule, language in sorted(matches, key=lambda each: (each[0].start(), -each[0].end())):
        if phrase and found.start() < phrase.end:
            continue
        glues = (each.glue.fullmatch(plain, phrase.end, found.start()) for each in LANGUAGES) if phrase else ()
        if phrase and (glue := next(filter(None, glues), None)):
            phrase.parts.append((rule, found))
            phrase.end, phrase.open = found.end(), phrase.open or any(glue.groups())
            continue
        if phrase:
            yield phrase
        phrase = Phrase([(rule, found)], found.start(), found.end(), language)
    if phrase:
        yield phrase


def _widen(phrase: Phrase, plain: str, limit: int, stop: int) -> None:
    """Takes in the words around the day, which may also change what it means."""
    rule, first = phrase.parts[0]
    if lead := phrase.language.lead.search(plain, max(limit, phrase.begin - NEAR), phrase.begin):
        groups = {name for name, words in lead.groupdict().items() if words}
        if "event" not in groups or "unit" in rule.pattern.groupindex:
            phrase.begin, phrase.past = lead.start(), "past" in groups
            # "Early Friday" is Friday, but "early this week" is not.
            part = "part" in groups and len(phrase.parts) == 1 and bool(re.search("week|month", first[0], re.I))
            phrase.open = phrase.open or part or bool(groups & {"shift", "event"})
    tails = filter(None, (each.tail.match(plain, phrase.end, stop) for each in LANGUAGES))
    if tail := max(tails, key=re.Match.end, default=None):
        phrase.end, phrase.open = tail.end(), phrase.open or bool(tail["shift"])


def _together(plain: str, one: Phrase, other: Phrase) -> bool:
    between = plain[min(one.end, other.end) : max(one.begin, other.begin)]
    return not other.weak and not other.past and not SENTENCE.search(between)
