"""The groups of a connector that posts through their robots."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from app.base.language import tr
from app.protocol.connectors import SetGroup
from app.protocol.servers import WHERE_THE_ADDRESS_IS
from app.ui.daemon import Daemon
from app.ui.signin import KEPT, secret_field, show
from app.ui.widgets import button, column, confirm, frame, label, row, say, styled

NONE_YET = tr("None yet. Add each group that should get meeting notices.")


def groups_of(daemon: Daemon, connector: str, groups: list[str], page: QWidget) -> QWidget:
    def line(group: str) -> QWidget:
        question = tr(
            "Remove {group}?\n\nDeskhand forgets its webhook address. The group and its robot stay.", group=group
        )
        forget = partial(daemon.call, SetGroup(name=connector, group=group, address=None))
        remove = button(tr("Remove"), partial(confirm, page, question, tr("Remove"), forget))
        remove.setAccessibleName(tr("Remove {group}", group=group))
        parts = row(label(group), remove)
        parts.setStretch(0, 1)
        return frame(parts)

    add = button(
        tr("Add a group"), lambda: show(GroupDialog(daemon, connector, page.window())), "" if groups else "primary"
    )
    lines = [*map(line, groups)] or [label(NONE_YET, "muted")]
    return frame(column(label(tr("Groups"), "strong"), *lines, row(add, None), spacing=6, margins=(0, 8, 0, 8)))


class GroupDialog(QDialog):
    def __init__(self, daemon: Daemon, connector: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._daemon, self._connector = daemon, connector
        self.setWindowTitle(tr("Add a group"))
        self._name, self._address = styled(QLineEdit(), "", tr("Group name")), secret_field(tr("Webhook address"))
        self._name.setPlaceholderText(tr("As it is called in WeCom"))
        form = QFormLayout()
        for field in (self._name, self._address):
            form.addRow(field.accessibleName(), field)
        self._problem = label(role="error", selectable=True)
        self._button = button(tr("Save"), self._save, "primary")
        self._button.setDefault(True)
        words = label(self.windowTitle(), "strong"), label(WHERE_THE_ADDRESS_IS)
        buttons = row(self._button, None, button(tr("Cancel"), self.reject))
        parts = *words, form, label(tr(KEPT, receiver=tr("WeCom")), "muted"), self._problem, buttons
        self.setLayout(column(*parts, spacing=10, margins=(20, 18, 20, 18)))
        self._problem.hide()
        self.finished.connect(self._address.clear, Qt.ConnectionType.QueuedConnection)

    def _save(self) -> None:
        self._button.setEnabled(False)
        self._problem.hide()
        request = SetGroup(name=self._connector, group=self._name.text(), address=self._address.text())
        self._daemon.call(request, lambda _: self.accept(), self._failed)

    def _failed(self, problem: str) -> None:
        self._button.setEnabled(True)
        say(self._problem, problem)
        self.resize(self.width(), self.heightForWidth(self.width()))
