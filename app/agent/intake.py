"""What the person hands over: a new turn, a message to a task at work, or the answer to a question."""

import asyncio
import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from app.agent import reviews
from app.agent.conversations import ADDED, Conversations, request_entry, title_of
from app.agent.gate import Gate
from app.agent.grants import ATTACHMENT, Grants
from app.agent.guard import Guard, Refused
from app.agent.journal import BY_HAND, UNFINISHED, Journal, Kind, Origin
from app.agent.pictures import Pictures
from app.agent.policy import standing_grants
from app.agent.runner import Runner
from app.agent.skills import Skills, told
from app.base.database import new_id
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.conversations import Attachment, Entry, Submission
from app.protocol.events import Changed, Event
from app.protocol.grants import FOLDER, READ, Grant
from app.protocol.messages import Marks, Message
from app.protocol.plans import in_order
from app.protocol.tasks import ENDED, LISTENING, Answer, Question, Task

Given = TypeVar("Given", bound=Submission)

MOST_ATTACHMENTS = 500
LONGEST_TEXT = 5_000_000
LONGEST_ADDED = 20_000
CHAT = "Chat"
"""As a project's history names it. Its title is the person's own words, and not for the other members."""


@dataclass(frozen=True)
class Intake:
    journal: Journal
    runner: Runner
    conversations: Conversations
    grants: Grants
    guard: Guard
    gate: Gate
    skills: Skills

    async def submit(self, kind: Kind[Given], request: Given, title: str, origin: Origin = BY_HAND) -> Task:
        """The person's own request, which grants what it names."""
        rules = self.gate.calls.rules
        rules.check_person(rules.known())
        self.check(request)
        attachments = _told_apart([self._resolved(each) for each in request.attachments])
        folder = str(self.folder(request.folder)) if request.folder else None
        project = await self.gate.sites().find(request.project) if request.project else None
        request = kind.input(**{**dict(request), "attachments": attachments, "folder": folder, "project": project})

        def grant(task: str) -> None:
            for each in _grants(request, self.journal.get(task)):
                self.grants.add(each)

        return self.start(kind, request, title, Marks(local_only=request.local_only), origin, grant)

    def start(
        self,
        kind: Kind[Given],
        request: Given,
        title: str,
        marks: Marks,
        origin: Origin,
        along: Callable[[str], None],
    ) -> Task:
        """Stores the message, its task and what `along` writes about that task together."""
        marks |= Marks(outside_text=any(each.kind != "folder" for each in request.attachments))
        paths = [*(each.path for each in request.attachments), request.folder]
        marks |= Marks(local_only=self.gate.places.hold_any(filter(None, paths)))
        in_full = ""
        with suppress(Problem):  # a schedule's skill may have gone since, and then the model says that it knows none
            if called := self.skills.called(request.text):
                skill, rest = called
                in_full = f"{rest}\n{told(skill, rest)}".strip()
                marks |= Marks(outside_text=not skill.shipped, local_only=self.skills.is_local(skill))
        with self.journal.database.transaction():
            if request.conversation:
                conversation = self.conversations.get(request.conversation).id
            else:
                conversation = self.conversations.add(title_of(title), scheduled=bool(origin.schedule))
            if (home := self.conversations.put_in(conversation, request.project)).project:
                origin = replace(origin, project=home.project, agent=origin.agent or CHAT)
            keep = partial(Pictures(self.journal.database).keep, conversation)
            attached = [
                it.model_copy(update={"picture": it.picture and keep(it.picture)}) for it in request.attachments
            ]
            request = request.model_copy(update={"attachments": attached})
            task = self.journal.add(kind, request, title_of(title), marks, conversation, origin)
            along(task)
            entry = self.conversations.store(conversation, task, "request", request_entry(request, in_full))
        self.conversations.announce(conversation, entry)
        self.runner.wake()
        return self.journal.announce(task)

    def tell(self, id: str, text: str) -> Task:
        """Its children that are at work get the message too."""
        task = self.journal.get(id)
        if task.state in ENDED or task.kind not in LISTENING or not task.conversation:
            raise Problem(tr("This task takes no more messages. Write in its conversation instead."))
        if not 0 < len(text.strip()) <= LONGEST_ADDED:
            raise Problem(
                tr("Write what you want to add, in at most {longest_added:,} characters.", longest_added=LONGEST_ADDED)
            )
        entry = Entry(message=Message(role="user", text=text))
        with self.journal.database.transaction():
            listeners = [task, *self.journal.select(f"parent = ? AND {UNFINISHED}", id)]
            stored = [
                self.conversations.store(task.conversation, each.id, ADDED + new_id(), entry) for each in listeners
            ]
        self.conversations.announce(task.conversation, stored[0])
        return task

    def begin_with(self, task: str, name: str, question: Question) -> None:
        """Has a new task wait at once, without a slot. Call it in the transaction that adds the task."""
        self.journal.put_question(task, name, question.model_copy(update={"task": task}))
        self.journal.move(task, "waiting")

    def answer(self, id: str, answer: Answer) -> Task:
        """`id` is that of a question, or of the task that waits on it."""
        question = next((each for each in self.journal.questions() if id in (each.id, each.task)), None)
        if question is None:
            raise Problem(tr("Nothing is waiting under {id}. It may have been answered already.", id=id))
        if answer.choice not in question.choices:
            raise Problem(tr("This question takes only: {choices}.", choices=", ".join(question.choices)))
        if answer.plan is not None:
            if question.kind != "plan":
                raise Problem(tr("This question is not about a plan."))
            in_order(answer.plan)
        if answer.review is not None:
            if question.review is None:
                raise Problem(tr("This question is not about a meeting's minutes."))
            answer = answer.model_copy(update={"review": reviews.checked(question.review, answer.review)})
        if answer.ways is not None and answer.choice != "no":
            if question.ways is None:
                raise Problem(tr("This question is not about the team's profile and directives."))
            answer.ways.check(question.ways)
        if question.form and answer.choice != "no":
            answer = answer.model_copy(update={"values": question.form.filled(answer.values)})
        grants = self._answer_grants(question, answer)
        with self.journal.database.transaction():
            for grant in grants:
                self.grants.add(grant)
            ((asker,),) = self.journal.database.all(
                "UPDATE questions SET answer = ? WHERE id = ? RETURNING task", answer.model_dump_json(), question.id
            )
            self.journal.move(asker, "queued", wake_at=None)
            woken = self._reconsider(question.task) if grants or question.kind in ("limit", "budget") else []
        self.runner.wake()
        for task in [*woken, asker]:
            self.journal.announce(task)
        return self.journal.get(question.task)

    def _reconsider(self, root: str) -> list[str]:
        """Other children of the task may be asking for what was just answered. One that needs more asks again."""
        return self._withdraw("'approval', 'folder', 'limit', 'budget'", "root", root)

    def signed_in(self) -> None:
        """The tasks that wait for a sign-in or a token go on. One that lacks another asks again."""
        self.runner.note_sign_in()
        self._wake("'signin', 'review'")

    def review_anew(self) -> None:
        """The review cards that wait are made afresh, with the places that there are now."""
        self._wake("'review'")

    def hear(self, event: Event) -> None:
        """A budget may have been raised, or a price entered."""
        if isinstance(event, Changed) and event.what == "settings":
            asyncio.get_running_loop().call_soon(self.budget_anew)  # settings are read within transactions too

    def approve_anew(self) -> None:
        """The cards that wait are made afresh, so that none asks for what is forbidden now."""
        self._wake("'approval'")

    def budget_anew(self) -> None:
        """The tasks that wait for more money look again."""
        self._wake("'budget'")

    def _wake(self, kinds: str) -> None:
        with self.journal.database.transaction():
            woken = self._withdraw(kinds, "owner", self.journal.owner())
        self.runner.wake()
        for task in woken:
            self.journal.announce(task)

    def _withdraw(self, kinds: str, column: str, value: str) -> list[str]:
        rows = self.journal.database.all(
            f"DELETE FROM questions WHERE answer IS NULL AND json_extract(body, '$.kind') IN ({kinds})"
            f" AND task IN (SELECT id FROM tasks WHERE {column} = ? AND state = 'waiting') RETURNING task",
            value,
        )
        for (task,) in rows:
            self.journal.move(task, "queued", wake_at=None)
        return [task for (task,) in rows]

    def folder(self, text: str) -> Path:
        path = self.guard.resolve(text)
        if not os.path.isdir(path):  # noqa: PTH112 - never raises
            raise Problem(tr("{text} is not a folder.", text=text))
        return path

    def _answer_grants(self, question: Question, answer: Answer) -> list[Grant]:
        if answer.choice == "no":
            return []
        if question.kind == "folder":
            if not answer.folder:
                raise Problem(tr("This question needs a folder. Add --folder DIR."))
            conversation = self.journal.get(question.task).conversation
            return [
                Grant(
                    allows=FOLDER, target=str(self.folder(answer.folder)), source=ATTACHMENT, conversation=conversation
                )
            ]
        task = self.journal.get(question.task)
        unchanged = [card for card in question.calls if card.version == self.gate.tools.version(card.tool)]
        lasting = [card for card in unchanged if answer.choice != "once" or card.for_the_task]
        return [grant for card in lasting for grant in standing_grants(card, answer.choice, task)]

    def check(self, request: Submission) -> None:
        if len(request.attachments) > MOST_ATTACHMENTS:
            raise Problem(
                tr(
                    "These are more than the {most_attachments} files that one message takes. Attach their folder.",
                    most_attachments=MOST_ATTACHMENTS,
                )
            )
        if len(request.text) + sum(len(each.text) for each in request.attachments) > LONGEST_TEXT:
            raise Problem(
                tr(
                    "This is more than the {longest_text:,} characters that one message takes. Attach a file.",
                    longest_text=LONGEST_TEXT,
                )
            )
        for name in request.allow:
            self.gate.tools.check(name)
        self.skills.called(request.text)  # refuses a misspelt or broken one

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


def _grants(request: Submission, task: Task) -> list[Grant]:
    grants = [
        Grant(
            allows=FOLDER if each.kind == "folder" else READ,
            target=each.path,
            source=ATTACHMENT,
            conversation=task.conversation,
        )
        for each in request.attachments
        if each.kind != "text"
    ]
    if request.folder:
        grants.append(Grant(allows=FOLDER, target=request.folder, source="--folder", task=task.id))
    return grants + [Grant(allows=tool, source="--allow", task=task.id) for tool in request.allow]
