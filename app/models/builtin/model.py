"""The model that answers when no other is set up. The daemon imports this, so heavy libraries stay in the children."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from app.base.language import tr
from app.base.problem import Problem
from app.base.sections.models import ModelSettings
from app.base.settings import BUILTIN, BuiltinSettings, Settings
from app.base.worker import Caps, Worker
from app.models.builtin.catalogue import Entry, read_catalogue
from app.models.builtin.store import Store
from app.models.model import Progress, Prompt
from app.models.profile import Profile
from app.protocol.messages import Message

PUBLIC_HUB = "https://huggingface.co"


@dataclass(frozen=True)
class BuiltinState:
    name: str
    """The entry that is installed, or else the one that would be tried first."""
    ready: bool
    download_bytes: int
    reason: str
    """Which model was downloaded and why. Empty before a download."""


class Builtin:
    slow = True

    def __init__(
        self, folder: Path, settings: Callable[[], Settings], catalogue: Callable[[], Sequence[Entry]] = read_catalogue
    ) -> None:
        self._settings = settings
        self._catalogue = cache(catalogue)
        self._store = Store(folder, self._caps)
        self._worker = Worker("app.models.builtin.server", tr("The built-in model"), self._caps)

    @property
    def profile(self) -> Profile:
        settings = ModelSettings.model_construct(model=BUILTIN, local=True, level="light", context_window=self.window)
        return Profile(BUILTIN, settings)

    @property
    def window(self) -> int:
        """Before a download it is not known which entry comes, so this holds for all of them."""
        entries = self._entries()
        installed = self._store.installed(entries)
        return installed.window if installed else min(entry.window for entry in entries)

    def state(self) -> BuiltinState:
        entries = self._entries()
        if entry := self._store.installed(entries):
            return BuiltinState(entry.name, True, entry.download_bytes, self._store.reason(entry))
        return BuiltinState(entries[0].name, False, entries[0].download_bytes, "")

    async def prepare(self, on_progress: Progress) -> None:
        """Downloads and converts the model unless that is done. Cancelling keeps what has arrived."""
        await self._prepared(on_progress)

    async def reply(self, prompt: Prompt, on_text: Callable[[str], None], on_progress: Progress) -> Message:
        from app.models.builtin.chat import ask

        entry = await self._prepared(on_progress)
        template = entry.template_path
        request = {"path": str(self._store.path(entry)), "window": entry.window, "template": template and str(template)}
        while True:
            async with self._worker.use() as child:
                server = await child.call(request, lambda _: on_progress(tr("Loading the built-in model"), None))
                if server["path"] == request["path"]:
                    return await ask(server, entry, prompt, on_text, on_progress)
                child.kill()  # the settings name another model now

    async def close(self) -> None:
        await self._worker.close()
        await self._store.close()

    async def _prepared(self, on_progress: Progress) -> Entry:
        check_builtin(self._settings())
        entries, settings = self._entries(), self._settings().builtin
        if settings.model and not _named(entries[0], settings.model):
            names = ", ".join(entry.name for entry in entries)
            raise Problem(
                tr("The setting builtin.model names no known model. Remove it, or choose from {names}.", names=names)
            )
        if entry := self._store.installed(entries):
            return entry
        return await self._store.install(entries, hub_of(settings), bool(settings.model), on_progress)

    def _entries(self) -> Sequence[Entry]:
        """A misspelt name is reported when the model is used, so that it does not break `status`."""
        catalogue, pinned = self._catalogue(), self._settings().builtin.model
        return [entry for entry in catalogue if pinned and _named(entry, pinned)] or catalogue

    def _caps(self) -> Caps:
        settings = self._settings()
        limits = settings.limits
        return Caps(limits.model_seconds, limits.model_memory_mb, settings.builtin.idle_seconds, "model")


def hub_of(settings: BuiltinSettings) -> str:
    return settings.mirror or os.environ.get("HF_ENDPOINT") or PUBLIC_HUB


def check_builtin(settings: Settings) -> None:
    if not settings.policy.allow.builtin:
        raise settings.policy.refusal(tr("Your company's policy does not allow the built-in model."))


def _named(entry: Entry, name: str) -> bool:
    return entry.name.casefold() == name.casefold()
