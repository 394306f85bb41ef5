"""The daemon's side of speech recognition."""

import base64
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from app.base.language import tr
from app.base.problem import Problem
from app.base.settings import Settings
from app.base.worker import Caps, Worker
from app.documents.reader import IDLE_SECONDS, Progress

CHILD = "app.documents.speech.child"
SPARE_SECONDS = 180
"""A recording stops this long before the worker's limit with what it has, since at the limit all would be lost."""


@dataclass(frozen=True)
class Setup:
    model: str
    """The path of its file."""
    threads: int
    expected: Sequence[str]
    """Codes of the languages that this person is likely to speak."""


class Transcriber:
    """Dictation has a worker of its own, so that it never waits behind a long recording."""

    def __init__(
        self, settings: Callable[[], Settings], setup: Callable[[Progress], Awaitable[Setup]], ready: Callable[[], bool]
    ) -> None:
        """`setup` downloads the model if need be, and `ready` says whether that is done."""
        self.ready = ready
        self._settings = settings
        self._setup = setup
        self._recordings = Worker(CHILD, tr("Speech recognition"), lambda: self._caps(IDLE_SECONDS))
        self._dictation = Worker(CHILD, tr("Speech recognition"), lambda: self._caps(settings().voice.idle_seconds))

    async def dictation(self, sound: bytes, on_progress: Progress) -> str:
        """With no sound, this only loads the model."""
        request = await self._request(on_progress)
        on_progress(tr("Recognising your words") if sound else tr("Loading the speech model"), None)
        return str(await self._dictation.call({**request, "sound": base64.b64encode(sound).decode()}))

    async def recording(self, path: Path, name: str, seconds: float | None, on_progress: Progress) -> dict[str, Any]:
        """Its sections and notes. `seconds` is its length, where that is known."""

        def show(at: float) -> None:
            on_progress(
                tr("Transcribing {name}, minute {at:.0f}", name=name, at=at // 60),
                min(at / seconds, 1) if seconds else None,
            )

        request = await self._request(on_progress)
        allowed = self._settings().limits.worker_seconds
        request |= {"path": str(path), "seconds": max(allowed - SPARE_SECONDS, allowed / 2)}
        show(0)
        result: dict[str, Any] = await self._recordings.call(request, show)
        if not result["sections"]:
            raise Problem(" ".join([tr("No speech was found in it."), *result["notes"]]))
        return result

    async def close(self) -> None:
        await self._recordings.close()
        await self._dictation.close()

    async def _request(self, on_progress: Progress) -> dict[str, Any]:
        return {**asdict(await self._setup(on_progress)), "language": self._settings().voice.language}

    def _caps(self, idle_seconds: float) -> Caps:
        limits = self._settings().limits
        return Caps(limits.worker_seconds, limits.worker_memory_mb, idle_seconds, setting="worker")
