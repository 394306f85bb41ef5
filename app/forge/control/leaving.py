"""Taking a person out of the control plane altogether."""

from app.forge.control.members import RANKS
from app.forge.storage import Sql

OTHERS = (
    "SELECT login, subject, role FROM members m WHERE project = ? AND subject <> ?"
    " AND (subject <> '' OR EXISTS (SELECT 1 FROM people p WHERE p.login = m.login AND p.subject <> ?)) ORDER BY login"
)
"""A login that nobody has ever come with may be mistyped, and keeps no project alive."""


def leave_for_good(sql: Sql, subject: str) -> bool:
    """A project without another member is deleted, and one without another owner gets one. Says whether any is left."""
    with sql.transaction() as statements:
        for row in statements.all("SELECT project FROM members WHERE subject = ?", subject):
            project = row["project"]
            if others := statements.all(OTHERS, project, subject, subject):
                heir = max(others, key=lambda each: RANKS.index(each["role"]))
                statements.run(
                    "UPDATE members SET role = 'owner' WHERE project = ? AND login = ? AND subject = ?",
                    *(project, heir["login"], heir["subject"]),
                )
            else:
                statements.run("UPDATE projects SET deleted = 1, name = '', personal = NULL WHERE id = ?", project)
                statements.run("DELETE FROM members WHERE project = ?", project)
        statements.run(
            "DELETE FROM members WHERE subject = '' AND login IN (SELECT login FROM people WHERE subject = ?)", subject
        )
        for table in ("members", "credentials", "people"):
            statements.run(f"DELETE FROM {table} WHERE subject = ?", subject)
        return bool(statements.all("SELECT 1 FROM projects WHERE deleted = 0"))
