"""Which one of a source's documents a mention means, if that is plain."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import product
from unicodedata import normalize

from app.protocol.wire import Data
from app.workflows.meetings.links.names import Mention, Name
from app.workflows.meetings.links.words import SIMPLIFIED


class Candidate(Data):
    title: str
    """Without a file's folder and ending."""
    kind: str = ""
    """A file's ending, or the service's word for its type."""
    place: str
    """Its path in the project, or its address."""
    id: str = ""
    keeper: str = ""
    """The name of its owner, where the service gives that."""


class Stock:
    def __init__(self, candidates: Sequence[Candidate], year: int) -> None:
        each_once = {it.place: it for it in candidates}.values()
        self._titles = [(normalize("NFKC", it.title).casefold().translate(SIMPLIFIED), it) for it in each_once]
        self._years = ("", *map(str, range(year - 1, year + 2)))
        self._name = cache(Name.of)

    def meant(self, mention: Mention, complete: bool = True) -> list[Candidate]:
        """Several mean that nobody can tell which. A whole title goes before one that the name is short for.

        Unless the stock is `complete`, it may lack some of the name, and so only a whole title counts.
        """
        names = sorted(mention.names, key=lambda each: -each.length)
        for whole, name in product((True, False) if complete else (True,), names):
            near = self._near(name)
            fitting = _without_prints([(title, each) for title, each in near if _fits(name, title, each, whole)])
            if len(fitting) > 1 and name.form is None:  # "the budget" is not the slides about it
                fitting = [each for each in fitting if each[0].form != "slides"] or fitting
            others = [it for it, _ in near if whole] if complete else None
            if len(fitting) == 1 and not self._is_sure(name, fitting[0][0], others):
                return []
            if fitting:
                return [each for _, each in fitting]
        return []

    def _near(self, name: Name) -> list[tuple[Name, Candidate]]:
        """Taking a title apart is slow, and a project may have tens of thousands."""
        found = self._titles
        for term in name.terms:
            if not re.fullmatch("q[1-4]", term):  # a title may spell the quarter out
                found = [each for each in found if term in each[0]]
        return [(self._name(each.title), each) for _, each in found]

    def _is_sure(self, name: Name, title: Name, others: list[Name] | None) -> bool:
        if not name.year and title.year not in self._years:
            return False
        if name.length > 1 or name.year or name.form:
            return True
        # "The budget" may as well be short for "Marketing budget".
        return others is not None and not any({*name.terms} < {*each.terms} for each in others)


def _fits(name: Name, title: Name, candidate: Candidate, whole: bool) -> bool:
    if not (name.terms == title.terms if whole else name.is_short_for(title)):
        return False
    forms = (title.form, Name.of(candidate.kind).form)
    return (
        name.year in ("", title.year) and name.version in ("", title.version) and (not name.form or name.form in forms)
    )


def _without_prints(fitting: list[tuple[Name, Candidate]]) -> list[tuple[Name, Candidate]]:
    """A PDF beside the file that it was made from is no second document."""
    originals = {each.place.removesuffix(each.kind) for _, each in fitting if each.kind.lower() != "pdf"}
    return [
        it for it in fitting if it[1].kind.lower() != "pdf" or it[1].place.removesuffix(it[1].kind) not in originals
    ]
