"""What the person hands over: a new turn, or the answer to a question."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from app.agent.conversations import Conversations, title_of
from app.agent.gate import Gate
from app.agent.grants import ATTACHMENT, Grants
from app.agent.guard import Guard, Refused
from app.agent.journal import Journal, Kind
from app.agent.policy import standing_grants
from app.agent.runner import Runner
from app.base.problem import Problem
from app.protocol.conversations import Attachment, Entry, Submission
from app.protocol.grants import FOLDER, READ, Grant
from app.protocol.messages import Marks, Message
from app.protocol.tasks import Answer, Question, Task

MOST_ATTACHMENTS = 500
LONGEST_TEXT = 5_000_000


@dataclass(frozen=True)
class Intake:
    journal: Journal
    runner: Runner
    conversations: Conversations
    grants: Grants
    guard: Guard
    gate: Gate

    def submit(self, kind: Kind[Submission], request: Submission, title: str) -> Task:
        """Stores the person's message, its grants and its task together."""
        self._check(request)
        attachments = _told_apart([self._resolved(each) for each in request.attachments])
        folder = str(self.folder(request.folder)) if request.folder else None
        request = Submission(**{**dict(request), "attachments": attachments, "folder": folder})
        outside_text = any(each.kind != "folder" for each in attachments)
        marks = Marks(outside_text=outside_text, local_only=request.local_only)
        with self.journal.database.transaction():
            if request.conversation:
                conversation = self.conversations.get(request.conversation).id
            else:
                conversation = self.conversations.add(title_of(title))
            task = self.journal.add(kind, request, title_of(title), marks, conversation)
            for grant in _grants(request, conversation, task):
                self.grants.add(grant)
            entry = Entry(message=Message(role="user", text=request.text), attachments=attachments)
            entry = self.conversations.store(conversation, task, "request", entry)
        self.conversations.announce(conversation, entry)
        self.runner.wake()
        return self.journal.announce(task)

    def answer(self, id: str, answer: Answer) -> Task:
        """`id` is that of a question, or of the task that waits on it."""
        question = next((each for each in self.journal.questions() if id in (each.id, each.task)), None)
        if question is None:
            raise Problem(f"Nothing is waiting under {id}. It may have been answered already.")
        if answer.choice not in question.choices:
            raise Problem(f"This question takes only: {', '.join(question.choices)}.")
        grants = self._answer_grants(question, answer)
        with self.journal.database.transaction():
            for grant in grants:
                self.grants.add(grant)
            self.journal.database.run(
                "UPDATE questions SET answer = ? WHERE id = ?", answer.model_dump_json(), question.id
            )
            self.journal.move(question.task, "queued")
        self.runner.wake()
        return self.journal.announce(question.task)

    def folder(self, text: str) -> Path:
        path = self.guard.resolve(text)
        if not os.path.isdir(path):  # noqa: PTH112 - never raises
            raise Problem(f"{text} is not a folder.")
        return path

    def _answer_grants(self, question: Question, answer: Answer) -> list[Grant]:
        if answer.choice == "no":
            return []
        if question.kind == "folder":
            if not answer.folder:
                raise Problem("This question needs a folder. Add --folder DIR.")
            conversation = self.journal.get(question.task).conversation
            return [
                Grant(
                    allows=FOLDER, target=str(self.folder(answer.folder)), source=ATTACHMENT, conversation=conversation
                )
            ]
        if answer.choice == "once":
            return []
        task = question.task if answer.choice == "task" else None
        return [grant for card in question.calls for grant in standing_grants(card, task)]

    def _check(self, request: Submission) -> None:
        if len(request.attachments) > MOST_ATTACHMENTS:
            raise Problem(
                f"These are more than the {MOST_ATTACHMENTS} files that one message takes. Attach their folder."
            )
        if len(request.text) + sum(len(each.text) for each in request.attachments) > LONGEST_TEXT:
            raise Problem(f"This is more than the {LONGEST_TEXT:,} characters that one message takes. Attach a file.")
        for name in request.allow:
            if name not in self.gate.tools:
                raise Problem(f"There is no tool {name}. These exist: {', '.join(self.gate.tools)}.")

    def _resolved(self, attachment: Attachment) -> Attachment:
        if attachment.kind == "text":
            return attachment
        try:
            path = self.folder(attachment.path) if attachment.kind == "folder" else self.guard.resolve(attachment.path)
        except Refused:
            if attachment.kind == "folder":
                raise
            return attachment  # the gate refuses it again, on record, and the other files go on
        return attachment.model_copy(update={"path": str(path)})


def _told_apart(attachments: list[Attachment]) -> list[Attachment]:
    """Files of one name are called by their folder too."""
    names = Counter(name for name, _ in {(each.name, each.path) for each in attachments if each.kind == "file"})
    return [
        each.model_copy(update={"name": "/".join(Path(each.path).parts[-2:])})
        if each.kind == "file" and names[each.name] > 1
        else each
        for each in attachments
    ]


def _grants(request: Submission, conversation: str, task: str) -> list[Grant]:
    grants = [
        Grant(
            allows=FOLDER if each.kind == "folder" else READ,
            target=each.path,
            source=ATTACHMENT,
            conversation=conversation,
        )
        for each in request.attachments
        if each.kind != "text"
    ]
    if request.folder:
        grants.append(Grant(allows=FOLDER, target=request.folder, source="--folder", task=task))
    return grants + [Grant(allows=tool, source="--allow", task=task) for tool in request.allow]
