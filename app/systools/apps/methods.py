"""What a click in the window does in other applications. The click is its own approval."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem
from app.protocol.apps import NoteWindow, OpenFile, Paste
from app.protocol.tasks import Effect
from app.systools.bench import Bench


def noted_window(bench: Bench) -> Path:
    """A file, since a task may need it after a restart."""
    return bench.paths.run / "window"


@dataclass(frozen=True)
class AppMethods:
    bench: Bench

    async def open(self, request: OpenFile) -> None:
        from app.desktop import opening

        tool, work = ("show_in_folder", opening.reveal) if request.reveal else ("open_file", opening.open_file)
        with self.bench.calls.own_command(tool, Effect.RUN, path=request.path):
            try:
                await asyncio.to_thread(work, self.bench.guard.resolve(request.path))
            except OSError as error:
                raise Problem(
                    tr("{path} could not be opened: {strerror}.", path=request.path, strerror=system_words(error))
                ) from None

    async def note(self, request: NoteWindow) -> None:
        with suppress(OSError):  # a full disk is reported elsewhere
            noted_window(self.bench).write_text(request.window)

    async def paste(self, request: Paste) -> None:
        from app.desktop import pasting

        with self.bench.calls.own_command("paste_text", Effect.WRITE, text=request.text):
            await asyncio.to_thread(pasting.paste, request.text, request.window)
