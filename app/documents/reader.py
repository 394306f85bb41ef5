"""The daemon's side of reading. Parsing happens in workers, so no parsing library is imported here."""

import base64
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from app.base.language import tr
from app.base.problem import Problem
from app.base.settings import Settings
from app.base.worker import Caps, Worker
from app.protocol.documents import NO_TEXT, Document, Section
from app.protocol.messages import Picture

if TYPE_CHECKING:
    from app.documents.speech.transcriber import Transcriber

IDLE_SECONDS = 10
MISHEARD = tr("It was transcribed by machine, so names and figures may be misheard. Speakers are not told apart.")
NO_SPEECH_MODEL = tr(
    "It is a recording, and the speech model has not been downloaded. To get it, the person can drop the "
    "recording on Deskhand, or dictate once."
)

Progress = Callable[[str, float | None], None]


class Reader:
    def __init__(self, settings: Callable[[], Settings]) -> None:
        self._settings = settings
        self._files = Worker("app.documents.child", tr("The document reader"), self._caps)
        self._captures = Worker("app.documents.child", tr("Text recognition"), self._caps)
        self.transcriber: Callable[[], Transcriber] | None = None
        """Given by the daemon, since its model comes from another room."""

    async def read(
        self,
        path: Path,
        on_progress: Progress | None = None,
        *,
        ocr: bool = True,
        picture: bool = False,
        fetched: bool = False,
    ) -> Document:
        """Progress is a phrase and the share that is done. Without `ocr`, scans and recordings get only a note.

        With `picture`, a file that is one brings that too, and need hold no text. A recording that was `fetched`,
        and so is not a file of the person's, never starts the download of the speech model.
        """
        name = os.fsencode(path.name or path).decode(errors="replace")
        request = {
            "path": str(path.absolute()),
            "ocr": ocr,
            "picture": picture,
            "languages": self._settings().ocr.languages,
        }
        try:
            result = await self._files.call(request, (lambda step: on_progress(*step)) if on_progress else None)
            if "seconds" in result:
                progress = on_progress or (lambda *_: None)
                result = await self._transcribed(path.absolute(), name, result, progress, fetched)
        except Problem as problem:
            raise Problem(tr("{name} could not be read. {problem}", name=name, problem=problem)) from None
        document = Document(name=name, **result)
        if document.picture and not document.sections:
            document.sections = [Section(kind="text", text=NO_TEXT)]
        return document

    async def glance(self, path: Path, characters: int) -> str | float:
        """The beginning of a file's text, or the seconds of a recording (0 if it does not say).

        Nothing is recognised or transcribed, and it does not wait behind a long reading.
        """
        request = {"path": str(path.absolute()), "ocr": False, "glance": characters, "languages": ()}
        seen: str | float = await self._captures.call(request)
        return seen

    async def picture(self, image: bytes) -> Picture:
        request = {"image": base64.b64encode(image).decode(), "picture": True, "languages": ()}
        try:
            return Picture(**await self._captures.call(request))
        except Problem as problem:
            raise Problem(tr("The picture could not be read. {problem}", problem=problem)) from None

    async def recognise(self, image: bytes) -> str:
        """The text in a screen capture, or "" if it holds none."""
        request = {"image": base64.b64encode(image).decode(), "languages": self._settings().ocr.languages}
        try:
            return str(await self._captures.call(request))
        except Problem as problem:
            raise Problem(tr("The capture could not be read. {problem}", problem=problem)) from None

    async def close(self) -> None:
        await self._files.close()
        await self._captures.close()

    async def _transcribed(
        self, path: Path, name: str, facts: Any, on_progress: Progress, fetched: bool
    ) -> dict[str, Any]:
        if self.transcriber is None:
            raise Problem(tr("It is a recording, and those are not transcribed here."))
        if fetched and not self.transcriber().ready():
            raise Problem(NO_SPEECH_MODEL)
        result = await self.transcriber().recording(path, name, facts["seconds"], on_progress)
        return {**result, "notes": [*facts["notes"], *result["notes"], MISHEARD]}

    def _caps(self) -> Caps:
        limits = self._settings().limits
        return Caps(limits.worker_seconds, limits.worker_memory_mb, IDLE_SECONDS, setting="worker")
