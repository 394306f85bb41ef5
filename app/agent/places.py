"""Folders that are marked local only, and the files that derive from them or from a local-only conversation."""

import os
from collections.abc import Iterable
from pathlib import Path

from app.agent.calls import Prepared
from app.agent.guard import Unseen, inside
from app.agent.policy import PATHS
from app.agent.tools import Action
from app.base.database import Database
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.grants import LocalPlace
from app.protocol.tasks import Effect


class Places:
    def __init__(self, database: Database) -> None:
        self._database = database

    def unseen(self) -> Unseen:
        return Unseen(row[0] for row in self._database.all("SELECT path FROM local_places"))

    def hold_any(self, paths: Iterable[str]) -> bool:
        return any(map(self.unseen().holds, map(os.path.realpath, paths)))

    def note(self, conversation: str | None, action: Action) -> None:
        for each in (*action.targets, *action.touches):
            if conversation and each.kind == "folder":
                self._database.run("INSERT OR IGNORE INTO reached VALUES (?, ?)", conversation, each.name)

    def mark(self, owner: str, folder: Path) -> None:
        """The conversations that may have read something there are local only from now on too."""
        with self._database.transaction():
            self._database.run("INSERT OR REPLACE INTO local_places VALUES (?, ?, 0)", str(folder), owner)
            for conversation, path in self._database.all(
                "SELECT conversation, path FROM files UNION SELECT * FROM reached"
            ):
                if inside(Path(path), folder) or inside(folder, Path(path)):
                    self.keep_here(conversation)

    def keep_here(self, conversation: str) -> None:
        self._database.run("UPDATE tasks SET local_only = 1 WHERE conversation = ?", conversation)

    def release(self, owner: str, path: Path) -> None:
        if not self._database.run(
            "DELETE FROM local_places WHERE path = ? AND (owner = ? OR NOT derived)", str(path), owner
        ):
            raise Problem(tr("{path} is not marked local only.", path=path))

    def listed(self, owner: str) -> list[LocalPlace]:
        rows = self._database.all(
            "SELECT * FROM local_places WHERE owner = ? OR NOT derived ORDER BY derived, path", owner
        )
        return [LocalPlace(**row) for row in rows if not row["derived"] or os.path.lexists(row["path"])]


def reaches(prepared: Prepared, unseen: Unseen) -> bool:
    """Whether a call would get at something local, or move it. From all other calls such things are hidden."""
    action = prepared.action
    if any(each.unconfined for each in action.targets):
        return unseen.exists()
    if any(unseen.holds(each.name) for each in (*action.targets, *action.touches) if each.kind in PATHS):
        return True
    changed = (each.name for each in action.targets if each.kind in PATHS and prepared.effect is Effect.WRITE)
    return any(map(unseen.lies_in, changed))
