"""All that the maintenance agent has to work with, whichever way it goes about it."""

import json
from dataclasses import dataclass
from typing import Any

from app.agent.calls import Call
from app.agent.errands import Errand
from app.agent.passages import cut
from app.agent.tools import Result
from app.base.language import tr
from app.workflows.team.proposals.examining.drafts import Sieve
from app.workflows.team.proposals.examining.reading import Spot

TOOLS = ("search_project", "list_project", "grep_project", "read_project")
WHY = tr("The maintenance agent is examining the project.")


@dataclass(frozen=True)
class Passage:
    spot: Spot
    heading: str
    """Its file and page."""
    text: str


@dataclass(frozen=True)
class Desk:
    errand: Errand
    project: str
    focus: str
    today: str
    room: int
    """The tokens of a passage, and of a tool's result."""
    sieve: Sieve

    async def look(self, step: str, tool: str, arguments: dict[str, Any]) -> str:
        return cut((await self._call(step, tool, arguments)).text, self.room + 100)

    async def passage(self, step: str, spot: Spot) -> Passage | None:
        result = await self._call(step, "read_project", spot.model_dump(exclude={"mark"}))
        heading, _, rest = result.text.partition("\n")
        return Passage(spot, heading, rest.rpartition("\n")[0].strip()) if result.outcome == "allowed" else None

    async def _call(self, step: str, tool: str, arguments: dict[str, Any]) -> Result:
        """Whatever the model wrote, it is this project that is read."""
        call = Call(step, tool, json.dumps({**arguments, "project": self.project}), WHY, self.room, optional=True)
        return await self.errand.agent.gate.call(self.errand.run, call)
