"""The names of documents in an action's words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from unicodedata import normalize

from app.base.language import HAN, HAN_RANGE
from app.workflows.meetings.links import words

TERM = re.compile(rf"{HAN}|[^\W_{HAN_RANGE}]+")
QUOTED = re.compile(r'《([^《》]{2,80})》|“([^“”]{2,80})”|"([^"]{2,80})"|「([^「」]{2,80})」')
QUARTER = re.compile(r"\b(first|second|third|fourth) quarter\b|第?([一二三四1-4])季度")
ORDINALS = ("first", "second", "third", "fourth", *"一二三四1234")
YEAR = re.compile(r"(?<![\d.-])(?:fy ?)?(20\d\d)(?![.-]?\d)(?:年度?)?")
VERSION = re.compile(r"(?<![a-z])v(?:ersion)? ?(\d+(?:\.\d+)*)")
MOST_JOINED = 3
LONG_NAME = 3
LONGEST_TEXT = 1000


@dataclass(frozen=True)
class Name:
    terms: tuple[str, ...]
    """Sorted, since "the budget for Q3" is "Q3 budget"."""
    text: str
    """The same in their order."""
    year: str = ""
    version: str = ""
    form: str | None = None
    """A key of `words.FORMS`, where the name ends in such a word."""

    @classmethod
    def of(cls, said: str) -> "Name":
        text = re.sub(r"(?<!\d)-|-(?!\d)", " ", _folded(said))
        text = QUARTER.sub(lambda it: f" q{ORDINALS.index(it[1] or it[2]) % 4 + 1} ", text)
        year, version = ("/".join(pattern.findall(text)) for pattern in (YEAR, VERSION))
        text, form = words.NOISE.sub(" ", VERSION.sub(" ", YEAR.sub(" ", text))), None
        for kind in (*words.FORMS, *words.FORMS):  # twice, for "deck.pptx" and "sheet file"
            text, found = words.FORM_AT_END[kind].subn("", text)
            form = form or kind if found else form
        terms = [re.sub(r"(?<=[a-z]{2}[^s])s$", "", each) for each in TERM.findall(text)]
        return cls(tuple(sorted(terms)), " ".join(re.findall(r"[^\W_]+", text)), year, version, form)

    @property
    def length(self) -> float:
        """In words, of which a Chinese one has two characters."""
        return sum(0.5 if re.match(HAN, each) else 1 for each in self.terms)

    @property
    def is_telling(self) -> bool:
        """Whether it says which document, and not only what kind."""
        if self.length > 1 or (self.terms and self.year):
            return True
        has_form = self.form is not None and self.length == 1 and not words.COMMON.fullmatch(self.text)
        return has_form or bool(words.SINGULAR.fullmatch(self.text))

    def lies_in(self, other: "Name") -> bool:
        return {*self.terms} <= {*other.terms}

    def is_short_for(self, title: "Name") -> bool:
        """As "Swift contract" is for "Swift Logistics contract", and "budget" for "Q3 budget" but not "Budget cuts"."""
        if not self.terms or not self.lies_in(title) or (self.length <= 1 and not self._is_head_of(title)):
            return False
        if {*words.ABOUT.findall(title.text)} - {*words.ABOUT.findall(self.text)}:
            return False
        # A character counts only within a word that both have.
        return all(
            any(pair in title.text for pair in (run[max(0, at - 1) : at + 1], run[at : at + 2]) if len(pair) == 2)
            for run in re.findall(f"{HAN}{{2,}}", self.text)
            for at in range(len(run))
        )

    def _is_head_of(self, title: "Name") -> bool:
        return bool(self.form or self.year) or title.text.endswith(self.text)


@dataclass(frozen=True)
class Mention:
    said: str
    names: tuple[Name, ...]
    """What it may be called. The first is the likeliest, and the longest that fits a title counts."""
    keys: tuple[str, ...] = ()
    """To search for."""


def _keys(text: str) -> list[str]:
    """Its words, and then the most telling one, since a title may have them otherwise spaced or ordered."""
    parts = re.findall(rf"{HAN}+|[^\W\d_{HAN_RANGE}]{{3,}}", text)
    parts = [each for each in parts if not words.COMMON.fullmatch(each)] or parts
    longest = max(parts, key=lambda it: len(it) * (1 if it.isascii() else 3), default=text)
    if not longest.isascii() and " " not in text and longest == text:
        longest = text[:2] if words.COMMON.fullmatch(text[-2:]) else text[-2:]
    return list(dict.fromkeys([text, longest]))


def mentions(text: str, quote: str = "") -> list[Mention]:
    """The quote may speak of other things too, so it only says more exactly what the action's own words mention."""
    spoken, found = list(_mentions(quote)), []
    as_written = {ord(each.translate(words.SIMPLIFIED)): each for each in quote + text}
    for own in _mentions(text):
        name = own.names[0]
        fuller = [it for it in spoken if name.lies_in(it.names[0]) and _says_more(it.names[0], name)]
        meant = fuller[0] if len(fuller) == 1 and all(it.names[0] != name for it in spoken) else own
        # Speech is untidy, so what the quote has before a long name may be no part of it.
        names = (*(own.names if name.length >= LONG_NAME else ()), *meant.names)
        if names := tuple(dict.fromkeys(each for each in names if each.is_telling)):
            keys = tuple(each.translate(as_written) for each in _keys(names[0].text))
            found.append(Mention(meant.said.translate(as_written), names, keys))
    return list({each.names[0]: each for each in found}.values())


