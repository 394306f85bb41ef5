"""What a query asks for. Its text reaches FTS5 only as quoted terms, so none of it is syntax."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Literal

from app.base.paths import RESOURCES
from app.projects.search.index import Index
from app.projects.search.names import MOST_JOINED
from app.projects.search.terms import humps, is_unspaced, term, terms, words

MOST_WORDS = 200
MOST_BETWEEN = 2
"""So many common words may stand between the two of a pair."""
LONGEST_NAME = 6
SHORTEST_BEGINNING = 4
LONG_RUN = 4
"""So many characters without a space are more than one word."""

_CLAUSES = re.compile(r"[?!;:()\[\]/=+*\"“”。，、；：？！（）「」《》\n]|[.,](?=\s)")
_QUOTED = re.compile(r'"([^"]+)"|“([^”]+)”|「([^」]+)」|«([^»]+)»')
_CODE = re.compile(r"\b[A-Za-z]{1,2}-?\d+|\b\d+-?[A-Za-z]{1,2}\b")
"""Such as A4 or 5G, whose letters say nothing by themselves."""
_SHORT_FORM = re.compile(r"[A-Za-z]+(?:&[A-Za-z]+)*")


@dataclass
class Want:
    kind: Literal["word", "pair", "phrase"]
    terms: tuple[str, ...]
    """The words that count."""
    forms: dict[str, float] = field(default_factory=dict)
    """The FTS5 phrases that satisfy it, and how well each does."""
    count: int = 1
    suffices: bool = True
    """Whether a passage may be found by this alone. One character of a Chinese word is not enough."""


def phrase(parts: Sequence[str]) -> str:
    return f'"{" ".join(parts)}"'


def understand(query: str, index: Index) -> list[Want]:
    clauses, room = [], MOST_WORDS
    for text in _CLAUSES.split(query):
        clauses.append(words(text)[:room])
        room -= len(clauses[-1])
    only_common = all(_is_common(word) for clause in clauses for word in clause)
    found = [want for clause in clauses for want in _of_clause(clause, index, only_common)]
    found += _spelled_out(query, index)
    codes = {tuple(terms(each)) for each in _CODE.findall(query)}
    for want in found:
        if want.kind == "word" and want.terms[0].isalpha() and any(want.terms[0] in code for code in codes):
            want.suffices = False
    for text in dict.fromkeys([query, *("".join(each) for each in _QUOTED.findall(query))]):
        if 2 < len(whole := terms(text)) <= MOST_WORDS:
            found.append(Want("phrase", tuple(whole), {phrase(whole): 1}))
    wants: dict[tuple[str, tuple[str, ...]], Want] = {}
    for want in found:
        if (first := wants.setdefault((want.kind, want.terms), want)) is not want:
            first.forms |= want.forms
            first.suffices |= want.suffices
            first.count += want.count
    return list(wants.values())


def _of_clause(clause: list[str], index: Index, only_common: bool) -> Iterator[Want]:
    stems = [term(word) for word in clause]
    telling = [at for at, word in enumerate(clause) if only_common or not _is_common(word)]
    unspaced = {at for at, word in enumerate(clause) if is_unspaced(word)}
    for at in telling:
        if at in unspaced:
            beside = {at - 1, at + 1} & unspaced
            alone = not beside or (len(unspaced) >= LONG_RUN and beside.isdisjoint(telling))
            yield Want("word", (stems[at],), {phrase([stems[at]]): 1}, suffices=alone)
        else:
            yield Want("word", (stems[at],), _forms(clause[at], index))
    for at in sorted(unspaced):  # a common character is often half of a word that tells
        if at + 1 in unspaced and (held := len({at, at + 1}.intersection(telling))) < 2:
            one_word = len(unspaced) < LONG_RUN
            if held or one_word:
                yield Want("pair", (stems[at], stems[at + 1]), {phrase(stems[at : at + 2]): 1 if one_word else 0.5})
    for first, second in pairwise(telling):
        if second - first <= MOST_BETWEEN + 1:
            forms = {phrase(stems[first : second + 1]): 1.0}
            if not {first, second} & unspaced and (joined := clause[first] + clause[second]).isalpha():
                forms[phrase([term(joined)])] = 1
            yield Want("pair", (stems[first], stems[second]), forms)
    spaced = [at for at in telling if at not in unspaced and clause[at].isalpha()]
    for begin in range(len(spaced)):
        for end in range(begin + 2, min(begin + LONGEST_NAME, len(spaced)) + 1):
            run = spaced[begin:end]
            if single := _as_one_word(clause[run[0] : run[-1] + 1], "".join(clause[at][0] for at in run), index):
                yield from (Want("word", (stems[at],), {single: 1}, count=0) for at in run)


def _as_one_word(run: list[str], initials: str, index: Index) -> str | None:
    """How the project writes these words as one: together, or as an abbreviation that it defines."""
    if len(initials) > 2 and terms(index.meaning(initials.lower()) or "") == [term(word) for word in run]:
        return phrase([term(initials)])
    together = phrase([term("".join(run))])
    return together if len(run) <= MOST_JOINED and "".join(run).isalpha() and index.occurs(together) else None


def _forms(word: str, index: Index) -> dict[str, float]:
    forms = {phrase([term(word)]): 1.0}
    if len(parts := humps(word)) > 1 and min(map(len, parts)) > 1:
        forms[phrase([term(part) for part in parts])] = 1
    if word.isalpha() and SHORTEST_BEGINNING <= len(word) <= 40:
        halves = ((word[:at], word[at:]) for at in range(1, len(word) - 2))
        apart = (phrase([*map(term, each)]) for each in halves if not any(map(_is_common, each)))
        forms = dict.fromkeys(filter(index.occurs, apart), 0.7) | forms
        if not any(map(index.occurs, forms)):  # half typed, half a compound, or an ending that the stemmer lacks
            beginnings = (f'"{word.casefold()[: len(word) - cut]}"*' for cut in range(3 if len(word) > 6 else 1))
            forms |= dict.fromkeys([*filter(index.occurs, beginnings)][:1], 0.6)
    return forms


def _spelled_out(query: str, index: Index) -> Iterator[Want]:
    for short in _SHORT_FORM.findall(query)[:MOST_WORDS]:
        capitals = short.removesuffix("s").isupper()
        letters = (short.removesuffix("s") if capitals else short).replace("&", "").lower()
        if (capitals or (len(letters) > 2 and not _is_common(short))) and (long := index.meaning(letters)):
            yield Want("pair", tuple(terms(long)), {phrase(terms(long)): 1 if capitals else 0.5})


def _is_common(word: str) -> bool:
    """In capitals it is taken for a name, such as IT or WHO."""
    name = len(word) > 1 and word.isupper() and word not in ("AND", "OR", "NOT", "THE", "OF")
    return not name and (term(word) if is_unspaced(word) else word.casefold()) in _common()


@cache
def _common() -> frozenset[str]:
    """A project of three files cannot tell by itself which words say nothing."""
    lines = (RESOURCES / "common-words.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in words(line))
