"""The form that adds a calendar or mail account. It shows only what the chosen kind needs."""

from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFileDialog, QFormLayout, QLineEdit, QWidget

from app.base.language import tr
from app.protocol.account import Lack
from app.protocol.accounts import IN_BROWSER, KINDS, AddAccount, Kind
from app.ui.daemon import Daemon
from app.ui.signin import SignInDialog, secret_field, show
from app.ui.turn import Progress
from app.ui.widgets import Choice, Scroll, button, card, column, label, row, say, styled

FIELDS = {  # as the request calls it: its label, and what it shows while empty
    "address": (tr("Mail address"), "you@example.com"),
    "password": (tr("Password"), ""),
    "calendar_password": (tr("Calendar password"), tr("Optional")),
    "full_name": (tr("Your name"), tr("As others see it")),
    "imap": (tr("Incoming server"), "imap.example.com"),
    "smtp": (tr("Outgoing server"), tr("smtp.example.com, or with its port: smtp.example.com:587")),
    "caldav": (tr("Calendar server"), "https://calendar.example.com"),
    "source": (tr("File or address"), "https://example.com/holidays.ics"),
    "client_id": (tr("Client ID"), tr("From your administrator")),
    "client_secret": (tr("Client secret"), tr("From your administrator")),
    "tenant": (tr("Tenant ID"), tr("If your administrator names one")),
    "user": (tr("User name"), tr("If it is not your mail address")),
    "login": (tr("Sign-in service"), tr("Only for a national cloud")),
    "api": ("API", tr("Only for a national cloud")),
    "name": (tr("Name of the account"), tr("Optional")),
}
SECRETS = ("password", "calendar_password", "client_secret")
KEPT = tr("It is tried first. Passwords and sign-ins are encrypted under a key in your system's keyring.")
THE_APP = tr(
    "You sign in with your browser, and Deskhand never sees your password. Your company registers the app once."
)


class Way(NamedTuple):
    fields: str
    more: str
    about: str


WAYS: dict[Kind, Way] = {
    "microsoft": Way("client_id tenant", "login api", THE_APP),
    "google": Way("client_id client_secret", "full_name", THE_APP),
    "exmail": Way(
        "address password calendar_password full_name",
        "imap smtp caldav",
        tr(
            "Switch IMAP on in Exmail's settings. With secure login, use a client password (客户端专用密码). WeCom "
            "shows the calendar's password under 日程设置, 同步至其他日历."
        ),
    ),
    "imap": Way(
        "address password full_name imap smtp",
        "user caldav",
        tr("Your provider's help pages name the servers. Many want a password that is made for mail programs."),
    ),
    "caldav": Way(
        "address password caldav", "user full_name", tr("Nextcloud, iCloud, Fastmail and others offer CalDAV.")
    ),
    "ics": Way("source", "", tr("It is only read. A feed's address is kept like a password.")),
}


class AccountForm(QWidget):
    closed = Signal()

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._kind = styled(Choice(), "", tr("Service"))
        for kind, words in KINDS.items():
            self._kind.addItem(words, kind)
        self._form = QFormLayout()
        self._form.addRow(tr("Service"), self._kind)
        self._fields: dict[str, QLineEdit] = {}
        for name, (words, hint) in FIELDS.items():
            field = self._fields[name] = secret_field(words) if name in SECRETS else styled(QLineEdit(), "", words)
            field.setPlaceholderText(hint)
            field.returnPressed.connect(self._submit)
            self._form.addRow(words, field)
        self._more = styled(QCheckBox(tr("More settings")), "", tr("More settings"))
        self._about, self._problem, self._progress = (
            label(role="muted"),
            label(role="error", selectable=True),
            Progress(),
        )
        self._save, self._choose = (
            button(tr("Connect"), self._submit, "primary"),
            button(tr("Choose a file…"), self._choose_file),
        )
        buttons = row(self._save, self._choose, button(tr("Cancel"), self._close), None)
        content = card(self._form, self._more, self._about, self._progress, self._problem, buttons)
        lines = column(label(tr("Add an account"), "title"), content, label(KEPT, "small"), None, spacing=12)
        self.setLayout(column(Scroll(lines)))
        self._kind.currentIndexChanged.connect(self._follow)
        self._more.toggled.connect(self._follow)
        self.setFocusProxy(self._kind)
        self._follow()

    @property
    def _shown(self) -> list[str]:
        way = WAYS[self._kind.currentData()]
        return f"{way.fields} {way.more} name".split() if self._more.isChecked() else way.fields.split()

    def _follow(self) -> None:
        for name, field in self._fields.items():
            self._form.setRowVisible(field, name in self._shown)
        self._choose.setVisible("source" in self._shown)
        self._about.setText(WAYS[self._kind.currentData()].about)
        self._rest("")

    def _choose_file(self) -> None:
        file, _ = QFileDialog.getOpenFileName(self, tr("Choose a calendar"), str(Path.home()), tr("Calendars (*.ics)"))
        if file:
            self._fields["source"].setText(file)

    def _submit(self) -> None:
        typed: dict[str, Any] = {name: self._fields[name].text() for name in self._shown}
        request = AddAccount(kind=self._kind.currentData(), **typed)
        if request.kind in IN_BROWSER and not request.client_id.strip():
            self._rest(tr("Fill in the client ID. Your administrator has it."))
        elif request.kind in IN_BROWSER:
            self._rest("")
            dialog = SignInDialog(
                self._daemon, Lack(kind="account", connector=KINDS[request.kind]), self.window(), request
            )
            dialog.accepted.connect(self._close)
            show(dialog)
        elif self._save.isEnabled():
            self._save.setEnabled(False)
            self._problem.hide()
            self._progress.show_words(tr("Trying it"))
            self._progress.show()
            self._daemon.call(request, lambda _: self._close(), self._rest)

    def _rest(self, problem: str) -> None:
        self._save.setEnabled(True)
        self._progress.hide()
        say(self._problem, problem)

    def _close(self) -> None:
        self._rest("")
        for field in self._fields.values():
            field.clear()
        self.closed.emit()
