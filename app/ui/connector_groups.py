"""The groups of a connector that posts through their robots."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from app.base.language import tr
from app.protocol.connectors import SetGroup
from app.protocol.servers import WHERE_THE_ADDRESS_IS
from app.ui.daemon import Daemon
from app.ui.signin import KEPT, SecretDialog, secret_field, show
from app.ui.widgets import button, column, confirm, frame, label, row, styled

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


class GroupDialog(SecretDialog):
    def __init__(self, daemon: Daemon, connector: str, parent: QWidget) -> None:
        super().__init__(daemon, tr("Add a group"), parent)
        name, address = styled(QLineEdit(), "", tr("Group name")), secret_field(tr("Webhook address"))
        name.setPlaceholderText(tr("As it is called in WeCom"))
        form = QFormLayout()
        for field in (name, address):
            form.addRow(field.accessibleName(), field)
        self.lay_out(
            label(WHERE_THE_ADDRESS_IS),
            form,
            label(tr(KEPT, receiver=tr("WeCom")), "muted"),
            save=lambda: self.send(SetGroup(name=connector, group=name.text(), address=address.text())),
        )
