"""Processor time for the report of a year of heavy use."""

import random
import tempfile
import time
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from app.base.database import Database, migrations
from app.base.sections.value import Value
from app.usage.tallies import usage
from app.value.report import report

LAST = date(2026, 12, 31)
FIRST = LAST - timedelta(days=364)
A_DAY = 200
STATED = Value(hour=40, upkeep=10, minutes={"answer": 4, "action": 10})


def fill(database: Database) -> int:
    chance = random.Random(1)
    days = [each.isoformat() for each in (FIRST + timedelta(days=n) for n in range(365)) if each.weekday() < 5]
    with database.transaction():
        for day in (day for day in days for _ in range(A_DAY)):
            task, sort = chance.randbytes(6).hex(), chance.choice(["answer", "action", "summary", "plan"])
            database.run(
                "INSERT INTO uses (task, owner, day, sort, starter, outcome, seconds)"
                " VALUES (?, 'me', ?, ?, 'person', 'accepted', 20)",
                *(task, day, sort),
            )
            for _ in range(3):
                database.run(
                    "INSERT INTO spending (time, day, owner, task, model, why, input, currency, cost)"
                    " VALUES (?1, ?1, 'me', ?2, 'some', '', 1000, 'USD', 0.01)",
                    *(day, task),
                )
    return len(days) * A_DAY


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        database = Database(Path(folder, "report.db"), migrations())
        print(f"{fill(database):,} uses")
        for since in (LAST - timedelta(days=29), FIRST):
            began = time.process_time()
            own = usage(database, "me", since, LAST)
            assert own
            report([own], STATED, since, LAST).model_dump_json()
            print(f"{since} to {LAST}: {time.process_time() - began:.2f} s")
        database.close()
    assert own
    some = list(own.tallies)[::3]
    people = [replace(own, person=str(n), tallies=some, department=str(n % 20)) for n in range(1000)]
    began = time.process_time()
    report(people, STATED, FIRST, LAST).model_dump_json()
    print(f"{len(people):,} people, {len(some) * len(people):,} tallies: {time.process_time() - began:.2f} s")


if __name__ == "__main__":
    main()
