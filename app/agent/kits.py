"""Deskhand's own tools that a request brings only after a search. Their code is loaded then too."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

from app.agent.tools import Tool
from app.base.paths import RESOURCES
from app.base.phrases import clipped

MOST_NAMED = 300
"""Characters of a list of names that stands in every request."""


@dataclass(frozen=True)
class Kit:
    """Tools that are found together. `resources/kits.toml` has the words for it."""

    name: str
    load: Callable[[], list[Tool]]
    holds: Callable[[], list[str]] = list
    """Names of the person's own that it serves, which every request tells too."""
    needs: Callable[[], list[str]] | None = None
    """Names of the things without which it is of no use, and is not told of. They are cues, and in no request."""

    @cached_property
    def tools(self) -> dict[str, Tool]:
        return {tool.name: tool for tool in self.load()}

    @property
    def about(self) -> str:
        return "; ".join(filter(None, [str(_words()[self.name]["about"]), named(self.holds())]))

    @property
    def cues(self) -> list[str]:
        names = map(str.casefold, self.needs() if self.needs else ())
        return [*_words()[self.name]["cues"], *(name for name in self.holds() if "-" in name), *names]


def named(names: list[str]) -> str:
    text = ", ".join(names)
    return clipped(text, MOST_NAMED)


@cache
def _words() -> dict[str, dict[str, str | list[str]]]:
    return tomllib.loads((RESOURCES / "kits.toml").read_text(encoding="utf-8"))
