"""The connectors' tools as the model meets them: a shelf that it searches."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from app.agent.finder import LONGEST_ABOUT
from app.agent.guard import Refused
from app.agent.passages import Passage, Ranking
from app.agent.policy import STAYS_HERE
from app.agent.run import Run
from app.agent.tools import NeedsSignIn, NoAccess, Result, Scope, Tool
from app.base.language import tr
from app.connectors.catalogue import BETWEEN, KEEPS, is_forbidden, mode_of
from app.connectors.connector import Connector
from app.connectors.hub import Hub
from app.connectors.tools import tool_of, words_of
from app.identity.session import SIGNED_OUT
from app.protocol.documents import Document
from app.protocol.tasks import Effect

MOST_FOUND = 6
GLANCE_SECONDS = 2


@dataclass(frozen=True)
class Shelf:
    hub: Hub
    read: Callable[..., Awaitable[Document]]
    """That of `Reader`."""

    def names(self) -> list[str]:
        return list(self.hub.names())

    def known(self, name: str) -> Tool | None:
        connector = self._owner_of(name)
        return (
            tool_of(connector, name, partial(self.read, fetched=True))
            if connector and name in connector.catalogue.tools
            else None
        )

    def may_hold(self, name: str) -> bool:
        connector = self._owner_of(name)
        return bool(connector and (name in connector.catalogue.tools or not connector.catalogue.listed))

    async def fresh(self, run: Run, name: str) -> Tool | None:
        if (connector := self._owner_of(name)) is None:
            self.hub.check_not_aside(name.partition(BETWEEN)[0])
            return None
        if run.marks.local_only:
            raise Refused(STAYS_HERE)
        known = self.known(name)
        await connector.freshen("" if known and known.effect is Effect.READ else run.root)
        if name in connector.catalogue.tools and not self.known(name):
            if is_forbidden(connector.server, name, connector.catalogue.tools[name]):
                raise self.hub.around.calls.rules.known().tool_refusal(name)
            raise Refused(tr("This tool is switched off."))
        return self.known(name)

    async def listed(self) -> list[Tool]:
        connectors = self.hub.all()
        await _wait(self._relist([each for each in connectors if self._is_stale(each)]))
        return [tool for each in connectors for name in each.catalogue.tools if (tool := self.known(name))]

    async def search(self, scope: Scope, query: str, needed: bool) -> Result:
        needed = needed or bool(_named(self.hub.all(), query))
        if closed := STAYS_HERE if scope.run.marks.local_only else self.hub.around.session.signed_out and SIGNED_OUT:
            if needed:
                raise Refused(closed)
            return Result(text="")
        if not needed:
            unknown = [each for each in self.hub.all() if not (each.catalogue.listed or each.trouble)]
            await _wait(self._relist(unknown), GLANCE_SECONDS)
        result = await self._search(query, scope.room) if needed else _found(_matches(self.hub.all(), query), [])
        for connector in {self._owner_of(name) for name in result.offers}:
            if connector and connector.connected:  # while the model thinks
                connector.relist(scope.run.root)
        return result

    async def _search(self, query: str, room: int) -> Result:
        """A server that is slow, broken or not signed in holds up only a search that names it or finds nothing else."""
        connectors = self.hub.all()
        named = _named(connectors, query)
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
        return _found(found, notes)

    def _is_stale(self, connector: Connector) -> bool:
        listed = connector.catalogue.listed
        return not listed or connector.outdated or abs(self.hub.around.catalogues.clock() - listed) > KEEPS

    def _relist(self, connectors: list[Connector]) -> list[asyncio.Task[None]]:
        return [each.relist() for each in connectors if not (each.obstacle() or each.refusal)]

    def _owner_of(self, name: str) -> Connector | None:
        prefix, between, _ = name.partition(BETWEEN)
        return self.hub.get(prefix) if between and prefix in self.hub.names() else None


def _named(connectors: list[Connector], query: str) -> list[Connector]:
    return [each for each in connectors if f" {words_of(each.server.name)} " in f" {words_of(query)} "]


def _found(found: dict[str, str], notes: list[str]) -> Result:
    lines = [f"{name}: {' '.join(about.split())[:LONGEST_ABOUT]}" for name, about in found.items() if about]
    return Result(text="\n".join([*lines, *notes]), offers=list(found))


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
