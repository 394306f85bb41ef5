"""`config.toml`: what it may hold, and reading and changing it."""

import re
import sys
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import parse_qsl, urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from app.base.durable import write_durably
from app.base.paths import RESOURCES
from app.base.problem import Problem
from app.base.web import is_private

VERSION = 1
BUILTIN = "builtin"
PRESETS = RESOURCES / "connectors"
CONNECTOR_NAME = re.compile(r"(?!.{41})[A-Za-z0-9]+([_-][A-Za-z0-9]+)*")
"""It begins the names of tools, before two underscores."""
SECRET_NAME = re.compile(r"(key|token|passw(or)?d|secret|authorization|cookie)$", re.IGNORECASE)


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class ModelSettings(Section):
    api: Literal["openai-chat"] = "openai-chat"
    base_url: Annotated[str, Field(pattern=r"^https?://[^/@\s]+(/\S*)?$")]
    """The address before `/chat/completions`. It may hold no password."""
    model: Annotated[str, Field(min_length=1)]
    """The provider's name for the model."""
    context_window: Annotated[int, Field(ge=2000)] = 32000
    """Tokens that the model takes, its answer included."""
    local: bool = False
    """Whether the model runs on this machine, and so may see what is marked local only."""


def _address(url: str) -> str:
    if not re.fullmatch(r"https?://[^/?#@\s]+([/?][^#\s]*)?", url) or not urlsplit(url).hostname:
        raise ValueError("write an address that begins with https://, with no password in it")
    return url


def _private(url: str) -> str:
    if not is_private(url):
        raise ValueError("the address must begin with https://")
    return url


def _plain(values: dict[str, str]) -> dict[str, str]:
    for name in values:
        if SECRET_NAME.search(name):
            raise ValueError(f"{name} is a secret, which never goes in this file; list its name under `secrets`")
    return values


def _secrets_name(name: str) -> str:
    if not re.fullmatch(r"\??[\w.-]+", name):
        raise ValueError("give only its name; its value is asked for afterwards")
    return name


Address = Annotated[str, AfterValidator(_address)]
PrivateAddress = Annotated[Address, AfterValidator(_private)]
Plain = Annotated[dict[str, str], AfterValidator(_plain)]


class Login(Section):
    """The company's OpenID Connect provider, at which Deskhand is registered as a public client."""

    issuer: PrivateAddress
    client_id: Annotated[str, Field(min_length=1)]
    tokens: Literal["resource", "scope", "exchange"] = "resource"
    """How the provider is asked for one server's token: RFC 8707, that server's scopes as at Entra ID, or RFC 8693."""
    scopes: tuple[str, ...] = ("openid", "profile", "email", "offline_access")
    redirect_port: Annotated[int, Field(ge=0, le=65535)] = 0
    """For a provider that does not take any port in `http://127.0.0.1/callback`."""


