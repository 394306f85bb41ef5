"""Projects, their places and members, and credentials."""

import hashlib
import re
import secrets
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from app.base.clock import Clock, local_now
from app.base.language import tr
from app.base.problem import Problem
from app.forge.control import members
from app.forge.control.members import NO_MEMBER
from app.forge.control.names import label, name_key, project_name
from app.forge.control.tables import STEPS
from app.forge.schema import migrate
from app.forge.storage import Sql, Statements
from app.forge.terms import Access, Credential, Kind, NotAllowed, Person, Unreachable
from app.protocol.forge import Member, Placement, Role

CREDENTIAL_SECONDS = 900
PREFIX = "dhf_"
"""Tells a credential from a person's own token, for the server and for scanners of leaked secrets."""
PLACED = "SELECT p.id, p.name, p.memory, p.cell, m.role FROM members m JOIN projects p ON p.id = m.project"


class BadCredential(NotAllowed):
    """Unknown, expired or for another repository. A fresh one may do."""


class Control:
    def __init__(self, sql: Sql, cells: Sequence[str], clock: Clock = local_now) -> None:
        self._sql = sql
        self._cells = cells
        self._clock = clock
        migrate(sql, "control", STEPS)

    def greet(self, person: Person) -> Person:
        """As the forge writes their login and name."""
        return members.greet(self._sql, person)

    def projects(self, person: Person) -> list[Placement]:
        return _projects(self._sql, self.greet(person))

    def create(self, person: Person, name: str, among: Sequence[str] | None = None) -> Placement:
        """`among` names the cells that answer now. Names are unique for a person, so none tells of others' projects."""
        person, name = self.greet(person), project_name(name)
        with self._sql.transaction() as statements:
            _lock(statements, person)
            for each in _projects(statements, person):
                if name_key(each.name) == name_key(name):
                    raise Problem(
                        tr(
                            'You already have a project named "{name}". Open it, or choose another name.',
                            name=each.name,
                        )
                    )
            made = Placement(id=_id(), name=name, memory=_id(), cell=self._emptiest(statements, among), role="owner")
            _insert(statements, made, person, None)
        return made

    def own_memory(self, person: Person, among: Sequence[str] | None = None) -> str:
        person = self.greet(person)
        with self._sql.transaction() as statements:
            _lock(statements, person)
            if found := statements.all("SELECT memory FROM projects WHERE personal = ?", person.id):
                return str(found[0]["memory"])
            id = _id()
            made = Placement(id=id, name="", memory=id, cell=self._emptiest(statements, among), role="owner")
            _insert(statements, made, person, person.id)
        return id

    def delete(self, person: Person, project: str) -> None:
        """Nobody reaches it from now on. `removal.clear_deleted` then clears its data from the cell."""
        person = self.greet(person)
        with self._sql.transaction() as statements:
            members.lock(statements, _checked(project))
            if members.role_in(statements, project, person) != "owner":
                raise NotAllowed(tr("Only an owner of the project can delete it."))
            statements.run("UPDATE projects SET deleted = 1, name = '', personal = NULL WHERE id = ?", project)
            statements.run("DELETE FROM members WHERE project = ?", project)
            statements.run("DELETE FROM credentials WHERE project = ?", project)

    def deleted(self) -> list[Placement]:
        """Those whose data may still be in their cell."""
        rows = self._sql.all("SELECT id, name, memory, cell FROM projects WHERE deleted = 1")
        return [Placement(**row, role="owner") for row in rows]

    def forget(self, project: str) -> None:
        self._sql.run("DELETE FROM projects WHERE id = ? AND deleted = 1", project)

    def members(self, person: Person, project: str) -> list[Member]:
        members.role_in(self._sql, _checked(project), self.greet(person))
        return members.listed(self._sql, project)

    def set_member(self, person: Person, project: str, login: str, role: Role | None) -> None:
        """For owners, but anyone may leave."""
        members.change(self._sql, self.greet(person), _checked(project), login, role)

    def access(self, person: Person, repository: str, agent: str = "") -> Access:
        """For a caller who vouches for the person itself, as the embedded forge does."""
        person = self.greet(person)
        row = self._membership(person, repository)
        return _access(row, repository, person, label(agent), "", partial(self.access, person, repository, agent))

    def issue(self, person: Person, repository: str, agent: str = "", seconds: int = CREDENTIAL_SECONDS) -> Credential:
        person, now = self.greet(person), self._clock()
        row = self._membership(person, repository)
        secret, expires = PREFIX + secrets.token_hex(32), now + timedelta(seconds=seconds)
        with self._sql.transaction() as statements:
            statements.run("DELETE FROM credentials WHERE expires < ?", int(now.timestamp()))
            statements.run(
                "INSERT INTO credentials (digest, repository, project, subject, agent, expires) "
                "VALUES (?, ?, ?, ?, ?, ?)",
                *(_digest(secret), repository, row["id"], person.id, label(agent), int(expires.timestamp())),
            )
        return Credential(secret=secret, expires=expires, cell=row["cell"])

    def check(self, secret: str, repository: str) -> Access:
        """For every request. A credential carries no role: that is the member's at this moment."""
        digest = _digest(secret)
        rows = self._sql.all(
            "SELECT c.repository, c.agent, c.subject, w.login, w.name, p.memory, p.cell, m.role FROM credentials c "
            "JOIN people w ON w.subject = c.subject JOIN projects p ON p.id = c.project "
            "LEFT JOIN members m ON m.project = c.project AND m.subject = c.subject "
            "WHERE c.digest = ? AND c.expires > ?",
            *(digest, int(self._clock().timestamp())),
        )
        if not rows or rows[0]["repository"] != repository:
            raise BadCredential(tr("This credential has expired, or is not for this project. Get a new one."))
        row = rows[0]
        if not row["role"]:
            raise NotAllowed(NO_MEMBER)
        person = Person(row["subject"], row["login"], row["name"])
        again = partial(self._afresh, person, repository, row["agent"])
        return _access(row, repository, person, row["agent"], digest[:24], again)

    def _afresh(self, person: Person, repository: str, agent: str) -> Access:
        """A request outlasts its credential, but not the person's membership."""
        return _access(self._membership(person, repository), repository, person, agent, "", None)

    def _membership(self, person: Person, repository: str) -> dict[str, Any]:
        where = "WHERE m.subject = ? AND (p.id = ? OR p.memory = ?)"
        if not (rows := self._sql.all(f"{PLACED} {where}", person.id, _checked(repository), repository)):
            raise NotAllowed(NO_MEMBER)
        return rows[0]

    def _emptiest(self, statements: Statements, among: Sequence[str] | None) -> str:
        if not (cells := self._cells if among is None else among):
            raise Unreachable(tr("The forge's storage does not answer just now. Try again in a moment."))
        held = {
            row["cell"]: row["n"] for row in statements.all("SELECT cell, COUNT(*) AS n FROM projects GROUP BY cell")
        }
        return min(cells, key=lambda cell: held.get(cell, 0))


