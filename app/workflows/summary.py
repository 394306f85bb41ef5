"""What a drop does: a summary of each file, and an overview of several. The model gets no tools."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from app.agent.agent import Agent
from app.agent.context import Budget
from app.agent.intake import Intake
from app.agent.journal import Kind
from app.agent.passages import cut, fenced, pieces, tokens
from app.agent.route import Route
from app.agent.run import Declined, Diverged, Run
from app.base.database import StorageProblem
from app.base.language import tr, tr_later
from app.base.problem import Problem
from app.base.prompts import prompt
from app.models.model import Model, Overflow, Prompt
from app.protocol.conversations import Submission, Summarize
from app.protocol.documents import NO_TEXT, Document, Section
from app.protocol.messages import Message, Picture
from app.protocol.tasks import Task
from app.workflows import parts
from app.workflows.citations import Citations, translated
from app.workflows.literal import literal

INSTRUCTION_TOKENS = 400
LARGEST_PART_TOKENS = 100_000
SMALLEST_PART_TOKENS = 1000
SLOW_PART_TOKENS = 2200
SLOW_DOCUMENT_TOKENS = 4000
SLOW_REPLY_TOKENS = 400


def summary_kind(agent: Agent, language: Callable[[], str]) -> Kind[Submission]:
    return Kind("summary", 1, Submission, partial(summarise, agent, language))


@dataclass(frozen=True)
class SummaryMethods:
    intake: Intake
    kind: Kind[Submission]

    async def summarize(self, request: Summarize) -> Task:
        if not request.attachments:
            raise Problem(tr("Attach the files to summarise."))
        for each in request.attachments:
            each.kind = "file" if each.kind == "folder" else each.kind  # it is refused as one, and the others go on
        return await self.intake.submit(self.kind, request, ", ".join(each.name for each in request.attachments))


async def summarise(agent: Agent, language: Callable[[], str], run: Run, request: Submission) -> str:
    route = await agent.route(run, request, tools=False)
    # These shape the steps, so a replay must find them as they were.
    size = int(run.value("part", lambda: str(_part_size(route.model))))
    slow = bool(run.value("slow", lambda: "yes" * route.model.slow))
    writer = Writer(agent, run, route, slow, run.value("language", language), size)
    shown: list[str] = []
    summaries: list[str] = []
    for number, attachment in enumerate(request.attachments, 1):
        step = f"file{number}"
        problem = await agent.read(run, step, attachment)
        document = None if problem else agent.document(run, attachment)
        if not document or not any(section.text.strip() for section in document.sections):
            shown.append(problem or tr("{name} holds no text.", name=attachment.name))
            if not problem:
                agent.say(run, f"{step}/summary", Message(role="assistant", text=literal(shown[-1])))
            continue
        heading = f"### {literal(attachment.name)}\n\n" if len(request.attachments) > 1 else ""
        try:
            summary = await writer.summary(step, document)
        except Problem as problem:
            if not heading or isinstance(problem, Declined | Diverged | StorageProblem):
                raise
            shown.append(tr("{name} was not summarised. {problem}", name=attachment.name, problem=problem))
            agent.say(run, f"{step}/failed", Message(role="assistant", text=literal(shown[-1])))
            continue
        summaries.append(f"{attachment.name}:\n{summary.text}")
        summary.text = heading + translated(summary.text)
        agent.say(run, f"{step}/summary", summary)
        shown.append(summary.text)
    if not summaries:
        raise Problem("\n".join(shown))
    if len(summaries) > 1:
        overview = await writer.overview(summaries)
        overview.text = tr("### Overview\n\n{text}", text=overview.text.strip())
        agent.say(run, "overview", overview)
        shown.append(overview.text)
    return "\n\n".join(shown)


@dataclass(frozen=True)
class Writer:
    agent: Agent
    run: Run
    route: Route
    slow: bool
    language: str
    size: int
    """The tokens of text in one call."""

    async def summary(self, step: str, document: Document) -> Message:
        """After an overflow it tries once more, in smaller parts."""
        if document.picture and (described := await self._described(step, document, document.picture)):
            return described
        if self.run.recorded(f"{step}/overflow") is None:
            try:
                return await self._summary(step, document)
            except Overflow:
                self.run.value(f"{step}/overflow", str)
        smaller = max(SMALLEST_PART_TOKENS, min(self.size, tokens(document.text)) // 3)
        return await replace(self, size=smaller)._summary(f"{step}/smaller", document)

    async def _described(self, step: str, document: Document, picture: Picture) -> Message | None:
        """None where the text in the picture is all that there is to go by."""
        wish = self.route.wish
        self.route.wish = replace(wish, pictures=True)
        try:
            await self.route.begin()
            if not self.run.value(f"{step}/sees", lambda: "yes" * self.route.model.profile.settings.vision):
                if document.text == NO_TEXT:
                    raise Problem(
                        tr("{name} holds no text, and this model cannot see. Choose one that can.", name=document.name)
                    )
                return None

            async def request(model: Model) -> Prompt:
                text = prompt(
                    "summary-picture", text=fenced(cut(document.text, self.size // 2)), language=self.language
                )
                shown = (
                    self.agent.pictures.whole(self.run.conversation, picture) if model.profile.settings.vision else []
                )
                return Prompt([Message(role="user", text=text, pictures=shown)])

            return _bare(
                await self.agent.reply(
                    self.run, f"{step}/look", self.route, request, tr("Looking at {name}", name=document.name)
                )
            )
        finally:
            self.route.wish = wish

    async def _summary(self, step: str, document: Document) -> Message:
        if self.slow:
            read, left_out = await asyncio.to_thread(parts.selection, document, SLOW_DOCUMENT_TOKENS)
        else:
            read, left_out = await asyncio.to_thread(parts.divided, document, self.size), ""
        citations = await asyncio.to_thread(Citations, read)
        groups = parts.grouped(read, self.size, parts.weight)
        # A slow model's points are shown as they come and then only joined, which saves it a call.
        direct = len(groups) == 1 or self.slow
        points = (6 // len(groups) + 1 if self.slow else 10) if len(groups) > 1 else 6
        notes: list[str] = []
        short = False
        for number, group in enumerate(groups, 1):
            doing = tr("Summarising {name}", name=document.name) + (
                tr(", part {number} of {count}", number=number, count=len(groups)) if len(groups) > 1 else ""
            )
            text = prompt(
                "summary-text",
                name=document.name,
                text=fenced(Document(name="", sections=group).text),
                language=self.language,
            )
            if self.slow:
                self.run.write("".join(f"{note}\n" for note in notes))
            own = await asyncio.to_thread(Citations, group)
            rules = self._rules(group, points)
            reply = await self._reply(f"{step}/part{number}", rules, text, doing, direct, citations.checked, points)
            notes.append(await asyncio.to_thread(own.checked, reply.text))
            short = short or reply.cut
        if not direct:
            rules = self._rules(read, 10)
            reply = await self._merged(step, document.name, rules, notes, citations.checked)
            notes, short = [await asyncio.to_thread(citations.checked, reply.text)], short or reply.cut
        remarks = [left_out, *document.notes, tr("The model's answer was cut short.") if short else ""]
        text = "\n\n".join(["\n".join(notes), *(f"*{literal(remark)}*" for remark in remarks if remark)])
        return Message(role="assistant", text=text, model=reply.model, why=reply.why)

    async def overview(self, summaries: list[str]) -> Message:
        check = Citations([Section(kind="text", text="\n".join(summaries))]).checked
        rules = prompt("overview", language=self.language)
        reply = await self._merged("overview", tr_later("several files"), rules, summaries, check, "overview-text")
        return reply.model_copy(update={"text": check(reply.text)})

    async def _merged(
        self,
        step: str,
        name: str,
        rules: str,
        notes: list[str],
        check: Callable[[str], str],
        form: str = "summary-notes",
    ) -> Message:
        """Merges notes level by level until one call holds them all."""
        level = 0
        while True:
            level += 1
            # No note takes more than half a call, so each level at least halves their number.
            notes = (
                [next(pieces(note, self.size // 2), "") for note in notes]
                if sum(map(tokens, notes)) > self.size
                else notes
            )
            groups = parts.grouped(notes, self.size, tokens)
            notes = []
            for number, group in enumerate(groups, 1):
                text = prompt(form, name=name, text=fenced("\n\n".join(group)), language=self.language)
                reply = await self._reply(
                    f"{step}/merge{level}.{number}",
                    rules,
                    text,
                    tr("Summing up {name}", name=tr(name) if step == "overview" else name),
                    len(groups) == 1,
                    check,
                )
                notes.append(reply.text)
            if len(groups) == 1:
                return reply

    def _rules(self, sections: Sequence[Section], points: int) -> str:
        first = next((each for each in sections if each.place), None)
        example = first.place if first and first.kind != "sheet" else "sheet NAME"  # a sheet's name is outside text
        citing = prompt("summary-citing", kind=first.kind, example=example) if first else ""
        return prompt("summary", language=self.language, points=points, citing=citing)

    async def _reply(
        self,
        step: str,
        rules: str,
        text: str,
        doing: str,
        shown: bool,
        check: Callable[[str], str],
        points: int | None = None,
    ) -> Message:
        async def request(model: Model) -> Prompt:
            messages = [Message(role="system", text=rules), Message(role="user", text=text)]
            return Prompt(messages, max_tokens=SLOW_REPLY_TOKENS if model.slow else None, points=points)

        reply = await self.agent.reply(
            self.run, step, self.route, request, doing, shown, lambda text: translated(check(text))
        )
        if not reply.text.strip() and self.route.step_up(step, tr("the summary was empty")):
            return await self._reply(f"{step}/again", rules, text, doing, shown, check, points)
        return _bare(reply)


def _bare(reply: Message) -> Message:
    if not reply.text.strip():
        raise Problem(tr("The model gave no summary. Try again, or choose another model."))
    return Message(role="assistant", text=reply.text, model=reply.model, why=reply.why, cut=reply.cut)


def _part_size(model: Model) -> int:
    room = Budget.of(model).prompt - INSTRUCTION_TOKENS
    return min(room, SLOW_PART_TOKENS if model.slow else LARGEST_PART_TOKENS)
