"""Work on a budget that the code enforces. Past it, the model is simply not asked any more."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from app.agent import context, history
from app.agent.agent import Agent
from app.agent.route import Route
from app.agent.run import Declined, Diverged, Run
from app.base.database import StorageProblem
from app.base.deadline import awake
from app.base.language import tr
from app.base.problem import Problem
from app.models.model import Model, Prompt, ToolSchema
from app.protocol.messages import Message


@dataclass
class Errand:
    agent: Agent
    run: Run
    route: Route
    tokens: int
    """Of all prompts and replies together."""
    seconds: float
    reply_tokens: int
    spent: int = 0
    doing: str = tr("Exploring")
    ending: str = field(default="", init=False)
    """Why the model was last not asked, or gave no reply."""

    async def ask(
        self,
        step: str,
        messages: Sequence[Message],
        tools: Sequence[ToolSchema] = (),
        shape: dict[str, Any] | None = None,
        last: bool = False,
        choices: Sequence[str] = (),
    ) -> Message | None:
        """Unless it is the `last` one, a call leaves enough tokens and time for another like it."""
        made = Prompt(messages, tools, self.reply_tokens, shape=shape, choices=choices, cache_key=self.run.id)
        size = context.size(made)
        if ending := self.run.recorded(f"{step}/ending"):
            self.ending = ending
            return None

        async def make(_: Model) -> Prompt:
            return made

        left = self.seconds * (1 if last else 0.7) - self.run.seconds
        try:
            if self.run.recorded(step) is None:
                if self.spent + (size + self.reply_tokens) * (1 if last else 2) > self.tokens:
                    raise Problem(tr("It has used up its tokens."))
                if left <= 0:
                    raise TimeoutError
            async with awake(max(left, 1)):
                reply = await self.agent.reply(self.run, step, self.route, make, self.doing, shown=False)
        except (Declined, Diverged, StorageProblem):
            raise
        except (Problem, TimeoutError) as error:
            words = str(error) or tr("It has used up its time.")
            self.ending = self.run.value(f"{step}/ending", lambda: words)
            return None
        self.spent += size + history.size([reply])
        return reply
