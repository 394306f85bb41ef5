"""The agents as they are stored. Their folders and tools are grants, so revoking one on its page holds here too."""

import sqlite3
from datetime import datetime

from app.agent.journal import stamp
from app.base.database import new_id
from app.base.language import tr
from app.base.phrases import sentences
from app.base.problem import Problem
from app.protocol.grants import FOLDER, Grant
from app.protocol.items import Assignee
from app.protocol.messages import Marks
from app.protocol.staff import NamedAgent, Position, folded
from app.trackers.ground import Ground


def as_assignee(agent: NamedAgent) -> Assignee:
    return Assignee(kind="agent", id=agent.id, name=agent.name)


class Roster:
    def __init__(self, ground: Ground) -> None:
        self._journal = ground.journal
        self._database = ground.journal.database
        self._grants = ground.agent.grants

    def all(self) -> list[NamedAgent]:
        """By name, and without their grants."""
        agents = {row["id"]: _agent(row) for row in self._rows("TRUE")}
        for each in agents.values():
            if each.lead.kind == "agent":
                each.lead = as_assignee(agents[each.lead.id])
        return sorted(agents.values(), key=lambda each: folded(each.name))

    def find(self, named: str) -> NamedAgent | None:
        """By id or name."""
        for row in self._rows("id = ?", named):
            return _agent(row)
        return next((each for each in self.all() if folded(each.name) == folded(named)), None)

    def get(self, named: str) -> NamedAgent:
        if found := self.find(named):
            return found
        names = ", ".join(each.name for each in self.all())
        raise Problem(
            sentences(
                tr("There is no agent {name}.", name=named),
                tr("There are: {names}.", names=names) if names else tr("Add one first."),
            )
        )

    def with_grants(self, agent: NamedAgent) -> NamedAgent:
        given = self._given(agent.id)
        folders = [each.target for each in given if each.target]
        return agent.model_copy(update={"folders": folders, "allow": [it.allows for it in given if not it.target]})

    def save(self, id: str | None, position: Position) -> NamedAgent:
        id, body = id or new_id(), position.model_dump_json(include={*Position.model_fields} - {"folders", "allow"})
        with self._database.transaction():
            self._database.run(
                "INSERT INTO staff (id, owner, body, paused) VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET"
                " body = excluded.body, paused = iif(excluded.paused IS NULL, NULL, coalesce(paused, excluded.paused))",
                *(id, self._journal.owner(), body, stamp(self._journal.clock()) if position.paused else None),
            )
            for old in self._given(id):
                self._grants.revoke(old.id)
            wanted = [*((FOLDER, each) for each in position.folders), *((each, None) for each in position.allow)]
            for allows, target in reversed(wanted):  # relative paths start in the newest folder
                source = f"granted to the agent {position.name}"
                self._grants.add(Grant(allows=allows, target=target, source=source, staff=id))
        return self.get(id)

    def remove(self, agent: NamedAgent) -> None:
        """Those whom it led get its lead."""
        with self._database.transaction():
            for each in self.all():
                if (each.lead.kind, each.lead.id) == ("agent", agent.id):
                    self.save(each.id, self.with_grants(each).model_copy(update={"lead": agent.lead}))
            self._database.run("DELETE FROM staff WHERE id = ?", agent.id)

    def instruct(self, agent: str, text: str, local_only: bool) -> None:
        sql = "UPDATE staff SET directives = ?, local_only = ? WHERE id = ?"
        self._database.run(sql, text, local_only, self.get(agent).id)

    def directives(self, id: str) -> tuple[str, Marks]:
        for row in self._rows("id = ?", id):
            return row["directives"], Marks(outside_text=True, local_only=row["local_only"])
        return "", Marks()

    def paused(self) -> dict[str, tuple[str, datetime]]:
        """Why each starts no run, and since when."""
        rows = self._rows("paused IS NOT NULL")
        return {
            row["id"]: (tr("{name} is paused.", name=_agent(row).name), datetime.fromisoformat(row["paused"]))
            for row in rows
        }

    def note_activity(self, id: str) -> None:
        self._database.run("UPDATE staff SET active = ? WHERE id = ?", stamp(self._journal.clock()), id)

    def _given(self, id: str) -> list[Grant]:
        """In its form, as against on a card."""
        return [each for each in self._grants.of_staff(id) if each.allows == FOLDER or each.target is None]

    def _rows(self, condition: str, *values: object) -> list[sqlite3.Row]:
        sql = f"SELECT * FROM staff WHERE owner = ? AND {condition}"
        return self._database.all(sql, self._journal.owner(), *values)


def _agent(row: sqlite3.Row) -> NamedAgent:
    return NamedAgent(**dict(Position.model_validate_json(row["body"])), id=row["id"], active=row["active"])
