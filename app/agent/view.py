"""Asks the model about a conversation, compacting what it is shown until that fits."""

import asyncio
from dataclasses import dataclass, replace
from typing import Any

from app.agent import context
from app.agent.agent import Agent
from app.agent.context import Budget, Fold
from app.agent.grants import meant_folders
from app.agent.run import Run
from app.models.model import Model, Overflow, Prompt, ToolSchema
from app.protocol.conversations import Entry
from app.protocol.messages import Message

NOTES = "Earlier messages were summarised to make room"


@dataclass
class View:
    agent: Agent
    run: Run
    model: Model
    tools: list[ToolSchema]
    shape: dict[str, Any] | None = None
    _overflowed_at: int | None = None
    _last_size: int = 0

    @property
    def budget(self) -> Budget:
        return Budget.of(self.model, self._overflowed_at)

    async def reply(self, step: str) -> Message:
        """After an overflow it tries once more with less, and keeps to that for the rest of the task."""
        overflow = f"{step}/overflow"
        if self.run.recorded(overflow) is None:
            try:
                return await self._reply(step)
            except Overflow:
                self.run.value(overflow, lambda: str(self._last_size))
        self._overflowed_at = int(self.run.value(overflow, str))
        return await self._reply(step)

    async def _reply(self, step: str) -> Message:
        return await self.agent.reply(self.run, step, self.model, self._prompt, shown=self.shape is None)

    async def _prompt(self) -> Prompt:
        while isinstance(made := await self._build(), Fold):
            await self._write_notes(made)
            self.run.progress("Thinking")
        self._last_size = context.size(made)
        return replace(made, shape=self.shape)

    async def _build(self) -> Prompt | Fold:
        agent, run = self.agent, self.run
        entries = agent.conversations.seen_by(run)
        attached = [(entry.task, each) for entry in entries for each in entry.attachments if each.kind != "folder"]
        newest = {each.path or each.text: (task, each) for task, each in attached}
        documents = [(task, document) for task, each in newest.values() if (document := agent.document(run, each))]
        meant = meant_folders(agent.grants.covering(run))
        tools = [*self.tools, *(agent.gate.tools.found(entries, self.budget.result) if self.tools else [])]
        return await asyncio.to_thread(context.build, entries, documents, meant, tools, self.budget)

    async def _write_notes(self, fold: Fold) -> None:
        async def prompt() -> Prompt:
            self._last_size = context.size(fold.prompt)
            return fold.prompt

        step = f"notes/{fold.covers}"
        notes = await self.agent.reply(self.run, step, self.model, prompt, "Summarising earlier messages", shown=False)
        entry = Entry(message=Message(role="system", text=notes.text), title=NOTES, covers=fold.covers)
        self.agent.conversations.append(self.run, step, entry)
