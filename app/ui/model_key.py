"""Asking for the key of a model that the company has set up, which is all that the person gives it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QLineEdit, QWidget

from app.base.language import tr
from app.protocol.models import SetModelKey
from app.ui.daemon import Daemon


def ask_for_key(parent: QWidget, daemon: Daemon, name: str) -> None:
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(tr("Enter the key"))
    dialog.setLabelText(tr("Paste your key for {name}. It is kept in your system's keyring.", name=name))
    dialog.setTextEchoMode(QLineEdit.EchoMode.Password)
    dialog.setOkButtonText(tr("Save"))
    dialog.setCancelButtonText(tr("Cancel"))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.textValueSelected.connect(lambda key: daemon.call(SetModelKey(name=name, key=key)))
    dialog.open()
