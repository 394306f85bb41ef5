"""The page of calendar and mail accounts."""

from functools import partial

from PySide6.QtWidgets import QStackedWidget, QWidget

from app.base.language import tr
from app.base.phrases import sentences
from app.protocol.accounts import Connected, ListAccounts, RemoveAccount
from app.protocol.events import Changed, Event
from app.ui.account_form import AccountForm
from app.ui.browser import Browser
from app.ui.daemon import Daemon
from app.ui.page import Page
from app.ui.signin import supply
from app.ui.widgets import button, column, confirm, frame, label, row, wrappable

EMPTY = tr(
    "No account is connected yet. Add your mail or calendar, and then ask in the chat: “What is on today, and "
    "which unread mail needs me?”"
)
FOR_MAIL = tr("Deskhand reads mail without marking it as read. Drafts and filing can be undone, and sending is asked.")
FOR_EVENTS = tr("Changes to your own events can be undone, and invitations are asked.")
ONLY_READ = tr("Deskhand only reads this calendar.")
LAPSED = {  # by the secret, if it has one
    "": tr("Your sign-in no longer works."),
    "password": tr("Its password no longer works."),
    "feed address": tr("Its feed address no longer works."),
}
RENEWALS = {
    "": tr("Sign in again"),
    "password": tr("Change the password"),
    "feed address": tr("Change the feed address"),
}


class AccountsPage(Page):
    def __init__(self, daemon: Daemon) -> None:
        super().__init__(daemon)
        self._accounts: dict[str, Connected] = {}
        add = button(tr("Add an account"), self._open_form, "primary")
        self._browser = Browser(tr("Accounts"), 10**6, [add])
        self._browser.chosen.connect(self._show_details)
        self._form: AccountForm | None = None
        self._stack = QStackedWidget()
        self._stack.addWidget(self._browser)
        self.setLayout(column(self._stack))
        self.setFocusProxy(add)

    def refresh(self) -> None:
        self.daemon.fetch(ListAccounts(), self._show)

    def outdated_by(self, event: Event) -> bool:
        return isinstance(event, Changed) and event.what in ("accounts", "account")

    def _show(self, accounts: list[Connected]) -> None:
        new = next((each.id for each in accounts if each.id not in self._accounts), None)
        self._accounts = {each.id: each for each in accounts}
        rows = {each.id: f"{each.name}\n{tr('Needs you') if each.lapsed else each.words}" for each in accounts}
        self._browser.fill(rows, EMPTY, new)

    def _show_details(self) -> None:
        account = self._accounts.get(self._browser.current or "")
        if account is None or self._browser.shows(account):
            return
        sender = f"{account.full_name} <{account.address}>" if account.full_name else account.address
        facts = [
            account.words,
            tr("You are {sender} there.", sender=sender) if sender else "",
            tr("It sends through {smtp}.", smtp=account.smtp) if account.smtp else "",
        ]
        rules = [FOR_MAIL] * account.has_mail + [
            ONLY_READ if account.kind == "ics" else FOR_EVENTS
        ] * account.has_calendar
        lapsed = LAPSED[next(iter(account.lack.secrets), "")]
        self._browser.add(
            label(account.name, "strong", selectable=True),
            label(wrappable("\n".join(filter(None, facts))), "muted", selectable=True),
            label(lapsed, "error") if account.lapsed else None,
            self._actions(account),
            label(sentences(*rules), "small"),
        )

    def _actions(self, account: Connected) -> QWidget:
        words = RENEWALS[next(iter(account.lack.secrets), "")]
        renew = partial(supply, self.daemon, account.lack, self)
        buttons = [] if account.file else [button(words, renew, "primary" if account.lapsed else "")]
        question = tr("Remove {name}?\n\nIts mail and events stay where they are.", name=account.name)
        remove = partial(
            confirm, self, question, tr("Remove"), partial(self.daemon.call, RemoveAccount(name=account.id))
        )
        return frame(row(*buttons, button(tr("Remove"), remove), None, spacing=6))

    def _open_form(self) -> None:
        if self._form is None:
            self._form = AccountForm(self.daemon)
            self._form.closed.connect(self._close_form)
            self._stack.addWidget(self._form)
        self._stack.setCurrentWidget(self._form)
        self._form.setFocus()

    def _close_form(self) -> None:
        self._stack.setCurrentWidget(self._browser)
        self._browser.setFocus()
        self.refresh()
