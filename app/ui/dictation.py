"""The strip in the message box that shows a dictation, from the open microphone to the text."""

from collections.abc import Callable
from uuid import uuid4

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFrame, QProgressBar

from app.base.language import tr, tr_as
from app.base.problem import Problem
from app.desktop.sound.microphone import MOST_SECONDS, Recording
from app.protocol.voice import NOTHING_HEARD, GetVoiceStage, PrepareVoice, Stage, StopVoice, Transcribe
from app.ui.daemon import Daemon
from app.ui.escape import Escape
from app.ui.turn import Progress
from app.ui.widgets import Line, button, column, frame, icon_button, picture, row, styled

TICK_MILLISECONDS = 100
TAIL_MILLISECONDS = 250
"""People let go during their last syllable."""
TAP_SECONDS = 0.5
"""A key that is let go sooner was tapped, and the dictation goes on until the next press."""


class Dictation(QFrame):
    heard = Signal(str)
    failed = Signal(str)
    listening = Signal(bool)

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._id = ""
        """Lasts until all that was said has become text, or is discarded. A reply to an earlier one is dropped."""
        self._recording: Recording | None = None
        self._sounds: list[bytes] = []
        """What waits for its text. The person may speak again meanwhile."""
        self._asked = self._prepared = False
        self._pressed_at: float | None = None
        self._escape = Escape(self, self.discard)
        self._timer = QTimer(self, interval=TICK_MILLISECONDS)
        self._timer.timeout.connect(self._tick)

        self._words = Line()
        self._level = styled(QProgressBar(), "", tr("Loudness"))
        self._level.setTextVisible(False)
        self._level.setFixedWidth(90)
        done = button(tr_as("button", "Done"), self.finish, "chip")
        line = row(picture("recording"), self._words, self._level, done, spacing=10)
        line.setStretch(1, 1)
        self._open = frame(line)
        self._progress = Progress()
        discard = icon_button("close", tr("Discard the dictation (Esc)"), self.discard, size=16)
        lines = row(column(self._open, self._progress, spacing=2), discard, margins=(4, 0, 0, 4))
        lines.setStretch(0, 1)
        styled(self, "", tr("Dictation")).setLayout(lines)
        self.hide()

    def toggle(self, pressed_at: float | None) -> None:
        if self._recording:
            self.finish()
        else:
            self._pressed_at = pressed_at
            self._begin()

    def release(self, at: float) -> None:
        pressed_at, self._pressed_at = self._pressed_at, None
        if pressed_at and at - pressed_at > TAP_SECONDS:
            self.finish()

    def finish(self) -> None:
        recording = self._recording
        QTimer.singleShot(
            TAIL_MILLISECONDS, self, lambda: self.close_microphone() if recording is self._recording else None
        )

    def discard(self) -> None:
        if self._id:
            self._daemon.fetch(StopVoice(id=self._id))
            self._end()

    def hideEvent(self, event: QHideEvent) -> None:
        """The microphone is never open while nothing shows it."""
        self.close_microphone()

    def _begin(self) -> None:
        if not self._id:
            self._id, self._asked, self._prepared = uuid4().hex, False, False
            self._progress.hide()
        self._recording = Recording()
        self._open.show()
        self.show()
        self._escape.claim(True)
        self._timer.start()
        self._tick()
        self.listening.emit(True)

    def _tick(self) -> None:
        if recording := self._recording:
            self._words.setText(self._state(recording.seconds))
            self._level.setValue(round(100 * recording.level))
            if recording.seconds:
                self._prepare()
            if recording.over:
                self.close_microphone()
        if self._id and not (self._recording and self._prepared):
            self._daemon.fetch(GetVoiceStage(id=self._id), self._current(self._show_stage))

    def _state(self, seconds: float) -> str:
        if not seconds:
            return tr("Opening the microphone…")
        hint = tr("Let go to finish") if self._pressed_at else tr("Esc discards")
        if MOST_SECONDS - seconds < 30:
            hint = tr("It ends at {time}", time=f"{MOST_SECONDS // 60}:00")
        return tr("Listening  {time}  ·  {hint}", time=f"{seconds // 60:.0f}:{int(seconds % 60):02}", hint=hint)

    def _show_stage(self, stage: Stage | None) -> None:
        if stage and (stage.share is not None or not self._recording):
            self._progress.show_words(stage.words, stage.share)
            self._progress.show()

    def close_microphone(self) -> None:
        recording, self._recording = self._recording, None
        if not recording:
            return
        try:
            self._sounds.append(recording.finish())
        except Problem as problem:
            self._fail(str(problem))
            return
        self._open.hide()
        if self._progress.isHidden():
            self._show_stage(Stage(words=tr("Recognising your words")))
        self.listening.emit(False)
        self._prepare()
        if len(self._sounds) == 1:
            self._recognise()

    def _prepare(self) -> None:
        """The model loads while the person speaks. Without a microphone, nothing is downloaded."""
        if not self._asked:
            self._asked = True
            self._daemon.call(PrepareVoice(id=self._id), self._current(self._ready), self._current(self._fail))

    def _ready(self, model: str) -> None:
        self._prepared = True
        self._recognise()

    def _recognise(self) -> None:
        self._progress.setVisible(bool(self._sounds))
        if self._prepared and self._sounds:
            request = Transcribe(id=self._id, sound=self._sounds[0])
            self._daemon.call(request, self._current(self._deliver), self._current(self._fail))

    def _deliver(self, text: str) -> None:
        del self._sounds[0]
        if self._sounds or self._recording:
            self._recognise()
        else:
            self._end()
        if text:
            self.heard.emit(text)
        else:
            self.failed.emit(NOTHING_HEARD)

    def _fail(self, problem: str) -> None:
        self.discard()
        self.failed.emit(problem)

    def _end(self) -> None:
        if self._recording:
            self._recording.discard()
        self._id, self._recording, self._sounds, self._pressed_at = "", None, [], None
        self._timer.stop()
        self._escape.claim(False)
        self.hide()
        self.listening.emit(False)

    def _current(self, action: Callable[..., None]) -> Callable[..., None]:
        id = self._id
        return lambda *values: action(*values) if id == self._id else None
