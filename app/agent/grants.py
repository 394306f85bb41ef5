"""The person's grants: folders, attached files and standing approvals."""

from collections.abc import Callable
from pathlib import Path

from app.base.database import Database, new_id
from app.base.problem import Problem
from app.protocol.grants import FOLDER, Grant

ATTACHMENT = "attachment"


class Grants:
    def __init__(self, database: Database, owner: Callable[[], str]) -> None:
        self._database = database
        self._owner = owner

    def add(self, grant: Grant) -> Grant:
        """Giving a grant again makes it the newest."""
        grant = grant.model_copy(update={"id": new_id()})
        same = (self._owner(), grant.allows, grant.target, grant.task, grant.conversation)
        with self._database.transaction():
            self._database.run(
                "DELETE FROM grants WHERE owner = ? AND allows = ? AND target IS ? AND task IS ? AND conversation IS ?",
                *same,
            )
            self._database.run(
                "INSERT INTO grants (owner, allows, target, task, conversation, id, source) VALUES (?,?,?,?,?,?,?)",
                *same,
                grant.id,
                grant.source,
            )
        return grant

    def get(self, id: str) -> Grant:
        for grant in self._select("id = ?", id):
            return grant
        raise Problem(f"There is no grant {id}.")

    def revoke(self, id: str) -> None:
        self._database.run("DELETE FROM grants WHERE owner = ? AND id = ?", self._owner(), id)

    def listed(self) -> list[Grant]:
        """All that the person may want to revoke. Attached files would only bury the rest."""
        return self._select(
            "NOT (source = ? AND allows != ?) AND (task IS NULL OR task IN "
            "(SELECT id FROM tasks WHERE state IN ('queued', 'running', 'waiting')))",
            ATTACHMENT,
            FOLDER,
        )

    def covering(self, task: str, conversation: str | None) -> list[Grant]:
        return self._select(
            "task = ? OR conversation = ? OR (task IS NULL AND conversation IS NULL)", task, conversation
        )

    def _select(self, condition: str, *values: object) -> list[Grant]:
        rows = self._database.all(
            f"SELECT * FROM grants WHERE owner = ? AND ({condition}) ORDER BY rowid DESC", self._owner(), *values
        )
        return [Grant(**row) for row in rows]


def folders(grants: list[Grant], *, standing: bool) -> list[Path]:
    """The granted folders that hold always, or else those that were handed to this task or its conversation."""
    return [
        Path(grant.target)
        for grant in grants
        if grant.allows == FOLDER and grant.target and standing == (not grant.task and not grant.conversation)
    ]


def meant_folders(grants: list[Grant]) -> list[Path]:
    """What "this folder" can mean."""
    return folders(grants, standing=False) or folders(grants, standing=True)
