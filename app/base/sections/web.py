"""The `[web]` section."""

from typing import Literal, NamedTuple, Self

from pydantic import model_validator

from app.base.language import tr
from app.base.sections import Address, Section
from app.base.web import is_private

Engine = Literal["brave", "tavily", "bocha", "searxng"]


class Provider(NamedTuple):
    name: str
    url: str = ""
    """One with an address of its own takes a key."""


ENGINES: dict[Engine, Provider] = {
    "brave": Provider("Brave Search", "https://api.search.brave.com"),
    "tavily": Provider("Tavily", "https://api.tavily.com"),
    "bocha": Provider("Bocha", "https://api.bochaai.com"),
    "searxng": Provider("SearXNG"),
}


class Web(Section):
    search: Engine | None = None
    """The provider that searches go to. Unset, Deskhand only fetches links."""
    url: Address | None = None
    """Where that provider is, if not at its usual address. SearXNG has no usual one."""

    @property
    def address(self) -> str:
        return (self.url or (ENGINES[self.search].url if self.search else "")).rstrip("/")

    @property
    def secret(self) -> str | None:
        """The name of its key, which holds the address, so that a changed one never gets the key."""
        return f"web/{self.address}" if self.search and ENGINES[self.search].url else None

    @model_validator(mode="after")
    def _can_be_reached(self) -> Self:
        if self.search and not self.address:
            raise ValueError(tr("SearXNG needs the address of your server"))
        if self.secret and not is_private(self.address):
            raise ValueError(tr("the address must begin with https://"))
        return self
