"""One project's index, in SQLite's FTS5. Text is indexed once for each content, and names once for each path."""

import json
import math
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from app.forge.parsing.pages import Page
from app.projects.search.names import card
from app.projects.search.passages import abbreviations, headings, passages
from app.projects.search.terms import edition, humped, terms

VERSION = 1
SHIFT = 32
"""A passage's id is its content's, shifted by this, plus its position there."""
OPENING = 4000
BREAK = " _ "
"""A term that no query has, so that no phrase runs from one heading into the next."""
SCHEMA = """
CREATE TABLE about (edition TEXT NOT NULL);
CREATE TABLE contents (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, passages INTEGER NOT NULL);
CREATE TABLE passages (id INTEGER PRIMARY KEY, page INTEGER NOT NULL, place TEXT NOT NULL, text BLOB NOT NULL);
CREATE TABLE files (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, content INTEGER NOT NULL, name_terms INTEGER);
CREATE TABLE abbreviations (short TEXT, long TEXT, content INTEGER, PRIMARY KEY (short, long, content)) WITHOUT ROWID;
CREATE INDEX abbreviations_of ON abbreviations (content);
CREATE VIRTUAL TABLE bodies USING fts5 (body, content='', tokenize="ascii tokenchars '_'");
CREATE VIRTUAL TABLE headings USING fts5 (top, below, content='', columnsize=0, tokenize="ascii tokenchars '_'");
CREATE VIRTUAL TABLE cards USING fts5 (name, folder, title, opening, tokenize=ascii);
"""

Ids = NDArray[np.int64]
Scores = NDArray[np.float64]


