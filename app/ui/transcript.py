"""The scrolling column of a conversation."""

from datetime import datetime
from functools import partial

from PySide6.QtCore import QPoint, Signal

from app.base.language import tr
from app.protocol.conversations import Entry, Transcript
from app.protocol.tasks import RETRY, Task
from app.ui.meetings.desk import Desk
from app.ui.turn import Part, Turn
from app.ui.widgets import Scroll, button, clear, column
from app.ui.wishes import Wishes

TURNS_AT_FIRST = 20
NEAR_THE_END = 40
ABOVE_A_CARD = 36
"""Room for the other way to take its file."""


class TranscriptView(Scroll):
    answered = Signal(object, object)
    undo_wanted = Signal(str)
    retry_wanted = Signal(str, bool)
    earlier_wanted = Signal()

    def __init__(self, desk: Desk) -> None:
        lines = column(spacing=4)
        super().__init__(column(lines, None))
        self.setAccessibleName(tr("Conversation"))
        self._lines, self._desk = lines, desk
        self.wishes = Wishes(self)
        self.turns: dict[str, Turn] = {}
        self._parts: dict[str, Part] = {}
        self._following = True
        self._top: str | None = None
        """The task whose `top` is kept in view, until the person scrolls or writes."""
        self._placing = False
        bar = self.verticalScrollBar()
        bar.valueChanged.connect(self._on_scroll)
        bar.rangeChanged.connect(self._keep_in_view)

    def show_transcript(self, transcript: Transcript | None, whole: bool = False) -> None:
        """A turn whose card still waits is not drawn afresh, since the person may be writing in it."""
        questions = [task.question for task in transcript.tasks] if transcript else []
        waiting = ((id, turn) for id, turn in self.turns.items() if turn.card and turn.card.question in questions)
        kept = {id: turn for id, turn in waiting if not turn.findChild(Part)}
        for turn in kept.values():
            self._lines.removeWidget(turn)
        clear(self._lines)
        self.turns, self._parts, self._top = {}, {}, self._top if kept else None
        self._following = self._following if kept else not whole
        if transcript is None:
            return
        own = [task for task in transcript.tasks if not task.parent]
        tasks = own if whole else [task for task in own[:-TURNS_AT_FIRST] if task.question] + own[-TURNS_AT_FIRST:]
        if len(tasks) < len(own):
            self._lines.addWidget(button(tr("Show earlier messages"), self.earlier_wanted.emit))
        for task in tasks:
            if task.id in kept:
                self.turns[task.id] = kept[task.id]
                self._lines.addWidget(kept[task.id])
            self.turn(task.id)
        children = [task for task in transcript.tasks if task.parent in self.turns]
        events: list[tuple[datetime, Task | Entry]] = [(task.created, task) for task in children]
        events += [(entry.time, entry) for entry in transcript.entries if entry.time]
        # Among the messages of a turn, each child stands where it began. Without children the stored order holds.
        for _, event in sorted(events, key=lambda each: each[0]) if children else events:
            self.add(event) if isinstance(event, Entry) else self.follow(event)
        for task in tasks:
            self.follow(task)

    def add(self, entry: Entry) -> None:
        if shown := self._parts.get(entry.task) or self.turns.get(entry.task):
            shown.add(entry)

    def follow(self, task: Task) -> None:
        if not task.parent:
            self.turn(task.id).follow(task)
            if task.kind == RETRY and task.question:  # its button stands further up
                self.go_to_end()
        elif task.parent in self.turns:
            if task.id not in self._parts:
                self._parts[task.id] = self.turns[task.parent].add_part()
            self._parts[task.id].follow(task)

    def begin(self, entry: Entry) -> None:
        """For a message that has just come, which may be the first of a turn."""
        if entry.task not in self._parts and entry.step == "request":
            self.turn(entry.task)
        self.add(entry)

    def turn(self, task: str) -> Turn:
        if task not in self.turns:
            self._top = None
            self.turns[task] = Turn(self.wishes, self._desk)
            self.turns[task].opened.connect(partial(self._read_from, task))
            self.turns[task].answered.connect(self.answered)
            self.turns[task].undo_wanted.connect(partial(self.undo_wanted.emit, task))
            self.turns[task].retry_wanted.connect(partial(self.retry_wanted.emit, task))
            self._lines.addWidget(self.turns[task])
        return self.turns[task]

    def offer_retry(self, idle: bool, stronger: bool) -> None:
        """Only the last turn can be put again."""
        for at, turn in enumerate(reversed(self.turns.values())):
            turn.offer_retry(idle and not at, stronger)

    def go_to_end(self) -> None:
        self._following, self._top = True, None
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def turn_page(self, direction: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + direction * bar.pageStep() * 9 // 10)

    def _on_scroll(self, value: int) -> None:
        """New text keeps the end in view, unless the person has scrolled up to read."""
        if not self._placing:
            self._following, self._top = value >= self.verticalScrollBar().maximum() - NEAR_THE_END, None

    def _read_from(self, task: str) -> None:
        last = next((id for id, turn in reversed(self.turns.items()) if turn.top or not turn.isHidden()), None)
        self._top = task if self._following and task == last else None

    def _keep_in_view(self) -> None:
        """Nothing moves under the hands of a person who works on a card."""
        bar, cards = self.verticalScrollBar(), [turn.card for turn in self.turns.values() if turn.card]
        focus, content = self.window().focusWidget(), self.widget()
        if not (self._following and content) or any(focus and each.isAncestorOf(focus) for each in cards):
            return
        top = self.turns[self._top].top if self._top else None
        self._placing = True
        bar.setValue(top.mapTo(content, QPoint()).y() - ABOVE_A_CARD if top else bar.maximum())
        self._placing = False
