"""The days that desktops report. Each is stored under its person and desktop, so saying it again counts it once."""

from dataclasses import dataclass
from datetime import date, timedelta

from app.base.clock import Clock
from app.base.language import tr
from app.base.problem import Problem
from app.forge.storage import Sql
from app.forge.usage.people import Reporter, enter
from app.forge.usage.wire import Counts

MOST_DESKTOPS = 20
"""Of one person in one day."""
AHEAD = timedelta(days=2)
"""No time zone is further ahead of the server's."""


@dataclass(frozen=True)
class Days:
    sql: Sql
    clock: Clock
    keep_days: int

    def take(self, who: Reporter, counts: Counts) -> tuple[bool, int]:
        """Says whether they were taken, and the number of the desktop's newest request."""
        today, desktop = self.clock().date(), (who.person, counts.desktop)
        if counts.days[-1] > today + AHEAD:
            raise Problem(
                tr(
                    "The day {days} has not come yet. Check your computer's clock, or the server's.",
                    days=counts.days[-1],
                )
            )
        with self.sql.transaction() as statements:
            enter(statements, who.department_name)
            [known] = statements.all(
                "INSERT INTO usage_desktops VALUES (?, ?, 0, ?)"
                " ON CONFLICT (person, desktop) DO UPDATE SET heard = excluded.heard RETURNING number",
                *(*desktop, today.isoformat()),
            )
            heard = "SELECT 1 FROM usage_desktops WHERE person = ? AND heard = ?"
            if len(statements.all(heard, who.person, today.isoformat())) > MOST_DESKTOPS:
                raise Problem(
                    tr(
                        "The server takes counts from {most_desktops} of your computers in a day.",
                        most_desktops=MOST_DESKTOPS,
                    )
                )
            if not counts.after <= known["number"] <= counts.number:
                return False, known["number"]
            statements.run(
                "UPDATE usage_desktops SET number = ? WHERE person = ? AND desktop = ?", counts.number, *desktop
            )
            statements.many(
                "INSERT INTO usage_days VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (person, day, desktop) DO UPDATE"
                " SET active = excluded.active, tallies = excluded.tallies, department = CASE"
                " WHEN usage_days.department = '' THEN excluded.department ELSE usage_days.department END",
                [_row(who, counts, day) for day in counts.days if day >= self._oldest()],
            )
        return True, counts.number

    def expire(self) -> None:
        oldest = self._oldest().isoformat()
        self.sql.run("DELETE FROM usage_days WHERE day < ?", oldest)
        self.sql.run("DELETE FROM usage_desktops WHERE heard < ?", oldest)
        self.sql.run("DELETE FROM usage_shares WHERE month < ?", oldest[:7])

    def _oldest(self) -> date:
        return self.clock().date() - timedelta(days=self.keep_days)


def _row(who: Reporter, counts: Counts, day: date) -> tuple[object, ...]:
    tallies = [each for each in counts.tallies if each.day == day]
    text = f"[{','.join(each.model_dump_json(exclude_defaults=True) for each in tallies)}]"
    return who.person, day.isoformat(), counts.desktop, who.department, any(each.by_person for each in tallies), text
