"""Writing a page of memory. Nothing that arrives meanwhile touches what is typed."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from app.base.language import tr
from app.protocol.memory import MemoryPage, WritePage
from app.ui.daemon import Daemon
from app.ui.errand import Doing
from app.ui.widgets import button, column, confirm, label, row, say, styled


class PageEditor(QWidget):
    closed = Signal()

    def __init__(self, daemon: Daemon, project: str | None) -> None:
        super().__init__()
        self._project = project
        self._page: MemoryPage | None = None
        self._name, self.text = (
            styled(QLineEdit(), "", tr("Name of the page")),
            styled(QPlainTextEdit(), "", tr("Text of the page")),
        )
        self._name.setPlaceholderText(tr("Its name, such as Suppliers"))
        self.text.setPlaceholderText(tr("- One thing to remember on each line"))
        self.text.setTabChangesFocus(True)
        self._title = label(role="strong")
        self._doing = Doing(daemon)
        self._buttons = button(tr("Save the page"), self._save, "primary"), button(tr("Cancel"), self._cancel)
        self.setLayout(column(self._title, self._name, self.text, self._doing, row(*self._buttons, None)))
        QShortcut(QKeySequence.StandardKey.Save, self, self._save)

    def edit(self, page: MemoryPage | None) -> None:
        self._page = page
        self._name.setText(page.title if page else "")
        self._name.setVisible(not page)
        say(self._title, page.title if page else "")
        self.text.setPlainText(page.text if page else "")
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        self._doing.tell("")
        (self.text if page else self._name).setFocus()

    def _save(self) -> None:
        page, name = self._page, self._name.text().strip()
        if not name:
            return self._doing.tell(tr("Give the page a name first."), "error")
        request = WritePage(
            project=self._project,
            path=page.path if page else name,
            text=self.text.toPlainText(),
            number=page.number if page else None,
        )
        self._hold(True)
        return self._doing.do(request, tr("Saving"), lambda _: self._close(), lambda: self._hold(False))

    def _hold(self, held: bool) -> None:
        """What is typed while it is being saved would be lost."""
        self.text.setReadOnly(held)
        self._buttons[1].setEnabled(not held)

    def _cancel(self) -> None:
        if self.text.document().isModified():
            confirm(
                self, tr("Throw away what you have written?"), tr("Throw it away"), self._close, tr("Go on writing")
            )
        else:
            self._close()

    def _close(self) -> None:
        self._hold(False)
        self.text.clear()
        self.closed.emit()
