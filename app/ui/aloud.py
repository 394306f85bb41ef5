"""Reading an answer aloud, and the strip that shows it."""

import re
import threading

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextDocument, QTextFormat
from PySide6.QtWidgets import QFrame

from app.base.language import tr
from app.base.problem import Problem
from app.desktop.sound.speaker import Speech
from app.ui.escape import Escape
from app.ui.markdown import DIALECT, PLACE
from app.ui.widgets import Line, icon_button, picture, row

CITATION = re.compile(f" ?{PLACE}")
ADDRESS = re.compile(r"https?://(?:www\.)?([\w.-]*\w)(?:[!-~]*[\w/])?", re.ASCII)
OBJECT = "\ufffc"


def spoken(markdown: str) -> str:
    """The words of an answer, without code and citations, and with only the host of an address."""
    document = QTextDocument()
    document.setMarkdown(markdown, DIALECT)
    lines = []
    block = document.begin()
    while block.isValid():
        if not block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage):
            lines.append(ADDRESS.sub(r"\1", CITATION.sub("", block.text())).replace(OBJECT, "").strip())
        block = block.next()
    return "\n\n".join(filter(None, lines))  # an empty line makes the voice pause


class Aloud(QFrame):
    failed = Signal(str)
    _ended = Signal(object, str)

    def __init__(self) -> None:
        super().__init__()
        self._speech: Speech | None = None
        self._markdown = ""
        self._escape = Escape(self, self.stop)
        self._ended.connect(self._on_end)
        stop = icon_button("close", tr("Stop reading (Esc)"), self.stop, size=16)
        line = row(picture("speak"), Line(tr("Reading aloud"), "muted"), stop, spacing=10, margins=(4, 0, 0, 4))
        line.setStretch(1, 1)
        self.setLayout(line)
        self.hide()

    def toggle(self, markdown: str) -> None:
        """For the answer that is being read, this stops it."""
        if self._speech and markdown == self._markdown:
            self.stop()
        else:
            self.read(markdown)

    def read(self, markdown: str) -> None:
        self.stop()
        if not (text := spoken(markdown)):
            self.failed.emit(tr("This answer has no words to read aloud."))
            return
        self._speech, self._markdown = Speech(text), markdown
        self._escape.claim(True)
        self.show()
        threading.Thread(target=self._say, args=(self._speech,), daemon=True).start()

    def stop(self) -> None:
        if self._speech:
            self._speech.stop()
        self._speech = None
        self._escape.claim(False)
        self.hide()

    def _say(self, speech: Speech) -> None:
        try:
            speech.say()
        except (Problem, OSError) as problem:
            self._ended.emit(speech, str(problem))
        else:
            self._ended.emit(speech, "")

    def _on_end(self, speech: Speech, problem: str) -> None:
        if speech is self._speech:
            self.stop()
            if problem:
                self.failed.emit(problem)
