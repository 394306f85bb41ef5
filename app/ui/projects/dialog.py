"""What the dialogs of this page share."""

from PySide6.QtCore import QEvent, QMargins, Qt
from PySide6.QtWidgets import QDialog, QWidget

from app.base.language import tr
from app.protocol.projects import Comparison
from app.ui.daemon import Daemon
from app.ui.diff import DiffColours, readable
from app.ui.errand import Doing
from app.ui.widgets import Item, Line, column, label, say, tip, viewer


class Dialog(QDialog):
    def __init__(self, daemon: Daemon, title: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.daemon = daemon
        self.doing = Doing(daemon)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setObjectName("window")
        self.setWindowTitle(title)
        self.setMinimumWidth(480)

    def present(self, heading: str, *items: Item) -> None:
        title = Line(heading, "strong")
        title.setToolTip(tip(heading))
        self.setLayout(column(title, *items, spacing=10, margins=(20, 16, 20, 16)))
        self.open()

    def event(self, event: QEvent) -> bool:
        """Qt does not make a window taller for words that wrap."""
        if event.type() == QEvent.Type.LayoutRequest and (layout := self.layout()):
            self.resize(self.width(), max(self.height(), layout.minimumHeightForWidth(self.width())))
        return super().event(event)

    def fill_window(self) -> None:
        if parent := self.parentWidget():
            self.resize(parent.window().size().shrunkBy(QMargins(30, 20, 30, 20)))


class Differences(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._text = viewer(tr("Differences"))
        self._text.setTextInteractionFlags(
            self._text.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        DiffColours(self._text.document())
        self._legend, self._note = label(role="small"), label(role="muted")
        self.setLayout(column(self._note, self._text, self._legend, spacing=4))
        self.clear()

    def clear(self) -> None:
        self._text.clear()
        self._legend.clear()
        self._note.hide()

    def compare(self, comparison: Comparison, legend: str) -> None:
        self._text.setPlainText(readable(comparison.diff))
        self._legend.setText(legend if comparison.diff else "")
        say(self._note, comparison.note or ("" if comparison.diff else tr("The text is the same in both.")))
