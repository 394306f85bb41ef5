"""The chat page: one conversation, and the ways to add to it."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from app.protocol.conversations import Ask, Attachment, GetTranscript, Retry, Summarize, Transcript
from app.protocol.events import Changed, ConversationDeleted, EntryAdded, Event, TaskChanged, Wrote
from app.protocol.meetings import FollowUp
from app.protocol.skills import DraftSkill
from app.protocol.tasks import ENDED, LISTENING, AddMessage, Answer, CancelTask, Question, Task, UndoTask
from app.protocol.views import Preferences
from app.ui.captured import Captured
from app.ui.composer import Composer
from app.ui.daemon import INTERRUPTED, Daemon
from app.ui.meetings.desk import Desk, may_be_meeting
from app.ui.model_choice import ModelChoice
from app.ui.project_choice import ProjectChoice
from app.ui.question import send_answer
from app.ui.roster import Roster
from app.ui.skills import SkillMenu, write_call
from app.ui.transcript import TranscriptView
from app.ui.voice import Voice
from app.ui.welcome import Welcome
from app.ui.widgets import Line, button, centred, column, label, reword, row, say, shortened

if TYPE_CHECKING:
    from app.ui.meetings.starting import Starter


class ChatPage(QWidget):
    opened = Signal()
    """Another conversation is shown."""

    def __init__(self, daemon: Daemon, roster: Roster, desk: Desk) -> None:
        super().__init__()
        self._roster = roster
        self._project: str | None = None
        self._daemon = daemon
        self.conversation: str | None = None
        self._loaded = False
        self._visit = object()
        """Stands for what is on the page, so that a late reply does not take the person back."""
        self._unfinished: dict[str, Task] = {}
        self._send_when_read = False
        self._choice_known = True
        self._desk = desk

        self._title = Line(role="strong")
        self._in_project = button("", lambda: roster.wanted.emit(self._project), "chip", "project")
        self.project_choice = ProjectChoice(roster, "Project of this chat", "your name, as “Chat”", "bare")
        self._welcome = Welcome(daemon)
        self.transcript = TranscriptView(desk)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._welcome)
        self._stack.addWidget(self.transcript)
        self._problem = label(role="error", selectable=True)
        self.captured = Captured(daemon)
        self._models = ModelChoice(daemon)
        self.composer = Composer(self._models)
        self.voice = Voice(daemon, self.composer, self.transcript.wishes)
        self._above = column(self._problem, self.project_choice, self.captured, self.composer)
        bottom = centred(self._above, top=4, bottom=16)
        head = row(self._title, self._in_project)
        head.setStretch(0, 1)
        lines = column(centred(head, top=14, bottom=4), self._stack, bottom, spacing=0)
        lines.setStretch(1, 1)
        self.setLayout(lines)
        self.setFocusProxy(self.composer)
        self._problem.hide()
        self._in_project.hide()

        SkillMenu(daemon, self.composer.input, self).folder_wanted.connect(self.transcript.wishes.open)
        self._welcome.skills.chosen.connect(partial(write_call, self.composer.input))
        self.transcript.wishes.keep.connect(self._keep_as_skill)
        self._welcome.settled.connect(self.composer.setFocus)
        self.composer.submitted.connect(self._send)
        self.composer.meeting_wanted.connect(self._follow_up_attached)
        desk.follow_up_wanted.connect(lambda file: self.starter.start(self._meeting(file)))
        desk.conversation_wanted.connect(self.open)
        desk.answered.connect(lambda: self.composer.setFocus() if self.isVisible() else None)
        desk.summary_wanted.connect(lambda file: self._submit("", [file]))
        self.composer.stopped.connect(self.stop)
        self.composer.input.image_pasted.connect(lambda image: self.captured.read(image, "Text in the image"))
        self.captured.translate_wanted.connect(self._translate)
        self.captured.summary_wanted.connect(lambda: self._submit("", self.captured.take()))
        self.captured.ready.connect(lambda: self._send() if self._send_when_read else None)
        self.transcript.wishes.failed.connect(partial(say, self._problem))
        self.transcript.answered.connect(self._answer)
        self.transcript.undo_wanted.connect(lambda task: daemon.call(UndoTask(id=task)))
        self.transcript.retry_wanted.connect(self._retry)
        self.transcript.earlier_wanted.connect(lambda: self._load(whole=True))
        roster.changed.connect(self._name_project)
        daemon.connected.connect(self._load)
        daemon.happened.connect(self._on_event)

    @cached_property
    def starter(self) -> "Starter":
        from app.ui.meetings.starting import Starter

        starter = Starter(self._desk, self.opened)
        self._above.insertWidget(0, starter)
        return starter

    def set_preferences(self, preferences: Preferences) -> None:
        self._welcome.set_preferences(preferences)
        self.captured.set_language(preferences.language)
        self.composer.set_dictation_keys(preferences.hotkeys["dictate"])
        self.voice.reads_answers = preferences.read_answers

    def open(self, conversation: str | None, begun_here: bool = False) -> None:
        """Without one, a new conversation begins."""
        self._models.conversation = conversation
        self._choice_known = begun_here or not conversation
        if not begun_here:
            self._models.begin(None)
        self.conversation, self._visit, self._loaded = conversation, object(), False
        self._show(None)
        self.project_choice.choose(None, offered=not conversation)
        self._stack.setCurrentWidget(self.transcript if conversation else self._welcome)
        say(self._problem, "")
        self._load()
        self.opened.emit()

    def start_over(self) -> None:
        self.voice.stop()
        self.composer.take()
        self.captured.discard()
        self.open(None)

    def drop(self, attachments: list[Attachment], attach: bool) -> None:
        """Files are summarised and a meeting is followed up, unless the person is writing a question about them."""
        if attach or any(each.kind == "folder" for each in attachments):
            self.composer.attach(attachments)
        elif file := may_be_meeting(attachments):
            self.starter.recognise(self._meeting(file), self._sender("", attachments))
        else:
            self._submit("", attachments)

    def stop(self) -> None:
        for task in self._unfinished:
            self._daemon.call(CancelTask(id=task))

    def focus_card(self) -> None:
        for turn in self.transcript.turns.values():
            if turn.card:
                turn.card.enter()
                self.transcript.ensureWidgetVisible(self.window().focusWidget() or turn.card)

    def _send(self) -> None:
        if self.composer.recording:  # Enter ends the dictation, whose words the person has yet to see
            self.voice.dictate()
            return
        self._send_when_read = self.captured.reading
        if self._send_when_read:
            return
        dictated = self.composer.dictated
        text, attachments = self.composer.take()
        attachments = [*attachments, *self.captured.take()]
        listener = None if attachments else self._listener
        if listener and text:  # if the task has ended meanwhile, this is the next turn
            self._daemon.call(AddMessage(id=listener, text=text), otherwise=partial(self._instead, self._visit, text))
            self.transcript.go_to_end()
            if dictated:
                self.voice.expect(listener)
        elif text or any(each.kind != "folder" for each in attachments):
            self._submit(text, attachments, dictated)
        else:
            self.composer.attach(attachments)

    @property
    def _listener(self) -> str | None:
        """The task at work that a message is added to."""
        tasks = reversed(self._unfinished.values())
        return next((task.id for task in tasks if task.kind in LISTENING and task.state != "waiting"), None)

    def _instead(self, visit: object, text: str, problem: str) -> None:
        if visit is self._visit and problem != INTERRUPTED:
            self._submit(text, [])
        else:
            say(self._problem, problem)
            self.composer.put_back(text, [])

    def _translate(self, language: str) -> None:
        self._submit(f"Translate this text into {language}. Give only the translation.", self.captured.take())

    def _submit(self, text: str, attachments: list[Attachment], dictated: bool = False) -> None:
        self._sender(text, attachments, dictated)()

    def _sender(self, text: str, attachments: list[Attachment], dictated: bool = False) -> Callable[[], None]:
        """It sends to the conversation and with the choices that are on the page now."""
        visit = self._visit

        def started(task: Task) -> None:
            if dictated:
                self.voice.expect(task.id)
            if visit is self._visit and task.conversation != self.conversation:
                self.open(task.conversation, begun_here=True)

        def failed(problem: str) -> None:
            say(self._problem, problem)
            self.composer.put_back(text, attachments)

        say(self._problem, "")
        self.transcript.go_to_end()
        request = (Ask if text else Summarize)(conversation=self.conversation, text=text, attachments=attachments)
        request.model, request.local_only = self._models.model, self._models.local_only
        request.project = self.project_choice.project
        if isinstance(request, Ask):
            request.mode = self.composer.mode
        self.composer.setFocus()
        return partial(self._daemon.call, request, started, failed)

    def _meeting(self, file: Attachment) -> FollowUp:
        """It gets a conversation of its own, with this one's model, privacy and project."""
        request = FollowUp(attachments=[file], project=self._project or self.project_choice.project)
        request.model, request.local_only = self._models.model, self._models.local_only
        return request

    def _follow_up_attached(self) -> None:
        (file,) = self.composer.attachments
        self.composer.remove([file])
        self.starter.start(self._meeting(file), partial(self.composer.attach, [file]))

    def _retry(self, task: str, stronger: bool) -> None:
        say(self._problem, "")
        self.transcript.go_to_end()
        request = Retry(id=task, model=self._models.model, stronger=stronger)
        self._daemon.call(request, otherwise=partial(say, self._problem))

    def _keep_as_skill(self, task: str) -> None:
        from app.ui.skill_form import SkillForm

        self._daemon.call(
            DraftSkill(task=task),
            lambda draft: SkillForm(self._daemon, draft, self).open(),
            partial(say, self._problem),
        )

    def _answer(self, question: Question, answer: Answer) -> None:
        say(self._problem, "")
        self.composer.setFocus()
        send_answer(self._daemon, self, question, answer, lambda why: say(self._problem, why))

    def _load(self, whole: bool = False) -> None:
        def loaded(transcript: Transcript) -> None:
            if transcript.conversation.id == self.conversation:
                if not self._choice_known:
                    self._models.begin(transcript)
                self._loaded = self._choice_known = True
                self._show(transcript, whole)

        if self.conversation:
            self._daemon.fetch(GetTranscript(id=self.conversation), loaded)

    def _show(self, transcript: Transcript | None, whole: bool = False) -> None:
        self._title.setText(transcript.conversation.title if transcript else "")
        self._project = transcript.conversation.project if transcript else None
        self._name_project()
        self.transcript.show_transcript(transcript, whole)
        self._unfinished = {}
        self._note(transcript.tasks if transcript else [])

    def _name_project(self) -> None:
        words = f"In {shortened(self._roster.name(self._project), 40)}" if self._project else ""
        reword(self._in_project, words)
        self._in_project.setEnabled(self._project in self._roster.projects)

    def _note(self, tasks: list[Task]) -> None:
        known = self._unfinished | {task.id: task for task in tasks if not task.parent}
        self._unfinished = {id: task for id, task in known.items() if task.state not in ENDED}
        self.composer.set_busy(bool(self._unfinished), bool(self._listener))
        self._models.follow(tasks)
        self.transcript.offer_retry(not self._unfinished, self._models.has_stronger)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, ConversationDeleted) and event.conversation == self.conversation:
            self.open(None)
        elif not self._loaded:
            return  # the transcript that is on its way holds it
        elif isinstance(event, Changed) and event.what in ("conversations", "tasks"):
            self._load()
        elif isinstance(event, EntryAdded) and event.conversation == self.conversation:
            self.transcript.begin(event.entry)
        elif isinstance(event, Wrote) and event.task in self._unfinished:
            self.transcript.turn(event.task).write(event.at, event.text)
        elif isinstance(event, TaskChanged) and event.task.conversation == self.conversation:
            self.transcript.follow(event.task)
            self._note([event.task])
