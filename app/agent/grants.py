"""The person's grants: folders, attached files and standing approvals."""

from collections.abc import Callable
from pathlib import Path

from app.agent.journal import UNFINISHED
from app.agent.run import Run
from app.agent.sites import Sites
from app.base.database import Database, new_id
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.grants import FOLDER, Grant

ATTACHMENT = "attachment"


class Grants:
    def __init__(self, database: Database, owner: Callable[[], str], sites: Callable[[], Sites]) -> None:
        self._database = database
        self._owner = owner
        self.sites = sites

    def add(self, grant: Grant) -> Grant:
        """Giving a grant again makes it the newest."""
        grant = grant.model_copy(update={"id": new_id()})
        same = (self._owner(), grant.allows, grant.target, grant.task, grant.conversation, grant.schedule, grant.staff)
        with self._database.transaction():
            self._database.run(
                "DELETE FROM grants WHERE owner = ? AND allows = ? AND target IS ? AND task IS ? AND conversation IS ?"
                " AND schedule IS ? AND staff IS ?",
                *same,
            )
            self._database.run(
                "INSERT INTO grants (owner, allows, target, task, conversation, schedule, staff, id, source)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                *same,
                grant.id,
                grant.source,
            )
        return grant

    def get(self, id: str) -> Grant:
        for grant in self._select("id = ?", id):
            return grant
        raise Problem(tr("There is no grant {id}.", id=id))

    def revoke(self, id: str) -> None:
        self._database.run("DELETE FROM grants WHERE owner = ? AND id = ?", self._owner(), id)

    def lapse(self, tool: str) -> int:
        """Ends every approval of a tool, and says how many there were."""
        return self._database.run("DELETE FROM grants WHERE owner = ? AND allows = ?", self._owner(), tool)

    def listed(self) -> list[Grant]:
        """All that the person may want to revoke. Attached files would bury the rest, and schedules show theirs."""
        return self._select(
            "schedule IS NULL AND NOT (source = ? AND allows != ?) AND (task IS NULL OR task IN "
            f"(SELECT id FROM tasks WHERE {UNFINISHED}))",
            ATTACHMENT,
            FOLDER,
        )

    def of_schedule(self, schedule: str) -> list[Grant]:
        return self._select("schedule = ?", schedule)

    def of_staff(self, staff: str) -> list[Grant]:
        return self._select("staff = ?", staff)

    def covering(self, run: Run) -> list[Grant]:
        """A child task has exactly the grants of its root. A named agent's stand in for the person's standing ones."""
        given = self._select(
            "task = ? OR conversation = ? OR schedule = ?"
            " OR (task IS NULL AND conversation IS NULL AND schedule IS NULL AND staff IS ?)",
            *(run.root, run.conversation, run.schedule, run.staff),
        )
        return self.sites().of(run).grants(given)

    def _select(self, condition: str, *values: object) -> list[Grant]:
        rows = self._database.all(
            f"SELECT * FROM grants WHERE owner = ? AND ({condition}) ORDER BY rowid DESC", self._owner(), *values
        )
        return [Grant(**row) for row in rows]


def folders(grants: list[Grant], *, standing: bool) -> list[Path]:
    """The granted folders that hold always, or else those of this task, its conversation or its schedule."""
    return [
        Path(grant.target) for grant in grants if grant.allows == FOLDER and grant.target and standing == grant.standing
    ]


def meant_folders(grants: list[Grant]) -> list[Path]:
    """What "this folder" can mean."""
    return folders(grants, standing=False) or folders(grants, standing=True)
