"""Tools for the clipboard and the screen."""

import asyncio
from dataclasses import dataclass

from app.agent.calls import digest
from app.agent.passages import pieces
from app.agent.pictures import Pictures
from app.agent.tools import Action, Result, Scope, Tool
from app.base.language import tr
from app.desktop import clipboard, screen
from app.documents.reader import Reader
from app.protocol.messages import Marks
from app.protocol.tasks import Effect, Target


@dataclass(frozen=True)
class Desk:
    reader: Reader
    pictures: Pictures

    def tools(self) -> list[Tool]:
        return [
            Tool(Effect.READ, self.read_clipboard),
            Tool(Effect.WRITE, self.write_clipboard),
            Tool(Effect.READ, self.screenshot),
        ]

    async def read_clipboard(self, scope: Scope) -> Action:
        """Read the text on the clipboard."""

        async def run() -> Result:
            return fitted(await asyncio.to_thread(clipboard.read) or "The clipboard holds no text.", scope.room)

        return Action(tr("Read the clipboard"), [Target(kind="clipboard")], run)

    async def write_clipboard(self, scope: Scope, text: str) -> Action:
        """Copy text to the clipboard."""

        async def run() -> Result:
            await asyncio.to_thread(clipboard.write, text)
            # Its state is not known without reading it, which would need an approval, so a repeat always runs.
            return Result(text="Copied.", marks=Marks(), state=digest(text))

        return Action(tr("Copy to the clipboard"), [Target(kind="clipboard")], run, preview=text)

    async def screenshot(self, scope: Scope) -> Action:
        """Read the text that is on the screen now."""

        async def run() -> Result:
            return await self.read(scope, await asyncio.to_thread(screen.capture_png))

        return Action(tr("Read the screen"), [Target(kind="screen")], run)

    async def read(self, scope: Scope, image: bytes, heading: str = "") -> Result:
        result = fitted(
            heading + (await self.reader.recognise(image) or "No text was found on the screen."), scope.room
        )
        result.pictures = [self.pictures.keep(scope.run.conversation, await self.reader.picture(image))]
        return result


def fitted(text: str, room: int) -> Result:
    shown = next(pieces(text, room))
    left = len(text) - len(shown)
    return Result(text=shown + (f"\n[{left} more characters are not shown.]" if left else ""))
