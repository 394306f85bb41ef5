"""What goes to the company's server, byte for byte."""

from PySide6.QtGui import QShowEvent, QTextOption
from PySide6.QtWidgets import QFrame

from app.base.language import tr
from app.protocol.events import Changed, Event
from app.protocol.reporting import Disclose, Disclosure, Parcel, ReportNow
from app.ui.daemon import Daemon
from app.ui.widgets import button, card, column, label, reword, row, say, viewer

HEIGHT = 150


class SentCard(QFrame):
    """It takes no room where nothing is sent."""

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._about, self._problem = label(role="muted", selectable=True), label(role="error", selectable=True)
        self._toggle, self._send = button("", self._turn), button(tr("Send now"), self._send_now)
        self._parts = [_Part(), _Part()]
        self._bytes = QFrame()
        self._bytes.setLayout(column(*self._parts, spacing=12))
        buttons = row(self._toggle, self._send, None)
        heading = label(tr("What is sent to your company"), "strong")
        self._card = card(heading, self._about, self._problem, buttons, self._bytes)
        self._card.hide()
        self.setLayout(column(self._card))
        self._turn()
        daemon.connected.connect(self._refresh)
        daemon.happened.connect(self._hear)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _hear(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what in ("reporting", "usage", "settings", "account"):
            self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            self._daemon.fetch(Disclose(), self._show, self._failed)

    def _turn(self) -> None:
        shown = self._bytes.isHidden() and bool(self._toggle.text())
        self._bytes.setVisible(shown)
        reword(self._toggle, tr("Hide what is sent") if shown else tr("Show exactly what is sent"))

    def _send_now(self) -> None:
        reword(self._send, tr("Sending…"))
        self._daemon.call(ReportNow(), self._sent, self._failed)

    def _sent(self, found: Disclosure) -> None:
        reword(self._send, tr("Send now"))
        self._show(found)

    def _failed(self, problem: str) -> None:
        reword(self._send, tr("Send now"))
        say(self._problem, problem)

    def _show(self, found: Disclosure) -> None:
        self._card.setVisible(found.server is not None)
        self._about.setText("\n".join(found.about))
        say(self._problem, found.problem)
        for part, content in zip(self._parts, found.parts, strict=False):
            part.show_parcels(*content)


class _Part(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._heading, self._empty = label(role="strong"), label(role="muted")
        self._text = viewer()
        self._text.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)
        self._text.setFixedHeight(HEIGHT)
        self.setLayout(column(self._heading, self._empty, self._text, spacing=6))

    def show_parcels(self, heading: str, parcels: list[Parcel], empty: str) -> None:
        self._heading.setText(heading)
        self._text.setAccessibleName(heading)
        say(self._empty, "" if parcels else empty)
        self._text.setVisible(bool(parcels))
        text = "\n\n".join(f"{each.words}\nPUT {each.url}\n{each.body}" for each in parcels)
        if text != self._text.toPlainText():  # else the reader keeps their place
            self._text.setPlainText(text)
