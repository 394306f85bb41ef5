"""The one tool that finds the others: Deskhand's own kits, and what stands on a shelf."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from app.agent.kits import Kit, named
from app.agent.passages import Passage, Ranking
from app.agent.run import Run
from app.agent.tools import Action, Result, Scope, Tool, ToolSchema
from app.base.language import tr
from app.protocol.messages import Marks
from app.protocol.tasks import Effect, Target

LONGEST_QUERY = 1000
LONGEST_ABOUT = 200
ABOUT = "Get more tools, to call next: {}. `query`: those of these names that the request needs, and what to do."


class Shelf(Protocol):
    """Tools that come and go, and of which there may be hundreds."""

    def names(self) -> list[str]:
        """Of the systems that its tools belong to."""

    async def search(self, scope: Scope, query: str, needed: bool) -> Result:
        """Unless it is `needed`, it waits only for a moment, and gives only what matches."""

    def known(self, name: str) -> Tool | None:
        """As it was last seen."""

    def may_hold(self, name: str) -> bool:
        """Also true where it has yet to look."""

    async def fresh(self, run: Run, name: str) -> Tool | None:
        """As it is now, for a call."""

    async def listed(self) -> list[Tool]: ...


@dataclass(frozen=True)
class Finder:
    kits: Sequence[Kit]
    shelves: Sequence[Shelf]
    allowed: Callable[[str], bool]

    def schema(self, plain: ToolSchema) -> ToolSchema:
        names = [name for shelf in self.shelves for name in shelf.names()]
        parts = [f"{kit.name} ({kit.about})" for kit in self._useful()]
        parts += [f"company systems ({named(names)})"] * bool(names)
        cues = [
            *(it for name in names for it in {name, name.replace("-", " ")}),
            *(it for k in self._useful() for it in k.cues),
        ]
        return replace(plain, description=ABOUT.format(", ".join(parts)), cues=tuple(cues))

    def tool(self) -> Tool:
        return Tool(Effect.READ, self.find_tools, described=self.schema)

    async def find_tools(self, scope: Scope, query: str = "") -> Action:
        """Find more tools."""
        query = query[:LONGEST_QUERY]

        async def run() -> Result:
            meant = [kit for kit in self._useful() if any(_says(query, word) for word in (kit.name, *kit.cues))]
            shelved = [await shelf.search(scope, query, not meant) for shelf in self.shelves if shelf.names()]
            kits = meant or ([] if any(each.offers for each in shelved) else self._nearest(query))
            tools = [tool for kit in kits for tool in kit.tools.values() if tool.fits(scope.run)]
            forbidden = [tool.name for tool in tools if not self.allowed(tool.name)]
            tools = [tool for tool in tools if tool.name not in forbidden]
            lines = [
                *(each.text for each in shelved),
                *(f"{it.name}: {it.description[:LONGEST_ABOUT]}" for it in tools),
                f"[The company's policy forbids: {', '.join(forbidden)}.]" * bool(forbidden),
            ]
            return Result(
                text="\n".join(filter(None, lines)) or "There is none.",
                offers=[*(name for each in shelved for name in each.offers), *(tool.name for tool in tools)],
                marks=Marks(outside_text=any(each.text for each in shelved)),
            )

        return Action(tr("Look for a tool: {query}", query=query)[:120], [Target(kind="result")], run)

    def _useful(self) -> list[Kit]:
        return [kit for kit in self.kits if kit.needs is None or kit.needs()]

    def _nearest(self, query: str) -> list[Kit]:
        ranking = Ranking(query)
        for kit in self._useful():
            ranking.add(Passage(tool.name, kit.name, tool.schema.description) for tool in kit.tools.values())
        best = {each.place for each in ranking.best(10**9)[0][:2]}
        return [kit for kit in self._useful() if kit.name in best]


def _says(query: str, word: str) -> bool:
    return bool(re.search(rf"(?<![a-z]){re.escape(word.removesuffix('s'))}(?:e?s)?(?![a-z])", query.casefold()))
