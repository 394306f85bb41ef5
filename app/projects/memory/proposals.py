"""Entries that come from outside text. Until the person says yes, no model and no member sees them."""

from collections.abc import Iterable, Sequence

from app.agent.journal import stamp
from app.agent.likeness import alike
from app.base.database import new_id
from app.base.language import tr
from app.base.problem import Problem
from app.projects.ground import Ground
from app.projects.memory.pages import Entry, mark_of
from app.protocol.events import Changed
from app.protocol.memory import Proposal

MOST_WAITING = 20
"""For one memory. Nobody reads a longer list."""
_SHOWN = (
    "owner = ? AND NOT EXISTS (SELECT 1 FROM tasks WHERE conversation = memory_proposals.conversation AND local_only)"
)


class Proposals:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._database = ground.database
        self._owner = ground.journal.owner

    def waiting(self, project: str, hidden_too: bool = False) -> list[Proposal]:
        """One is hidden once its conversation has become local only."""
        rows = self._database.all(
            "SELECT id, page, text, source, time FROM memory_proposals"
            f" WHERE {'owner = ?' if hidden_too else _SHOWN} AND project = ? ORDER BY rowid",
            *(self._owner(), project),
        )
        return [Proposal(**row) for row in rows]

    def get(self, id: str) -> tuple[str, Entry]:
        """With its project."""
        row = self._database.one(f"SELECT * FROM memory_proposals WHERE {_SHOWN} AND id = ?", self._owner(), id)
        if row is None:
            raise Problem(tr("There is no proposal {id}. It may have been answered already.", id=id))
        return row["project"], Entry(row["page"], row["text"], row["source"])

    def is_full(self, project: str) -> bool:
        return len(self.waiting(project)) >= MOST_WAITING

    def add(self, project: str, entry: Entry, quote: str, conversation: str | None, known: Sequence[Entry]) -> str:
        """Says why not, if it is not added. `known` are the memory's entries."""
        passage = mark_of(quote or entry.text)
        if any(alike(entry.text, each.text) for each in known):
            return "It is in the memory already."
        if self.is_settled(project, entry.mark) or self.is_settled(project, passage):
            return "It was declined or erased before."
        if any(alike(entry.text, each.text) for each in self.waiting(project)):
            return "It waits for a yes on the Memory page already."
        if self.is_full(project):
            return f"{MOST_WAITING} proposals wait on the Memory page. Those need an answer first."
        self._database.run(
            "INSERT INTO memory_proposals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(new_id(), self._owner(), project, conversation, entry.page, entry.text, entry.source, passage),
            stamp(self._ground.clock()),
        )
        self._ground.publish(Changed(what="memory"))
        return ""

    def close(self, id: str) -> None:
        """Answered either way, its passage is not proposed again."""
        with self._database.transaction():
            for row in self._database.all("DELETE FROM memory_proposals WHERE id = ? RETURNING *", id):
                self.settle(row["project"], [mark_of(row["text"]), row["quote"]])
        self._ground.publish(Changed(what="memory"))

    def settle(self, project: str, marks: Iterable[str]) -> None:
        with self._database.transaction():
            for mark in marks:
                self._database.run(
                    "INSERT OR IGNORE INTO memory_settled VALUES (?, ?, ?)", self._owner(), project, mark
                )

    def is_settled(self, project: str, mark: str) -> bool:
        found = "SELECT 1 FROM memory_settled WHERE (owner, project, mark) = (?, ?, ?)"
        return bool(self._database.one(found, self._owner(), project, mark))
