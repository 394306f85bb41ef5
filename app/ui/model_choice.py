"""Beside the message box: which model answers in this conversation, and whether it stays on this computer."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame

from app.base.language import tr
from app.protocol.conversations import KeepLocal, Transcript
from app.protocol.events import Changed, Event
from app.protocol.models import ListModels, ModelList
from app.protocol.tasks import Task
from app.ui.daemon import Daemon
from app.ui.widgets import Choice, confirm, row, shortened, styled
from app.ui.words import MODELS

ABOUT = tr("Only a model on this computer reads this conversation, and nothing of it is sent. It then stays so.")


class ModelChoice(QFrame):
    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._models: ModelList | None = None
        self.model: str | None = None
        """None is the default, for which others may step in."""
        self._choice = styled(Choice(), "bare", tr("Model for this conversation"))
        self._choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._choice.activated.connect(lambda: setattr(self, "model", self._choice.currentData()))
        self._local = styled(QCheckBox(tr("Local only")), "quiet", tr("Local only"))
        self._local.setToolTip(ABOUT)
        self._local.toggled.connect(self._show)
        self._local.clicked.connect(self._keep_local)
        self.conversation: str | None = None
        for widget in (self._choice, self._local):
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(row(self._choice, self._local, spacing=6))
        self._show()
        daemon.connected.connect(self._refresh)
        daemon.happened.connect(self._on_event)

    @property
    def local_only(self) -> bool:
        return self._local.isChecked()

    @property
    def has_stronger(self) -> bool:
        models = self._models
        levels = {each.level for each in models.providers if each.name in models.order} if models else set()
        return len(levels) > 1 and not self.local_only

    def begin(self, transcript: Transcript | None) -> None:
        self.model = transcript.model if transcript else None
        self._local.setEnabled(True)
        self._local.setChecked(False)
        self.follow(transcript.tasks if transcript else [])
        self._show()

    def follow(self, tasks: list[Task]) -> None:
        if any(task.local_only for task in tasks):
            self._local.setChecked(True)
            self._local.setEnabled(False)

    def _keep_local(self) -> None:
        """A conversation that has begun may have a task at work, so this cannot wait for the next message."""
        if self.conversation:
            self._local.setChecked(False)  # until the daemon says so
            confirm(
                self,
                ABOUT,
                tr("Keep it local"),
                partial(self._daemon.call, KeepLocal(id=self.conversation)),
                tr("Cancel"),
            )

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what == "settings":
            self._refresh()

    def _refresh(self) -> None:
        self._daemon.call(ListModels(), self._show_models, lambda _: None)  # the banner tells of broken settings

    def _show_models(self, models: ModelList) -> None:
        self._models = models
        self._show()

    def _show(self) -> None:
        self._choice.clear()
        if not (models := self._models):
            self._choice.hide()
            return
        names = [*(each.name for each in models.providers if each.local or not self.local_only)]
        names += ["builtin"] * models.builtin_allowed
        usual = not self.local_only or any(name in names for name in (models.default, *models.order))
        names += ["auto"] * (len(models.order) > 1 and usual)
        if usual:
            default = models.default if models.default in names or not self.local_only else tr("Any local model")
            self._choice.addItem(shortened(MODELS.get(default, default), 24), None)
        for name in names:
            if name != models.default or not usual:
                self._choice.addItem(shortened(MODELS.get(name, name), 24), name)
        self._choice.setCurrentIndex(max(0, self._choice.findData(self.model)))
        self.model = self._choice.currentData()
        self._choice.setVisible(bool(models.providers))
