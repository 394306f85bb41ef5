"""`[allow]` and `[forbid]`, which only the company's policy has."""

import re
import tomllib
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache, cached_property
from typing import Annotated, Literal, Self
from urllib.parse import unquote, urlsplit

from pydantic import AfterValidator, model_validator

from app.base.language import tr
from app.base.paths import RESOURCES
from app.base.sections import Address, Plain, Section, check_preset
from app.base.sections.accounts import PRESETS
from app.base.sections.models import PROVIDERS, Price

BETWEEN = "__"
"""A connector's name and that of its tool."""
NETWORK_COMMAND = "network_command"


@cache
def own_tools() -> dict[str, list[str]]:
    """Each with those that could do its work."""
    return tomllib.loads((RESOURCES / "tools.toml").read_text(encoding="utf-8"))


def fits(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name.casefold(), each.casefold()) for each in patterns)


def lies_under(url: str, allowed: str) -> bool:
    """The same scheme, host and port, and a path that is the allowed one or goes on from it."""
    try:
        given, rule = urlsplit(url), urlsplit(allowed)
        ports = {each.port or {"http": 80, "https": 443}.get(each.scheme) for each in (given, rule)}
    except ValueError:
        return False
    if "\\" in url or re.search(r"(^|[/\\])\.\.([/\\;]|$)", unquote(given.path)):
        return False
    host = (
        given.scheme == rule.scheme
        and len(ports) == 1
        and fits((given.hostname or "").rstrip("."), [rule.hostname or ""])
    )
    return host and f"{given.path}/".startswith(f"{rule.path.rstrip('/')}/") and rule.query in ("", given.query)


class ModelRule(Section):
    """Models that the person may set up."""

    provider: str | None = None
    """Stands for that preset's addresses."""
    base_url: Address | None = None
    model: str = "*"
    local: bool = False
    """Whether the person may mark it as running on their computer."""
    price: Price | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.provider) == bool(self.base_url):
            raise ValueError(tr("give either a provider or a base_url"))
        if self.provider:
            check_preset(PROVIDERS, self.provider)
        return self


class ConnectorRule(Section):
    """Connectors that the person may add."""

    preset: str | None = None
    url: Address | None = None
    command: tuple[str, ...] = ()
    folder: str | None = None
    env: Plain = {}
    secrets: tuple[str, ...] = ()
    """A program's folder and variables decide what it runs, so they must be these too."""
    reads: tuple[str, ...] | None = None
    """The tools that only read. Unset, the person may say so."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if sum(map(bool, (self.preset, self.url, self.command))) != 1:
            raise ValueError(tr("give either a url, a preset or a command"))
        if self.preset:
            check_preset(PRESETS, self.preset)
        return self


class Allow(Section):
    """A list that is left out allows none where the company gives its own, and else any."""

    builtin: bool = True
    models: tuple[ModelRule, ...] | None = None
    connectors: tuple[ConnectorRule, ...] | None = None
    any: tuple[Literal["models", "connectors"], ...] = ()
    """Of these the person may add whatever they like."""


def _tool(pattern: str) -> str:
    if BETWEEN not in pattern and not any(fits(name, [pattern]) for name in own_tools()):
        raise ValueError(tr("there is no tool {name}; `deskhand tool list` names them", name=pattern))
    return pattern


def _folder(pattern: str) -> str:
    """One file may serve all systems, so a path of any of them will do."""
    if not re.match(r"(~|\*\*|[A-Za-z]:)[/\\]|~$|/|\\\\", pattern) or re.search(r"[\0-\x1f]|%\w+%|\$[{A-Z]", pattern):
        raise ValueError(tr("write a full path in single quotes, without variables, or begin with ~/ or **/"))
    return pattern


class Forbid(Section):
    tools: tuple[Annotated[str, AfterValidator(_tool)], ...] = ()
    folders: tuple[Annotated[str, AfterValidator(_folder)], ...] = ()

    @cached_property
    def own_tools(self) -> frozenset[str]:
        """Those that are named, and all that could do their work."""
        found = [name for name in own_tools() if fits(name, self.tools)] if self.tools else []
        for name in found:
            found += [other for other in own_tools()[name] if other not in found]
        return frozenset(found)
