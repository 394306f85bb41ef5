"""What chat and the fixed recipes share: the model, the gate and the conversation, each used as steps of a task."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

from app.agent.calls import Call
from app.agent.conversations import Conversations
from app.agent.gate import Gate
from app.agent.grants import Grants
from app.agent.results import shortened
from app.agent.run import Run
from app.agent.seen import SeenFiles
from app.agent.tools import Result
from app.base.problem import Problem
from app.base.settings import Limits
from app.models.choice import Models
from app.models.model import Model, Prompt, ToolSchema
from app.protocol.conversations import Attachment, Entry
from app.protocol.documents import Document, Section
from app.protocol.messages import Message
from app.protocol.tasks import Effect

AS_BEFORE = "\n[It did not run again, since no file has changed. This is its earlier result.]"


@dataclass(frozen=True)
class Agent:
    models: Models
    gate: Gate
    grants: Grants
    conversations: Conversations
    seen: SeenFiles
    limits: Callable[[], Limits]

    def tools(self, run: Run) -> list[ToolSchema]:
        """What the model is offered. Work that the person does not follow sets nothing up."""
        effects = {Effect.READ} if run.reach == "read" else set(Effect)
        effects -= {Effect.CONFIGURE} if run.schedule else set()
        return [tool.schema for tool in self.gate.tools.at_hand().values() if tool.effect in effects]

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
                made = await prompt()
                message = await model.reply(made, run.write if shown else lambda _: None, on_progress)
                return message.model_copy(update={"after": made.after})
            except (Problem, asyncio.CancelledError) as error:
                if (run.stopped or isinstance(error, Problem)) and (draft := run.take_draft()):
                    self.say(run, f"{step}/cut", Message(role="assistant", text=check(draft), cut=True))
                raise

        message = await run.step(step, Message, call)
        run.take_draft()
        return message

    def say(self, run: Run, step: str, message: Message) -> None:
        self.conversations.append(run, step, Entry(message=message))

    def remark(self, run: Run, step: str, title: str, text: str) -> None:
        """Tells the model something that is neither the person's word nor a tool's."""
        self.conversations.append(run, step, Entry(message=Message(role="system", text=text), title=title))

    def show(self, run: Run, call: Call, result: Result) -> None:
        """Puts a call's result into the conversation."""
        if not self.conversations.holds(run, call.step):
            text = shortened(result, call.room) + (AS_BEFORE if result.repeated is Effect.RUN else "")
            title = f"{result.title} (done already)" if result.repeated else result.title
            message = Message(role="tool", text=text, call_id=call.id)
            entry = Entry(message=message, title=title, outcome=result.outcome, result=result.id)
            entry.refused, entry.offers = result.refused, result.offers
            self.conversations.append(run, call.step, entry)

    async def read(self, run: Run, step: str, attachment: Attachment) -> str | None:
        """Reads an attachment into the conversation, or says why that is not possible."""
        if attachment.kind == "text":
            return None
        why = "The file is new in the schedule's folder." if run.schedule else "The person attached this file."
        call = Call(step, "read_file", json.dumps({"path": attachment.path}), why)
        result = await self.gate.call(run, call)
        self.show(run, call, result)
        return None if result.outcome == "allowed" else result.text

    def document(self, run: Run, attachment: Attachment) -> Document | None:
        """An attachment as it was last read."""
        if attachment.kind == "text":
            return Document(name=attachment.name, sections=[Section(kind="text", text=attachment.text)])
        document = self.seen.document(run, Path(attachment.path))
        return document.model_copy(update={"name": attachment.name}) if document else None
