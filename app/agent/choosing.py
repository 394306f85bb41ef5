"""A closed choice, which even a small model makes well."""

from collections.abc import Sequence

from app.agent.agent import Agent
from app.agent.route import Route
from app.agent.run import Run
from app.models.model import Model, Prompt, odds_in
from app.protocol.messages import Message


async def choose(
    agent: Agent, run: Run, step: str, route: Route, messages: Sequence[Message], choices: Sequence[str], doing: str
) -> str | None:
    """None where the model says something else."""

    async def make(_: Model) -> Prompt:
        return Prompt(messages, choices=choices)

    odds = odds_in(await agent.reply(run, step, route, make, doing, shown=False), choices)
    return max(odds, key=odds.__getitem__) if any(odds.values()) else None
