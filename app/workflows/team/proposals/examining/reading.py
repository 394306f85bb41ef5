"""What a run reads: first what has changed, then what was never seen, then more of what is long.

A file is remembered by the fingerprints of its passages, so after a change only those that differ are read again.
"""

import asyncio
import re
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from app.agent.calls import digest
from app.agent.journal import stamp
from app.agent.passages import pieces, tokens
from app.base.problem import Problem
from app.protocol.wire import Data
from app.workflows.team.ground import Ground, Page

GENERATED = re.compile(r"(^|/)(node_modules|vendor|dist)/|\.(lock|map|min\.js|min\.css)$|-lock\.(json|yaml)$|go\.sum$")
"""Nobody maintains these by hand."""


class Spot(Data):
    """Where a passage stands."""

    path: str
    page: int
    start: int
    mark: str


class Portion(Data):
    """What one run reads of a file."""

    path: str
    version: str
    spots: list[Spot]
    last: bool
    """Nothing else of the file is unseen."""


@dataclass(frozen=True)
class Appetite:
    passage: int
    """Tokens, as the next."""
    in_all: int
    passages: int


@dataclass(frozen=True)
class Reading:
    ground: Ground
    project: str
    outlook: str
    """Stands for what is looked for. With another, everything is unseen again."""

    def unseen(self, files: Mapping[str, str]) -> list[str]:
        """`files` are the project's, each with its version if it has text."""
        known = {row["path"]: row for row in self._rows()}

        def turn(path: str) -> tuple[int, str]:
            row = known.get(path)
            return (1, "") if row is None else (0 if row["version"] != files[path] else 2, row["time"])

        def is_done(path: str) -> bool:
            return path in known and bool(known[path]["whole"]) and known[path]["version"] == files[path]

        return sorted((it for it in files if files[it] and not GENERATED.search(it) and not is_done(it)), key=turn)

    async def portions(self, files: Mapping[str, str], appetite: Appetite) -> list[Portion]:
        """No long file takes more than a third of the run while others wait."""
        paths, found = self.unseen(files), list[Portion]()
        room, count = appetite.in_all, appetite.passages
        for at, path in enumerate(paths):
            if room < appetite.passage or not count:
                break
            share = max(appetite.in_all // 3, room // (len(paths) - at))
            with suppress(Problem):  # it has gone meanwhile, or its text is damaged
                pages, seen = await self.ground.projects.pages(self.project, path), self._seen(path)
                most = Appetite(appetite.passage, min(room, share), count)
                spots, size, last = await asyncio.to_thread(_unseen_in, path, pages, seen, most)
                found.append(Portion(path=path, version=files[path], spots=spots, last=last))
                room, count = room - size, count - len(spots)
        return found

    def note(self, portions: Sequence[Portion], judged: Sequence[str]) -> None:
        """`judged` are the marks of the passages that need no second look."""
        journal = self.ground.journal
        for portion in portions:
            marks = {each.mark for each in portion.spots}
            whole, seen = portion.last and marks <= {*judged}, self._seen(portion.path) | (marks & {*judged})
            journal.database.run(
                "INSERT OR REPLACE INTO examined VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                *(journal.owner(), self.project, portion.path, self.outlook, portion.version, whole),
                *(" ".join(seen), stamp(journal.clock())),
            )

    def _seen(self, path: str) -> set[str]:
        sql = "SELECT passages FROM examined WHERE owner = ? AND project = ? AND outlook = ? AND path = ?"
        row = self.ground.journal.database.one(sql, *self._own, path)
        return set(row["passages"].split()) if row else set()

    def _rows(self) -> list[sqlite3.Row]:
        sql = "SELECT path, version, whole, time FROM examined WHERE owner = ? AND project = ? AND outlook = ?"
        return self.ground.journal.database.all(sql, *self._own)

    @property
    def _own(self) -> tuple[str, str, str]:
        return self.ground.journal.owner(), self.project, self.outlook


def _unseen_in(path: str, pages: Sequence[Page], seen: set[str], most: Appetite) -> tuple[list[Spot], int, bool]:
    spots, size = list[Spot](), 0
    for page in pages:
        start = 0
        for text in pieces(page.text, most.passage):
            if text.strip() and (mark := digest(path, text.split())[:12]) not in seen:
                if spots and (size + tokens(text) > most.in_all or len(spots) == most.passages):
                    return spots, size, False
                spots.append(Spot(path=path, page=page.number, start=start, mark=mark))
                seen.add(mark)
                size += tokens(text)
            start += len(text)
    return spots, size, True
