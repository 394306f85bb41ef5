"""What the index says of each thing that a query wants: which passages and which files have it."""

from dataclasses import dataclass

import numpy as np

from app.projects.search.index import SHIFT, Ids, Index, Scores
from app.projects.search.query import Want, phrase
from app.projects.search.terms import is_unspaced

NEAR = 3
BEGINNING = 0.5
"""What a word counts for as the beginning of a longer one in a name."""
KIN_FILES, FEWEST_KIN, KIN_SHARE = 40, 3, 0.7


class Shelf:
    """The indexed files and passages, each numbered from 0 so that scores can be arrays."""

    def __init__(self, index: Index) -> None:
        contents = np.array(index.rows("SELECT id, passages FROM contents ORDER BY id"), np.int64).reshape(-1, 2)
        self._contents, self.sizes = contents.T
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.passages = int(self.sizes.sum())
        self.content_of_passage = np.repeat(np.arange(len(contents)), self.sizes)
        files = index.rows("SELECT id, path, content, name_terms FROM files ORDER BY id")
        self._files = np.array([row[0] for row in files], np.int64)
        self.paths: list[str] = [row[1] for row in files]
        self.content_of_file = np.searchsorted(self._contents, [row[2] for row in files])
        self.name_lengths = np.array([row[3] for row in files])

    def passages_at(self, ids: Ids) -> Ids:
        found: Ids = self.starts[np.searchsorted(self._contents, ids >> SHIFT)] + (ids & (2**SHIFT - 1))
        return found

    def files_at(self, ids: Ids) -> Ids:
        return np.searchsorted(self._files, ids)

    def counts(self, at: Ids) -> Ids:
        """How many of these passages each file has."""
        return np.bincount(self.content_of_passage[at], minlength=len(self.sizes))[self.content_of_file]

    def id_of_file(self, file: int) -> int:
        return int(self._files[file])

    def id_of(self, passage: int) -> int:
        content = self.content_of_passage[passage]
        return int((self._contents[content] << SHIFT) + passage - self.starts[content])


@dataclass
class Evidence:
    want: Want
    at: Ids
    """The passages that have it. The next four go with these."""
    body: Scores
    near: Scores
    top: Scores
    below: Scores
    name: Scores
    """This and the rest are for each file."""
    folder: Scores
    title: Scores
    opening: Scores
    kin: Scores
    """Whether its name is like those of the files that have the word."""


def gather(want: Want, index: Index, shelf: Shelf) -> Evidence:
    body, near, top, below = np.zeros((4, shelf.passages))
    cards = {column: np.zeros(len(shelf.paths)) for column in ("name", "folder", "title", "opening")}

    def lift(scores: Scores, at: Ids, to: Scores | float) -> None:
        scores[at] = np.maximum(scores[at], to)

    for form, worth in want.forms.items():
        ids, strengths = index.strengths(form, shelf.passages)
        lift(body, shelf.passages_at(ids), worth * strengths)
        for column, scores in (("top", top), ("below", below)):
            lift(scores, shelf.passages_at(index.matching("headings", f"{column}: {form}")), worth)
        for column, scores in cards.items():
            lift(scores, shelf.files_at(index.matching("cards", f"{column}: {form}")), worth)
    first = want.terms[0]
    if want.kind == "word" and len(first) > 2 and first.isalpha():
        lift(cards["name"], shelf.files_at(index.matching("cards", f"name: {phrase([first])}*")), BEGINNING)
    if want.kind == "pair" and len(set(want.terms)) == len(want.terms) == 2 and not is_unspaced(first):
        close = f"NEAR({phrase(want.terms[:1])} {phrase(want.terms[1:])}, {NEAR})"
        lift(near, shelf.passages_at(index.matching("bodies", close)), 1)
        for column, scores in (("top", top), ("below", below)):
            lift(scores, shelf.passages_at(index.matching("headings", f"{column}: {close}")), 0.8)
    at = np.flatnonzero(body + near)
    unnamed = want.kind == "word" and want.suffices and not cards["name"].any()
    kin = _kin(at, index, shelf) if unnamed else np.zeros(len(shelf.paths))
    return Evidence(want, at, body[at], near[at], top[at], below[at], **cards, kin=kin)


def _kin(at: Ids, index: Index, shelf: Shelf) -> Scores:
    """A word that is used almost only in the files of one name stands for that name: a nickname, a brand, a code."""
    kin = np.zeros(len(shelf.paths))
    counts = shelf.counts(at)
    uses: dict[str, list[int]] = {}
    for file in np.argsort(-counts)[: min(KIN_FILES, np.count_nonzero(counts))]:
        [(name,)] = index.rows("SELECT name FROM cards WHERE rowid = ?", shelf.id_of_file(file))
        for each in filter(str.isalpha, set(name.split())):
            uses.setdefault(each, []).append(counts[file])
    for each, used in uses.items():
        if len(used) >= FEWEST_KIN and sum(used) >= KIN_SHARE * counts.sum():
            alike = shelf.files_at(index.matching("cards", f"name: {phrase([each])}"))
            if len(alike) <= len(shelf.paths) / 5:
                kin[alike] = 1
    return kin
