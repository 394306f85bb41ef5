"""Which speech model is meant, and its download on first use."""

import tomllib
from collections.abc import Callable
from pathlib import Path

from app.base.language import tr
from app.base.problem import Problem
from app.base.settings import Settings
from app.base.worker import Caps, Worker
from app.models.builtin.catalogue import FOLDER, Entry
from app.models.builtin.model import hub_of
from app.models.builtin.store import Kind, Store
from app.models.model import Progress

SPEECH = Kind(tr("the speech model"), ".ggml", "app.models.speech.convert")


def read_entry(name: str) -> Entry:
    return Entry.model_validate(tomllib.loads((FOLDER / "speech.toml").read_text(encoding="utf-8"))[name])


class SpeechModel:
    def __init__(
        self, folder: Path, settings: Callable[[], Settings], catalogue: Callable[[str], Entry] = read_entry
    ) -> None:
        self._settings = settings
        self._catalogue = catalogue
        self._store = Store(folder / "speech", self._caps, SPEECH)

    @property
    def entry(self) -> Entry:
        return self._catalogue(self._settings().voice.model)

    @property
    def ready(self) -> bool:
        return self._store.path(self.entry).is_file()

    async def file(self, on_progress: Progress) -> Path:
        """Downloads and converts it unless that is done. Cancelling keeps what has arrived."""
        entry = self.entry
        if not self.ready:
            from app.models.builtin.hub import Refused

            await self._check_processor()
            try:
                await self._store.fetch(entry, hub_of(self._settings().builtin), on_progress)
            except Refused as refusal:
                raise Problem(
                    tr(
                        "The model hub refused {repository} (HTTP {refusal}). Choose another speech model in "
                        "Settings, or set builtin.mirror to a hub that has this one.",
                        repository=entry.repository,
                        refusal=refusal,
                    )
                ) from None
        return self._store.path(entry)

    async def close(self) -> None:
        await self._store.close()

    async def _check_processor(self) -> None:
        """Before the download, and in a child, as it takes numpy."""
        worker = Worker(SPEECH.converter, tr("Preparing the speech model"), self._caps)
        try:
            if not await worker.call({}):
                raise Problem(tr("Speech recognition needs a processor with AVX2, which this computer lacks."))
        finally:
            await worker.close()

    def _caps(self) -> Caps:
        limits = self._settings().limits
        return Caps(limits.worker_seconds, limits.worker_memory_mb, idle_seconds=0, setting="worker")
