"""Fair turns for writers who race for one head.

Whoever loses a race draws a ticket, and hears of it only when it is their turn. The head then stays still for a
short lease, in which they apply their change to it. A ticket lapses unless it is renewed, so a writer or replica that
has died holds nobody up for long. Turns only order the attempts: the compare-and-swap alone keeps changes safe.
"""

import time
from dataclasses import dataclass

from app.forge.storage import Sql, Statements


@dataclass(frozen=True)
class Pace:
    """In seconds."""

    lease: float = 2
    """It doubles for a writer who was too slow for it."""
    longest_lease: float = 32
    hold: float = 20
    """The longest that one request waits, which is less than proxies do."""
    remembered: float = 120
    """For so long the holder of a lapsed ticket may come back to its place."""
    look: float = 0.008


class Turns:
    def __init__(self, sql: Sql, pace: Pace) -> None:
        self._sql = sql
        self._pace = pace

    def line(self, repository: str) -> list[str]:
        rows = self._sql.all(
            "SELECT holder FROM tickets WHERE repository = ? AND lapses_ms > ? ORDER BY drawn, holder",
            repository,
            _ms(),
        )
        return [row["holder"] for row in rows]

    def wait(self, repository: str, holder: str) -> bool:
        """Draws a ticket, or keeps the one they have. Says whether their turn came in time."""
        pace, began, renewed = self._pace, time.monotonic(), None
        while True:
            if renewed is None or time.monotonic() - renewed > pace.lease / 2:
                self._renew(repository, holder)
                renewed = time.monotonic()
            line = self.line(repository)
            if line[:1] == [holder]:
                return True
            if time.monotonic() - began > pace.hold:
                return False
            ahead = line.index(holder) if holder in line else 1
            time.sleep(min(pace.look * ahead, pace.lease / 4))

    def grant(self, repository: str, holder: str) -> None:
        """Their lease runs from now."""
        where = "WHERE repository = ? AND holder = ?"
        for row in self._sql.all(f"SELECT turns FROM tickets {where}", repository, holder):
            seconds = min(self._pace.lease * 2 ** min(row["turns"], 10), self._pace.longest_lease)
            self._sql.run(
                f"UPDATE tickets SET turns = turns + 1, lapses_ms = ? {where}", _ms(seconds), repository, holder
            )

    def leave(self, statements: Statements, repository: str, holder: str) -> None:
        statements.run(
            "DELETE FROM tickets WHERE repository = ? AND (holder = ? OR lapses_ms < ?)",
            *(repository, holder, _ms(-self._pace.remembered)),
        )

    def _renew(self, repository: str, holder: str) -> None:
        self._sql.run(
            "INSERT INTO tickets (repository, holder, drawn, lapses_ms, turns) VALUES (?, ?, ?, ?, 0) "
            "ON CONFLICT (repository, holder) DO UPDATE SET lapses_ms = excluded.lapses_ms",
            *(repository, holder, time.time_ns(), _ms(self._pace.lease)),
        )


def _ms(later: float = 0) -> int:
    """The machine's own time, which replicas share well enough for this."""
    return int((time.time() + later) * 1000)