def _says_more(name: Name, than: Name) -> bool:
    if not than.terms and than.form != name.form:
        return False
    return name.length > than.length or bool(name.year and not than.year) or bool(name.version and not than.version)


@dataclass(frozen=True)
class _Phrase:
    start: int
    end: int
    before: str
    """All that stands between the last one and this."""
    article: str


def _mentions(text: str) -> Iterator[Mention]:
    text = text[:LONGEST_TEXT]
    for found in QUOTED.finditer(text):
        title = next(filter(None, found.groups()))
        yield Mention(title, (Name.of(title),))
    text = _folded(QUOTED.sub(",", text))
    phrases, taken = list(_phrases(text)), -1
    for at, phrase in enumerate(phrases):
        said = text[phrase.start : phrase.end]
        # In 预算表的第三部分 the name stands in front.
        said = re.sub(rf"的(?!.*{words.DOCUMENT}).*", "", said) if _is_document(said.partition("的")[0]) else said
        whole = words.PART.sub("", said).strip()
        is_document = _is_document(said) or _is_document(whole)
        handled = words.EDITING.search(phrase.before) and not words.PEOPLE.search(said)
        if at == taken or phrase.article == "indefinite" or not (is_document or (handled and _is_object(phrase, said))):
            continue
        if is_document and (subject := _subject(text, said, phrase, phrases[at + 1 : at + 2])):
            taken, name = at + 1, Name.of(f"{text[subject.start : subject.end]} {said}")
            yield Mention(text[phrase.start : subject.end], (name,))
            continue
        forms, chinese = [*[whole] * _is_document(whole), said], bool(re.search(HAN, phrase.before + said))
        if is_document and (Name.of(said).terms or chinese):
            # A word that stands between names may also be within one, as in "terms and conditions" or 到货.
            starts = [max(0, phrase.start - 1)] * chinese
            starts += [each.start for each in reversed(phrases[max(0, at - MOST_JOINED) : at])]
            forms += [each for start in starts if not _is_broken(each := text[start : phrase.start] + said)]
        yield Mention(said, tuple(dict.fromkeys(map(Name.of, filter(None, forms)))))


def _subject(text: str, said: str, phrase: _Phrase, following: list[_Phrase]) -> _Phrase | None:
    """What belongs to the name before it, as in "the budget for Q3", but not in "the budget for review".

    A name that says nothing by itself reaches further, as in "the contract with Swift".
    """
    links = "for|of"
    if not Name.of(said).is_telling:
        links += "|from|on|about" + "|with" * (not words.TOGETHER.search(phrase.before))
    joined = (it for it in following if re.fullmatch(rf"\s*({links})\s+({words.DEFINITE}\s*)?", it.before))
    return next((it for it in joined if not words.PURPOSE.fullmatch(text[it.start : it.end])), None)


def _phrases(text: str) -> Iterator[_Phrase]:
    start, last, article = 0, 0, ""
    for found in (*_between(text), None):
        end = found.start() if found else len(text)
        start += len(text[start:end]) - len(text[start:end].lstrip())
        if not article and (verb := words.VERB.match(text, start)):
            start = min(verb.end(), end)
        if said := text[start:end].rstrip():
            yield _Phrase(start, start + len(said), text[last:start], article)
            last = start + len(said)
        if found:
            start, article = found.end(), "definite" if found["definite"] else "indefinite" * bool(found["indefinite"])


def _between(text: str) -> Iterator[re.Match[str]]:
    name_end, verb_may_begin = -1, 0
    for found in words.BETWEEN.finditer(text):
        if found["name"]:
            name_end = found.end()
        elif found.start() == name_end or not (found["place"] or (found["verb"] and found.start() != verb_may_begin)):
            if not re.match(f"[把将]|{words.CHINESE_VERB}", found[0]):  # after these comes the object
                verb_may_begin = found.end()
            yield found


def _is_document(said: str) -> bool:
    bare = words.NOISE.sub(" ", VERSION.sub(" ", YEAR.sub(" ", said))).strip()
    return bool(re.search(rf"{words.DOCUMENT}$", bare))


def _is_object(phrase: _Phrase, said: str) -> bool:
    """Of the verb just before it. An English one without an article may be a person."""
    rest = words.EDITING.split(phrase.before)[-1]
    if said.isascii():
        return bool(re.fullmatch(rf"\s*((in|out|up|through|over)\s+)?{words.DEFINITE}\s*", rest))
    return bool(re.fullmatch(rf"(一下|下|好)?({words.DEFINITE})?\s*", rest))


def _is_broken(text: str) -> bool:
    return any(each["end"] for each in words.BETWEEN.finditer(text))


def _folded(text: str) -> str:
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|_", " ", normalize("NFKC", text))
    return " ".join(text.casefold().translate(words.SIMPLIFIED).replace("’", "'").split())
