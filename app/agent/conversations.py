"""Conversations and their append-only messages."""

import shutil
from pathlib import Path

from app.agent.journal import UNFINISHED, Journal, Publish, stamp
from app.agent.run import Run
from app.base.database import new_id
from app.base.language import tr
from app.base.phrases import clipped
from app.base.problem import Problem
from app.protocol.conversations import Conversation, Entry, Submission
from app.protocol.events import Changed, ConversationDeleted, EntryAdded
from app.protocol.messages import Message, Picture

LONGEST_TITLE = 80
ADDED = "added/"
"""Begins the step of a message that the person added to a task at work."""


def title_of(text: str) -> str:
    title = " ".join(text[: LONGEST_TITLE * 10].split())
    return clipped(title, LONGEST_TITLE)


def request_entry(request: Submission, skill: str = "") -> Entry:
    pictures = [each.picture for each in request.attachments if each.picture]
    attachments = [
        each.model_copy(update={"picture": each.picture and Picture(id=each.picture.id)})
        for each in request.attachments
    ]
    return Entry(
        message=Message(role="user", text=request.text, pictures=pictures), attachments=attachments, skill=skill
    )


class Conversations:
    def __init__(self, journal: Journal, kept: Path, publish: Publish) -> None:
        self._journal = journal
        self._database = journal.database
        self._kept = kept
        self._publish = publish

    def add(self, title: str, scheduled: bool = False) -> str:
        id = new_id()
        self._database.run(
            "INSERT INTO conversations (id, owner, title, updated, scheduled) VALUES (?, ?, ?, ?, ?)",
            *(id, self._journal.owner(), title, stamp(self._journal.clock()), scheduled),
        )
        return id

    def get(self, id: str) -> Conversation:
        for conversation in self._select("id = ?", id, limit=1):
            return conversation
        raise Problem(tr("There is no conversation {id}.", id=id))

    def put_in(self, id: str, project: str | None) -> Conversation:
        """For good, or what it has read in one project would be saved to another without a question."""
        if project and self.get(id).project not in (None, project):
            raise Problem(tr("This conversation belongs to another project. Begin a new one."))
        self._database.run("UPDATE conversations SET project = coalesce(project, ?) WHERE id = ?", project, id)
        return self.get(id)

    def search(self, words: str, limit: int) -> list[Conversation]:
        """Those that hold every word. A scan and not an index, which would keep words of deleted messages."""
        has_word = (
            "(instr(casefold(title), ?) OR EXISTS (SELECT 1 FROM tasks JOIN messages ON messages.task = tasks.id"
            " WHERE tasks.conversation = conversations.id AND instr(words, ?)))"
        )
        wanted = words.casefold().split()[:20]
        values = [word for word in wanted for _ in range(2)]
        return self._select(" AND ".join([has_word] * len(wanted)) or "NOT scheduled", *values, limit=limit)

    def rename(self, id: str, title: str) -> None:
        if not title.strip():
            raise Problem(tr("A conversation needs a name."))
        self._database.run("UPDATE conversations SET title = ? WHERE id = ?", title_of(title), self.get(id).id)
        self._publish(Changed(what="conversations"))

    def delete(self, id: str) -> None:
        """Its messages, tasks, steps, grants, the text of its files and their kept copies go with it."""
        shutil.rmtree(self._kept / self.get(id).id, ignore_errors=True)
        self._database.erase("DELETE FROM conversations WHERE id = ?", id)
        self._publish(ConversationDeleted(conversation=id))

    def entries(self, id: str) -> list[Entry]:
        """Turn by turn, even where the person wrote again while an earlier turn was still at work."""
        return self._entries("conversation = ?", id)

    def seen_by(self, run: Run) -> list[Entry]:
        """A child task sees only its own messages, and no other task sees those."""
        if run.is_child:
            return self._entries("tasks.id = ?", run.id)
        earlier = "conversation = ? AND root = tasks.id AND number <= (SELECT number FROM tasks WHERE id = ?)"
        return self._entries(earlier, run.conversation, run.id)

    def overtaken(self, run: Run, reply: Message) -> bool:
        """Whether the person has added a message that this reply knew nothing of."""
        added = f"SELECT 1 FROM messages WHERE task = ? AND step GLOB '{ADDED}*' AND +id > ?"
        return bool(self._database.one(added, run.id, reply.after))

    def holds(self, run: Run, step: str) -> bool:
        return bool(self._database.one("SELECT 1 FROM messages WHERE task = ? AND step = ?", run.id, step))

    def append(self, run: Run, step: str, entry: Entry) -> None:
        """Adds the message once, however often the task is replayed."""
        assert run.conversation
        if not self.holds(run, step):
            self.announce(run.conversation, self.store(run.conversation, run.id, step, entry))

    def store(self, conversation: str, task: str, step: str, entry: Entry) -> Entry:
        """The message inherits the task's marks."""
        now = self._journal.clock()
        message = entry.message.model_copy(update={"marks": self._journal.marks(task)})
        entry = entry.model_copy(update={"task": task, "step": step, "time": now, "message": message})
        searched = [] if entry.message.role == "tool" else [entry.message.text]
        searched += [f"{attachment.name} {attachment.text}" for attachment in entry.attachments]
        with self._database.transaction():
            entry.id = self._database.all(
                "INSERT INTO messages (task, step, words, body) VALUES (?, ?, ?, ?) RETURNING id",
                *(task, step, " ".join(searched).casefold(), entry.model_dump_json()),
            )[0]["id"]
            self._database.run("UPDATE conversations SET updated = ? WHERE id = ?", stamp(now), conversation)
        return entry

    def announce(self, conversation: str, entry: Entry) -> None:
        self._publish(EntryAdded(conversation=conversation, entry=entry))

    def _entries(self, condition: str, *values: object) -> list[Entry]:
        rows = self._database.all(
            "SELECT messages.id, step, body FROM tasks JOIN messages ON messages.task = tasks.id"
            f" WHERE {condition} ORDER BY number, messages.id",
            *values,
        )
        return [Entry.model_validate_json(body).model_copy(update={"id": id, "step": step}) for id, step, body in rows]

    def _select(self, condition: str, *values: object, limit: int) -> list[Conversation]:
        rows = self._database.all(
            "SELECT id, title, updated, project, (SELECT max(state) FROM tasks"
            " WHERE conversation = conversations.id AND"
            f" {UNFINISHED}) AS state FROM conversations WHERE owner = ? AND {condition} ORDER BY updated DESC LIMIT ?",
            *(self._journal.owner(), *values, limit),
        )
        return [Conversation(**row) for row in rows]
