"""`config.toml`: what it may hold, and reading and changing it."""

import sys
import tomllib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, PrivateAttr, ValidationError, ValidationInfo, model_validator

from app.base.durable import write_durably
from app.base.language import tr
from app.base.mistakes import describe as describe
from app.base.phrases import system_words
from app.base.policy import NO_POLICY, Policy, Standstill
from app.base.policy_file import PolicyFile
from app.base.problem import Problem
from app.base.sections import Section
from app.base.sections.accounts import ConnectorSettings, Login
from app.base.sections.keep import Keep
from app.base.sections.meetings import MeetingSettings
from app.base.sections.models import Budget, Currency, ModelSettings, Routing
from app.base.sections.names import AUTO as AUTO
from app.base.sections.names import BUILTIN as BUILTIN
from app.base.sections.names import ModelName, check_names
from app.base.sections.projects import MemorySettings, ProjectSettings
from app.base.sections.team import TeamSettings
from app.base.sections.value import Value
from app.base.sections.voice import Voice
from app.base.sections.web import Web

VERSION = 1

Changes = Mapping[tuple[str, ...], Any]


class SetAside(NamedTuple):
    """A setting of the person's that the policy overrules."""

    key: tuple[str, ...]
    words: str
    refused: bool
    """Whether making such a setting is refused, and not merely of no effect."""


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
    """For one tool call, such as a command. Reading documents has `worker_seconds` on top."""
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
    models: dict[ModelName, ModelSettings] = {}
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

    _policy: Policy = PrivateAttr(default_factory=lambda: NO_POLICY)
    _set_aside: tuple[SetAside, ...] = ()

    @property
    def policy(self) -> Policy:
        """By which these were narrowed."""
        return self._policy

    @property
    def set_aside(self) -> tuple[SetAside, ...]:
        return self._set_aside

    def check_not_aside(self, *key: str) -> None:
        for aside in self._set_aside:
            if aside.refused and aside.key == key:
                raise self._policy.refusal(aside.words)

    def within(self, policy: Policy, set_aside: Iterable[SetAside]) -> Self:
        copy = self.model_copy()
        copy._policy, copy._set_aside = policy, tuple(set_aside)
        return copy

    @model_validator(mode="after")
    def _names_fit(self, info: ValidationInfo) -> Self:
        """The context has the names of the company's models."""
        check_names(self.models, self.connectors)
        routing = self.routing
        named = [("default", routing.default), ("classifier", routing.classifier)]
        known = (None, BUILTIN, *self.models, *routing.company, *(info.context or ()))
        for key, each in [*named, *(("order", each) for each in routing.order or ())]:
            if each not in known and (key, each) != ("default", AUTO):
                raise ValueError(tr("routing.{key}: there is no [models.{each}]", key=key, each=each))
        return self


class SettingsFile:
    """Follows the file and the company's policy, so an edit of either needs no restart."""

    def __init__(self, path: Path, on_change: Callable[[], None] = lambda: None) -> None:
        self._path = path
        self._on_change = on_change
        self.policy_file = PolicyFile()
        self._own: Settings | None = None
        self._read: tuple[str, Policy, Settings] | None = None
        self._standstill = ""

    def read(self) -> Settings:
        """What holds: the person's settings within the policy."""
        try:
            policy = self.policy()
        except Standstill as problem:
            if str(problem) != self._standstill:
                self._standstill, self._read = str(problem), None
                self._on_change()
            raise
        text = self._text()
        if (known := self._read) is None or known[0] != text or known[1] is not policy:
            self._own, self._standstill = self._parse(text, policy), ""
            known = self._read = text, policy, _narrowed(self._own, policy)
            self._on_change()
        return known[2]

    def own(self) -> Settings:
        """As the person's file has them, for changing that."""
        self.read()
        return self._own or Settings()

    def policy(self) -> Policy:
        """Raises `Standstill` where it is broken. It tells no listener, so any thread may ask."""
        return self.policy_file.read()

    def known_policy(self) -> Policy:
        """The last that was in order. Any thread may ask."""
        with suppress(Standstill):
            self.policy()
        return self.policy_file.last

    def last_good(self) -> Settings:
        """For the daemon's own housekeeping, which a mistake in a file must not stop. It is never beyond the policy."""
        try:
            return self.read()
        except Standstill:
            from app.base.narrowing import closed

            if self._own is None:
                with suppress(Problem):
                    self._own = self._parse(self._text(), self.policy_file.last)
            return closed(self._own or Settings(), self.policy_file.last)
        except Problem:
            return _narrowed(self._own or Settings(), self.policy_file.last)

    def change(self, changes: Changes) -> Settings:
        """Sets each key, or removes it for None. The person's comments stay, and a mistake changes nothing."""
        write_durably(self._path.resolve(), self._changed(changes)[0].encode())
        return self.read()

    def preview(self, changes: Changes) -> Settings:
        """What would hold after `change`. It refuses the same, and writes nothing."""
        return self._changed(changes)[1]

    def _changed(self, changes: Changes) -> tuple[str, Settings]:
        import tomlkit

        policy = self.read().policy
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
        if policy.models and any(key[0] == "routing" for key in changes):
            document["routing"]["company"] = list(dict.fromkeys([*self.own().routing.company, *policy.models]))
        text = tomlkit.dumps(document)
        settings = _narrowed(self._parse(text, policy), policy)
        for aside in settings.set_aside:
            given = (key for key, value in changes.items() if value is not None)
            if aside.refused and any(key[: len(aside.key)] == aside.key[: len(key)] for key in given):
                raise policy.refusal(aside.words)
        return text, settings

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
            raise Problem(
                tr("{path} cannot be read: {strerror}.", path=self._path, strerror=system_words(error))
            ) from None

    def _parse(self, text: str, policy: Policy) -> Settings:
        try:
            values = tomllib.loads(text)
            if isinstance(version := values.get("version"), int) and version > VERSION:
                raise Problem(
                    tr("{path} was written by a newer Deskhand. Install that version again.", path=self._path)
                )
            return Settings.model_validate(values, context=list(policy.models))
        except tomllib.TOMLDecodeError as error:
            raise Problem(tr("There is a mistake in {path}: {error}.", path=self._path, error=error)) from None
        except ValidationError as error:
            raise Problem(
                tr("There is a mistake in {path}: {error}.", path=self._path, error=describe(error))
            ) from None


def _narrowed(own: Settings, policy: Policy) -> Settings:
    if policy is not NO_POLICY:
        from app.base.narrowing import narrowed

        return narrowed(own, policy)
    routing = own.routing
    return own.model_copy(update={"routing": routing.among([*own.models, BUILTIN])}) if routing.company else own
