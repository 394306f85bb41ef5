"""What chat and the fixed recipes share: the model, the gate and the conversation, each used as steps of a task."""

import asyncio
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from app.agent.briefing import Briefer
from app.agent.calls import Call
from app.agent.conversations import Conversations
from app.agent.gate import Gate
from app.agent.grants import Grants
from app.agent.pictures import Pictures
from app.agent.results import shortened
from app.agent.route import Make, Route, Switchboard
from app.agent.run import Run
from app.agent.seen import SeenFiles
from app.agent.tools import Result
from app.base.language import tr
from app.base.problem import Problem
from app.base.settings import Limits
from app.models.model import ToolSchema
from app.models.needs import Need, need_of
from app.models.routing import Wish
from app.protocol.conversations import Attachment, Entry, Submission
from app.protocol.documents import NO_TEXT, Document, Section
from app.protocol.messages import Message
from app.protocol.tasks import Effect

AS_BEFORE = "\n[It did not run again, since no file has changed. This is its earlier result.]"


@dataclass(frozen=True)
class Agent:
    board: Switchboard
    pictures: Pictures
    gate: Gate
    grants: Grants
    conversations: Conversations
    seen: SeenFiles
    limits: Callable[[], Limits]
    briefers: list[Briefer] = field(default_factory=list)

    def tools(self, run: Run) -> list[ToolSchema]:
        tools = self.gate.tools
        return [tool.schema for name, tool in tools.at_hand().items() if tool.fits(run) and tools.allowed(name)]

    async def route(self, run: Run, request: Submission, tools: bool = True, need: Need | None = None) -> Route:
        """`need` stands in for the rules."""
        ruled = run.value(
            "need", lambda: (need or need_of(request.text, request.attachments, request.stronger)).model_dump_json()
        )
        wish = Wish(request.model, Need.model_validate_json(ruled), tools=tools)
        route = Route(self.board, run, wish)
        await route.classify(request.text)
        await route.begin()
        return route

    async def reply(
        self,
        run: Run,
        step: str,
        route: Route,
        make: Make,
        doing: str = "",
        shown: bool = True,
        check: Callable[[str], str] = str,
        same: bool = False,
    ) -> Message:
        """One answer of a model. What was `shown` of one that breaks off stays, after going through `check`."""

        async def call() -> Message:
            try:
                return await route.reply(step, make, doing, shown, same)
            except (Problem, asyncio.CancelledError) as error:
                final = run.stopped or isinstance(error, Problem)
                if final and (draft := run.take_draft()).strip():
                    cut = Message(role="assistant", text=check(draft), cut=True, model=route.model.profile.name)
                    self.say(run, f"{step}/cut", cut)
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
            result = self.gate.sites().of(run).shown(result)
            text = shortened(result, call.room) + (AS_BEFORE if result.repeated is Effect.RUN else "")
            title = tr("{title} (done already)", title=result.title) if result.repeated else result.title
            message = Message(role="tool", text=text, call_id=call.id, failed=result.outcome != "allowed")
            message.pictures = result.pictures
            entry = Entry(message=message, title=title, outcome=result.outcome, result=result.id)
            entry.refused, entry.offers, entry.files = result.refused, result.offers, result.files
            entry.forbidden = result.forbidden
            self.conversations.append(run, call.step, entry)

    async def read(self, run: Run, step: str, attachment: Attachment) -> str | None:
        """Reads an attachment into the conversation, or says why that is not possible."""
        if attachment.kind == "text":
            return None
        why = tr("The file is new in the schedule's folder.") if run.schedule else tr("The person attached this file.")
        call = Call(step, "read_file", json.dumps({"path": attachment.path}), why)
        result = await self.gate.call(run, call)
        self.show(run, call, result)
        return None if result.outcome == "allowed" else result.text

    def document(self, run: Run, attachment: Attachment) -> Document | None:
        """An attachment as it was last read."""
        if attachment.kind == "text":
            sections = [Section(kind="text", text=attachment.text or NO_TEXT)]
            return Document(name=attachment.name, sections=sections, picture=attachment.picture)
        document = self.seen.document(run, Path(attachment.path))
        return document.model_copy(update={"name": attachment.name}) if document else None
