"""Which of the words that stand before a colon or a time are people."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import IntEnum

from app.base import language
from app.documents.transcripts import dates, words

ASIDE = re.compile(r"[(（\[<][^()（）\[\]<>]{0,60}[)）\]>]")
HAN = re.compile(language.HAN)
NUMBERED = re.compile(r"(?:speaker|participant|spk|[说說][话話]人|[发發]言[人者]|[讲講][话話]人)[ _-]?\w{1,3}", re.I)
NOBODY = frozenset({"unknown", "unknown speaker", "unidentified speaker", "未知", "未知发言人", "未知说话人"})
NEVER_IN_A_NAME = re.compile(r"[?!;=\"“”{}<>$%。？！；：:]|\.\.|, .*, ")


def tidy(label: str) -> str:
    return " ".join(label.strip("*_ \t\u3000").split())


def bare(name: str) -> str:
    """Without what programs add, such as "(Guest)"."""
    return " ".join(ASIDE.sub(" ", name).split()) or name.strip("()（）[] ")


def person(name: str) -> frozenset[str]:
    """The same for "Baker, Tom (Guest)" and "Tom Baker"."""
    return frozenset(re.findall(r"\w+", re.sub(f"(?<={HAN.pattern}) (?={HAN.pattern})", "", bare(name)).casefold()))


def in_full(speakers: set[str], listed: Iterable[str]) -> dict[str, str]:
    """For somebody who speaks as "Ann", the listed name that holds this and no other speaker's, if there is but one."""
    speaking = Counter(word for name in speakers for word in person(name))
    people = {person(name): tidy(name) for name in reversed(list(listed))}
    bearers = Counter(word for each in people for word in each)
    short = {min(person(name)): name for name in speakers if len(person(name)) == 1 and name == bare(name)}
    return {
        short[word]: name
        for each, name in people.items()
        for word in each & short.keys()
        if len(each) > 1 and bearers[word] == 1 and sum(speaking[it] for it in each) == 1
    }


def heading(label: str) -> bool:
    name = bare(label)
    if re.search(r"\d{4}", name) and any(form.search(name) for form in dates.FORMS):
        return True
    word = name.casefold().strip("0123456789 #.-、一二三四五六七八九十")
    return word in words.HEADINGS or word.removesuffix("s") in words.HEADINGS


def possible(label: str) -> bool:
    """It is neither a heading nor the beginning of a sentence."""
    name = bare(label).replace("’", "'")
    if len(name) > 60 or NEVER_IN_A_NAME.search(name) or not re.search(r"[^\W\d_]|^\+?\d[\d *-]{6}", name):
        return False
    if heading(name):
        return False
    parts = name.split()
    if HAN.search(name):
        return len(HAN.findall(name)) <= 20 and "，" not in name and not words.CHINESE_SPEECH.search(name)
    spoken = any(part in words.SMALL for part in parts) or parts[0].casefold().rstrip(",") in words.OPENERS
    return len(parts) <= 8 and not (spoken and not _capitals(parts))


def likely(label: str, common: frozenset[str] = frozenset()) -> bool:
    """Whether its looks alone make it a name. `common` are the words that the file also has in small letters."""
    name = bare(label)
    if NUMBERED.fullmatch(name):
        return True
    if HAN.search(name):
        return any(map(words.CHINESE_NAME.fullmatch, re.split(r"[ _/|·－—-]", name)))
    parts = re.sub(r"[,\d]", " ", name).split()
    if not 0 < len(parts) <= 5 or not _capitals(parts) or parts[0].casefold() in words.OPENERS:
        return False
    return parts[-1].casefold() in words.ROLES or not _topic(name, common)


class Spot(IntEnum):
    """How surely the layout says that a name stands where a label does."""

    SPEECH = 0
    """Speech stands there too, so a label that comes once has to look like a name."""
    MOSTLY_NAMES = 1
    NAMES = 2
    ONLY_NAMES = 3
    """A program wrote it, and people call themselves anything in a meeting."""


def speakers(labels: Iterable[str], text: str, spot: Spot) -> dict[str, str]:
    """The labels that are people, each with the spelling that its person gets."""
    written = Counter(labels)
    times, spelling = Counter[str](), dict[str, str]()
    for label, count in written.most_common():
        times[label.casefold()] += count
        spelling.setdefault(label.casefold(), label)
    common = frozenset(re.findall(r"(?<![\w@./])[a-z]++(?![@_:]|\.\w)", text if spot < Spot.NAMES else ""))

    def speaks(label: str) -> bool:
        if not possible(label):
            return spot == Spot.ONLY_NAMES and not heading(label)
        returns = times[label.casefold()] > 1 and label.casefold() not in words.TOPICS
        fits = spot == Spot.MOSTLY_NAMES and not _topic(bare(label), common)
        return spot >= Spot.NAMES or returns or fits or likely(label, common)

    return {label: spelling[label.casefold()] for label in written if speaks(label)}


def _topic(name: str, common: frozenset[str]) -> bool:
    small = name.casefold().replace(",", " ").split()
    ordinary = all(each in common and each not in words.ALSO_NAMES for each in small)
    return ordinary or any(each in words.HEADINGS or each in words.TOPICS for each in small)


def _capitals(parts: list[str]) -> bool:
    """Scripts without capitals pass."""
    return not parts[-1][0].islower() and all(not part[0].islower() or part in words.PARTICLES for part in parts)
