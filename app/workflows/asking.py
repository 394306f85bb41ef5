"""Asks the model, one step a question. It has no tools, so nothing that it reads can make it do anything."""

from dataclasses import dataclass
from typing import Any

from app.agent.agent import Agent
from app.agent.route import Route
from app.agent.run import Run
from app.models.model import Model, Prompt
from app.protocol.messages import Message


@dataclass(frozen=True)
class Asking:
    agent: Agent
    run: Run
    route: Route
    step: str

    async def __call__(self, step: str, prompt: Prompt, doing: str) -> Message:
        async def make(_: Model) -> Prompt:
            return prompt

        return await self.agent.reply(self.run, f"{self.step}/{step}", self.route, make, doing, shown=False)


def shape_of(**members: Any) -> dict[str, Any]:
    """The JSON schema of an answer that has just these members."""
    return {"type": "object", "properties": members, "required": [*members], "additionalProperties": False}
