"""The slim rail of pages. Those that a small window has no room for stand in a menu."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QFrame, QLayout, QMenu, QSizePolicy, QToolButton

from app.base.language import tr
from app.ui.theme import icon
from app.ui.widgets import column, icon_button

SIZE = 22
SPACING = 4
MARGIN = 10


class Rail(QFrame):
    chosen = Signal(str)

    def __init__(self, pages: Mapping[str, tuple[str, str]], begin: Callable[[], object]) -> None:
        """`pages` are names with their icon and keys. The last stands at the foot."""
        super().__init__()
        self.setObjectName("rail")
        self._pages = pages
        self.current = ""
        self._tabs = {
            name: icon_button(pages[name][0], tr(name), partial(self.chosen.emit, name), size=SIZE) for name in pages
        }
        self._noted: set[str] = set()
        self._more = icon_button("more", tr("More pages"), None, size=SIZE)
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self._more.setMenu(self._menu)
        self._more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self._more.setCheckable(True)
        *upper, lowest = self._tabs.values()
        new = icon_button("new", tr("New conversation (Ctrl+N)"), begin, size=SIZE)
        self._names = {new: tr("New conversation"), self._more: tr("More pages")}
        self._names |= {tab: tr(name) for name, tab in self._tabs.items()}
        for each in self._names:
            each.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        lines = column(new, *upper, self._more, None, lowest, spacing=SPACING, margins=(8, MARGIN, 8, MARGIN))
        lines.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(lines)
        for name, tab in self._tabs.items():
            tab.setCheckable(True)
            self.note(name, "")
            QShortcut(QKeySequence(pages[name][1]), self, partial(self.chosen.emit, name))

    def mark(self, name: str) -> None:
        self.current = name
        for other, tab in self._tabs.items():
            tab.setChecked(other == name)
        self._more.setChecked(self._tabs[name].isHidden())

    def spell_out(self, named: bool) -> None:
        look = Qt.ToolButtonStyle
        for tab, name in self._names.items():
            tab.setText(f" {name}" if named else "")
            tab.setToolButtonStyle(look.ToolButtonTextBesideIcon if named else look.ToolButtonIconOnly)

    def note(self, name: str, words: str) -> None:
        """A dot says that something waits on that page, and the words say what."""
        self._noted = self._noted | {name} if words else self._noted - {name}
        self._tabs[name].setToolTip(f"{tr(name)} ({self._pages[name][1]})" + f"\n{words}" * bool(words))
        self._tabs[name].setAccessibleDescription(words)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        *upper, lowest = self._tabs.values()
        places = (self.height() - 2 * MARGIN + SPACING) // (lowest.sizeHint().height() + SPACING) - 2
        shown = len(upper) if len(upper) <= places else places - 1
        for at, tab in enumerate(upper):
            tab.setVisible(at < shown)
        self._more.setVisible(shown < len(upper))
        if self.current:
            self.mark(self.current)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self.palette().link())
            for name in self._noted:
                place = (self._more if self._tabs[name].isHidden() else self._tabs[name]).geometry()
                painter.drawEllipse(QPointF(place.right() + 3, place.top() + 6), 3.5, 3.5)

    def _fill_menu(self) -> None:
        self._menu.clear()
        for name, (picture, keys) in self._pages.items():
            if self._tabs[name].isHidden():
                self._menu.addAction(icon(picture), f"{tr(name)}\t{keys}", partial(self.chosen.emit, name))
