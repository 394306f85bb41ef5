"""The page of tasks: their steps, what each changed, and undo."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.base.language import tr
from app.protocol.events import Changed, ConversationDeleted, Event, TaskChanged
from app.protocol.tasks import ENDED, FOLLOW_UP, RETRY, CancelTask, ListSteps, ListTasks, Step, Task, Undone, UndoTask
from app.ui.browser import Browser
from app.ui.daemon import Daemon
from app.ui.meetings.desk import Desk
from app.ui.page import Page
from app.ui.question import card_for
from app.ui.widgets import Folding, button, card, column, frame, label, picture, row, shortened, tag, wrappable
from app.ui.wishes import Wishes
from app.ui.words import STATES, when

AT_A_TIME = 100
EMPTY = tr("Whatever you ask or schedule shows up here, with its steps and a way to undo it.")
UNDO = {"done": tr("Undone"), "impossible": tr("Cannot be undone")}


class TasksPage(Page):
    conversation_wanted = Signal(str)
    review_wanted = Signal()

    def __init__(self, daemon: Daemon, desk: Desk, wishes: Wishes) -> None:
        super().__init__(daemon)
        self._desk, self._wishes = desk, wishes
        self._tasks: dict[str, Task] = {}
        self._steps_shown = AT_A_TIME
        self._undone: tuple[str, Undone] | None = None
        self._browser = Browser(tr("Tasks"), AT_A_TIME)
        self._browser.chosen.connect(self._fetch_steps)
        self._browser.more_wanted.connect(self.refresh)
        self.setLayout(column(self._browser))
        self.setFocusProxy(self._browser)
        wishes.failed.connect(lambda why: daemon.failed.emit(why) if why and self.isVisible() else None)

    def refresh(self) -> None:
        self.daemon.fetch(ListTasks(children=False, limit=self._browser.limit), self._show)

    def outdated_by(self, event: Event) -> bool:
        return isinstance(event, TaskChanged | ConversationDeleted) or (
            isinstance(event, Changed) and event.what == "tasks"
        )

    def _show(self, tasks: list[Task]) -> None:
        self._tasks = {task.id: task for task in tasks}
        self._browser.fill(
            {task.id: f"{task.title}\n{when(task.created)} · {STATES[task.state]}" for task in tasks}, EMPTY
        )

    def _fetch_steps(self) -> None:
        if id := self._browser.current:
            self.daemon.fetch(ListSteps(id=id), partial(self._show_steps, id))

    def _show_steps(self, id: str, steps: list[Step]) -> None:
        if id != self._browser.current:
            return
        task, steps = self._tasks[id], [step for step in steps if step.title]
        undone = self._undone[1] if self._undone and self._undone[0] == id else None
        if self._browser.shows((task.id, task.state, task.question, task.undoable, steps, undone, self._steps_shown)):
            return
        self._browser.add(
            label(task.title, "strong", selectable=True),
            label(f"{when(task.created)} · {STATES[task.state]}", "small"),
            self._actions(task),
            card(label(wrappable(undone.words), "error" if undone.left else "", selectable=True)) if undone else None,
            self._desk.card(task) or self._card(task),
            label(wrappable(task.error), "error", selectable=True) if task.error else None,
            self._outcome(task) if task.kind == FOLLOW_UP and task.state in ENDED else None,
            *(self._step(task, step) for step in steps[: self._steps_shown]),
            button(tr("Show more steps"), self._more_steps) if len(steps) > self._steps_shown else None,
            label(tr("It took no step with your files or programs."), "muted")
            if not steps and task.state in ENDED
            else None,
        )

    def _card(self, task: Task) -> QWidget | None:
        if question := card_for(self.daemon, task):
            question.edit_wanted.connect(self.review_wanted)
        return question

    def _outcome(self, task: Task) -> QWidget:
        from app.ui.meetings.following import Following

        following = Following(self._desk, self._wishes, task, None)
        following.conversation_wanted.connect(self.conversation_wanted)
        return following

    def _more_steps(self) -> None:
        self._steps_shown += AT_A_TIME
        self._fetch_steps()

    def _actions(self, task: Task) -> QWidget:
        buttons = []
        if task.state not in ENDED:
            buttons.append(button(tr("Stop"), partial(self.daemon.call, CancelTask(id=task.id))))
        elif task.undoable:
            sent = task.kind in (FOLLOW_UP, RETRY)  # neither its tasks nor its notice can be taken back
            undo = partial(self._undo, task, UndoTask(id=task.id))
            buttons.append(button(tr("Undo the minutes"), undo) if sent else button(tr("Undo all"), undo, "primary"))
        if task.conversation:
            buttons.append(
                button(tr("Open its conversation"), partial(self.conversation_wanted.emit, task.conversation))
            )
        return Folding(*buttons, None, needs=320, spacing=8)

    def _step(self, task: Task, step: Step) -> QWidget:
        facts = [label(wrappable(change), "small", selectable=True) for change in step.changes]
        lines = column(label(shortened(step.title or "", 200)), *facts, spacing=2)
        line = row(
            picture(step.outcome or ("step" if step.state == "started" else "unknown")), lines, margins=(12, 8, 10, 8)
        )
        line.setStretch(1, 1)
        if step.undo == "possible" and task.state in ENDED:
            undo = button(tr("Undo"), partial(self._undo, task, UndoTask(id=step.task, step=step.name)))
            undo.setAccessibleName(tr("Undo: {title}", title=step.title))
            line.addWidget(undo)
        elif words := UNDO.get(step.undo or ""):
            line.addWidget(tag(words, "small"))
        return frame(line, "card")

    def _undo(self, task: Task, request: UndoTask) -> None:
        def done(undone: Undone) -> None:
            self._undone = task.id, undone
            self.refresh()

        self.daemon.call(request, done)
