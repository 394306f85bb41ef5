"""The tools: two for a chat, and the one through which a background task writes.

A chat's model may have read anything. So what it remembers at once is the person's own sentence, word for word.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from app.agent.run import Run
from app.agent.tools import Action, Check, Scope, Tool
from app.projects.ground import Ground
from app.projects.memory.turns import KIND
from app.protocol.tasks import Effect

if TYPE_CHECKING:
    from app.projects.memory.asks import Asks
    from app.projects.memory.memory import Memory


class BackgroundTool(Tool):
    def fits(self, run: Run) -> bool:
        return run.kind == KIND


@dataclass(frozen=True)
class MemoryTools:
    ground: Ground
    memory: Callable[[], "Memory"]

    def tools(self) -> list[Tool]:
        return [
            Tool(Effect.SEND, self.remember, _again, plain=_plainly_remember, private=True),
            Tool(Effect.SEND, self.forget, _again, plain=_plainly_forget, private=True),
            BackgroundTool(Effect.SEND, self.update_memory, _again),
        ]

    async def remember(self, scope: Scope, fact: str, whose: Literal["person", "project"] | None = None) -> Action:
        """Remember one fact for later chats, when the person asks you to. Use their own words.

        `whose` is `project` only for what all members of this project should know.
        """
        return await self._asks(scope).remember(fact, whose)

    async def forget(self, scope: Scope, about: str) -> Action:
        """Drop what the person asks you to forget from the memory. `about` is the entry's text, or `everything`."""
        return await self._asks(scope).forget(about)

    async def update_memory(self, scope: Scope, part: int) -> Action:
        """Write what a background task has learned. No chat can use it."""
        return await self._asks(scope).update(part)

    def _asks(self, scope: Scope) -> "Asks":
        from app.projects.memory.asks import Asks

        return Asks(self.ground, self.memory(), scope.run, scope.step)


async def _again(scope: Scope, arguments: dict[str, Any]) -> Check:
    """A call that was cut off can simply run again, since the forge takes its key only once."""
    return Check(happened=False)


def _plainly_remember(request: str) -> dict[str, Any] | None:
    from app.projects.memory.signs import is_shared, said_in

    said = said_in(request)
    whose = {"whose": "project"} if is_shared(request) else {}
    return {"fact": said.to_remember[0], **whose} if said.only_asks and said.to_remember else None


def _plainly_forget(request: str) -> dict[str, Any] | None:
    from app.projects.memory.signs import said_in

    said = said_in(request)
    return {"about": said.to_forget[0]} if said.only_asks and said.to_forget else None
