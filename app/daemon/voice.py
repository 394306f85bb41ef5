"""Socket methods for dictating. They also give the reader its way to transcribe, which takes three rooms."""

import asyncio
import re
from collections.abc import Callable, Coroutine
from functools import cached_property
from typing import TYPE_CHECKING, Any

from app.base.language import tr
from app.base.problem import Problem
from app.documents.reader import Progress
from app.protocol.tasks import Effect
from app.protocol.voice import GetVoiceStage, PrepareVoice, Stage, StopVoice, Transcribe
from app.systools.bench import Bench

if TYPE_CHECKING:
    from app.documents.speech.transcriber import Setup, Transcriber
    from app.models.speech.model import SpeechModel


class VoiceMethods:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._work: dict[str, asyncio.Task[str]] = {}
        self._stages: dict[str, Stage] = {}
        bench.reader.transcriber = lambda: self._transcriber

    async def prepare(self, request: PrepareVoice) -> str:
        self._bench.calls.rules.check_tool("dictate")
        await self._stoppable(request.id, lambda show: self._transcriber.dictation(b"", show))
        return self._model.entry.name

    async def transcribe(self, request: Transcribe) -> str:
        with self._bench.calls.own_command("dictate", Effect.READ, sound_bytes=len(request.sound)):
            return await self._stoppable(request.id, lambda show: self._transcriber.dictation(request.sound, show))

    async def stage(self, request: GetVoiceStage) -> Stage | None:
        return self._stages.get(request.id)

    async def stop(self, request: StopVoice) -> None:
        if work := self._work.get(request.id):
            work.cancel()

    async def close(self) -> None:
        """Called as the daemon stops."""
        if "_transcriber" in vars(self):
            await self._transcriber.close()
            await self._model.close()

    async def _stoppable(self, id: str, begin: Callable[[Progress], Coroutine[Any, Any, str]]) -> str:
        def show(words: str, share: float | None) -> None:
            self._stages[id] = Stage(words=words, share=share)

        work = self._work[id] = asyncio.create_task(begin(show))
        try:
            await asyncio.wait([work])
            if work.cancelled():
                raise Problem(tr("The dictation was stopped."))
            return work.result()
        finally:
            work.cancel()  # where the caller has gone
            self._work.pop(id, None)
            self._stages.pop(id, None)

    @cached_property
    def _model(self) -> "SpeechModel":
        from app.models.speech.model import SpeechModel

        return SpeechModel(self._bench.paths.models, self._bench.settings.read)

    @cached_property
    def _transcriber(self) -> "Transcriber":
        from app.documents.speech.transcriber import Transcriber

        return Transcriber(self._bench.settings.read, self._setup, lambda: self._model.ready)

    async def _setup(self, on_progress: Progress) -> "Setup":
        from app.base.language import system_tag
        from app.documents.speech.transcriber import Setup
        from app.models.builtin.processor import usable_cores

        own = re.split(r"[-_.@]", (await asyncio.to_thread(system_tag)).lower())[0]
        return Setup(str(await self._model.file(on_progress)), usable_cores(), ["en", "zh", own])
