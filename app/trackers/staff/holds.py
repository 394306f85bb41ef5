"""Items on which no run starts before a person has spoken, since agents kept setting each other off."""

from dataclasses import dataclass
from datetime import datetime

from app.agent.journal import Journal, stamp
from app.base.language import tr

MOST_IN_A_CHAIN = 30
"""Of the runs that follow from one act of a person, on whichever items."""
WITHOUT_END = tr(
    "{most_in_a_chain} runs have followed from one another without a word from a person, so no further one "
    "starts. Write a comment to let it go on.",
    most_in_a_chain=MOST_IN_A_CHAIN,
)


@dataclass(frozen=True)
class Holds:
    journal: Journal

    def put(self, item: str) -> None:
        values = item, self.journal.owner(), stamp(self.journal.clock())
        self.journal.database.run("INSERT INTO staff_holds VALUES (?, ?, ?)", *values)

    def lift(self, item: str) -> None:
        self.journal.database.run("DELETE FROM staff_holds WHERE item = ?", item)

    def since(self, item: str) -> datetime | None:
        row = self.journal.database.one("SELECT since FROM staff_holds WHERE item = ?", item)
        return datetime.fromisoformat(row["since"]) if row else None

    def all(self) -> dict[str, datetime]:
        rows = self.journal.database.all("SELECT item, since FROM staff_holds WHERE owner = ?", self.journal.owner())
        return {item: datetime.fromisoformat(since) for item, since in rows}
