"""What stands under a conversation: the message box, and the sending of what is written, dropped or captured."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from app.base.language import tr
from app.protocol.conversations import Ask, Attachment, Summarize
from app.protocol.tasks import LISTENING, AddMessage, Task
from app.ui.captured import Captured
from app.ui.composer import Composer
from app.ui.daemon import INTERRUPTED, Daemon
from app.ui.locks import lock_icon
from app.ui.meetings.desk import Desk, may_be_meeting
from app.ui.model_choice import ModelChoice
from app.ui.project_choice import ProjectChoice
from app.ui.roster import Roster
from app.ui.voice import Voice
from app.ui.widgets import column, label, say
from app.ui.wishes import Wishes

if TYPE_CHECKING:
    from app.protocol.meetings import FollowUp
    from app.ui.meetings.starting import Starter


class Writing(QFrame):
    sent = Signal()
    begun = Signal(str)
    """What was sent has begun this conversation, and the person has not turned elsewhere."""
    turned = Signal()

    def __init__(self, daemon: Daemon, roster: Roster, desk: Desk, wishes: Wishes) -> None:
        super().__init__()
        self._daemon, self._desk = daemon, desk
        self._conversation: str | None = None
        self.project: str | None = None
        """That of the conversation."""
        self._visit = object()
        """Stands for what is on the page, so that a late reply does not take the person back."""
        self._listener: str | None = None
        """The task at work that a message is added to."""

        self._problem = label(role="error", selectable=True)
        self.project_choice = ProjectChoice(roster, tr("Project of this chat"), tr("your name, as “Chat”"), "bare")
        self.captured = Captured(daemon)
        self.models = ModelChoice(daemon)
        self.composer = Composer(self.models)
        for tool, control in self.composer.tools.items():
            lock_icon(daemon, tool, control)
        self.voice = Voice(daemon, self.composer, wishes)
        self._lines = column(self._problem, self.project_choice, self.captured, self.composer)
        self.setLayout(self._lines)
        self._problem.hide()

        wishes.failed.connect(self.tell)
        desk.follow_up_wanted.connect(lambda file: self.starter.start(self._meeting(file)))
        desk.summary_wanted.connect(lambda file: self._submit("", [file]))
        self.composer.submitted.connect(self._send)
        self.composer.meeting_wanted.connect(self._follow_up_attached)
        self.composer.input.image_pasted.connect(lambda image: self.captured.read(image, tr("Text in the image")))
        self.captured.translate_wanted.connect(self._translate)
        self.captured.summary_wanted.connect(lambda: self._submit("", self.captured.take()))
        self.captured.ready.connect(self._send)

    @cached_property
    def starter(self) -> "Starter":
        from app.ui.meetings.starting import Starter

        starter = Starter(self._desk, self.turned)
        self._lines.insertWidget(0, starter)
        return starter

    def tell(self, problem: str) -> None:
        say(self._problem, problem)

    def turn_to(self, conversation: str | None) -> None:
        self._conversation = self.models.conversation = conversation
        self._visit = object()
        self.captured.awaited = False  # it was meant for the last conversation, which may have been local only
        self.project_choice.choose(None, offered=not conversation)
        self.tell("")
        self.turned.emit()

    def follow(self, unfinished: list[Task]) -> None:
        listening = (task.id for task in reversed(unfinished) if task.kind in LISTENING and task.state != "waiting")
        self._listener = next(listening, None)
        self.composer.set_busy(bool(unfinished), bool(self._listener))

    def start_over(self) -> None:
        self.voice.stop()
        self.composer.take()
        self.captured.discard()

    def drop(self, attachments: list[Attachment], attach: bool) -> None:
        """Files are summarised and a meeting is followed up, unless the person is writing a question about them."""
        if attach or any(each.kind == "folder" for each in attachments):
            self.composer.attach(attachments)
        elif file := may_be_meeting(attachments):
            self.starter.recognise(self._meeting(file), self._sender("", attachments))
        else:
            self._submit("", attachments)

    def _send(self) -> None:
        if self.composer.recording:  # Enter ends the dictation, whose words the person has yet to see
            self.voice.dictate()
            return
        if self.captured.reading:
            self.captured.awaited = True
            return
        dictated = self.composer.dictated
        text, attachments = self.composer.take()
        attachments = [*attachments, *self.captured.take()]
        listener = None if attachments else self._listener
        if listener and text:  # if the task has ended meanwhile, this is the next turn
            self._daemon.call(AddMessage(id=listener, text=text), otherwise=partial(self._instead, self._visit, text))
            self.sent.emit()
            if dictated:
                self.voice.expect(listener)
        elif text or any(each.kind != "folder" for each in attachments):
            self._submit(text, attachments, dictated)
        else:
            self.composer.attach(attachments)

    def _instead(self, visit: object, text: str, problem: str) -> None:
        if visit is self._visit and problem != INTERRUPTED:
            self._submit(text, [])
        else:
            self.tell(problem)
            self.composer.put_back(text, [])

    def _translate(self, language: str) -> None:
        self._submit(
            tr("Translate this text into {language}. Give only the translation.", language=tr(language)),
            self.captured.take(),
        )

    def _submit(self, text: str, attachments: list[Attachment], dictated: bool = False) -> None:
        self._sender(text, attachments, dictated)()

    def _sender(self, text: str, attachments: list[Attachment], dictated: bool = False) -> Callable[[], None]:
        """It sends to the conversation and with the choices that are on the page now."""
        visit = self._visit

        def started(task: Task) -> None:
            if dictated:
                self.voice.expect(task.id)
            if visit is self._visit and task.conversation != self._conversation:
                self.begun.emit(task.conversation)

        def failed(problem: str) -> None:
            self.tell(problem)
            self.composer.put_back(text, attachments)

        self.tell("")
        self.sent.emit()
        request = (Ask if text else Summarize)(conversation=self._conversation, text=text, attachments=attachments)
        request.model, request.local_only = self.models.model, self.models.local_only
        request.project = self.project_choice.project
        if isinstance(request, Ask):
            request.mode = self.composer.mode
        self.composer.setFocus()
        return partial(self._daemon.call, request, started, failed)

    def _meeting(self, file: Attachment) -> "FollowUp":
        """It gets a conversation of its own, with this one's model, privacy and project."""
        from app.protocol.meetings import FollowUp

        request = FollowUp(attachments=[file], project=self.project or self.project_choice.project)
        request.model, request.local_only = self.models.model, self.models.local_only
        return request

    def _follow_up_attached(self) -> None:
        (file,) = self.composer.attachments
        self.composer.remove([file])
        self.starter.start(self._meeting(file), partial(self.composer.attach, [file]))
