"""The dialog in which the person signs in, agrees to a connector, or enters a token or a password."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QWidget

from app.base.language import tr, tr_later
from app.protocol.account import AwaitSignIn, CancelSignIn, Invitation, Lack, SignIn
from app.protocol.accounts import AddAccount, RenewAccount
from app.protocol.connectors import Authorize, SetSecrets
from app.protocol.wire import Request
from app.ui.daemon import Daemon
from app.ui.turn import Progress
from app.ui.widgets import Item, button, column, label, row, say, styled, tag, wrappable

WIDTH = 460
SECRETS = {
    tr_later("token"): tr("Token"),
    tr_later("password"): tr("Password"),
    tr_later("feed address"): tr("Feed address"),
}
KEPT = tr_later("It is encrypted under a key in your system's keyring, and goes to {receiver} alone.")


def supply(daemon: Daemon, lack: Lack, parent: QWidget) -> None:
    typed = lack.kind == "token" or (lack.kind == "account" and lack.secrets)
    show((TokenDialog if typed else SignInDialog)(daemon, lack, parent.window()))


def show(dialog: QDialog) -> None:
    dialog.setObjectName("window")
    dialog.setMinimumWidth(WIDTH)
    dialog.open()


def secret_field(name: str) -> QLineEdit:
    field = styled(QLineEdit(), "", name)
    field.setEchoMode(QLineEdit.EchoMode.Password)
    return field


class SignInDialog(QDialog):
    def __init__(self, daemon: Daemon, lack: Lack, parent: QWidget, adding: AddAccount | None = None) -> None:
        super().__init__(parent)
        self._adding = adding
        self._daemon, self._lack = daemon, lack
        self._attempt: object = None
        self._invitation: Invitation | None = None
        title = tr("Sign in") if lack.kind == "login" else tr("Sign in to {connector}", connector=lack.connector)
        self.setWindowTitle(title)
        self._words, self._code = label(selectable=True), label(role="title", selectable=True)
        self._problem, self._progress = label(role="error", selectable=True), Progress()
        self._copy = button(tr("Copy the address"), self._copy_address)
        self._again = button(tr("Try again"), lambda: self._begin(False), "primary")
        self._device = button(tr("Use a code instead"), lambda: self._begin(True))
        buttons = row(self._copy, self._device, None, button(tr("Cancel"), self.reject), self._again)
        parts = label(title, "strong"), self._words, self._code, self._progress, self._problem
        self.setLayout(column(*parts, None, buttons, spacing=10, margins=(20, 18, 20, 18)))
        self.setMinimumHeight(210)
        self.finished.connect(self._end)
        self._begin(False)

    def _begin(self, device: bool) -> None:
        attempt = self._attempt = object()

        def failed(problem: str) -> None:
            if attempt is self._attempt:
                self._show(problem=problem)

        def invited(invitation: Invitation) -> None:
            if attempt is not self._attempt:
                return self._daemon.call(CancelSignIn(id=invitation.id))
            self._show(invitation)
            if not invitation.code:
                QDesktopServices.openUrl(QUrl(invitation.url))
            return self._daemon.call(AwaitSignIn(id=invitation.id), lambda _: self.accept(), failed)

        self._show()
        self._device.setVisible(self._lack.kind == "login" and not device)
        name = self._lack.connector
        requests: dict[str, Request[Invitation]] = {
            "login": SignIn(device=device, connector=name),
            "account": self._adding or RenewAccount(name=name),
        }
        self._daemon.call(requests.get(self._lack.kind) or Authorize(name=name), invited, failed)

    def _show(self, invitation: Invitation | None = None, problem: str = "") -> None:
        self._invitation, words = invitation, ""
        if invitation:
            elsewhere = tr("On any device, open {url} and enter this code:", url=wrappable(invitation.url))
            words = (
                elsewhere
                if invitation.code
                else tr("Go on in your browser. If it did not open, copy the address there.")
            )
        say(self._words, words)
        say(self._code, invitation.code if invitation else "")
        say(self._problem, problem)
        self._progress.show_words(tr("Waiting for you") if invitation else tr("Asking the sign-in service"))
        self._progress.setVisible(not problem)
        self._copy.setVisible(bool(invitation))
        self._again.setVisible(bool(problem))
        if problem:
            self._again.setFocus()

    def _copy_address(self) -> None:
        QGuiApplication.clipboard().setText(self._invitation.url if self._invitation else "")

    def _end(self) -> None:
        self._attempt = None
        if self._invitation:
            self._daemon.call(CancelSignIn(id=self._invitation.id))


class SecretDialog(QDialog):
    """It stays open until the daemon has taken what was typed, and then keeps none of it."""

    def __init__(self, daemon: Daemon, title: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._daemon = daemon
        self.setWindowTitle(title)
        self._problem = label(role="error", selectable=True)
        self._problem.hide()

    def lay_out(self, *parts: Item, save: Callable[[], object], others: Sequence[QWidget] = ()) -> None:
        self._button = button(tr("Save"), save, "primary")
        buttons = row(*others, None, button(tr("Cancel"), self.reject), self._button)
        title = label(self.windowTitle(), "strong")
        self.setLayout(column(title, *parts, self._problem, buttons, spacing=10, margins=(20, 18, 20, 18)))
        self._button.setDefault(True)
        for field in self.findChildren(QLineEdit):
            self.finished.connect(field.clear, Qt.ConnectionType.QueuedConnection)

    def send(self, request: Request[Any]) -> None:
        self._button.setEnabled(False)
        self._problem.hide()
        self._daemon.call(request, lambda _: self.accept(), self.refuse)

    def refuse(self, problem: str) -> None:
        self._button.setEnabled(True)
        say(self._problem, problem)
        self.resize(self.width(), self.heightForWidth(self.width()))


class TokenDialog(SecretDialog):
    def __init__(self, daemon: Daemon, lack: Lack, parent: QWidget) -> None:
        secret = SECRETS[lack.secrets[0] if lack.kind == "account" else "token"]
        super().__init__(daemon, tr("{secret} for {name}", secret=secret, name=lack.connector), parent)
        self._lack = lack
        self._fields = {name: secret_field(tr(name)) for name in lack.secrets}
        form = QFormLayout()
        for name, field in self._fields.items():
            form.addRow(tag(SECRETS.get(name, name), ""), field)
        page = [button(tr("Get a token"), lambda: QDesktopServices.openUrl(QUrl(lack.page)))] if lack.page else []
        kept = (
            tr("It is encrypted under a key in your system's keyring, and goes to its server alone.")
            if lack.kind == "account"
            else tr(KEPT, receiver=lack.connector)
        )
        self.lay_out(label(kept, "muted"), form, save=self._save, others=page)

    def _save(self) -> None:
        secrets = {name: field.text() for name, field in self._fields.items() if field.text()}
        if not secrets:
            self.refuse(tr("Paste it into the field first."))
        elif self._lack.kind == "account":
            self.send(RenewAccount(name=self._lack.connector, secret="".join(secrets.values())))
        else:
            self.send(SetSecrets(name=self._lack.connector, secrets=secrets))
