"""The chat page: one conversation as it goes on, above the message box."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from app.base.language import tr
from app.protocol.conversations import GetTranscript, Retry, Transcript
from app.protocol.events import Changed, ConversationDeleted, EntryAdded, Event, TaskChanged, Wrote
from app.protocol.skills import DraftSkill
from app.protocol.tasks import ENDED, Answer, CancelTask, Question, Task, UndoTask
from app.protocol.views import Preferences
from app.ui.daemon import Daemon
from app.ui.meetings.desk import Desk
from app.ui.question import send_answer
from app.ui.roster import Roster
from app.ui.skills import SkillMenu, write_call
from app.ui.transcript import TranscriptView
from app.ui.welcome import Welcome
from app.ui.widgets import Line, button, centred, column, reword, row, shortened
from app.ui.writing import Writing


class ChatPage(QWidget):
    opened = Signal()
    """Another conversation is shown."""

    def __init__(self, daemon: Daemon, roster: Roster, desk: Desk) -> None:
        super().__init__()
        self._roster = roster
        self._daemon = daemon
        self.conversation: str | None = None
        self._loaded = False
        self._unfinished: dict[str, Task] = {}
        self._choice_known = True

        self._title = Line(role="strong")
        self._in_project = button("", lambda: roster.wanted.emit(self.writing.project), "chip", "project")
        self._welcome = Welcome(daemon)
        self.transcript = TranscriptView(desk)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._welcome)
        self._stack.addWidget(self.transcript)
        self.writing = Writing(daemon, roster, desk, self.transcript.wishes)
        self.composer, self.captured, self.voice = self.writing.composer, self.writing.captured, self.writing.voice
        self._models = self.writing.models
        bottom = centred(column(self.writing), top=4, bottom=16)
        head = row(self._title, self._in_project)
        head.setStretch(0, 1)
        lines = column(centred(head, top=14, bottom=4), self._stack, bottom, spacing=0)
        lines.setStretch(1, 1)
        self.setLayout(lines)
        self.setFocusProxy(self.composer)
        self._in_project.hide()

        SkillMenu(daemon, self.composer.input, self).folder_wanted.connect(self.transcript.wishes.open)
        self._welcome.skills.chosen.connect(partial(write_call, self.composer.input))
        self.transcript.wishes.keep.connect(self._keep_as_skill)
        self.transcript.wishes.mark.connect(self._mark)
        self._welcome.settled.connect(self.composer.setFocus)
        self.writing.sent.connect(self.transcript.go_to_end)
        self.writing.begun.connect(partial(self.open, begun_here=True))
        desk.conversation_wanted.connect(self.open)
        desk.answered.connect(lambda: self.composer.setFocus() if self.isVisible() else None)
        self.composer.stopped.connect(self.stop)
        self.transcript.answered.connect(self._answer)
        self.transcript.undo_wanted.connect(lambda task: daemon.call(UndoTask(id=task)))
        self.transcript.retry_wanted.connect(self._retry)
        self.transcript.earlier_wanted.connect(lambda: self._load(whole=True))
        roster.changed.connect(self._name_project)
        daemon.connected.connect(self._load)
        daemon.happened.connect(self._on_event)

    def set_preferences(self, preferences: Preferences) -> None:
        self._welcome.set_preferences(preferences)
        self.captured.set_language(preferences.language)
        self.composer.set_dictation_keys(preferences.hotkeys["dictate"])
        self.voice.reads_answers = preferences.read_answers

    def open(self, conversation: str | None, begun_here: bool = False) -> None:
        """Without one, a new conversation begins."""
        self.writing.turn_to(conversation)
        self._choice_known = begun_here or not conversation
        if not begun_here:
            self._models.begin(None)
        self.conversation, self._loaded = conversation, False
        self._show(None)
        self._stack.setCurrentWidget(self.transcript if conversation else self._welcome)
        self._load()
        self.opened.emit()

    def start_over(self) -> None:
        self.writing.start_over()
        self.open(None)

    def stop(self) -> None:
        for task in self._unfinished:
            self._daemon.call(CancelTask(id=task))

    def focus_card(self) -> None:
        for turn in self.transcript.turns.values():
            if turn.card:
                turn.card.enter()
                self.transcript.ensureWidgetVisible(self.window().focusWidget() or turn.card)

    def _retry(self, task: str, stronger: bool) -> None:
        self.writing.tell("")
        self.transcript.go_to_end()
        request = Retry(id=task, model=self._models.model, stronger=stronger)
        self._daemon.call(request, otherwise=self.writing.tell)

    def _mark(self, task: str, under: QWidget) -> None:
        from app.ui.report.marking import mark

        mark(self._daemon, task, under)

    def _keep_as_skill(self, task: str) -> None:
        from app.ui.skill_form import SkillForm

        self._daemon.call(
            DraftSkill(task=task),
            lambda draft: SkillForm(self._daemon, draft, self).open(),
            self.writing.tell,
        )

    def _answer(self, question: Question, answer: Answer) -> None:
        self.writing.tell("")
        self.composer.setFocus()
        send_answer(self._daemon, self, question, answer, self.writing.tell)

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
        self.writing.project = transcript.conversation.project if transcript else None
        self._name_project()
        self.transcript.show_transcript(transcript, whole)
        self._unfinished = {}
        self._note(transcript.tasks if transcript else [])

    def _name_project(self) -> None:
        words = (
            tr("In {project}", project=shortened(self._roster.name(self.writing.project), 40))
            if self.writing.project
            else ""
        )
        reword(self._in_project, words)
        self._in_project.setEnabled(self.writing.project in self._roster.projects)

    def _note(self, tasks: list[Task]) -> None:
        known = self._unfinished | {task.id: task for task in tasks if not task.parent}
        self._unfinished = {id: task for id, task in known.items() if task.state not in ENDED}
        self.writing.follow([*self._unfinished.values()])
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
