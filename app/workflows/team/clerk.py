"""A recipe's writes to the tracker. They pass the gate, so they are on record and are replayed from the journal."""

import json
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Protocol

from app.agent.agent import Agent
from app.agent.calls import Call, Cover
from app.agent.failures import for_the_person
from app.agent.run import Run
from app.agent.tools import Check, Result
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing, long_waits
from app.protocol.items import Change, Item, NewItem
from app.trackers.door import Trackers
from app.trackers.entries import GONE
from app.trackers.tracker import Gone, Overtaken


class Ground(Protocol):
    @property
    def agent(self) -> Agent: ...

    @property
    def trackers(self) -> Trackers: ...


@dataclass(frozen=True)
class Clerk:
    """Each write raises `Overtaken`, `Gone`, `Passing` or another `Problem`, and on a replay the same again."""

    ground: Ground
    run: Run
    source: str
    """What approves the writes, as the audit log has it."""
    why: str = ""
    tracker: str = ""
    """The key of the tracker that is meant. Unset, it is the one in use at the task's first write."""
    seconds: float = 0

    def patiently(self, seconds: float) -> "Clerk":
        """One that parks its task after a `Passing` and tries again, for so long."""
        return replace(self, seconds=seconds)

    async def create(self, step: str, new: NewItem, key: str) -> Item:
        result = await self._write(step, "tracker_create", item=new.model_dump(exclude_defaults=True), key=key)
        return Item.model_validate_json(result.state)

    async def change(self, step: str, id: str, change: Change, key: str, automatic: bool = True) -> Item:
        fields = change.model_dump(mode="json", exclude_defaults=True)
        result = await self._write(step, "tracker_change", id=id, change=fields, key=key, automatic=automatic)
        return Item.model_validate_json(result.state)

    async def instruct(self, step: str, agent: str, text: str) -> None:
        await self._write(step, "tracker_instruct", agent=agent, text=text)

    async def _write(self, step: str, tool: str, **arguments: Any) -> Result:
        tracker = self.tracker or self.run.value("clerk/tracker", lambda: self.ground.trackers.current().key)
        waits, tries = long_waits(self.seconds), count(1)
        while True:
            name = f"{step}/try{next(tries)}"
            try:
                return _checked(await self._call(name, tool, {"tracker": tracker, **arguments}))
            except Passing as problem:
                if (wait := next(waits, None)) is None:
                    raise
                self.run.sleep(f"{name}/wait", problem.after or wait)

    async def _call(self, step: str, tool: str, arguments: dict[str, Any]) -> Result:
        why, cover = self.why or tr("It was part of a {kind} task.", kind=self.run.kind), Cover(self.source, None)
        call = Call(step, tool, json.dumps(arguments, ensure_ascii=False), why, cover=cover, look=_harmless)
        entering = self.ground.trackers.entering
        entering.add((self.run.id, step))
        try:
            return await self.ground.agent.gate.call(self.run, call)
        finally:
            entering.discard((self.run.id, step))


async def _harmless(step: str) -> Check:
    """A write that was cut off is simply made again: its key keeps it from happening twice."""
    return Check(happened=False)


def _checked(result: Result) -> Result:
    if result.outcome == "allowed":
        return result
    if result.state == GONE:
        raise Gone(result.text)
    if result.state:
        raise Overtaken(Item.model_validate_json(result.state))
    raise Passing(result.text, result.after) if result.trouble == "passing" else Problem(for_the_person(result))
