"""What the database knows of the person's projects and folders."""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from app.agent.guard import inside
from app.base.database import Database
from app.base.language import tr
from app.base.problem import Problem
from app.forge.contract import fold
from app.protocol.forge import Placement, Role

GONE = tr("You are no longer a member of this project, or it was deleted. Your files stay as they are.")
ANOTHERS = tr(
    "{} was synced for another account, and stands still until that one is in use again. Its files stay as "
    "they are. `deskhand project unlink` makes it a plain folder."
)
COLUMNS = "id, name, forge, role, memory, login, gone"


class Unknown(Problem):
    pass


@dataclass(frozen=True)
class Known:
    id: str
    name: str
    forge: str
    role: Role
    memory: str
    login: str = ""
    gone: str = ""
    """Why it is the person's no more. It is listed for as long as they have a folder of it."""


@dataclass(frozen=True)
class Link:
    """A synced folder."""

    path: Path
    id: str
    owner: str
    project: str


class Register:
    def __init__(self, database: Database, owner: Callable[[], str]) -> None:
        self._database = database
        self._owner = owner

    def all(self) -> list[Known]:
        rows = self._database.all(f"SELECT {COLUMNS} FROM projects WHERE owner = ? ORDER BY name", self._owner())
        return [Known(**row) for row in rows]

    def by_id(self, id: str) -> Known | None:
        row = self._database.one(f"SELECT {COLUMNS} FROM projects WHERE owner = ? AND id = ?", self._owner(), id)
        return Known(**row) if row else None

    def named(self, named: str, forge: str | None = None) -> Known:
        """By its id, its name, or a full path in one of its folders."""
        if Path(named).is_absolute():
            if (link := self.link_at(named)) is None:
                raise Problem(
                    tr("{named} is not a project's folder. `deskhand project list` shows those.", named=named)
                )
            if link.owner != self._owner():
                raise Problem(ANOTHERS.format(link.path))
            named = link.project
        if known := self.by_id(named):
            return known
        wanted = fold(" ".join(named.split()))
        found = [each for each in self.all() if fold(each.name) == wanted and forge in (None, each.forge)]
        found = [each for each in found if not each.gone] or found
        if len(found) > 1:
            ids = ", ".join(f"{each.id} ({each.forge or tr('this computer')})" for each in found)
            raise Problem(
                tr("Several of your projects are called {named}. Name one by its id: {ids}.", named=named, ids=ids)
            )
        if not found:
            raise Unknown(tr("You have no project {named}. If it is someone else's, ask them to add you.", named=named))
        return found[0]

    def note(self, forge: str, placement: Placement, login: str) -> Known:
        known = Known(placement.id, placement.name, forge, placement.role, placement.memory, login)
        if (old := self.by_id(known.id)) and old.forge != forge:
            return old  # no server can take over another's project by naming its id
        if old != known:
            self._database.run(
                f"INSERT INTO projects (owner, {COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, '') ON CONFLICT DO UPDATE"
                " SET (name, role, memory, login, gone) = (excluded.name, excluded.role, excluded.memory, ?, '')",
                *(self._owner(), known.id, known.name, forge, known.role, known.memory, login, login),
            )
        return known

    def lose(self, id: str) -> None:
        self._set(id, "gone", GONE)
        self.tidy()

    def forget(self, id: str) -> None:
        self._database.run("DELETE FROM projects WHERE owner = ? AND id = ?", self._owner(), id)

    def tidy(self) -> None:
        self._database.run(
            "DELETE FROM projects WHERE gone != '' AND (owner, id) NOT IN (SELECT owner, project FROM project_folders)"
        )

    def tally(self, id: str) -> tuple[int, int, list[str]]:
        """The newest change that the person has seen, how many they have not, and the copies of clashes."""
        row = self._database.one(
            "SELECT seen, news, clashes FROM projects WHERE owner = ? AND id = ?", self._owner(), id
        )
        return (row["seen"], row["news"], json.loads(row["clashes"])) if row else (0, 0, [])

    def see(self, id: str, number: int) -> None:
        self._set(id, "seen", max(number, self.tally(id)[0]))

    def count_news(self, id: str, news: int) -> None:
        self._set(id, "news", news)

    def count_clashes(self, id: str, copies: Sequence[str]) -> None:
        self._set(id, "clashes", json.dumps(copies))

    def links(self) -> list[Link]:
        """Of all accounts, since they share the disk."""
        rows = self._database.all("SELECT path, id, owner, project FROM project_folders ORDER BY path")
        return [Link(Path(path), *rest) for path, *rest in rows]

    def link_at(self, path: str) -> Link | None:
        resolved = Path(os.path.realpath(path))
        return next((link for link in self.links() if inside(resolved, link.path)), None)

    def add_link(self, link: Link) -> None:
        with self._database.transaction():
            self._database.run("DELETE FROM project_folders WHERE id = ?", link.id)
            self._database.run(
                "INSERT INTO project_folders VALUES (?, ?, ?, ?)", str(link.path), link.id, link.owner, link.project
            )

    def remove_link(self, link: Link) -> None:
        self._database.run("DELETE FROM project_folders WHERE id = ?", link.id)
        self.tidy()

    def _set(self, id: str, column: str, value: object) -> None:
        self._database.run(
            f"UPDATE projects SET {column} = ? WHERE owner = ? AND id = ? AND {column} != ?",
            *(value, self._owner(), id, value),
        )
