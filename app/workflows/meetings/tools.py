"""Calling connectors' tools from a recipe, through the gate."""

import json
from dataclasses import dataclass
from typing import Any

from app.agent.agent import Agent
from app.agent.calls import Call
from app.agent.run import Run
from app.agent.tools import Result
from app.base.settings import Settings


def connectors_of(settings: Settings, preset: str) -> list[str]:
    return [name for name, each in settings.connectors.items() if each.preset == preset]


@dataclass(frozen=True)
class Caller:
    agent: Agent
    run: Run

    async def call(self, step: str, tool: str, arguments: dict[str, Any], why: str, **how: Any) -> Result:
        """A failure is a result too. `how` are further fields of `Call`, such as `optional`."""
        call = Call(step, tool, json.dumps(arguments, ensure_ascii=False), why, **how)
        return await self.agent.gate.call(self.run, call)
