"""Every tool: the core ones, which each request names, and those of kits and shelves, which a search finds."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace

from app.agent.finder import Finder, Shelf
from app.agent.kits import Kit
from app.agent.passages import tokens
from app.agent.run import Run
from app.agent.tools import NoSuchTool, Tool
from app.base.language import tr
from app.base.phrases import sentences
from app.models.model import ToolSchema
from app.protocol.conversations import Entry

MOST_FOUND = 24


class Toolbox:
    def __init__(self, allowed: Callable[[str], bool] = lambda _: True) -> None:
        """A model is offered only what the company's policy has `allowed`."""
        self.allowed = allowed
        self._core: dict[str, Tool] = {}
        self.kits: list[Kit] = []
        self.shelves: list[Shelf] = []
        self._finder = Finder(self.kits, self.shelves, allowed).tool()

    def add(self, *tools: Tool) -> None:
        self._core |= {tool.name: tool for tool in tools}

    def at_hand(self) -> dict[str, Tool]:
        return self._core | ({self._finder.name: self._finder} if self.kits or self.shelves else {})

    async def listed(self) -> list[Tool]:
        own = [*self.at_hand().values(), *(tool for kit in self.kits for tool in kit.tools.values())]
        return [*own, *[tool for shelf in self.shelves for tool in await shelf.listed()]]

    def own(self, name: str) -> Tool | None:
        """Any but those on a shelf."""
        if any(shelf.may_hold(name) for shelf in self.shelves):
            return None
        return self.at_hand().get(name) or next((kit.tools[name] for kit in self.kits if name in kit.tools), None)

    def is_private(self, name: str) -> bool:
        return bool((tool := self.own(name)) and tool.private)

    def version(self, name: str) -> str:
        return next((tool.version for shelf in self.shelves if (tool := shelf.known(name))), "")

    def check(self, name: str) -> None:
        if not self.own(name) and not any(shelf.may_hold(name) for shelf in self.shelves):
            raise self._missing(tr("There is no tool {name}.", name=name))

    async def get(self, run: Run, name: str) -> Tool:
        if tool := self.own(name):
            return tool
        for shelf in self.shelves:
            if tool := await shelf.fresh(run, name):
                return tool
        raise self._missing(tr("There is no such tool."))

    def found(self, entries: Sequence[Entry], room: int, offered: Sequence[str] = ()) -> list[ToolSchema]:
        """What a conversation has found or used, the latest first, in about so many tokens."""
        names = [
            name
            for entry in reversed(entries)
            for name in (*entry.offers, *(call.name for call in entry.message.calls))
            if name not in self.at_hand()
        ]
        schemas: list[ToolSchema] = []
        for name in filter(self.allowed, dict.fromkeys([*names, *offered])):
            for tool in filter(None, (self.own(name), *(shelf.known(name) for shelf in self.shelves))):
                schema = replace(tool.schema, found=True)
                schema = schema if _size(schema) <= room else schema.outlined()
                if _size(schema) <= room and len(schemas) < MOST_FOUND:
                    room -= _size(schema)
                    schemas.append(schema)
        return schemas

    def _missing(self, words: str) -> NoSuchTool:
        return NoSuchTool(sentences(words, tr("These exist: {names}.", names=", ".join(self.at_hand()))))


def _size(schema: ToolSchema) -> int:
    return tokens(json.dumps(schema.wire, ensure_ascii=False))
