"""A checkout's unsaved work is neither published nor lost, and the conversation says where it is."""

import asyncio
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from app.agent.changes import Changes, first_few
from app.agent.guard import inside
from app.base.language import tr
from app.base.paths import printable
from app.projects.ground import Ground
from app.projects.work.copies import MOST_CARDS, cards_of, copy_all_aside, moved_in, settle_changes
from app.projects.work.door import aside_folder
from app.protocol.conversations import Entry, Made
from app.protocol.grants import READ, Grant
from app.protocol.messages import Message

BETWEEN_TURNS = "project:"
"""Stands for the checkout in what a conversation has seen. So no later turn writes over others' newer work."""
MOST_NAMED = 8
TITLE = tr("Not saved to the project")
Told = Literal["in the answer", "in the error", "afterwards"]


@dataclass(frozen=True)
class Leaving:
    ground: Ground

    async def leave(self, task: str, changed: list[str] | None, why: str, told: Told) -> str:
        """Gives the words for the person, the same however often it is called."""
        database, journal, changes = self.ground.database, self.ground.journal, Changes(self.ground.database)
        ((path, closing),) = database.all("SELECT path, closing FROM task_checkouts WHERE task = ?", task)
        if closing is not None:
            return str(closing)
        checkout, conversation = Path(path), journal.get(task).conversation or task
        aside = aside_folder(self.ground, conversation, task)
        if changed is None:
            places = [Path(each.change.to or each.change.path) for each in changes.of_task(task)]
            changed = [*{it.relative_to(checkout).as_posix(): None for it in places if checkout in it.parents}]
        await asyncio.to_thread(copy_all_aside, checkout, moved_in(changes, task, checkout), aside)
        kept = await asyncio.to_thread(copy_all_aside, checkout, sorted(changed), aside)
        words, entry = printable(_words(why, kept, sorted({*changed} - {*kept}), aside)) if changed else "", None
        made = cards_of(database, task, checkout)
        cards = [made.get(it, Made(path="")).model_copy(update={"path": printable(str(aside / it))}) for it in kept]
        with database.transaction():
            settle_changes(changes, task, checkout, aside)
            database.run("UPDATE task_checkouts SET closing = ? WHERE task = ?", words, task)
            if aside.exists() and journal.marks(task).local_only:
                database.run("INSERT OR IGNORE INTO local_places VALUES (?, ?, 1)", str(aside), journal.owner())
            if kept:
                grant = Grant(allows=READ, target=str(aside), source="its own unsaved work", conversation=conversation)
                self.ground.agent.grants.add(grant)
            if words:
                remark = Message(role="system", text=words)
                entry = Entry(message=remark, title=TITLE, files=cards[:MOST_CARDS])
                entry.outcome = "failed" if told == "in the answer" else None  # a window shows an error anyway
                entry = self.ground.agent.conversations.store(conversation, task, "unsaved", entry)
            if words and told == "afterwards":
                database.run("UPDATE tasks SET error = coalesce(error || char(10), '') || ? WHERE id = ?", words, task)
        if entry:
            self.ground.agent.conversations.announce(conversation, entry)
        return words

    def forget(self, task: str) -> None:
        """Another task may get a checkout at the same path."""
        database = self.ground.database
        with database.transaction():
            for (path,) in database.all("DELETE FROM task_checkouts WHERE task = ? RETURNING path", task):
                if path:
                    self.move_seen(task, path + os.sep, BETWEEN_TURNS)
                    for (place,) in database.all(
                        "SELECT path FROM local_places WHERE derived AND instr(path, ?)", path
                    ):
                        if inside(Path(place), Path(path)):
                            database.run("DELETE FROM local_places WHERE path = ?", place)

    def move_seen(self, task: str, old: str, new: str) -> None:
        self.ground.database.run(
            "UPDATE OR REPLACE files SET path = ? || substr(path, length(?) + 1) WHERE instr(path, ?) = 1"
            " AND conversation = (SELECT conversation FROM tasks WHERE id = ?)",
            *(new, old, old, task),
        )


def _words(why: str, kept: list[str], removed: list[str], aside: Path) -> str:
    parts = [why.strip()]
    if kept:
        parts.append(
            tr(
                "Not saved to the project: {kept}. Copies are in {aside}.",
                kept=", ".join(first_few(kept, MOST_NAMED)),
                aside=aside,
            )
        )
    if removed:
        parts.append(tr("Not removed from the project: {removed}.", removed=", ".join(first_few(removed, MOST_NAMED))))
    return "\n".join(filter(None, parts))
