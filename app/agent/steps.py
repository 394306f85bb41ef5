"""A task's steps as the person is shown them: what each did, and whether that can be undone."""

import sqlite3
from dataclasses import dataclass

from app.agent.changes import Changes, first_few
from app.agent.journal import Journal
from app.protocol.tasks import Step

MOST_CHANGES = 20


@dataclass(frozen=True)
class Steps:
    journal: Journal
    changes: Changes

    def of(self, task: str) -> list[Step]:
        """Its children's too, in the order in which they began."""
        rows = self.journal.database.all(
            "SELECT steps.task, name, steps.state, steps.title, outcome, targets, undoable,"
            " count(changes.number) AS changed, total(changes.state = 'undone') AS undone,"
            " total(changes.state IN ('made', 'undoing')) AS standing FROM tasks JOIN steps ON steps.task = tasks.id"
            " LEFT JOIN changes ON changes.task = steps.task AND step = name"
            " WHERE tasks.id = ? OR root = ? GROUP BY steps.number ORDER BY steps.number",
            *(self.journal.get(task).id, task),
        )
        return [self._step(row) for row in rows]

    def _step(self, row: sqlite3.Row) -> Step:
        step = Step(**row)
        if row["changed"]:
            words = [each.change.words for each in self.changes.of_step(step.task, step.name, MOST_CHANGES)]
            step.changes = first_few(words, MOST_CHANGES, row["changed"])
        if row["targets"] and not row["undoable"] and step.outcome in (None, "allowed", "unknown"):
            step.undo = "impossible"
        elif row["changed"]:
            step.undo = "possible" if row["standing"] else "done" if row["undone"] else None
        return step
