"""Who belongs to a project. An owner names a login, and the first person to come with it is the member for good."""

from app.base.language import tr
from app.base.problem import Problem
from app.forge.control.names import invited_login, label, vouched_login
from app.forge.storage import Sql, Statements
from app.forge.terms import NotAllowed, Person
from app.protocol.forge import Member, Role

NO_MEMBER = tr("There is no such project, or you are not one of its members. Ask one of its owners to add you.")
RANKS: list[Role] = ["reader", "writer", "owner"]


def greet(sql: Sql, person: Person) -> Person:
    """Notes who they are now, and binds the places that wait for their login. Most calls write nothing."""
    person = Person(person.id, vouched_login(person.login), label(person.name))
    if not person.id or not person.login:
        raise NotAllowed(tr("Your sign-in does not say who you are. Sign in again, or ask your administrator."))
    waiting = "SELECT project, role FROM members WHERE subject = '' AND login = ? ORDER BY project"
    known = sql.all("SELECT login, name FROM people WHERE subject = ?", person.id)
    if known == [{"login": person.login, "name": person.name}] and not sql.all(waiting, person.login):
        return person
    with sql.transaction() as statements:
        statements.run(
            "INSERT INTO people (subject, login, name) VALUES (?, ?, ?) "
            "ON CONFLICT (subject) DO UPDATE SET login = excluded.login, name = excluded.name",
            *(person.id, person.login, person.name),
        )
        for place in statements.all(waiting, person.login):
            lock(statements, place["project"])
            _bind(statements, place["project"], person)
        statements.run(
            "UPDATE members SET login = ? WHERE subject = ? AND login <> ?", person.login, person.id, person.login
        )
    return person


def _bind(statements: Statements, project: str, person: Person) -> None:
    """Someone whose login has changed may be there already, and then keeps the higher role."""
    theirs = "FROM members WHERE project = ? AND (subject = ? OR (subject = '' AND login = ?))"
    roles = [row["role"] for row in statements.all(f"SELECT role {theirs}", project, person.id, person.login)]
    if roles:
        statements.run(f"DELETE {theirs}", project, person.id, person.login)
        add(statements, project, person.login, person.id, max(roles, key=RANKS.index))


def add(statements: Statements, project: str, login: str, subject: str, role: Role) -> None:
    statements.run(
        "INSERT INTO members (project, login, subject, role) VALUES (?, ?, ?, ?)", project, login, subject, role
    )


def lock(statements: Statements, project: str) -> None:
    statements.run("UPDATE projects SET deleted = deleted WHERE id = ?", project)


def role_in(statements: Statements, project: str, person: Person) -> Role:
    found = statements.all("SELECT role FROM members WHERE project = ? AND subject = ?", project, person.id)
    if not found:
        raise NotAllowed(NO_MEMBER)
    role: Role = found[0]["role"]
    return role


def listed(sql: Sql, project: str) -> list[Member]:
    rows = sql.all(
        "SELECT m.login, m.role, COALESCE(p.name, '') AS name FROM members m "
        "LEFT JOIN people p ON p.subject = m.subject WHERE m.project = ?",
        project,
    )
    return sorted((Member(**row) for row in rows), key=lambda each: (-RANKS.index(each.role), each.login))


def change(sql: Sql, person: Person, project: str, typed: str, role: Role | None) -> None:
    login = invited_login(typed)
    with sql.transaction() as statements:
        lock(statements, project)
        if role_in(statements, project, person) != "owner" and (login, role) != (person.login, None):
            raise NotAllowed(tr("Only an owner of the project can change its members."))
        if statements.all("SELECT 1 FROM projects WHERE id = ? AND personal IS NOT NULL", project):
            raise NotAllowed(tr("Your own memory is yours alone, and takes no other members."))
        where = "WHERE project = ? AND login = ?"
        if role is None:
            if not statements.run(f"DELETE FROM members {where}", project, login):
                raise Problem(
                    tr(
                        "{login} is not a member of this project. Check the spelling in the list of members.",
                        login=login,
                    )
                )
        elif not statements.run(f"UPDATE members SET role = ? {where}", role, project, login):
            add(statements, project, login, "", role)
        # A login that nobody has ever come with may be mistyped, and would leave the project without an owner.
        if not statements.all(
            "SELECT 1 FROM members m WHERE m.project = ? AND m.role = 'owner' "
            "AND (m.subject <> '' OR EXISTS (SELECT 1 FROM people p WHERE p.login = m.login))",
            project,
        ):
            raise Problem(tr("A project keeps at least one owner. First make someone an owner who has signed in here."))
