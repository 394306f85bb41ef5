"""Reading that the person does by a command or a gesture. It is audited, and its text is stored nowhere."""

from dataclasses import dataclass

from app.agent.calls import Calls
from app.agent.guard import Guard
from app.documents.reader import Reader
from app.protocol.documents import Document, Extract, PreparePicture, Recognise
from app.protocol.messages import Picture
from app.protocol.tasks import Effect


@dataclass(frozen=True)
class ReadingMethods:
    reader: Reader
    guard: Guard
    calls: Calls

    async def extract(self, request: Extract) -> Document:
        with self.calls.own_command("read_file", Effect.READ, path=request.path):
            return await self.reader.read(self.guard.resolve(request.path))

    async def recognise(self, request: Recognise) -> str:
        with self.calls.own_command("screenshot", Effect.READ, image_bytes=len(request.image)):
            return await self.reader.recognise(request.image)

    async def picture(self, request: PreparePicture) -> Picture:
        self.calls.rules.check_tool("screenshot")
        return await self.reader.picture(request.image)
