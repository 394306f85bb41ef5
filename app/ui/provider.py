"""The form that connects a provider's model."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QIntValidator
from PySide6.QtWidgets import QFormLayout, QFrame, QLineEdit

from app.protocol.models import AddModel, Provider
from app.ui.daemon import Daemon
from app.ui.widgets import button, column, label, row, say, styled


class ProviderForm(QFrame):
    closed = Signal()

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._form = QFormLayout()
        self._address = self._field("Address", "https://api.example.com/v1")
        self._model = self._field("Model", "The provider's name for it")
        self._key = self._field("Key", "Kept in your system's keyring")
        self._key.setEchoMode(QLineEdit.EchoMode.Password)
        self._window = self._field("Context window", "32000 tokens")
        self._window.setValidator(QIntValidator(0, 100_000_000, self))
        self._name = self._field("Name", "Optional")
        self._problem = label(role="error", selectable=True)
        self._save = button("Test and save", self._submit, "primary")
        note = label("Any service that speaks OpenAI's chat protocol. What you ask and attach is sent to it.", "muted")
        buttons = row(self._save, button("Cancel", self.closed.emit), None)
        self.setLayout(column(note, self._form, self._problem, buttons, spacing=10))
        self.setFocusProxy(self._address)
        self._problem.hide()

    def edit(self, provider: Provider | None) -> None:
        self._address.setText(provider.base_url if provider else "")
        self._model.setText(provider.model if provider else "")
        self._window.setText(str(provider.context_window) if provider else "")
        self._name.setText(provider.name if provider else "")
        self._key.clear()
        self._key.setPlaceholderText("Unchanged" if provider and provider.has_key else "Kept in your system's keyring")
        self._finish("")
        self.show()
        self.setFocus()

    def _field(self, name: str, placeholder: str) -> QLineEdit:
        field = styled(QLineEdit(), "", name)
        field.setPlaceholderText(placeholder)
        field.returnPressed.connect(self._submit)
        self._form.addRow(name, field)
        return field

    def _submit(self) -> None:
        if not self._save.isEnabled():
            return
        if not (self._address.text().strip() and self._model.text().strip()):
            say(self._problem, "Fill in the address and the model. Your provider's documentation gives both.")
            return
        model = self._model.text().strip()
        provider = Provider(
            name="-".join((self._name.text() or model).replace("/", " ").replace(":", " ").split()),
            base_url=self._address.text(),
            model=model,
            context_window=int("".join(filter(str.isdecimal, self._window.text())) or 32000),
        )
        self._save.setEnabled(False)
        self._save.setText("Testing…")
        self._daemon.call(AddModel(provider=provider, key=self._key.text() or None), self._saved, self._finish)

    def _saved(self, _: None) -> None:
        self._key.clear()
        self._finish("")
        self.closed.emit()

    def _finish(self, problem: str) -> None:
        self._save.setEnabled(True)
        self._save.setText("Test and save")
        say(self._problem, problem)
