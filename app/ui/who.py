"""Who is signed in, as the window shows it at all times."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from app.base.language import tr
from app.protocol.account import Account, Lack, WhoAmI
from app.protocol.events import Changed, Event
from app.ui.daemon import Daemon
from app.ui.widgets import button, row, shortened, tip


class Who(QFrame):
    replaced = Signal()
    """Another person's work is shown from now on."""
    details_wanted = Signal()

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._user: str | None = None
        self._name = button("", self.details_wanted.emit, "step", "person")
        self._sign_in = button(tr("Sign in"), self._begin, "primary")
        self.setLayout(row(None, self._name, self._sign_in, margins=(16, 8, 16, 0)))
        self.hide()
        daemon.connected.connect(self._fetch)
        daemon.happened.connect(self._on_event)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what in ("account", "settings"):
            self._fetch()
        elif isinstance(event, Changed) and event.what == "erased":
            self.replaced.emit()

    def _fetch(self) -> None:
        self._daemon.fetch(WhoAmI(), self._show)

    def _show(self, account: Account) -> None:
        words = (
            shortened(account.name, 60) + tr(" (expired)") * account.expired
            if account.signed_in
            else tr("Not signed in")
        )
        self._name.setText(words.replace("&", "&&"))
        self._name.setAccessibleName(account.words)
        self._name.setToolTip(tip(account.words))
        self._sign_in.setVisible(account.expired or not account.signed_in)
        self.setVisible(bool(account.issuer))
        before, self._user = self._user, account.user
        if before not in (None, account.user):
            self.replaced.emit()

    def _begin(self) -> None:
        from app.ui.signin import supply

        supply(self._daemon, Lack(kind="login"), self)
