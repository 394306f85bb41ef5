"""Whose work this is."""

import psutil

from app.base.problem import Problem
from app.base.sections.accounts import Login
from app.identity.audience import Audience
from app.protocol.wire import Data


class Expired(Problem):
    """Only a new sign-in helps."""


class Denied(Problem):
    """The person is known, and may not have this."""


class Person(Data):
    login: Login
    """As it was set when they signed in, so that their tokens go to no other provider."""
    subject: str
    name: str
    department: str | None = None
    audiences: list[Audience] = []
    """The servers that the sign-in named."""
    expired: bool = False

    @property
    def user(self) -> str:
        """Names and mail addresses change hands, and this does not."""
        return f"{self.subject}@{self.login.issuer.rstrip('/')}"


def os_account() -> str:
    """From the system and not from the environment, which anything can set."""
    return psutil.Process().username()
