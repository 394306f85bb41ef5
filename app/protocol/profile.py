"""How a team works. It rates no person and keeps no message."""

from datetime import date, datetime
from typing import Literal

from app.protocol.wire import Data

Sort = Literal["conventions", "priorities", "requests"]
SORTS: tuple[Sort, ...] = ("conventions", "priorities", "requests")


class Pattern(Data):
    id: str
    """It stays when the words change."""
    text: str
    """One line."""
    seen: int = 0
    """In how many messages. One that the person wrote may have none."""
    last: date | None = None
    own: bool = False
    """The person wrote or reworded it, so no run changes or removes it."""


class Hours(Data):
    text: str = ""
    """Such as "Monday to Friday, 09:00 to 18:00 (Europe/Berlin)". Empty while too little is known."""
    own: bool = False
    zone: str = ""
    counts: list[int] = []
    """The whole team's messages in each hour of the week, from Monday on."""
    until: datetime | None = None


class Profile(Data):
    conventions: list[Pattern] = []
    priorities: list[Pattern] = []
    requests: list[Pattern] = []
    """Those that recur."""
    hours: Hours = Hours()
    dropped: list[Pattern] = []
    """The person removed these, so no run proposes them again."""
    candidates: list[Pattern] = []
    """Requests that were seen too seldom so far. They are in no directive."""

    def of(self, sort: Sort) -> list[Pattern]:
        patterns: list[Pattern] = getattr(self, sort)
        return patterns
