"""The signed-in person's profile and directives in the database, with all their versions."""

import json
import sqlite3
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from app.agent.journal import Journal, stamp
from app.protocol.directives import Directives, Line, ProfileVersion, text_of
from app.protocol.profile import Profile
from app.workflows.team.directives.wording import Member

NEWEST = (
    "version = (SELECT max(version) FROM directives other"
    " WHERE (other.owner, other.tracker, other.agent) = (directives.owner, directives.tracker, directives.agent))"
)


@dataclass(frozen=True)
class Review:
    task: str | None
    """None once it is declined."""
    question: str
    tracker: str
    """Whose agents its card shows."""
    profile: Profile
    local_only: bool


class Version:
    """Of one agent's directives. Its lines are parsed only when they are wanted."""

    def __init__(self, row: sqlite3.Row) -> None:
        self._row = row
        self.agent: str = row["agent"]
        self.number: int = row["version"]
        self.local_only = bool(row["local_only"])
        self.due: str | None = row["due"]
        self.failures: int = row["failures"]
        self.trouble: str = row["trouble"]

    @cached_property
    def lines(self) -> list[Line]:
        return [Line(**each) for each in json.loads(self._row["lines"])]

    @cached_property
    def shown(self) -> Directives:
        columns = {name: self._row[name] for name in ("agent", "name", "version", "time", "trouble", "delivered")}
        return Directives(**columns, text=text_of(self.lines), by=self._row["author"], edited=is_edited(self.lines))


class Store:
    def __init__(self, journal: Journal) -> None:
        self._database = journal.database
        self._owner = journal.owner()
        self._clock = journal.clock

    def profile(self) -> ProfileVersion:
        """The one that applies."""
        return next(iter(self.profiles(1)), None) or ProfileVersion(
            version=0, profile=Profile(), time=self._clock(), by=""
        )

    def profiles(self, most: int = -1) -> list[ProfileVersion]:
        rows = self._all("SELECT * FROM team_profiles WHERE owner = ? ORDER BY version DESC LIMIT ?", most)
        return [ProfileVersion(**{**row, "profile": json.loads(row["profile"]), "by": row["author"]}) for row in rows]

    def put_profile(self, it: ProfileVersion) -> None:
        self._all(
            "INSERT OR REPLACE INTO team_profiles VALUES (?, ?, ?, ?, ?, ?)",
            *(it.version, it.profile.model_dump_json(), it.local_only, stamp(it.time), it.by),
        )

    def review(self) -> Review | None:
        for task, question, tracker, profile, local_only in self._all(
            "SELECT task, question, tracker, profile, local_only FROM team_reviews WHERE owner = ?"
        ):
            return Review(task, question, tracker, Profile.model_validate_json(profile), bool(local_only))
        return None

    def waiting(self) -> Review | None:
        return review if (review := self.review()) and review.task else None

    def put_review(self, it: Review | None) -> None:
        self._all("DELETE FROM team_reviews WHERE owner = ?")
        if it:
            values = it.task, it.question, it.tracker, it.profile.model_dump_json(), it.local_only
            self._all("INSERT INTO team_reviews VALUES (?, ?, ?, ?, ?, ?)", *values)

    def roster(self, tracker: str) -> list[Member] | None:
        for (agents,) in self._all("SELECT agents FROM team_rosters WHERE owner = ? AND tracker = ?", tracker):
            return [Member(**each) for each in json.loads(agents)]
        return None

    def put_roster(self, tracker: str, members: list[Member]) -> None:
        agents = json.dumps([dict(each) for each in members])
        self._all("INSERT OR REPLACE INTO team_rosters VALUES (?, ?, ?, NULL)", tracker, agents)

    def follow(self, tracker: str, version: int) -> bool:
        """Notes that its agents follow this version of the profile, and says whether they did not before."""
        sql = "UPDATE team_rosters SET followed = ?3 WHERE owner = ?1 AND tracker = ?2 AND followed IS NOT ?3"
        return bool(self._database.run(sql, self._owner, tracker, version))

    def newest(self, tracker: str) -> dict[str, Version]:
        return {each.agent: each for each in self._versions(tracker, NEWEST)}

    def undelivered(self, tracker: str) -> list[Version]:
        """A version that a newer one has overtaken is never delivered, nor one of an agent that has left."""
        present = {each.id for each in self.roster(tracker) or []}
        return [it for it in self._versions(tracker, f"delivered IS NULL AND {NEWEST}") if it.agent in present]

    def versions(self, tracker: str, agent: str) -> list[Directives]:
        return [each.shown for each in self._versions(tracker, "agent = ?", agent)]

    def lines(self, tracker: str, agent: str, version: int) -> list[Line]:
        return next((each.lines for each in self._versions(tracker, "agent = ? AND version = ?", agent, version)), [])

    def add_version(self, tracker: str, it: Directives, lines: list[Line], local_only: bool) -> None:
        now = stamp(self._clock())
        self._all(
            "INSERT INTO directives (owner, tracker, agent, version, name, lines, local_only, time, author, due)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(tracker, it.agent, it.version, it.name, _written(lines), local_only, now, it.by, now),
        )

    def make_due(self, tracker: str) -> None:
        for each in self.undelivered(tracker):
            self.note(tracker, each, due=stamp(self._clock()))

    def put_lines(self, tracker: str, it: Version, lines: list[Line]) -> None:
        """For a change that leaves the text as it is."""
        self.note(tracker, it, lines=_written(lines))

    def note(self, tracker: str, it: Version, **columns: Any) -> None:
        self._database.run(
            f"UPDATE directives SET {', '.join(f'{name} = ?' for name in columns)}"
            " WHERE owner = ? AND tracker = ? AND agent = ? AND version = ?",
            *(*columns.values(), self._owner, tracker, it.agent, it.number),
        )

    def _versions(self, tracker: str, condition: str, *values: Any) -> list[Version]:
        sql = f"SELECT * FROM directives WHERE owner = ? AND tracker = ? AND {condition} ORDER BY version DESC"
        return [Version(row) for row in self._all(sql, tracker, *values)]

    def _all(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        return self._database.all(sql, self._owner, *values)


def is_edited(lines: list[Line]) -> bool:
    return any(line.state in ("own", "removed") for line in lines)


def _written(lines: list[Line]) -> str:
    return json.dumps([line.model_dump(exclude_defaults=True) for line in lines], ensure_ascii=False)
