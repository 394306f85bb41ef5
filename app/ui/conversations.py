"""The page of earlier conversations: search, open, rename and delete."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QInputDialog, QLineEdit, QListWidget, QListWidgetItem

from app.base.language import tr
from app.protocol.conversations import Conversation, DeleteConversation, ListConversations, RenameConversation
from app.protocol.events import Changed, ConversationDeleted, Event, TaskChanged
from app.ui.daemon import Daemon
from app.ui.page import Page
from app.ui.roster import Roster
from app.ui.widgets import button, centred, column, confirm, label, row, say, styled
from app.ui.words import STATES, dotted, when

DELETION = tr(
    "Its messages, the text of its files and the copies kept of files that it changed are erased for good. "
    "Your own files stay, and so does the audit log's short record of each call."
)


class ConversationsPage(Page):
    chosen = Signal(str)

    def __init__(self, daemon: Daemon, roster: Roster) -> None:
        super().__init__(daemon)
        self._roster = roster
        roster.changed.connect(lambda: self._show(self._shown) if self.isVisible() else None)
        self._shown: list[Conversation] = []
        self._search = styled(QLineEdit(), "", tr("Search conversations"))
        self._search.setPlaceholderText(tr("Search titles and messages"))
        self._search.textChanged.connect(self.refresh)
        self._search.returnPressed.connect(self._open)
        self._search.installEventFilter(self)
        self._list = styled(QListWidget(), "", tr("Conversations"))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.itemActivated.connect(self._open)
        self._empty = label(role="muted")
        self._buttons = [
            button(tr("Open"), self._open, "primary"),
            button(tr("Rename"), self._rename),
            button(tr("Delete"), self._delete),
        ]
        for keys, action in (("F2", self._rename), ("Del", self._delete)):
            QShortcut(QKeySequence(keys), self._list, action, context=Qt.ShortcutContext.WidgetShortcut)
        lines = column(
            label(tr("Conversations"), "title"),
            self._search,
            self._empty,
            self._list,
            row(*self._buttons, None),
            spacing=12,
        )
        self.setLayout(column(centred(lines, 16, 16)))
        self.setFocusProxy(self._search)

    def refresh(self) -> None:
        self.daemon.fetch(ListConversations(search=self._search.text()), self._show)

    def outdated_by(self, event: Event) -> bool:
        if isinstance(event, Changed):
            return event.what == "conversations"
        return isinstance(event, ConversationDeleted) or (isinstance(event, TaskChanged) and not event.task.progress)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrows move through the list while the person goes on typing."""
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return QApplication.sendEvent(self._list, event)
        return False

    def _show(self, conversations: list[Conversation]) -> None:
        before = self._current()
        self._shown = conversations
        self._list.clear()
        for each in conversations:
            project = each.project and tr("In {project}", project=self._roster.name(each.project))
            facts = dotted(when(each.updated), project, STATES.get(each.state or ""))
            self._list.addItem(QListWidgetItem(f"{each.title}\n{facts}"))
        ids = [each.id for each in conversations]
        self._list.setCurrentRow(ids.index(before.id) if before and before.id in ids else 0)
        empty = (
            tr("Nothing matches. Try fewer words.")
            if self._search.text()
            else tr("Ask something or drop a file, and it shows up here.")
        )
        say(self._empty, "" if conversations else empty)
        for action in self._buttons:
            action.setEnabled(bool(conversations))

    def _current(self) -> Conversation | None:
        return self._shown[self._list.currentRow()] if self._list.currentItem() else None

    def _open(self) -> None:
        if conversation := self._current():
            self.chosen.emit(conversation.id)

    def _rename(self) -> None:
        if conversation := self._current():
            title, accepted = QInputDialog.getText(
                self, tr("Rename"), tr("Name of the conversation"), text=conversation.title
            )
            if accepted:
                self.daemon.call(RenameConversation(id=conversation.id, title=title))

    def _delete(self) -> None:
        if conversation := self._current():
            delete = partial(self.daemon.call, DeleteConversation(id=conversation.id))
            confirm(self, tr("Delete “{title}”?", title=conversation.title) + f"\n\n{DELETION}", tr("Delete"), delete)
