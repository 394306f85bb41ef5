"""The card of the Settings page on which the company's sign-in is set up, and the person signs out."""

from PySide6.QtWidgets import QFormLayout, QFrame, QLineEdit

from app.base.language import tr
from app.base.phrases import sentences
from app.protocol.account import Account, Lack, SetProvider, SignOut, WhoAmI
from app.ui.daemon import Daemon
from app.ui.locks import Locked
from app.ui.signin import supply
from app.ui.widgets import button, column, confirm, frame, label, row, say, styled, wrappable

ABOUT = tr(
    "Your administrator knows both. Once you are signed in, Deskhand shows only your own work. What is here "
    "now stays with this computer's account, and is back when you sign out."
)
LEAVING = tr(
    "Sign out?\n\nYour tokens are revoked and erased, also those that you entered for connectors. Your "
    "conversations, tasks and schedules wait until you sign in again."
)


class AccountCard(QFrame):
    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._words, self._where = label(selectable=True), label(role="muted", selectable=True)
        self._problem = label(role="error", selectable=True)
        self._in = button(tr("Sign in"), self._sign_in, "primary")
        self._out = button(tr("Sign out"), lambda: confirm(self, LEAVING, tr("Sign out"), self._sign_out, tr("Stay")))
        self._set_up = button(tr("Set up company sign-in"), self._open_form)
        self._issuer, self._client = styled(QLineEdit(), "", tr("Issuer")), styled(QLineEdit(), "", tr("Client ID"))
        self._issuer.setPlaceholderText("https://login.example.com")
        fields = QFormLayout()
        for field in (self._issuer, self._client):
            fields.addRow(field.accessibleName(), field)
            field.returnPressed.connect(self._save)
        save, cancel = button(tr("Save and sign in"), self._save, "primary"), button(tr("Cancel"), self._close_form)
        self._form = frame(column(label(ABOUT, "muted"), fields, row(save, cancel, None)))
        self._buttons = frame(row(self._in, self._out, self._set_up, None))
        locked = Locked(daemon, "login", self._set_up)
        parts = (
            label(tr("Account"), "strong"),
            self._words,
            self._where,
            locked,
            self._buttons,
            self._form,
            self._problem,
        )
        styled(self, "card").setLayout(column(*parts, margins=(16, 14, 16, 14)))
        self._close_form()

    def refresh(self) -> None:
        self._daemon.fetch(WhoAmI(), self._show)

    def _show(self, account: Account) -> None:
        self._words.setText(account.words)
        say(self._where, wrappable(account.issuer or ""))
        self._in.setVisible(bool(account.issuer) and (account.expired or not account.signed_in))
        self._out.setVisible(account.signed_in)
        self._set_up.setVisible(not account.signed_in)
        self._set_up.setText(tr("Change the provider") if account.issuer else tr("Set up company sign-in"))
        self._set_up.setAccessibleName(self._set_up.text())
        if self._form.isHidden():
            self._issuer.setText(account.issuer or "")
            self._client.setText(account.client_id or "")

    def _open_form(self) -> None:
        self._buttons.hide()
        self._form.show()
        self._issuer.setFocus()

    def _close_form(self) -> None:
        self._form.hide()
        self._buttons.show()
        self._problem.hide()

    def _save(self) -> None:
        if not (self._issuer.text().strip() and self._client.text().strip()):
            return say(self._problem, tr("Fill in the issuer and the client ID."))
        request = SetProvider(issuer=self._issuer.text(), client_id=self._client.text())
        return self._daemon.call(request, lambda _: self._sign_in(), lambda problem: say(self._problem, problem))

    def _sign_in(self) -> None:
        self._close_form()
        supply(self._daemon, Lack(kind="login"), self)

    def _sign_out(self) -> None:
        self._daemon.call(SignOut(), lambda left: say(self._problem, sentences(*left)))
