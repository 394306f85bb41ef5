"""Which model does a piece of work, and whether that stays on this computer."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QFrame

from app.base.language import tr
from app.protocol.models import ListModels, ModelList
from app.ui.daemon import Daemon
from app.ui.errand import Loading
from app.ui.team.fields import Pick
from app.ui.widgets import column, row, shortened, styled
from app.ui.words import MODELS


class Reader(QFrame):
    listed = Signal(object)
    """The `ModelList`."""

    def __init__(self, daemon: Daemon, name: str, local: str = "", about: str = "") -> None:
        """`local` are the words of the tick for local only, and `about` explains it. Without them there is none."""
        super().__init__()
        self._models: ModelList | None = None
        self._pick, self._loading = Pick(name), Loading(daemon)
        self._local = styled(QCheckBox(local), "", local)
        self._local.setToolTip(about)
        self._local.setAccessibleDescription(about)
        self._local.toggled.connect(lambda: self._offer(self.model))
        self.setLayout(column(row(self._pick, self._local, None, spacing=12), self._loading, spacing=0))
        self._local.setVisible(bool(local))
        self._offer(None)

    @property
    def model(self) -> str | None:
        return self._pick.value or None

    @property
    def local_only(self) -> bool:
        return self._local.isChecked()

    def choose(self, model: str | None, local_only: bool = False, for_good: bool = True) -> None:
        self._local.setChecked(local_only)
        self._local.setDisabled(local_only and for_good)
        self._offer(model)

    def showEvent(self, event: QShowEvent) -> None:
        self._loading.load(ListModels(), "", self._take, quiet=True)

    def _take(self, models: ModelList) -> None:
        self._models = models
        self._offer(self.model)
        self.listed.emit(models)

    def _offer(self, chosen: str | None) -> None:
        """One that was chosen and is gone stays, so that saving does not pick another unasked."""
        providers, order = (self._models.providers, self._models.order) if self._models else ([], [])
        away = {each.name for each in providers if self.local_only and not each.local}
        builtin = ["builtin"] * (not self._models or self._models.builtin_allowed)
        names = [*(each.name for each in providers), *builtin, *["auto"] * (len(order) > 1), chosen]
        rows = {name: shortened(MODELS.get(name, name), 24) for name in names if name and name not in away}
        self._pick.offer({None: tr("Any local model") if self.local_only else tr("The usual model"), **rows}, chosen)
