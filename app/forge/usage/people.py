"""Who reports, and in which department. Both come from the provider's token and the server's settings alone."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from app.forge.control.names import label, name_key, vouched_login
from app.forge.storage import Statements
from app.forge.terms import Person
from app.forge.usage.settings import Reporting

EVERY = "*"
"""In a budget, it stands for each department that has none of its own."""


@dataclass(frozen=True)
class Reporter:
    person: str
    """No name or login is stored with the counts."""
    department_name: str
    viewer: bool

    @classmethod
    def of(cls, person: Person, claims: Mapping[str, Any], settings: Reporting) -> Self:
        login, said = vouched_login(person.login), claims.get(settings.department_claim)
        parts = said if isinstance(said, list) else [said]
        claimed = ", ".join(sorted(label(str(each)) for each in parts if isinstance(each, str | int)))
        name = settings.placed.get(login) or label(claimed)
        digest = hashlib.sha256(person.id.encode(errors="backslashreplace")).hexdigest()[:32]
        return cls(digest, "" if name_key(name) == EVERY else name, login in settings.viewers)

    @property
    def department(self) -> str:
        return name_key(self.department_name)


def enter(statements: Statements, name: str) -> None:
    """Notes a department, and locks it to the end of the transaction."""
    statements.run(
        "INSERT INTO usage_departments VALUES (?, ?) ON CONFLICT (department) DO UPDATE SET name = excluded.name",
        *(name_key(name), name),
    )


def names(statements: Statements) -> dict[str, str]:
    return {row["department"]: row["name"] for row in statements.all("SELECT * FROM usage_departments")}
