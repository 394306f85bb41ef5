"""The scrolling column of a conversation."""

from PySide6.QtCore import Signal

from app.protocol.conversations import Transcript
from app.ui.turn import Turn
from app.ui.widgets import Scroll, button, clear, column

TURNS_AT_FIRST = 20
NEAR_THE_END = 40


class TranscriptView(Scroll):
    answered = Signal(str, object)
    earlier_wanted = Signal()

    def __init__(self) -> None:
        lines = column(spacing=4)
        super().__init__(column(lines, None))
        self.setAccessibleName("Conversation")
        self._lines = lines
        self.turns: dict[str, Turn] = {}
        self._following = True
        bar = self.verticalScrollBar()
        bar.valueChanged.connect(self._on_scroll)
        bar.rangeChanged.connect(lambda _, end: bar.setValue(end) if self._following else None)

    def show_transcript(self, transcript: Transcript | None, whole: bool = False) -> None:
        clear(self._lines)
        self.turns = {}
        self._following = not whole
        if transcript is None:
            return
        tasks = transcript.tasks if whole else transcript.tasks[-TURNS_AT_FIRST:]
        if len(tasks) < len(transcript.tasks):
            self._lines.addWidget(button("Show earlier messages", self.earlier_wanted.emit))
        for task in tasks:
            self.turn(task.id)
        for entry in transcript.entries:
            if entry.task in self.turns:
                self.turns[entry.task].add(entry)
        for task in tasks:
            self.turns[task.id].follow(task)

    def turn(self, task: str) -> Turn:
        if task not in self.turns:
            self.turns[task] = Turn()
            self.turns[task].answered.connect(self.answered)
            self._lines.addWidget(self.turns[task])
        return self.turns[task]

    def go_to_end(self) -> None:
        self._following = True
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def turn_page(self, direction: int) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + direction * bar.pageStep() * 9 // 10)

    def _on_scroll(self, value: int) -> None:
        """New text keeps the end in view, unless the person has scrolled up to read."""
        self._following = value >= self.verticalScrollBar().maximum() - NEAR_THE_END
