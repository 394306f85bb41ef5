"""The own tracker's tables. Everything here joins the caller's transaction, and starts and stops no agent."""

import re
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal
from unicodedata import normalize

from app.agent.journal import Journal, stamp
from app.base.database import new_id
from app.base.language import tr
from app.base.phrases import clipped
from app.protocol.items import CLOSED, LONGEST_COMMENT, Assignee, Comment, Item, NewItem, Status
from app.trackers.tracker import Gone

By = Literal["person", "agent", "deskhand", "tracker"]

PREFIX = "DH"
LABEL = re.compile(rf"(?:{PREFIX}\W?|#)?\s*([0-9]{{1,15}})", re.IGNORECASE)
BEGINNING = 300
"""The characters of a description that a list gives."""
MOST_WORDS = 8
FIELDS = "id, number, title, status, assignee_kind, assignee_id, assignee_name, created, updated, started, local_only"
OPEN = f"status NOT IN {CLOSED}"


@dataclass(frozen=True)
class Aged:
    item: Item
    active: datetime
    staged: datetime


class Books:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.database = journal.database

    def get(self, id: str) -> Item:
        """By id or label."""
        for condition, value in (("id = ?", id), ("number = ?", _number(id))):
            for row in self._rows("description", condition, value):
                return _item(row)
        raise Gone(tr("There is no item {id}.", id=id[:40]))

    def listed(self, statuses: Sequence[Status], search: str) -> list[Item]:
        """The search is for a label, or for words that all stand in the title, the description or the assignee."""
        words = search.casefold().split()[:MOST_WORDS]
        texts = "casefold(title || ' ' || assignee_name || ' ' || description)"
        among = f"status IN ({', '.join('?' * len(statuses))})" if statuses else "1"
        found = " AND ".join(f"instr({texts}, ?)" for _ in words) or "1"
        rows = self._rows(
            "beginning",
            f"{among} AND (number = ? OR {found}) ORDER BY updated DESC",
            *statuses,
            _number(search),
            *words,
        )
        return list(map(_item, rows))

    def assigned(self, agent: str) -> list[Item]:
        """The agent's open items."""
        condition = f"assignee_kind = 'agent' AND assignee_id = ? AND {OPEN} ORDER BY number"
        return list(map(_item, self._rows("description", condition, agent)))

    def aged(self) -> list[Aged]:
        """All assigned items that are open."""
        rows = self._rows("active, staged, beginning", f"assignee_kind != 'nobody' AND {OPEN}")
        read = datetime.fromisoformat
        return [Aged(_item(row), read(row["active"]), read(row["staged"])) for row in rows]

    def people(self) -> list[str]:
        rows = self.database.all(
            "SELECT DISTINCT assignee_id FROM items WHERE owner = ? AND assignee_kind = 'person' AND NOT local_only",
            self._journal.owner(),
        )
        return [name for (name,) in rows]

    def comments(self, id: str) -> list[Comment]:
        """Oldest first."""
        rows = self.database.all(
            "SELECT CAST(number AS TEXT) AS id, text, author, by, time FROM item_comments WHERE item = ?"
            " ORDER BY number",
            id,
        )
        return [Comment(**row) for row in rows]

    def written(self, key: str) -> Item | None:
        """The item of the write that had this key."""
        row = self.database.one("SELECT item FROM item_writes WHERE owner = ? AND key = ?", self._journal.owner(), key)
        return self.get(row["item"]) if row else None

    def note(self, key: str, id: str) -> None:
        if key:
            self.database.run("INSERT INTO item_writes VALUES (?, ?, ?)", self._journal.owner(), key, id)

    def add(self, new: NewItem, status: Status, assignee: Assignee) -> Item:
        id, owner, now = new_id(), self._journal.owner(), self._now()
        ((number,),) = self.database.all(
            "INSERT INTO item_numbers VALUES (?, 1) ON CONFLICT (owner) DO UPDATE SET last = last + 1 RETURNING last",
            owner,
        )
        self.database.run(
            "INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, ?, 0, ?, ?)",
            *(id, owner, number, new.title, status, assignee.kind, assignee.id, assignee.name, now, now, now, now),
            *(new.description[:BEGINNING], new.description),
        )
        return self.get(id)

    def remove(self, id: str) -> None:
        self.database.run("DELETE FROM items WHERE id = ?", id)

    def keep_local(self, id: str) -> None:
        self.database.run("UPDATE items SET local_only = 1 WHERE id = ?", id)

    def retitle(self, id: str, title: str) -> None:
        self._set(id, title=title)

    def describe(self, id: str, description: str) -> None:
        self._set(id, description=description, beginning=description[:BEGINNING])

    def assign(self, id: str, to: Assignee) -> None:
        self._set(id, assignee_kind=to.kind, assignee_id=to.id, assignee_name=to.name)

    def move(self, id: str, status: Status) -> None:
        now = self._now()
        self.database.run(
            "UPDATE items SET status = ?, staged = ?, updated = ? WHERE id = ? AND status != ?",
            *(status, now, now, id, status),
        )

    def comment(self, id: str, author: str, by: By, text: str) -> None:
        self.database.run(
            "INSERT INTO item_comments VALUES (NULL, ?, ?, ?, ?, ?)", *(id, author, by, self._now(), text)
        )
        self._set(id)

    def remove_comment(self, comment: str) -> None:
        self.database.run("DELETE FROM item_comments WHERE number = ?", comment)

    def forget_start(self, id: str) -> None:
        self.database.run("UPDATE items SET started = NULL WHERE id = ?", id)

    def touch(self, id: str) -> None:
        """Notes real activity."""
        self._set(id, active=self._now())

    def begin(self, id: str) -> None:
        """Work has started, which by itself is no activity."""
        self.move(id, "in_progress")
        self.database.run("UPDATE items SET started = coalesce(started, ?) WHERE id = ?", self._now(), id)

    def report(self, id: str, author: str, by: By, text: str, status: Status | None, active: bool) -> None:
        """What came of a run. Nobody could shorten a long answer, and its conversation keeps all of it."""
        if text:
            self.comment(id, author, by, clipped(text, LONGEST_COMMENT))
        if status:
            self.move(id, status)
        if active:
            self.touch(id)

    def rename(self, agent: str, name: str) -> None:
        self.database.run(
            "UPDATE items SET assignee_name = ? WHERE owner = ? AND assignee_kind = 'agent' AND assignee_id = ?",
            *(name, self._journal.owner(), agent),
        )

    def release(self, agent: str) -> None:
        """Its open items go to nobody, and nobody is at work on them."""
        for item in self.assigned(agent):
            self.assign(item.id, Assignee())
            if item.status == "in_progress":
                self.move(item.id, "todo")

    def _rows(self, more: str, condition: str, *values: Any) -> list[sqlite3.Row]:
        """The last of the further columns stands for the description."""
        sql = f"SELECT {FIELDS}, {more} AS text FROM items WHERE owner = ? AND {condition}"
        return self.database.all(sql, self._journal.owner(), *values)

    def _set(self, id: str, **columns: str) -> None:
        assignments = "".join(f", {name} = ?" for name in columns)
        self.database.run(f"UPDATE items SET updated = ?{assignments} WHERE id = ?", self._now(), *columns.values(), id)

    def _now(self) -> str:
        return stamp(self._journal.clock())


def _number(label: str) -> int | None:
    """However it is typed: DH-12, dh12, #12, or with a Chinese keyboard's wide letters."""
    return int(found[1]) if (found := LABEL.fullmatch(normalize("NFKC", label).strip())) else None


def _item(row: sqlite3.Row) -> Item:
    return Item(
        id=row["id"],
        label=f"{PREFIX}-{row['number']}",
        title=row["title"],
        description=row["text"],
        status=row["status"],
        assignee=Assignee(kind=row["assignee_kind"], id=row["assignee_id"], name=row["assignee_name"]),
        created=row["created"],
        updated=row["updated"],
        started=row["started"],
        local_only=row["local_only"],
    )
