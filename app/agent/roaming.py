"""A model that calls a few reading tools by itself, for a few rounds. The code chooses which, and where they read."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from app.agent.calls import Call
from app.agent.errands import Errand
from app.base.language import tr
from app.models.model import ToolSchema
from app.protocol.messages import Message

CALLS_A_ROUND = 4


@dataclass(frozen=True)
class Roaming:
    errand: Errand
    tools: Sequence[str]
    hidden: str
    """The argument that `look` sets itself, whatever the model writes."""
    look: Callable[[str, str, dict[str, Any]], Awaitable[str]]
    """Makes a call, by its step, tool and arguments, and gives what the model is shown."""

    @property
    def schemas(self) -> list[ToolSchema]:
        own = self.errand.agent.gate.tools.own
        return [tool.schema.without(self.hidden) for name in self.tools if (tool := own(name))]

    async def rounds(self, messages: list[Message], most: int) -> Message | None:
        """Gives the first reply without a call, unless the budget ends before. All that is said joins `messages`."""
        schemas = self.schemas
        for number in range(1, most + 1):
            step = f"look{number}"
            if (reply := await self.errand.ask(step, messages, schemas)) is None:
                return None
            messages += [reply] if reply.calls or reply.text.strip() else []
            if not reply.calls:
                return reply
            for at, call in enumerate(reply.calls, 1):
                arguments = Call("", call.name, call.arguments, "").parsed
                if call.name in self.tools and at <= CALLS_A_ROUND and arguments is not None:
                    text = await self.look(f"{step}/call{at}", call.name, arguments)
                else:
                    text = f"Only these can be called, and {CALLS_A_ROUND} at a time: {', '.join(self.tools)}."
                messages.append(Message(role="tool", text=text, call_id=call.id))
        self.errand.ending = tr("It has used up its rounds.")
        return None
