"""What chat and the fixed recipes share: the model, the gate and the conversation, each used as steps of a task."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from app.agent.calls import Call
from app.agent.conversations import Conversations
from app.agent.gate import Gate
from app.agent.grants import Grants
from app.agent.run import Run
from app.agent.seen import SeenFiles
from app.agent.tools import Result
from app.base.problem import Problem
from app.models.choice import Models
from app.models.model import Model, Prompt
from app.protocol.conversations import Attachment, Entry
from app.protocol.documents import Document, Section
from app.protocol.messages import Message


@dataclass(frozen=True)
class Agent:
    models: Models
    gate: Gate
    grants: Grants
    conversations: Conversations
    seen: SeenFiles

    async def model(self, run: Run, wanted: str | None) -> Model:
        return await self.models.get(run.value("model", lambda: self.models.choose(wanted)))

    async def reply(
        self,
        run: Run,
        step: str,
        model: Model,
        prompt: Callable[[], Awaitable[Prompt]],
        doing: str = "",
        shown: bool = True,
        check: Callable[[str], str] = str,
    ) -> Message:
        """One model call. What was `shown` of a reply that breaks off stays, after going through `check`."""

        def on_progress(words: str, share: float | None) -> None:
            run.progress(f"{doing}: {words}" if doing else words, share)

        async def call() -> Message:
            if run.marks.local_only and not model.local:
                raise Problem("This conversation is marked local only. Choose a model that runs on this computer.")
            run.progress(doing or "Thinking")
            try:
                return await model.reply(await prompt(), run.write if shown else lambda _: None, on_progress)
            except (Problem, asyncio.CancelledError) as error:
                if (run.stopped or isinstance(error, Problem)) and (draft := run.take_draft()):
                    self.say(run, f"{step}/cut", Message(role="assistant", text=check(draft), cut=True))
                raise

        message = await run.step(step, Message, call)
        run.take_draft()
        return message

    def say(self, run: Run, step: str, message: Message) -> None:
        self.conversations.append(run, step, Entry(message=message))

    async def use(self, run: Run, call: Call, later: Sequence[Call] = (), call_id: str | None = None) -> Result:
        """Takes a call through the gate, and shows it in the conversation."""
        result = await self.gate.call(run, call, later)
        message = Message(role="tool", text=result.text, call_id=call_id)
        self.conversations.append(run, call.step, Entry(message=message, title=result.title, outcome=result.outcome))
        return result

    async def read(self, run: Run, step: str, attachment: Attachment) -> str | None:
        """Reads an attachment into the conversation, or says why that is not possible."""
        if attachment.kind == "text":
            return None
        call = Call(step, "read_file", json.dumps({"path": attachment.path}), "The person attached this file.")
        result = await self.use(run, call)
        return None if result.outcome == "allowed" else result.text

    def document(self, run: Run, attachment: Attachment) -> Document | None:
        """An attachment as it was last read."""
        if attachment.kind == "text":
            return Document(name=attachment.name, sections=[Section(kind="text", text=attachment.text)])
        document = self.seen.document(run.conversation, Path(attachment.path))
        return document.model_copy(update={"name": attachment.name}) if document else None
