"""The connectors' tools as the model meets them: one tool that finds the others."""

import asyncio
from dataclasses import dataclass

from app.agent.guard import Refused
from app.agent.passages import Passage, Ranking
from app.agent.policy import STAYS_HERE
from app.agent.run import Run
from app.agent.tools import FINDER, Action, NeedsSignIn, NoAccess, Result, Scope, Tool, ToolSchema
from app.connectors.catalogue import BETWEEN, KEEPS, mode_of
from app.connectors.connector import Connector
from app.connectors.hub import Hub
from app.connectors.tools import Read, ServersTool, tool_of, words_of
from app.identity.session import SIGNED_OUT
from app.protocol.tasks import Effect, Target

MOST_FOUND = 6
MOST_NAMED = 300
"""Characters of the connectors' names, which stand in every request."""
LONGEST_ABOUT = 200
GLANCE_SECONDS = 2
ABOUT = "Find a tool of the person's company systems and accounts ({}), to call next. `query`: what it should do."
QUERY = {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]}


@dataclass(frozen=True)
class Shelf:
    hub: Hub
    read: Read

    def finders(self) -> list[Tool]:
        if not (names := ", ".join(self.hub.names())):
            return []
        about = ABOUT.format(names if len(names) <= MOST_NAMED else f"{names[:MOST_NAMED]}…")
        cues = tuple(it for name in self.hub.names() for it in {name, name.replace("-", " ")})
        return [ServersTool(Effect.READ, self._find, given=ToolSchema(FINDER, about, QUERY, cues=cues))]

    def known(self, name: str) -> Tool | None:
        connector = self._owner_of(name)
        return tool_of(connector, name, self.read) if connector and name in connector.catalogue.tools else None

    def may_hold(self, name: str) -> bool:
        connector = self._owner_of(name)
        return bool(connector and (name in connector.catalogue.tools or not connector.catalogue.listed))

    async def fresh(self, run: Run, name: str) -> Tool | None:
        if (connector := self._owner_of(name)) is None:
            return None
        if run.marks.local_only:
            raise Refused(STAYS_HERE)
        known = self.known(name)
        await connector.freshen("" if known and known.effect is Effect.READ else run.root)
        if name in connector.catalogue.tools and not self.known(name):
            raise Refused("This tool is switched off.")
        return self.known(name)

    async def listed(self) -> list[Tool]:
        connectors = self.hub.all()
        await _wait(self._relist([each for each in connectors if self._is_stale(each)]))
        return [tool for each in connectors for name in each.catalogue.tools if (tool := self.known(name))]

    async def _find(self, scope: Scope, /, query: str | None, **_: object) -> Action:
        if scope.run.marks.local_only:
            raise Refused(STAYS_HERE)

        async def run() -> Result:
            if self.hub.around.session.signed_out:
                raise Refused(SIGNED_OUT)
            result = await self._search((query or "")[:1000], scope.room)
            for connector in {self._owner_of(name) for name in result.offers}:
                if connector and connector.connected:  # while the model thinks
                    connector.relist(scope.run.root)
            return result

        return Action(f"Look for a tool: {query}"[:120], [Target(kind="result")], run)

    async def _search(self, query: str, room: int) -> Result:
        """A server that is slow, broken or not signed in holds up only a search that names it or finds nothing else."""
        connectors = self.hub.all()
        named = [each for each in connectors if f" {words_of(each.server.name)} " in f" {words_of(query)} "]
        stale = [each for each in connectors if self._is_stale(each)]
        await _wait(self._relist([each for each in stale if not each.trouble]), GLANCE_SECONDS)
        if not _matches(connectors, query):
            await _wait(self._relist(connectors), GLANCE_SECONDS)
        needed = named if _matches(connectors, query) else named or connectors
        await _wait(self._relist([each for each in needed if not each.catalogue.listed]))
        found = _matches(connectors, query)
        troubles = {each: trouble for each in connectors if (trouble := each.obstacle() or each.trouble)}
        for connector in named if found else needed:
            if isinstance(trouble := troubles.get(connector), NeedsSignIn) and not connector.catalogue.listed:
                raise trouble
            if isinstance(trouble, NoAccess) and (connector in named or not any(map(_usable, connectors))):
                raise trouble
        notes = [f"[{trouble}]" for trouble in troubles.values()]
        notes += [
            f"[{it.server.name} is starting.]" for it in connectors if not (it.catalogue.listed or it in troubles)
        ]
        if not found and (others := [name for each in needed for name in _usable(each)]):
            found = dict.fromkeys(others[:MOST_FOUND], "")
            notes.insert(0, f"None matches. Try other words, or one of these: {', '.join(others)}"[: room * 2])
        lines = [f"{name}: {' '.join(about.split())[:LONGEST_ABOUT]}" for name, about in found.items() if about]
        return Result(text="\n".join([*lines, *notes]) or "There is none.", offers=list(found))

    def _is_stale(self, connector: Connector) -> bool:
        listed = connector.catalogue.listed
        return not listed or connector.outdated or abs(self.hub.around.catalogues.clock() - listed) > KEEPS

    def _relist(self, connectors: list[Connector]) -> list[asyncio.Task[None]]:
        return [each.relist() for each in connectors if not (each.obstacle() or each.refusal)]

    def _owner_of(self, name: str) -> Connector | None:
        prefix, between, _ = name.partition(BETWEEN)
        return self.hub.get(prefix) if between and prefix in self.hub.names() else None


async def _wait(listings: list[asyncio.Task[None]], seconds: float | None = None) -> None:
    if listings:
        await asyncio.wait(listings, timeout=seconds)


def _usable(connector: Connector) -> list[str]:
    return [name for name in connector.catalogue.tools if mode_of(connector.server, connector.catalogue, name) != "off"]


def _matches(connectors: list[Connector], query: str) -> dict[str, str]:
    """The best tools with their descriptions. A word of the name counts thrice."""
    ranking, abouts = Ranking(f"{query} {words_of(query)}"), {}
    for connector in connectors:
        for name in _usable(connector):
            tool = connector.catalogue.tools[name]
            text = f"{f'{words_of(tool.name)} ' * 3}{tool.description[: 3 * LONGEST_ABOUT]}"
            ranking.add([Passage(words_of(connector.server.name), name, text)])
            abouts[name] = tool.description or words_of(tool.name)
    return {each.place: abouts[each.place] for each in ranking.best(10**9)[0][:MOST_FOUND]}
