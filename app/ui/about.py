"""The card that names the version, and shows the licences of what comes with Deskhand."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QPlainTextEdit

from app.base import about
from app.base.language import tr
from app.base.problem import Problem
from app.ui.widgets import button, column, label, row, say, styled


class AboutCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        words = tr("Deskhand {version} is free software under the MIT licence.", version=about.version())
        qt = tr("It uses Qt under the GNU LGPL, and other software under that software's own licences.")
        self._why_not = label(role="muted")
        licences = row(button(tr("Third-party licences"), self._show_licences), None)
        parts = label(tr("About"), "strong"), label(words, selectable=True), label(qt, "muted"), licences, self._why_not
        styled(self, "card").setLayout(column(*parts, margins=(16, 14, 16, 14)))
        self._why_not.hide()

    def _show_licences(self) -> None:
        try:
            text = styled(QPlainTextEdit(about.licences()), "", tr("Third-party licences"))
        except Problem as problem:
            say(self._why_not, str(problem))
            return
        text.setReadOnly(True)
        text.setTextInteractionFlags(text.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard)
        text.setTabChangesFocus(True)
        dialog = QDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(tr("Third-party licences"))
        dialog.setLayout(column(text, row(None, button(tr("Close"), dialog.reject)), margins=(16, 16, 16, 16)))
        dialog.resize(900, 600)
        dialog.open()
