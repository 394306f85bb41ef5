"""Which one of a source's documents a mention means, if that is plain."""

from collections.abc import Sequence
from functools import cached_property

from app.protocol.wire import Data
from app.workflows.meetings.links.names import Mention, Name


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
        self._candidates = list({each.place: each for each in candidates}.values())
        self._years = ("", str(year), str(year + 1))

    @cached_property
    def _named(self) -> dict[tuple[str, ...], list[tuple[Name, Candidate]]]:
        named: dict[tuple[str, ...], list[tuple[Name, Candidate]]] = {}
        for each in self._candidates:
            name = Name.of(each.title)
            named.setdefault(name.terms, []).append((name, each))
        return named

    def meant(self, mention: Mention, complete: bool = True) -> list[Candidate]:
        """Several mean that nobody can tell which. Unless the stock is `complete`, it may lack some of the name."""
        for name in sorted(mention.names, key=lambda each: -each.length):
            fitting = [(title, each) for title, each in self._named.get(name.terms, ()) if _fits(name, title, each)]
            fitting = _without_prints(fitting)
            if len(fitting) > 1 and name.form is None:  # "the budget" is not the slides about it
                fitting = [each for each in fitting if each[0].form != "slides"] or fitting
            if len(fitting) == 1 and not self._is_sure(name, fitting[0][0], complete):
                return []
            if fitting:
                return [each for _, each in fitting]
        return []

    def _is_sure(self, name: Name, title: Name, complete: bool) -> bool:
        if not name.year and title.year not in self._years:
            return False
        if name.length > 1 or name.year or name.form:
            return True
        # "The budget" may as well be short for "Marketing budget".
        return complete and not any({*name.terms} < {*terms} for terms in self._named)


def _fits(name: Name, title: Name, candidate: Candidate) -> bool:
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
