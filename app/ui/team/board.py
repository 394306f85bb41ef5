"""The board. It is one list, since seven columns do not fit the window."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut

from app.base.language import tr
from app.protocol.items import Board, GetBoard, Status
from app.ui.page import GATHER_MILLISECONDS
from app.ui.team.fields import line
from app.ui.team.item_list import MOST, ItemList
from app.ui.team.new_item import NewItemSheet
from app.ui.team.team import Team
from app.ui.team.views import Tab
from app.ui.widgets import button, column, label, row, say, shortened

ORDER: tuple[Status, ...] = ("blocked", "in_review", "in_progress", "todo", "backlog", "done", "cancelled")
"""What needs someone comes first."""
AT_FIRST, AT_A_TIME = 8, 50
EMPTY = tr(
    "Nothing is on the board yet. Add an item, and give it to a person or to an agent. An agent starts on it "
    "at once, and Deskhand notices when the work stops.\n\nYou make agents on the Agents tab."
)


class BoardTab(Tab):
    follows_tracker = True

    def __init__(self, team: Team) -> None:
        super().__init__(team)
        self._wanted = dict.fromkeys(ORDER, AT_FIRST)
        self._found_by = ""
        self._entered = False
        """Enter came before the results did."""
        self._list, self._empty = ItemList(), label(role="muted")
        self._list.chosen.connect(team.item_wanted)
        self._list.more_wanted.connect(self._show_more)
        self._search = line(tr("Search items"), tr("Search"), enter=self._go_to_first)
        self._search.setClearButtonEnabled(True)
        self._search.textChanged.connect(self._on_search)
        self._typed = QTimer(self, singleShot=True, interval=GATHER_MILLISECONDS)
        self._typed.timeout.connect(self.refresh)
        QShortcut(QKeySequence.StandardKey.Find, self, self._search.setFocus)
        add = partial(team.sheet_wanted.emit, "new item", partial(NewItemSheet, team))
        head = row(self._search, button(tr("Add an item"), add, "primary"), spacing=6)
        lines = column(head, self.doing, self.loading, self._empty, self._list, None)
        lines.setStretchFactor(self._list, 1000)
        self.setLayout(lines)
        self.empty()

    def refresh(self) -> None:
        request = GetBoard(search=self._search.text().strip(), most=max(self._wanted.values()))
        self.loading.load(request, tr("Looking at the board"), partial(self._show, request.search))

    def empty(self) -> None:
        self._list.hide()
        self._empty.hide()

    def _go_to_first(self) -> None:
        self._entered = self._found_by != self._search.text().strip()
        if not self._entered:
            self._list.go_to_first()

    def _on_search(self) -> None:
        self._entered = False
        self._wanted = dict.fromkeys(ORDER, AT_FIRST)
        self._typed.start()

    def _show_more(self, status: Status) -> None:
        self._wanted[status] = min(MOST, self._wanted[status] + max(AT_A_TIME, self._wanted[status]))
        self.refresh()

    def _show(self, search: str, board: Board) -> None:
        columns = sorted((each for each in board.columns if each.total), key=lambda each: ORDER.index(each.status))
        say(
            self._empty,
            "" if columns else tr("No item holds “{search}”.", search=shortened(search, 60)) if search else EMPTY,
        )
        self._list.setVisible(bool(columns))
        self._list.fill(columns, self._wanted, search)
        self._found_by = search
        if self._entered and self._search.hasFocus():
            self._go_to_first()
