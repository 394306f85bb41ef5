"""Weighing the evidence. A passage's score is its document's, less how far it falls behind that document's best.

A query often has two parts: words that say which document, and words that say what in it. So a word that a file's name
answers counts little for its passages, and among them a word counts by how rare it is in that very document.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from app.projects.search.evidence import Evidence, Shelf
from app.projects.search.index import Scores
from app.projects.search.names import later_editions
from app.projects.search.query import Want
from app.projects.search.terms import is_unspaced


@dataclass(frozen=True)
class Weights:
    """One word, once in a passage of average length, counts 1, times its rareness."""

    pair: float = 0.5
    phrase: float = 3.0
    character: float = 0.25
    """What is only part of a word: a Chinese character, or the letter of a code."""
    near: float = 0.8
    """Of a pair's worth, where its words are close but not as they were asked."""
    top: float = 1.2
    below: float = 0.3
    """In a heading at the top of the passage, and in one further down."""
    name: float = 1.8
    own: float = 1.5
    """More for a name that other files hardly mention, against one that is a plain word as well."""
    kin: float = 0.8
    newest: float = 3.0
    """For the latest of files whose paths differ only in a year. Each one before it gets half as much.

    A query of a few keywords gives half of this, as its best passage says more."""
    repeated: float = 0.35
    """The power of how often the query says it."""
    folder: float = 0.7
    title: float = 0.3
    opening: float = 0.2
    whole_name: float = 0.5
    """The power of the share of a name that the query covers."""
    throughout: float = 0.5
    """For a word that many of the document's passages have."""
    size: float = 0.3
    """A long document is likelier to hold any answer."""
    keywords: float = 3.0
    """Up to so many words are all meant. Of a longer query, no passage is expected to have each."""
    reused: float = 0.2
    """What is left, for passages, of a word that chose their document."""
    local: float = 0.5
    """How far rareness is judged within the document."""
    behind: float = 0.15
    """The share of its document's own score that a passage can lose."""


@dataclass(frozen=True)
class Ranked:
    file: int
    passage: int
    score: float
    worths: Sequence[float]
    """What each want counted for in this file."""


def rareness(among: int, having: int | np.integer) -> float:
    return float(np.log(1 + (among - having + 0.5) / (having + 0.5)))


class Ranking:
    def __init__(self, found: Sequence[Evidence], shelf: Shelf, weights: Weights) -> None:
        self._found, self._shelf, self._weights = found, shelf, weights
        self._stakes = [self._stake(each.want) for each in found]
        self._strengths = [
            np.maximum(each.body, weights.near * each.near) + weights.top * each.top + weights.below * each.below
            for each in found
        ]
        words = sum(each.want.kind == "word" and each.want.suffices for each in found)
        self._meant = min(1.0, weights.keywords / max(1, words))
        self._passages, held = np.zeros((2, shelf.passages))
        self._matches = np.zeros(shelf.passages, bool)
        for each, stake, strength in zip(found, self._stakes, self._strengths, strict=True):
            worth = stake * rareness(shelf.passages, len(each.at))
            self._passages[each.at] += worth * strength
            held[each.at] += worth * (each.want.kind == "word")
            self._matches[each.at] |= each.want.suffices
        self._covers = self._matches * (held / (held.max() or 1) + 1e-3) ** self._meant

    def best(self, allowed: NDArray[np.bool_], most: int) -> list[Ranked]:
        shelf = self._shelf
        content = np.maximum.reduceat(self._passages * self._covers, shelf.starts)[shelf.content_of_file] * self._meant
        identity = self._identity()
        named = sum(each.name + each.folder for each in self._found if each.want.suffices)
        candidates = np.flatnonzero(allowed & (content + named > 0))
        ranked = []
        for file in candidates[np.argsort(-(content + identity)[candidates], kind="stable")][:most]:
            for passage, share, worths in self._within(file, most):
                score = content[file] * share + identity[file] * (1 - self._weights.behind * (1 - share))
                ranked.append(Ranked(int(file), passage, score, worths))
        return sorted(ranked, key=lambda each: -each.score)[:most]

    def _within(self, file: int, most: int) -> Iterator[tuple[int, float, list[float]]]:
        """Its passages, each with its share of the best one's score. A file found by name alone gives its first."""
        shelf, weights = self._shelf, self._weights
        start, size = (int(each[shelf.content_of_file[file]]) for each in (shelf.starts, shelf.sizes))
        scores, worths = np.zeros(size), []
        for each, stake, strength in zip(self._found, self._stakes, self._strengths, strict=True):
            low, high = np.searchsorted(each.at, (start, start + size))
            overall, here = rareness(shelf.passages, len(each.at)), rareness(size, high - low)
            chose = each.name[file] + each.kin[file] and each.want.kind != "phrase"
            worths.append(stake * (overall + weights.local * (here - overall)) * (weights.reused if chose else 1))
            scores[each.at[low:high] - start] += worths[-1] * strength[low:high]
        scores *= self._covers[start : start + size]
        best = scores.max()
        for at in np.argsort(-scores, kind="stable")[: max(1, min(most, int(np.count_nonzero(scores))))]:
            yield start + int(at), scores[at] / best if best else 1, worths

    def _stake(self, want: Want) -> float:
        if want.kind == "word":
            kind = 1 if want.suffices else self._weights.character
        elif want.kind == "pair":
            kind = 1 if is_unspaced(want.terms[0]) else self._weights.pair
        else:
            kind = self._weights.phrase
        return kind * float(want.count**self._weights.repeated)

    def _identity(self) -> Scores:
        """How well the query fits each file as a whole, whatever its best passage says."""
        shelf, weights, files = self._shelf, self._weights, len(self._shelf.paths)
        sizes = shelf.sizes[shelf.content_of_file]
        names, rest, covered = np.zeros((3, files))
        for each, stake in zip(self._found, self._stakes, strict=True):
            counts = shelf.counts(each.at)
            name = np.maximum(each.name, weights.kin * each.kin)
            own = (counts[name > 0].sum() + 0.5) / (counts.sum() + 1)
            names += stake * name * rareness(files, np.count_nonzero(name)) * (1 + weights.own * own)
            rest += stake * weights.folder * each.folder * rareness(files, np.count_nonzero(each.folder))
            early = rareness(files, np.count_nonzero(each.opening + each.name))
            rest += stake * early * (weights.title * each.title + weights.opening * each.opening)
            # The constants keep a short file, or a very rare word, from being judged on one passage.
            denser = counts / (sizes + 20) / (len(each.at) / shelf.passages + 0.01)
            rest += stake * weights.throughout * (1 - each.name) * np.log1p(denser)
            covered += each.name * (each.want.kind == "word")
        whole = np.minimum(1, (covered + 1) / (shelf.name_lengths + 1)) ** weights.whole_name
        rest += weights.newest * (1 - self._meant / 2) * (0.5 ** np.array(later_editions(shelf.paths)) - 1)
        return np.asarray(weights.name * names * whole + rest + weights.size * (1 - self._meant) * np.log(sizes))