class Index:
    def __init__(self, path: Path) -> None:
        """Raises `sqlite3.DatabaseError` if the file is damaged or of another version."""
        self._db = sqlite3.connect(path)
        try:
            self._db.executescript("PRAGMA secure_delete = ON; PRAGMA cache_size = -32000")
            made_as = f"{VERSION} {edition()}"
            if not self.rows("SELECT 1 FROM sqlite_master"):
                self._db.executescript(f"PRAGMA auto_vacuum = FULL; BEGIN; {SCHEMA}")
                with self._db:
                    self._db.execute("INSERT INTO about VALUES (?)", [made_as])
            if self.rows("SELECT edition FROM about") != [(made_as,)]:
                raise sqlite3.DatabaseError("another version")
        except BaseException:
            self._db.close()
            raise

    def close(self) -> None:
        self._db.close()

    def rows(self, sql: str, *values: object) -> list[Any]:
        return self._db.execute(sql, values).fetchall()

    def update(self, files: Mapping[str, str], pages: Callable[[str], Iterable[Page]], seconds: float) -> bool:
        """Makes it hold these paths, each with its content's key. Says whether the time was enough for all."""
        until = time.monotonic() + seconds
        with self._db:
            held = dict(self.rows("SELECT key, id FROM contents"))
            listed = dict(self.rows("SELECT path, content FROM files"))
            for path, content in list(listed.items()):
                if held.get(files.get(path)) != content:
                    self._db.execute("DELETE FROM cards WHERE rowid = (SELECT id FROM files WHERE path = ?)", [path])
                    self._db.execute("DELETE FROM files WHERE path = ?", [path])
                    del listed[path]
            for key in held.keys() - files.values():
                self._remove(held.pop(key))
                if time.monotonic() > until:
                    return False
            for path, key in files.items():
                if path not in listed:
                    held[key] = held.get(key) or self._add(key, pages(key))
                    self._name(path, held[key])
                    if time.monotonic() > until:
                        return False
        return True

    def passage(self, id: int) -> Page:
        [(page, place, text)] = self.rows("SELECT page, place, text FROM passages WHERE id = ?", id)
        return Page(page, place, zlib.decompress(text).decode())

    def matching(self, table: str, expression: str) -> Ids:
        [(ids,)] = self.rows(f"SELECT json_group_array(rowid) FROM {table} WHERE {table} MATCH ?", expression)
        return np.array(json.loads(ids), np.int64)

    def occurs(self, phrase: str) -> bool:
        return any(self.rows(f"SELECT 1 FROM {it} WHERE {it} MATCH ? LIMIT 1", phrase) for it in ("bodies", "cards"))

    def strengths(self, phrase: str, passages: int) -> tuple[Ids, Scores]:
        """BM25's measure of how often each passage has it, where once in a passage of average length gives 1.

        FTS5's weight for rareness is taken out again: it is nil for a word that half of a small project has.
        """
        found = self.rows("SELECT rowid, bm25(bodies) FROM bodies WHERE bodies MATCH ?", phrase)
        rareness = math.log((passages - len(found) + 0.5) / (len(found) + 0.5))
        table = np.array(found, [("id", np.int64), ("score", np.float64)])
        return table["id"], table["score"] / -(rareness if rareness > 0 else 1e-6)

    def meaning(self, short: str) -> str | None:
        """What most documents that define this abbreviation mean by it."""
        sql = "SELECT long FROM abbreviations WHERE short = ? GROUP BY long ORDER BY count(*) DESC, long LIMIT 1"
        return next((long for (long,) in self.rows(sql, short)), None)

    def _add(self, key: str, pages: Iterable[Page]) -> int:
        content = self._db.execute("INSERT INTO contents (key, passages) VALUES (?, 0)", [key]).lastrowid
        assert content
        count = 0
        for page in pages:
            for text in passages(page.text):
                id = (content << SHIFT) + count
                count += 1
                packed = zlib.compress(text.encode(), 3)
                self._db.execute("INSERT INTO passages VALUES (?, ?, ?, ?)", (id, page.number, page.place, packed))
                self._write_terms(None, id, page.place, text)
                defined = [(*each, content) for each in abbreviations(text)]
                self._db.executemany("INSERT OR IGNORE INTO abbreviations VALUES (?, ?, ?)", defined)
        self._db.execute("UPDATE contents SET passages = ? WHERE id = ?", (count, content))
        return content

    def _remove(self, content: int) -> None:
        span = (content << SHIFT, ((content + 1) << SHIFT) - 1)
        for id, place, text in self._db.execute("SELECT id, place, text FROM passages WHERE id BETWEEN ? AND ?", span):
            self._write_terms("delete", id, place, zlib.decompress(text).decode())
        self._db.execute("DELETE FROM passages WHERE id BETWEEN ? AND ?", span)
        self._db.execute("DELETE FROM abbreviations WHERE content = ?", [content])
        self._db.execute("DELETE FROM contents WHERE id = ?", [content])

    def _write_terms(self, command: str | None, id: int, place: str, text: str) -> None:
        """These tables keep no text, so a row is deleted by giving its terms again."""
        top, below = headings(text)
        if place.startswith("sheet "):
            top.append(place.removeprefix("sheet "))
            text = f"{text}\n{top[-1]}"
        body = " ".join([*terms(text), *([BREAK, *inner] if (inner := humped(text)) else [])])
        self._db.execute("INSERT INTO bodies (bodies, rowid, body) VALUES (?, ?, ?)", (command, id, body))
        lines = [BREAK.join(" ".join(terms(line)) for line in each) for each in (top, below)]
        self._db.execute(
            "INSERT INTO headings (headings, rowid, top, below) VALUES (?, ?, ?, ?)", (command, id, *lines)
        )

    def _name(self, path: str, content: int) -> None:
        first = self.rows(
            "SELECT text FROM passages WHERE id BETWEEN ? AND ?", content << SHIFT, (content << SHIFT) + 4
        )
        opening = "\n".join(zlib.decompress(text).decode() for (text,) in first)[:OPENING]
        row = (path, content, len(terms(PurePosixPath(path).stem)))
        id = self._db.execute("INSERT INTO files (path, content, name_terms) VALUES (?, ?, ?)", row).lastrowid
        sql = "INSERT INTO cards (rowid, name, folder, title, opening) VALUES (?, ?, ?, ?, ?)"
        self._db.execute(sql, (id, *card(path, opening)))
