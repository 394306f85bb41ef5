"""`config.toml`: what it may hold, and reading and changing it."""

import os
import re
import sys
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationError, model_validator

from app.base.durable import write_durably
from app.base.language import tr
from app.base.policy import Policy
from app.base.problem import Problem
from app.base.sections import SECRET_NAME, Section
from app.base.sections.accounts import ConnectorSettings, Login
from app.base.sections.keep import Keep
from app.base.sections.meetings import MeetingSettings
from app.base.sections.models import Budget, Currency, ModelSettings, Routing
from app.base.sections.projects import MemorySettings, ProjectSettings
from app.base.sections.team import TeamSettings
from app.base.sections.value import Value
from app.base.sections.voice import Voice
from app.base.sections.web import Web

VERSION = 1
BUILTIN = "builtin"
AUTO = "auto"
CONNECTOR_NAME = re.compile(r"(?!.{41})[A-Za-z0-9]+([_-][A-Za-z0-9]+)*")
"""It begins the names of tools, before two underscores."""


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
    """For reading one document, OCR or transcription included."""
    worker_memory_mb: Annotated[int, Field(ge=1)] = 2048
    model_seconds: Annotated[float, Field(gt=0)] = 1800
    """For one call to the built-in model."""
    model_memory_mb: Annotated[int, Field(ge=1)] = 8192


class Hotkeys(Section):
    show: str = "Alt+Space" if sys.platform == "darwin" else "Ctrl+Alt+Space"
    """On macOS, Finder's search has the usual keys."""
    capture: str = "Ctrl+Alt+Shift+Space" if sys.platform == "win32" else "Ctrl+Alt+S"
    """On Windows, Ctrl+Alt with a letter types a character in many layouts."""
    dictate: str = {"darwin": "Alt+Shift+Space", "win32": "Meta+Alt+V"}.get(sys.platform, "Ctrl+Alt+V")
    """Held while speaking. In Microsoft Office, Ctrl+Alt+V is Paste Special."""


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
    budgets: dict[Currency, Budget] = {}
    login: Login | None = None
    connectors: dict[str, ConnectorSettings] = {}
    builtin: BuiltinSettings = BuiltinSettings()
    limits: Limits = Limits()
    hotkeys: Hotkeys = Hotkeys()
    ocr: Ocr = Ocr()
    window: Window = Window()
    voice: Voice = Voice()
    web: Web = Web()
    projects: ProjectSettings = ProjectSettings()
    memory: MemorySettings = MemorySettings()
    meetings: MeetingSettings = MeetingSettings()
    team: TeamSettings = TeamSettings()
    keep: Keep = Keep()
    value: Value = Value()

    @model_validator(mode="after")
    def _names_fit(self) -> Self:
        for name in {BUILTIN, AUTO} & self.models.keys():
            raise ValueError(tr("models.{name}: this name is taken, so choose another", name=name))
        routing = self.routing
        named = [("default", routing.default), ("classifier", routing.classifier)]
        for key, each in [*named, *(("order", each) for each in routing.order or ())]:
            if each not in (None, BUILTIN, *self.models) and (key, each) != ("default", AUTO):
                raise ValueError(tr("routing.{key}: there is no [models.{each}]", key=key, each=each))
        for name in self.connectors:
            if not CONNECTOR_NAME.fullmatch(name):
                raise ValueError(
                    tr(
                        "connectors.{name}: a name takes up to 40 Latin letters and digits, with single dashes",
                        name=name,
                    )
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

    def policy(self) -> Policy:
        path = os.environ.get("DESKHAND_POLICY")
        return Policy.model_validate(tomllib.loads(Path(path).read_text(encoding="utf-8-sig")) if path else {})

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
            raise Problem(
                tr("{path} is not UTF-8 text. Save it again with the encoding UTF-8.", path=self._path)
            ) from None
        except OSError as error:
            raise Problem(tr("{path} cannot be read: {strerror}.", path=self._path, strerror=error.strerror)) from None

    def _parse(self, text: str) -> Settings:
        try:
            values = tomllib.loads(text)
            if isinstance(version := values.get("version"), int) and version > VERSION:
                raise Problem(
                    tr("{path} was written by a newer Deskhand. Install that version again.", path=self._path)
                )
            return Settings.model_validate(values)
        except tomllib.TOMLDecodeError as error:
            raise Problem(tr("There is a mistake in {path}: {error}.", path=self._path, error=error)) from None
        except ValidationError as error:
            raise Problem(
                tr("There is a mistake in {path}: {error}.", path=self._path, error=describe(error))
            ) from None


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
                tr("register Deskhand as a public client")
                if key.startswith("login.")
                else tr("run `deskhand {how} NAME`", how=how)
            )
            return tr("{key}: secrets never go in this file; remove it and {advice}", key=key, advice=advice)
        return tr("{key}: there is no such setting", key=key)
    if key.endswith("base_url") and mistake["type"] == "string_pattern_mismatch":
        return tr("{key}: write an address such as https://example.com/v1, with no password in it", key=key)
    if key.startswith("budgets.") and key.endswith(".[key]"):
        return tr("{key}: name a budget by its currency, such as [budgets.USD]", key=key.removesuffix(".[key]"))
    if key.endswith(".[key]"):
        return tr("{key}: a name may hold only letters, digits, dots and dashes", key=key.removesuffix(".[key]"))
    return f"{key}: {mistake['msg']}"
