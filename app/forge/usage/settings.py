"""`[reporting]` in the settings of a team's server."""

from functools import cached_property
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from app.base.language import tr
from app.base.problem import Problem
from app.base.sections import Section
from app.forge.control.names import invited_login, label


def _login(typed: str) -> str:
    try:
        return invited_login(typed)
    except Problem:
        raise ValueError(tr("give one person's company login, such as ada@example.com")) from None


Logins = tuple[Annotated[str, AfterValidator(_login)], ...]


class Reporting(Section):
    viewers: Logins = ()
    """Those who get the report by department."""
    department_claim: str = "department"
    departments: dict[Annotated[str, AfterValidator(label), Field(min_length=1)], Logins] = {}
    """Their members. This counts before the claim."""
    smallest: Annotated[int, Field(ge=2)] = 5
    """The fewest people whose figures a report shows together."""
    keep_days: Annotated[int, Field(ge=62, le=3660)] = 800

    @cached_property
    def placed(self) -> dict[str, str]:
        return {login: name for name, logins in self.departments.items() for login in logins}

    @model_validator(mode="after")
    def _fits(self) -> Self:
        for name, logins in self.departments.items():
            for login in logins:
                if self.placed[login] != name:
                    raise ValueError(
                        tr(
                            "departments: {login} is in both {name} and {placed}",
                            login=login,
                            name=name,
                            placed=self.placed[login],
                        )
                    )
        return self
