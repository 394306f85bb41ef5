"""What says which document a file is: its name, its folders and its opening."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from app.projects.search.terms import humps, term, terms, words

TITLE_TERMS = 40
OPENING_TERMS = 400
MOST_JOINED = 4

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


class Card(NamedTuple):
    """Each is terms with spaces between them."""

    name: str
    folder: str
    title: str
    opening: str


def card(path: str, opening: str) -> Card:
    file = PurePosixPath(path)

    @cache
    def first() -> list[str]:
        return [word.casefold() for word in words(opening)[:OPENING_TERMS]]

    def apart(word: str) -> list[str] | None:
        starts = (at for at, each in enumerate(first()) if word.startswith(each))
        runs = (first()[at : at + count] for at in starts for count in range(2, MOST_JOINED + 1))
        return next((run for run in runs if run[1:] and "".join(run) == word), None)

    def spelled(name: str) -> str:
        """`NORTHWIND` is also `north wind` if the document itself writes it so."""
        found, joined = [], []
        for word in words(name):
            parts = humps(word)
            if len(parts) == 1 and word.isalpha() and len(word) > 4:
                parts = apart(word.casefold()) or parts
            found += parts
            joined += [word] * (len(parts) > 1)
        return " ".join(map(term, [*found, *joined]))

    begins = terms(opening)
    return Card(
        spelled(file.stem),
        f"{spelled(str(file.parent))} {spelled(file.suffix)}",
        " ".join(begins[:TITLE_TERMS]),
        " ".join(begins[:OPENING_TERMS]),
    )


def later_editions(paths: Sequence[str]) -> list[int]:
    """For each path, how many others differ from it only in a later year."""
    series: dict[str, list[int]] = {}
    for at in sorted(range(len(paths)), key=lambda at: paths[at].casefold(), reverse=True):
        series.setdefault(_YEAR.sub("\0", paths[at].casefold()), []).append(at)
    later = {at: count for editions in series.values() for count, at in enumerate(editions)}
    return [later[at] for at in range(len(paths))]