class ConnectorSettings(Section):
    preset: str | None = None
    url: Address | None = None
    command: tuple[str, ...] = ()
    folder: str | None = None
    """Where the command starts. Unset, it is the home folder."""
    auth: Literal["sso", "oauth", "token", "none"] | None = None
    """Unset, it is the preset's, or else `oauth` once the server asks for it."""
    header: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$")] | None = None
    prefix: Annotated[str, Field(pattern=r"^[!-~]*$")] | None = None
    """A token goes in `Authorization`, after `Bearer`. In another header it has no prefix, unless one is set."""
    headers: Plain = {}
    env: Plain = {}
    secrets: tuple[Annotated[str, AfterValidator(_secrets_name)], ...] = ()
    """The variables of a command, or the headers and `?parameters` of a URL, whose values are the person's secrets."""
    resource: str | None = None
    """What the company's provider calls this server. Unset, it is the URL."""
    scopes: tuple[str, ...] = ()
    client_id: str | None = None
    """For `oauth`, where the server's provider does not let clients register themselves."""
    client_metadata_url: PrivateAddress | None = None
    off: tuple[str, ...] = ()
    """Tools that are off until the person switches them on."""
    handshake: bool = False
    """For an old server that cannot bear being asked for the revision of 2026 first."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.command) == bool(self.url or self.preset):
            raise ValueError("give either a url, a preset or a command")
        if self.preset and self.preset not in (names := sorted(path.stem for path in PRESETS.glob("*.toml"))):
            raise ValueError(f"there is no such preset; these exist: {', '.join(names)}")
        if self.command and (self.auth in ("sso", "oauth") or (self.auth == "token" and not self.secrets)):
            raise ValueError('a command takes its token from a variable, so write secrets = ["THE_VARIABLE"]')
        if self.url and not is_private(self.url) and (self.preset or self.secrets or self.auth not in (None, "none")):
            raise ValueError("a token is sent only to an address that begins with https://")
        if self.url and (
            name := next((n for n, _ in parse_qsl(urlsplit(self.url).query) if SECRET_NAME.search(n)), "")
        ):
            raise ValueError(f'the url holds a secret; take it out, and write secrets = ["?{name}"]')
        return self


class Routing(Section):
    default: str | None = None
    """The model that answers. Unset, it is the first one listed, or else the built-in one."""


class BuiltinSettings(Section):
    model: str | None = None
    """One entry of the catalogue. Unset, the first that can be downloaded is used."""
    mirror: str | None = None
    """A company's copy of the model hub."""
    idle_seconds: Annotated[float, Field(gt=0)] = 300
    """The model's process exits after this long without a call."""


class Limits(Section):
    daemon_memory_mb: Annotated[int, Field(ge=32)] = 1024
    """Past this the daemon starts afresh, and its tasks go on from their last step."""
    cpu_priority: Literal["normal", "low", "lowest"] = "low"
    """For the daemon and its workers."""
    tasks_at_once: Annotated[int, Field(ge=1)] = 4
    task_rounds: Annotated[int, Field(ge=1)] = 100
    task_seconds: Annotated[float, Field(gt=0)] = 3600
    """Past either, a task asks whether to go on. Waiting and sleep do not count."""
    call_seconds: Annotated[float, Field(gt=0)] = 300
    """For one tool call, such as a command. Reading documents has `worker_seconds` instead."""
    connector_idle_seconds: Annotated[float, Field(gt=0)] = 120
    """A connector's program or connection is ended after this long without a call."""
    connector_memory_mb: Annotated[int, Field(ge=1)] = 2048
    undo_days: Annotated[float, Field(gt=0)] = 30
    undo_mb: Annotated[float, Field(gt=0)] = 2048
    """Copies for undo are dropped at this age, and the oldest when together they pass this size."""
    worker_seconds: Annotated[float, Field(gt=0)] = 3600
    """For reading one document, OCR included."""
    worker_memory_mb: Annotated[int, Field(ge=1)] = 2048
    model_seconds: Annotated[float, Field(gt=0)] = 1800
    """For one call to the built-in model."""
    model_memory_mb: Annotated[int, Field(ge=1)] = 8192


class Hotkeys(Section):
    show: str = "Alt+Space" if sys.platform == "darwin" else "Ctrl+Alt+Space"
    """On macOS, Finder's search has the usual keys."""
    capture: str = "Ctrl+Alt+Shift+Space" if sys.platform == "win32" else "Ctrl+Alt+S"
    """On Windows, Ctrl+Alt with a letter types a character in many layouts."""


class Ocr(Section):
    languages: tuple[str, ...] = ()
    """Tesseract's names, such as `deu`. Unset, Deskhand chooses among those installed, for each image."""


class Window(Section):
    theme: Literal["system", "light", "dark"] = "system"
    drop_target: bool = False
    """Shows the small floating target for files."""


