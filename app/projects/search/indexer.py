"""The worker process that builds and queries indexes. It holds none open between requests."""

import os
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing
from typing import Any, TypeVar

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from app.base.language import tr
from app.base.problem import Problem
from app.projects.search.copies import Copies, serve_jobs
from app.projects.search.evidence import Shelf, gather
from app.projects.search.excerpts import excerpt
from app.projects.search.index import Index
from app.projects.search.query import understand
from app.projects.search.ranking import Ranking, Weights

Value = TypeVar("Value")

FILE = "index.db"
SECONDS_A_STEP = 3
NOT_ITS_FAULT = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_BUSY)


def update(copies: Copies, files: dict[str, str]) -> bool | None:
    def work(index: Index) -> bool:
        return index.update(files, copies.pages, SECONDS_A_STEP)

    done = _with_index(copies, work)
    if done is None and (done := _with_index(copies, work)) is None:
        raise Problem(tr("The search index cannot be stored. See whether the disk is full or faulty."))
    return done


def search(copies: Copies, query: str, limit: int, within: str) -> list[dict[str, Any]] | None:
    def work(index: Index) -> list[dict[str, Any]]:
        shelf, wants = Shelf(index), understand(query, index)
        if not (shelf.paths and wants):
            return []
        allowed = np.array([not within or f"{path}/".startswith(f"{within}/") for path in shelf.paths])
        found = []
        for each in Ranking([gather(want, index, shelf) for want in wants], shelf, Weights()).best(allowed, limit):
            page = index.passage(shelf.id_of(each.passage))
            shown = excerpt(page.text, wants, each.worths)
            found.append({"path": shelf.paths[each.file], "page": page.number, "place": page.place, "excerpt": shown})
        return found

    return _with_index(copies, work) if (copies.folder / FILE).exists() else None


def _with_index(copies: Copies, work: Callable[[Index], Value]) -> Value | None:
    """An index that is damaged or of another version is deleted, and gives nothing."""
    try:
        with closing(Index(copies.folder / FILE)) as index:
            return work(index)
    except (sqlite3.DatabaseError, zlib.error, IndexError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in NOT_ITS_FAULT:
            raise Problem(
                tr("The search index cannot be used: {error}. See whether the disk is full.", error=error)
            ) from None
        for name in (f"{FILE}-journal", FILE):
            (copies.folder / name).unlink(missing_ok=True)
        return None


if __name__ == "__main__":
    serve_jobs({"update": update, "search": search})
