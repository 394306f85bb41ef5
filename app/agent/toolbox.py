"""Every tool: the core ones, which each request names, and those on a shelf, which the model finds by search."""

import json
from collections.abc import Sequence
from typing import Protocol

from app.agent.passages import tokens
from app.agent.run import Run
from app.agent.tools import Tool
from app.base.problem import Problem
from app.models.model import ToolSchema
from app.protocol.conversations import Entry

MOST_FOUND = 16


class Shelf(Protocol):
    """Tools that come and go, and of which there may be hundreds."""

    def finders(self) -> list[Tool]:
        """Those that search it. An empty shelf has none."""

    def known(self, name: str) -> Tool | None:
        """As it was last seen."""

    def may_hold(self, name: str) -> bool:
        """Also true where it has yet to look."""

    async def fresh(self, run: Run, name: str) -> Tool | None:
        """As it is now, for a call."""

    async def listed(self) -> list[Tool]: ...


class Toolbox:
    def __init__(self) -> None:
        self._core: dict[str, Tool] = {}
        self.shelves: list[Shelf] = []

    def add(self, *tools: Tool) -> None:
        self._core |= {tool.name: tool for tool in tools}

    def at_hand(self) -> dict[str, Tool]:
        return self._core | {tool.name: tool for shelf in self.shelves for tool in shelf.finders()}

    async def listed(self) -> list[Tool]:
        return [*self.at_hand().values(), *[tool for shelf in self.shelves for tool in await shelf.listed()]]

    def core(self, name: str) -> Tool | None:
        return self._core.get(name)

    def version(self, name: str) -> str:
        return next((tool.version for shelf in self.shelves if (tool := shelf.known(name))), "")

    def check(self, name: str) -> None:
        if name not in self.at_hand() and not any(shelf.may_hold(name) for shelf in self.shelves):
            raise self._missing(f"There is no tool {name}.")

    async def get(self, run: Run, name: str) -> Tool:
        if tool := self.core(name) or self.at_hand().get(name):
            return tool
        for shelf in self.shelves:
            if tool := await shelf.fresh(run, name):
                return tool
        raise self._missing("There is no such tool.")

    def found(self, entries: Sequence[Entry], room: int) -> list[ToolSchema]:
        """What a conversation has found or used, the latest first, in about so many tokens."""
        names = [
            name
            for entry in reversed(entries)
            for name in (*entry.offers, *(call.name for call in entry.message.calls))
            if name not in self._core
        ]
        schemas: list[ToolSchema] = []
        for name in dict.fromkeys(names):
            for tool in filter(None, (shelf.known(name) for shelf in self.shelves)):
                schema = tool.schema if _size(tool.schema) <= room else tool.schema.outlined()
                if _size(schema) <= room and len(schemas) < MOST_FOUND:
                    room -= _size(schema)
                    schemas.append(schema)
        return schemas

    def _missing(self, words: str) -> Problem:
        return Problem(f"{words} These exist: {', '.join(self.at_hand())}.")


def _size(schema: ToolSchema) -> int:
    return tokens(json.dumps(schema.wire, ensure_ascii=False))
