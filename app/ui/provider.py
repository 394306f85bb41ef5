"""The form that connects a provider's model: pick, paste a key, choose, test."""

from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFormLayout, QFrame, QLineEdit

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.models import AddModel, FindModels, ListProviders, Preset, Provider
from app.ui.daemon import Daemon
from app.ui.overrides import Overrides
from app.ui.widgets import Choice, button, column, label, row, say, styled

OTHER = Preset(name="", title=tr("Another service"), sites=[], models=[], self_hosted=False)
KEPT = tr("Kept in your system's keyring")


class ProviderForm(QFrame):
    closed = Signal()

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._presets = [OTHER]
        self._edited: Provider | None = None
        self._provider = styled(Choice(), "", tr("Provider"))
        self._provider.activated.connect(self._show_preset)
        self._address = _open_choice(tr("Address"), "https://api.example.com/v1")
        self._model = _open_choice(tr("Model"), tr("The provider's name for it"))
        self._key = styled(QLineEdit(), "", tr("Key"))
        self._key.setEchoMode(QLineEdit.EchoMode.Password)
        self._key.returnPressed.connect(self._submit)
        self._find = button(tr("List its models"), self._find_models)
        models = row(self._model, self._find)
        models.setStretch(0, 1)
        form = QFormLayout()
        form.addRow(tr("Provider"), self._provider)
        form.addRow(tr("Address"), self._address)
        form.addRow(tr("Key"), self._key)
        form.addRow(tr("Model"), models)
        self._overrides, self._described = Overrides(), False
        for choice in (self._address, self._model):
            choice.currentTextChanged.connect(self._follow_choice)
        self._more = button(tr("Window, price and more"), self._show_more, "step", "down")
        self._note, self._problem = label(role="muted"), label(role="error", selectable=True)
        self._save = button(tr("Test and save"), self._submit, "primary")
        buttons = row(self._save, button(tr("Cancel"), self.closed.emit), None)
        self.setLayout(column(form, self._more, self._overrides, self._note, self._problem, buttons, spacing=10))
        self.setFocusProxy(self._provider)

    def edit(self, provider: Provider | None) -> None:
        self._edited = provider
        self._fill(self._presets[:-1])
        if len(self._presets) == 1:
            self._daemon.call(ListProviders(), self._fill)
        self.show()
        self.setFocus()

    def _fill(self, presets: list[Preset]) -> None:
        self._presets, edited = [*presets, OTHER], self._edited
        self._provider.clear()
        for each in self._presets:
            self._provider.addItem(each.title, each.name)
        self._provider.setCurrentIndex(self._provider.findData((edited and edited.provider) or ""))
        self._show_preset()
        self._overrides.show_provider(None)
        self._described = False
        self._overrides.setVisible(bool(edited))
        self._more.setVisible(not edited)
        if edited:
            self._address.setCurrentText(edited.base_url)
            self._model.setCurrentText(edited.model or "")
            self._key.setPlaceholderText(tr("Unchanged") if edited.has_key else KEPT)
            self._follow_choice()

    def _show_preset(self) -> None:
        preset = self._presets[self._provider.currentIndex()]
        for choice, values in ((self._address, preset.sites), (self._model, preset.models)):
            choice.clear()
            choice.addItems(values)
        self._key.clear()  # it was meant for another
        self._key.setPlaceholderText(tr("If the server wants one") if preset.self_hosted else KEPT)
        self._finish("")

    def _follow_choice(self) -> None:
        """What was said of one model does not hold for another."""
        chosen, edited = (self._address.currentText(), self._model.currentText()), self._edited
        if (same := bool(edited and chosen == (edited.base_url, edited.model))) != self._described:
            self._described = same
            self._overrides.show_provider(edited if same else None)

    def _show_more(self) -> None:
        self._more.hide()
        self._overrides.show()

    def _draft(self, **more: Any) -> dict[str, Any]:
        if not (address := self._address.currentText().strip()):
            raise Problem(tr("Pick your provider, or fill in its address."))
        settings = {"provider": self._provider.currentData() or None, "base_url": address, **more}
        name = self._edited.name if self._edited else ""
        return {"name": name, "settings": settings | self._overrides.changes(), "key": self._key.text() or None}

    def _find_models(self) -> None:
        try:
            self._daemon.call(FindModels(**self._draft()), self._show_models, self._finish)
            self._find.setEnabled(False)
        except Problem as problem:
            self._finish(str(problem))

    def _show_models(self, names: list[str]) -> None:
        chosen = self._model.currentText()
        with QSignalBlocker(self._model):
            self._model.clear()
            self._model.addItems(names)
            self._model.setCurrentIndex(max(0, self._model.findText(chosen)))
        self._follow_choice()
        self._finish("" if names else tr("It lists no models. Type the model's name."))
        if names:
            self._note.setText(tr("It has {count} to choose from.", count=len(names)))

    def _submit(self) -> None:
        if not self._save.isEnabled():
            return
        try:
            draft = self._draft(model=self._model.currentText().strip())
            if not draft["settings"]["model"]:
                raise Problem(tr("Choose a model. “List its models” asks the provider for them."))
        except Problem as problem:
            self._finish(str(problem))
            return
        self._save.setEnabled(False)
        self._save.setText(tr("Testing…"))
        self._daemon.call(AddModel(**draft), self._saved, self._finish)

    def _saved(self, _: Provider) -> None:
        self._key.clear()
        self._finish("")
        self.closed.emit()

    def _finish(self, problem: str) -> None:
        self._save.setEnabled(True)
        self._find.setEnabled(True)
        self._save.setText(tr("Test and save"))
        self._note.setText(tr("What you ask and attach is sent to it."))
        say(self._problem, problem)


def _open_choice(name: str, placeholder: str) -> Choice:
    choice, field = styled(Choice(), "", name), styled(QLineEdit(), "bare")
    field.setPlaceholderText(placeholder)
    choice.setLineEdit(field)
    choice.setInsertPolicy(Choice.InsertPolicy.NoInsert)
    choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return choice
