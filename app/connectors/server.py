"""A connector as the settings and its preset describe it."""

import json
import re
import tomllib
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cached_property
from pathlib import PurePath
from typing import Any
from urllib.parse import quote, urlsplit

from app.agent.calls import digest
from app.base.language import tr
from app.base.policy import RuledConnector
from app.base.programs import python_command
from app.base.sections.accounts import PRESETS, ConnectorSettings
from app.base.shipped import in_words
from app.connectors.secrecy import has_credentials_name
from app.identity.audience import Audience
from app.protocol.account import Lack
from app.protocol.connectors import CLIENT_SECRET, TOKEN
from app.protocol.wire import Data


class Preset(Data):
    """A file in `resources/connectors`."""

    title: str
    about: str = ""
    url: str = ""
    header: str = ""
    prefix: str = ""
    headers: dict[str, str] = {}
    token_page: str = ""
    hosts: list[str] = []
    """The service's own, to which a read may point."""
    reads: list[str] = []
    off: list[str] = []
    """Patterns of the tools that send text to the vendor."""
    token_codes: list[str] = []
    refusal_codes: list[str] = []
    passing_codes: list[str] = []
    advice: dict[str, str] = {}
    """For its other error codes."""
    module: str = ""
    """In place of a url: one of Deskhand's own servers, which the rest is about."""
    variable: str = ""
    """That of its token, if it takes one."""
    groups: bool = False
    """It takes webhook addresses by name."""
    folder_variable: str = ""
    """That of the folder in which its `login` keeps a sign-in."""
    standing: str = ""
    """The tool that says as whom it acts, or what it lacks."""
    signed: list[str] = []
    """The tools whose `text` comes from a bot, unless the token begins as `persons_token` does."""
    persons_token: str = ""
    app_page: str = ""
    """Where a team creates the app that hands out tokens. The `manifest` is appended."""
    manifest: dict[str, Any] = {}

    @classmethod
    def named(cls, name: str) -> "Preset":
        return cls(**tomllib.loads((PRESETS / f"{name}.toml").read_text(encoding="utf-8")))

    @property
    def filled_app_page(self) -> str:
        return self.app_page and self.app_page + quote(json.dumps(self.manifest, separators=(",", ":")))

    def keeps_off(self, tool: str) -> bool:
        return any(fnmatch(tool.lower(), pattern) for pattern in self.off)


def presets() -> dict[str, Preset]:
    return {path.stem: Preset.named(path.stem) for path in sorted(PRESETS.glob("*.toml"))}


@dataclass(frozen=True)
class Server:
    name: str
    settings: ConnectorSettings

    @cached_property
    def preset(self) -> Preset | None:
        return Preset.named(self.settings.preset) if self.settings.preset else None

    @property
    def own(self) -> Preset | None:
        """Its preset, where it is one of Deskhand's own servers."""
        return self.preset if self.preset and self.preset.module else None

    @property
    def ruled_reads(self) -> tuple[str, ...] | None:
        """The tools that only read, where the company's policy says so. The person's trust then counts for nothing."""
        return self.settings.reads if isinstance(self.settings, RuledConnector) else None

    @property
    def command(self) -> list[str]:
        return python_command(self.own.module) if self.own else list(self.settings.command)

    @property
    def url(self) -> str:
        return self.settings.url or (self.preset.url if self.preset else "")

    @property
    def auth(self) -> str:
        if not self.url:
            return "token" if self.own and self.own.variable else "none"
        keyed = any(map(has_credentials_name, self.settings.secrets))
        return self.settings.auth or ("token" if self.preset else "none" if keyed else "oauth")

    @cached_property
    def place(self) -> str:
        """Secrets, trust and approvals hold for this, so none follows a name to another server."""
        where = self.own.module if self.own else self.url
        return digest(where, self.settings.model_dump(include={"command", "folder", "env", "headers", "resource"}))

    @property
    def group(self) -> str:
        """In the vault."""
        return f"connector/{self.name}"

    def slot(self, secret: str) -> str:
        return f"{self.place}/{secret}"

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc.lower()

    @property
    def whither(self) -> str:
        return self.host or (
            in_words(self.own.title) if self.own else tr("the program of the connector {name}", name=self.name)
        )

    @property
    def audience(self) -> Audience:
        return Audience(self.url, self.settings.resource or self.url, self.settings.scopes)

    @property
    def needed_secrets(self) -> list[str]:
        return [*[TOKEN] * (self.auth == "token"), *self.settings.secrets]

    @property
    def all_secrets(self) -> list[str]:
        return [*self.needed_secrets, *[CLIENT_SECRET] * bool(self.settings.client_id)]

    def lack_of(self, secrets: list[str]) -> Lack:
        return Lack(
            kind="token", connector=self.name, secrets=secrets, page=self.preset.token_page if self.preset else ""
        )

    def headers(self, secrets: dict[str, str]) -> dict[str, str]:
        settings, preset = self.settings, self.preset
        headers = {**(preset.headers if preset else {}), **settings.headers}
        headers |= {name: secrets[name] for name in settings.secrets if not name.startswith("?")}
        if self.auth == "token":
            name = settings.header or (preset.header if preset else "Authorization")
            usual = preset.prefix if preset else "Bearer" * (name.lower() == "authorization")
            prefix = usual if settings.prefix is None else settings.prefix
            token = re.sub(rf"(?i)^({re.escape(prefix) or 'bearer'}|bearer)\s+", "", secrets[TOKEN])  # as it is pasted
            headers[name] = f"{prefix} {token}".strip()
        return headers


def name_for(settings: ConnectorSettings) -> str:
    """Where the person gives none."""
    if settings.preset:
        return settings.preset
    if settings.url:
        labels = (urlsplit(settings.url).hostname or "").split(".")
        return tidy_name(
            next((each for each in labels if each not in ("www", "mcp", "api") and not each.isdigit()), "")
        )
    program, *arguments = settings.command
    named = [each for each in settings.command if re.search("mcp|server", each) and not each.startswith("-")]
    word = next(iter(named), arguments[0] if PurePath(program).stem in ("npx", "uvx") and arguments else program)
    parts = [PurePath(re.sub(r"(?<=.)@[^/]*$", "", each)).stem for each in re.split(r"[/\\]", word)]
    part = next((each for each in reversed(parts) if each not in ("index", "dist", "main", "server", "")), "")
    return tidy_name(re.sub(r"\b(mcp|server)\b", "", part.replace("_", "-")))


def tidy_name(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", lambda gap: "_" if gap[0] == "_" else "-", text)[:40].strip("-_") or "server"
