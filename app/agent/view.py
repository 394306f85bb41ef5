"""Asks the model about a conversation, compacting what it is shown until that fits."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from app.agent import context, history, pictures
from app.agent.agent import Agent
from app.agent.context import Budget, Fold
from app.agent.grants import meant_folders
from app.agent.route import Route
from app.agent.run import Run
from app.base.language import tr
from app.models.model import Model, Overflow, Prompt, ToolSchema
from app.protocol.conversations import Entry
from app.protocol.documents import Document
from app.protocol.messages import Message

NOTES = tr("Earlier messages were summarised to make room")


@dataclass
class View:
    """The prompt is made afresh for each model that is asked, by its window and by whether it can see."""

    agent: Agent
    run: Run
    route: Route
    tools: list[ToolSchema]
    shape: dict[str, Any] | None = None
    _overflowed_at: dict[str, int] = field(default_factory=dict)
    _last_size: int = 0

    @property
    def budget(self) -> Budget:
        model = self.route.model
        return Budget.of(model, self._overflowed_at.get(model.profile.name))

    async def reply(self, step: str) -> Message:
        """After an overflow it tries once more with less, and keeps to that for the rest of the task."""
        overflow = f"{step}/overflow"
        if self.run.recorded(overflow) is None:
            try:
                return await self._reply(step)
            except Overflow:
                self.run.value(overflow, lambda: f"{self._last_size} {self.route.model.profile.name}")
        size, _, name = self.run.value(overflow, str).partition(" ")
        self._overflowed_at[name] = int(size)
        return await self._reply(step)

    async def _reply(self, step: str) -> Message:
        if self.run.recorded(step) is None and self.agent.board.router.is_auto(self.route.wish.wanted):
            entries = self.agent.conversations.seen_by(self.run)
            size = sum(len(document.text) for _, document in self._documents(entries)) // 3
            self.route.wish = replace(self.route.wish, pictures=bool(history.pictures(entries)), tokens=size)
        return await self.agent.reply(self.run, step, self.route, self._prompt, shown=self.shape is None)

    async def _prompt(self, model: Model) -> Prompt:
        while isinstance(made := await self._build(model), Fold):
            await self._write_notes(made)
            self.run.progress(tr("Thinking"))
        self._last_size = context.size(made)
        messages = [self._with_pictures(message) for message in made.messages]
        return replace(made, messages=messages, shape=self.shape, cache_key=self.run.conversation or "")

    async def _build(self, model: Model) -> Prompt | Fold:
        agent, run, budget = self.agent, self.run, self.budget
        entries = agent.conversations.seen_by(run)
        most = min(pictures.MOST, max(1, budget.documents // pictures.TOKENS)) if model.profile.settings.vision else 0
        entries = history.with_newest_pictures(entries, most)
        meant = [it for it in meant_folders(agent.grants.covering(run)) if it != agent.gate.sites().of(run).folder]
        asked = next((each.asked for each in reversed(entries) if each.step == "request"), "")
        briefings = [await briefer(run, asked, budget.notes) for briefer in agent.briefers]
        offered = [name for each in briefings for name in each.offers]
        tools = [*self.tools, *(agent.gate.tools.found(entries, budget.tools, offered) if self.tools else [])]
        told = [each.text for each in briefings if each.text]
        return await asyncio.to_thread(context.build, entries, self._documents(entries), meant, tools, budget, told)

    def _documents(self, entries: Sequence[Entry]) -> list[tuple[str, Document]]:
        attached = [(entry.task, each) for entry in entries for each in entry.attachments if each.kind != "folder"]
        newest = {each.path or each.text: (task, each) for task, each in attached}
        return [(task, document) for task, each in newest.values() if (document := self.agent.document(self.run, each))]

    def _with_pictures(self, message: Message) -> Message:
        whole = [it for each in message.pictures for it in self.agent.pictures.whole(self.run.conversation, each)]
        return message.model_copy(update={"pictures": whole}) if message.pictures else message

    async def _write_notes(self, fold: Fold) -> None:
        async def prompt(_: Model) -> Prompt:
            self._last_size = context.size(fold.prompt)
            return fold.prompt

        step, doing = f"notes/{fold.covers}", tr("Summarising earlier messages")
        notes = await self.agent.reply(self.run, step, self.route, prompt, doing, shown=False, same=True)
        entry = Entry(message=Message(role="system", text=notes.text), title=NOTES, covers=fold.covers)
        self.agent.conversations.append(self.run, step, entry)
