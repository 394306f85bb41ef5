"""What the window holds of meetings at rest: the reviews that wait, and what the person has edited in them."""

import re
from pathlib import PurePath
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from app.protocol.conversations import Attachment
from app.protocol.events import Changed, ConversationDeleted, Event, TaskChanged
from app.protocol.tasks import ENDED, FOLLOW_UP, RETRY, ListTasks, Task
from app.ui.daemon import Daemon
from app.ui.roster import Roster

if TYPE_CHECKING:
    from app.protocol.review import Review
    from app.ui.meetings.asking import Asking
    from app.ui.meetings.draft import Draft
    from app.ui.meetings.review import ReviewCard

TRANSCRIPTS = ".vtt .srt .txt .md .docx .doc .odt .rtf"
RECORDINGS = ".mp3 .m4a .aac .wav .ogg .oga .opus .flac .wma .amr .aif .aiff .caf .mp4 .m4v .mov .3gp .mkv .avi .webm"
SUFFIXES = f"{TRANSCRIPTS} {RECORDINGS}".split()
CALLED_TRANSCRIPT = re.compile(r"(transcript|转写|轉寫|逐字稿|纪要文本|文字记录).*\.pdf$", re.IGNORECASE)


def may_be_meeting(attachments: list[Attachment]) -> Attachment | None:
    """By the name alone, so that no other drop waits for a look inside."""
    if len(attachments) != 1 or attachments[0].kind != "file":
        return None
    path = PurePath(attachments[0].path)
    return attachments[0] if path.suffix.lower() in SUFFIXES or CALLED_TRANSCRIPT.search(path.name) else None


class Desk(QObject):
    changed = Signal()
    """Another number of meetings waits."""
    answered = Signal()
    connectors_wanted = Signal()
    conversation_wanted = Signal(str)
    item_wanted = Signal(str)
    """The label of a task that was made in Deskhand's own tracker."""
    follow_up_wanted = Signal(object)
    summary_wanted = Signal(object)
    """Both carry an `Attachment`."""

    def __init__(self, daemon: Daemon, roster: Roster, parent: QObject) -> None:
        super().__init__(parent)
        self.daemon = daemon
        self.roster = roster
        self.waiting: dict[str, str | None] = {}
        """Tasks, with their conversations."""
        self._drafts: dict[str, Draft] = {}
        self._stopped: Draft | None = None
        """The last one whose task was stopped unanswered, which takes one slip of the hand."""
        daemon.connected.connect(self._catch_up)
        daemon.happened.connect(self._on_event)

    def card(self, task: Task) -> "ReviewCard | Asking | None":
        """For the questions that a follow-up has its own words for.

        All cards for one review show the same edits, wherever and whenever they are made.
        """
        if (question := task.question) and question.review:
            from app.ui.meetings.review import ReviewCard

            return ReviewCard(self, task, question, self._draft(task.id, question.review))
        if question and task.kind in (FOLLOW_UP, RETRY):
            from app.ui.meetings.asking import asking

            return asking(self, question)
        return None

    def _draft(self, task: str, review: "Review") -> "Draft":
        from app.ui.meetings.draft import Draft

        draft = self._drafts.get(task) or self._stopped
        if not (draft and draft.takes(review)):
            draft = Draft(self.daemon, review)
        elif draft is self._stopped:
            self._stopped = None
        self._drafts[task] = draft
        return draft

    def start_over(self) -> None:
        self._drafts, self._stopped = {}, None
        self._take([])
        self._catch_up()

    def _catch_up(self) -> None:
        self.daemon.fetch(ListTasks(unfinished=True, children=False), self._take)

    def _take(self, tasks: list[Task]) -> None:
        self._note({task.id: task.conversation for task in tasks if _waits(task)})

    def _on_event(self, event: Event) -> None:
        if isinstance(event, TaskChanged):
            task = event.task
            others = {id: each for id, each in self.waiting.items() if id != task.id}
            self._note(others | {task.id: task.conversation} if _waits(task) else others)
            draft = self._drafts.pop(task.id, None) if task.state in ENDED else None
            if draft and task.state != "done" and not draft.answered:
                self._stopped = draft
        elif isinstance(event, ConversationDeleted):
            self._stopped = None
            self._note({id: each for id, each in self.waiting.items() if each != event.conversation})
        elif isinstance(event, Changed) and event.what == "account":
            self._catch_up()

    def _note(self, waiting: dict[str, str | None]) -> None:
        if waiting != self.waiting:
            self.waiting = waiting
            self.changed.emit()


def _waits(task: Task) -> bool:
    return task.kind in (FOLLOW_UP, RETRY) and task.state == "waiting"