def _projects(statements: Statements, person: Person) -> list[Placement]:
    rows = statements.all(f"{PLACED} WHERE m.subject = ? AND p.personal IS NULL", person.id)
    return sorted((Placement(**row) for row in rows), key=lambda each: (name_key(each.name), each.id))


def _insert(statements: Statements, made: Placement, owner: Person, personal: str | None) -> None:
    statements.run(
        "INSERT INTO projects (id, name, memory, cell, personal) VALUES (?, ?, ?, ?, ?)",
        *(made.id, made.name, made.memory, made.cell, personal),
    )
    members.add(statements, made.id, owner.login, owner.id, "owner")


def _lock(statements: Statements, person: Person) -> None:
    statements.run("UPDATE people SET name = name WHERE subject = ?", person.id)


def _access(
    row: dict[str, Any], repository: str, person: Person, agent: str, holder: str, again: Callable[[], Access] | None
) -> Access:
    kind: Kind = "memory" if repository == row["memory"] else "files"
    return Access(repository, row["cell"], kind, row["role"], person, agent, holder, again)


def _id() -> str:
    return secrets.token_hex(8)


def _checked(id: str) -> str:
    if not re.fullmatch("[0-9a-f]{16}", id):
        raise NotAllowed(NO_MEMBER)
    return id


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
