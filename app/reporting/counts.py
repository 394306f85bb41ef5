"""Sending the days whose tallies differ from what the server has confirmed. The database alone says which those are."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby, islice
from operator import attrgetter

from app.base.language import tr
from app.base.problem import Problem
from app.forge.usage.wire import MOST_DAYS, Counts, Receipt
from app.protocol.report import Tally
from app.reporting.link import THEIRS, Link
from app.usage.tallies import tallies

FURTHEST_BACK = timedelta(days=400)


@dataclass(frozen=True)
class Sender:
    link: Link

    def next(self) -> list[Counts]:
        """Oldest first, each as it will be if those before it are confirmed."""
        database, today = self.link.ground.database, self.link.ground.clock().date()
        ((desktop, number, after),) = database.all(
            f"SELECT desktop, number, confirmed FROM reporting WHERE {THEIRS}", *self.link.key
        )
        rows = database.all(f"SELECT day, digest FROM reporting_days WHERE {THEIRS}", *self.link.key)
        confirmed = {(day, digest) for day, digest in rows}
        days = _by_day(tallies(database, self.link.key[0], today - FURTHEST_BACK, today))
        due, batches = (theirs for key, theirs in days.items() if key not in confirmed), []
        while some := [each for theirs in islice(due, MOST_DAYS) for each in theirs]:
            batches.append(Counts(number=(number := number + 1), desktop=desktop, after=after, tallies=some))
            after = number
        return batches

    async def send(self) -> None:
        for _ in range(2):
            for counts in self.next():
                if not await self._taken(counts):
                    break
            else:
                return
        raise Problem(tr("The server has newer counts under this computer's name. They are sent again later."))

    async def _taken(self, counts: Counts) -> bool:
        database, key = self.link.ground.database, self.link.key
        database.run(f"UPDATE reporting SET number = ? WHERE {THEIRS}", counts.number, *key)
        receipt = await self.link.put(Receipt, counts)
        with database.transaction():
            database.run(
                f"UPDATE reporting SET number = max(number, ?1), confirmed = ?1 WHERE {THEIRS}", receipt.number, *key
            )
            if receipt.taken:
                for day, digest in _by_day(counts.tallies):
                    database.run("INSERT OR REPLACE INTO reporting_days VALUES (?, ?, ?, ?)", *key, day, digest)
            oldest = (self.link.ground.clock().date() - FURTHEST_BACK).isoformat()
            database.run(
                f"DELETE FROM reporting_days WHERE {THEIRS} AND (day < ? OR NOT ?)", *key, oldest, receipt.taken
            )
        return receipt.taken


def _by_day(found: list[Tally]) -> dict[tuple[str, str], list[Tally]]:
    """By the day and the digest of its tallies."""
    days = {}
    for day, each in groupby(found, attrgetter("day")):
        theirs = list(each)
        digest = hashlib.sha256("".join(it.model_dump_json() for it in theirs).encode()).hexdigest()[:16]
        days[day.isoformat(), digest] = theirs
    return days
