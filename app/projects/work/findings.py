"""How passages are cited, and the check that an explorer's excerpts really stand where it says."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from unicodedata import normalize

from app.base.problem import Problem
from app.projects.search.search import Search
from app.protocol.projects import Found
from app.protocol.wire import Data

MOST_FINDINGS = 10
LONGEST_EXCERPT = 600
SHORTEST_MOVED = 20
"""Letters. A shorter excerpt stands on another page by chance."""


class Claim(Data):
    path: str
    page: int = 1
    excerpt: str = ""


class Report(Data):
    findings: list[Claim]


class Findings(Data):
    """The answer of the explorer's task, as JSON. Each excerpt stands on that page of that file."""

    chosen: list[Found] = []
    others: list[Found] = []
    """The best of what its searches gave besides."""
    ending: str = ""
    """Why it stopped before it was done."""


def heading(path: str, page: int, place: str) -> str:
    also = f" ({place})" if place and place != f"page {page}" else ""
    return f"[{path}, page {page}{also}]"


def cited(found: Found) -> str:
    return f"{heading(found.path, found.page, found.place)}\n{found.excerpt.strip()}"


def distinct(found: Iterable[Found]) -> list[Found]:
    """The first of each page."""
    first: dict[tuple[str, int], Found] = {}
    for each in found:
        first.setdefault((each.path, each.page), each)
    return list(first.values())


async def checked(search: Search, project: str, claims: Sequence[Claim], met: Sequence[Found]) -> list[Found]:
    """The words come from the file and never from the model.

    A wrong page is put right. A misquoted excerpt gives way to what a tool showed of that page, or else is dropped.
    """
    found = []
    for claim in claims[:MOST_FINDINGS]:
        shown = [each for each in met if (each.path, each.page) == (claim.path, claim.page)]
        with suppress(Problem):
            for page in sorted(await search.pages(project, claim.path), key=lambda it: abs(it.number - claim.page)):
                least = 1 if page.number == claim.page else SHORTEST_MOVED
                if words := _quoted(page.text, claim.excerpt, least):
                    shown = [Found(path=claim.path, page=page.number, place=page.place, excerpt=words)]
                    break
        found += shown[:1]
    return distinct(found)


def _quoted(text: str, excerpt: str, least: int) -> str:
    """As the text has it. Spaces, punctuation and letter case may differ, as they do when a table is quoted."""
    wanted = _letters(excerpt)
    if len(wanted) < least or (start := _letters(text).find(wanted)) < 0:
        return ""
    places = [at for at, sign in enumerate(text) for _ in _letters(sign)]
    begin, end = places[start], places[start + len(wanted) - 1] + 1
    while begin and not text[begin - 1].isspace() and text[begin - 1].isascii():  # a sign or a digit belongs to it
        begin -= 1
    while end < len(text) and not text[end].isspace() and text[end].isascii():
        end += 1
    return " ".join(text[begin:end].split())[:LONGEST_EXCERPT]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKD", text).casefold()))