class Settings(Section):
    version: int = VERSION
    language: str | None = None
    """The language of summaries, such as `German`. Unset, it is the system's."""
    models: dict[Annotated[str, Field(pattern=r"^[\w.-]+$")], ModelSettings] = {}
    routing: Routing = Routing()
    login: Login | None = None
    connectors: dict[str, ConnectorSettings] = {}
    builtin: BuiltinSettings = BuiltinSettings()
    limits: Limits = Limits()
    hotkeys: Hotkeys = Hotkeys()
    ocr: Ocr = Ocr()
    window: Window = Window()

    @model_validator(mode="after")
    def _names_fit(self) -> Self:
        if BUILTIN in self.models:
            raise ValueError(f"models.{BUILTIN}: this name belongs to the built-in model, so choose another")
        if self.routing.default not in (None, BUILTIN, *self.models):
            raise ValueError(f"routing.default: there is no [models.{self.routing.default}]")
        for name in self.connectors:
            if not CONNECTOR_NAME.fullmatch(name):
                raise ValueError(
                    f"connectors.{name}: a name takes up to 40 Latin letters and digits, with single dashes"
                )
        return self


class SettingsFile:
    """Follows the file, so an edit needs no restart."""

    def __init__(self, path: Path, on_change: Callable[[], None] = lambda: None) -> None:
        self._path = path
        self._on_change = on_change
        self._parsed: tuple[str, Settings] | None = None

    def read(self) -> Settings:
        text = self._text()
        if self._parsed is None or self._parsed[0] != text:
            self._parsed = text, self._parse(text)
            self._on_change()
        return self._parsed[1]

    def last_good(self) -> Settings:
        """For the daemon's own housekeeping, which a mistake in the file must not stop."""
        try:
            return self.read()
        except Problem:
            return self._parsed[1] if self._parsed else Settings()

    def change(self, changes: Mapping[tuple[str, ...], Any]) -> Settings:
        """Sets each key, or removes it for None. The person's comments stay, and a mistake changes nothing."""
        import tomlkit

        self.read()
        document = tomlkit.parse(self._text())
        document.setdefault("version", VERSION)
        for (*sections, key), value in changes.items():
            table: Any = document
            for section in sections:
                table = table.setdefault(section, {})
            if value is None:
                table.pop(key, None)
            else:
                table[key] = value
        text = tomlkit.dumps(document)
        self._parse(text)
        write_durably(self._path.resolve(), text.encode())
        return self.read()

    def _text(self) -> str:
        try:
            return self._path.read_text(encoding="utf-8-sig")
        except FileNotFoundError:
            return ""
        except UnicodeDecodeError:
            raise Problem(f"{self._path} is not UTF-8 text. Save it again with the encoding UTF-8.") from None
        except OSError as error:
            raise Problem(f"{self._path} cannot be read: {error.strerror}.") from None

    def _parse(self, text: str) -> Settings:
        try:
            values = tomllib.loads(text)
            if isinstance(version := values.get("version"), int) and version > VERSION:
                raise Problem(f"{self._path} was written by a newer Deskhand. Install that version again.")
            return Settings.model_validate(values)
        except tomllib.TOMLDecodeError as error:
            raise Problem(f"There is a mistake in {self._path}: {error}.") from None
        except ValidationError as error:
            raise Problem(f"There is a mistake in {self._path}: {describe(error)}.") from None


def describe(error: ValidationError) -> str:
    return "; ".join(_describe(mistake) for mistake in error.errors())


def _describe(mistake: Mapping[str, Any]) -> str:
    """Names the key but never its value, which may be a secret put in the wrong place."""
    key = ".".join(str(part) for part in mistake["loc"])
    if mistake["type"] == "value_error":
        return ": ".join(filter(None, [key, str(mistake["ctx"]["error"])]))
    if mistake["type"] == "extra_forbidden":
        if SECRET_NAME.search(key):
            how = "connector token" if key.startswith("connectors.") else "model key"
            advice = (
                "register Deskhand as a public client" if key.startswith("login.") else f"run `deskhand {how} NAME`"
            )
            return f"{key}: secrets never go in this file; remove it and {advice}"
        return f"{key}: there is no such setting"
    if key.endswith("base_url") and mistake["type"] == "string_pattern_mismatch":
        return f"{key}: write an address such as https://example.com/v1, with no password in it"
    if key.endswith(".[key]"):
        return f"{key.removesuffix('.[key]')}: a name may hold only letters, digits, dots and dashes"
    return f"{key}: {mistake['msg']}"
