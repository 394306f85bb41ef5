"""What every kind of calendar offers."""

from abc import ABC, abstractmethod
from contextlib import AsyncExitStack
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any, Self
from zoneinfo import ZoneInfo

from app.base.language import tr
from app.base.problem import Problem
from app.documents.calendars.wishes import Letter, Verb, Wish, instant
from app.protocol.accounts import Connected
from app.protocol.calendar import Event, Guest, Listing
from app.protocol.wire import Data

Period = tuple[datetime, datetime]
DAY = timedelta(days=1)
CHANGED_MEANWHILE = tr("Somebody has changed this event meanwhile, so it was left alone. Look at it again.")
CHANGED_SINCE = tr("It has been changed since, so it stays as it is.")


@dataclass(frozen=True)
class Span:
    """The days from `first` until before `stop`."""

    first: date
    stop: date
    zone: ZoneInfo

    @property
    def since(self) -> datetime:
        return instant(self.first, self.zone)

    @property
    def before(self) -> datetime:
        return instant(self.stop, self.zone)

    @property
    def days(self) -> list[date]:
        return [self.first + number * DAY for number in range((self.stop - self.first).days)]

    def widened(self) -> "Span":
        """For a server, which places whole days in a zone of its own choice."""
        return Span(self.first - DAY, self.stop + DAY, self.zone)

    def holds(self, event: Event) -> bool:
        return event.start < self.before and (event.end > self.since or event.start >= self.since)


@dataclass(frozen=True)
class Hours:
    """When somebody works."""

    zone: tzinfo
    start: time = time(9)
    end: time = time(17)
    weekdays: frozenset[int] = frozenset(range(5))


@dataclass(frozen=True)
class Schedule:
    """What may be known of somebody's time."""

    busy: list[Period]
    hours: Hours | None = None


@dataclass(frozen=True)
class Place:
    """One of an account's calendars."""

    name: str
    url: str
    writable: bool = True
    blocks: bool = True
    """Whether its events take the person's time, unlike a team's or a country's."""


class Write(Data):
    """One request to a server. It is stored, for the check after a crash and for undo."""

    version: int = 1
    account: str
    verb: Verb
    url: str
    etag: str = ""
    before: Any = None
    after: Any = None
    """In the server's own form. None is an event that does not exist."""
    notifies: bool = False


class Plan(Data):
    write: Write
    told: list[Guest] = []
    letters: list[Letter] = []
    shared: list[str] = []
    """What guests can read in it, besides its title, time and place."""
    lasting: str = ""
    """Why it cannot be undone."""


class Source(ABC):
    """One account, while a connection to it is held. As it stands here, it can only be read."""

    def __init__(self, account: Connected) -> None:
        self.account = account
        self._held = AsyncExitStack()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._held.aclose()

    async def places(self) -> list[Place]:
        """The default comes first."""
        return []

    @abstractmethod
    async def events(self, span: Span, brief: bool = False) -> Listing:
        """All that overlap it, and maybe more. Where `brief`, notes and guests are not needed."""

    async def schedules(self, addresses: list[str], span: Span) -> dict[str, Schedule]:
        """Of those whose time it knows, by their address in small letters."""
        return {}

    async def plan(self, wish: Wish) -> Plan:
        """Changes nothing. A new event has the `url` of its place."""
        raise self._read_only()

    async def apply(self, write: Write) -> Write:
        """Raises `Stale` rather than overwrite anything. Gives what undo needs."""
        raise self._read_only()

    async def applied(self, write: Write) -> bool | None:
        raise self._read_only()

    async def undo(self, write: Write) -> None:
        raise self._read_only()

    def _read_only(self) -> Problem:
        return Problem(
            tr("{name} can only be read. Change the event where that calendar comes from.", name=self.account.name)
        )


class Stale(Problem):
    def __init__(self) -> None:
        super().__init__(CHANGED_MEANWHILE)


def placed(event: Event, place: Place) -> Event:
    changes = {"calendar": place.name, "read_only": not place.writable, "busy": event.busy and place.blocks}
    return event.model_copy(update=changes)
