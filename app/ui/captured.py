"""A capture or a pasted image, and its text: to be edited, copied, translated, summarised or asked about."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QFrame, QMenu, QPlainTextEdit

from app.base.language import tr, tr_later
from app.protocol.conversations import Attachment
from app.protocol.documents import PreparePicture, Recognise
from app.protocol.messages import Picture
from app.ui.daemon import Daemon
from app.ui.turn import Progress
from app.ui.widgets import button, column, frame, icon_button, label, row, say, styled

LANGUAGES = (
    tr_later("English"),
    tr_later("Simplified Chinese"),
    tr_later("Serbian"),
    tr_later("German"),
    tr_later("French"),
    tr_later("Spanish"),
    tr_later("Russian"),
    tr_later("Japanese"),
    tr_later("Korean"),
)
NO_TEXT = tr("No text was found there. Try a larger region, or ask a model that can see about the picture.")


class Captured(QFrame):
    translate_wanted = Signal(str)
    summary_wanted = Signal()
    ready = Signal()
    """The one that was `awaited` has been read."""

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._reading: object = None
        self.awaited = False
        """Whether a message waits for this picture's text. That never holds for the next picture."""
        self._title = label(role="strong")
        self._title.setWordWrap(False)
        self._progress = Progress()
        self._progress.show_words(tr("Reading the text"))
        self._problem = label(role="error")
        self._text = styled(QPlainTextEdit(), "preview", tr("Captured text"))
        self._text.setTabChangesFocus(True)
        self._text.setFixedHeight(120)
        self._languages = QMenu(self)
        translate = button(tr("Translate"), None)
        translate.setMenu(self._languages)
        self._copy = button(tr("Copy"), self._copy_text)
        actions = row(self._copy, translate, button(tr("Summarise"), self.summary_wanted.emit), None)
        self._result = frame(column(self._text, actions))
        self._picture: Picture | None = None
        self._with_picture = styled(QCheckBox(tr("Send the picture too")), "quiet", tr("Send the picture too"))
        # What the person takes out of the text would still be in the picture.
        self._text.textChanged.connect(lambda: self._with_picture.setChecked(False))
        header = row(
            self._title,
            None,
            self._with_picture,
            icon_button("close", tr("Discard the capture"), self.discard, size=16),
        )
        lines = column(header, self._progress, self._problem, self._result, spacing=4, margins=(14, 8, 10, 12))
        styled(self, "card").setLayout(lines)
        self.set_language("English")
        self.hide()

    @property
    def reading(self) -> bool:
        return self._reading is not None

    def set_language(self, own: str) -> None:
        self._languages.clear()
        for language in dict.fromkeys([own, *LANGUAGES]):
            self._languages.addAction(
                tr("Into {language}", language=tr(language)), partial(self.translate_wanted.emit, language)
            )

    def read(self, image: bytes, name: str) -> None:
        def finish(text: str, problem: str, picture: Picture | None) -> None:
            if self._reading is ticket:
                self._reading, self._picture = None, picture
                self._show(text, problem)
                if self.awaited:
                    self.ready.emit()

        def prepare(text: str, problem: str) -> None:
            if self._reading is ticket:
                then = partial(finish, text, problem)
                self._daemon.call(PreparePicture(image=image), then, lambda _: then(None))

        self._reading = ticket = object()
        self._picture, self.awaited = None, False
        self._title.setText(name)
        self._show("", "")
        self.show()
        self._daemon.call(
            Recognise(image=image), lambda text: prepare(text, "" if text else NO_TEXT), partial(prepare, "")
        )

    def take(self) -> list[Attachment]:
        text, picture = self._text.toPlainText().strip(), self._picture if self._with_picture.isChecked() else None
        self.discard()
        return [Attachment(kind="text", name=self._title.text(), text=text, picture=picture)] if text or picture else []

    def discard(self) -> None:
        self._reading = self._picture = None
        self._text.clear()
        self.hide()

    def _show(self, text: str, problem: str) -> None:
        self._text.setPlainText(text)
        self._with_picture.setChecked(bool(self._picture))
        self._with_picture.setVisible(bool(self._picture))
        self._copy.setText(tr("Copy"))
        self._progress.setVisible(self.reading)
        self._result.setVisible(bool(text))
        say(self._problem, problem)

    def _copy_text(self) -> None:
        QGuiApplication.clipboard().setText(self._text.toPlainText())
        self._copy.setText(tr("Copied"))
