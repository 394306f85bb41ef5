"""Following up Tencent Meeting by itself: the switch, how that stands, and the webhook behind a fold."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QFrame, QLineEdit

from app.base.language import tr
from app.base.phrases import sentences
from app.protocol.meeting_triggers import LookNow, SetPolling, SetWebhook, Watching
from app.protocol.wire import Request
from app.ui.daemon import Daemon
from app.ui.errand import Doing
from app.ui.signin import secret_field
from app.ui.widgets import button, column, confirm, label, reword, row, say, styled, wrappable
from app.ui.words import dotted, when

SWITCH = tr("Follow up Tencent Meeting automatically")
WHICH = tr("For the meetings that you organise and record, while Deskhand runs. Nothing is sent before your review.")
UNCONNECTED = tr("Once it is connected, each meeting that you organise and record can come to you for review.")
WEBHOOK = tr(
    "With a webhook, Tencent Meeting tells Deskhand at once. Your administrator must forward a public HTTPS "
    "address to this computer, and has the Token and the key from the event subscription."
)
ERASE = tr("Switch the webhook off?\n\nIts Token and key are erased from this computer.")


class WatchCard(QFrame):
    connect_wanted = Signal()
    moved = Signal(object)
    """The `Watching` after a change."""

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._watching = Watching()
        self._doing = Doing(daemon)
        self._switch = styled(QCheckBox(SWITCH), "", SWITCH)
        self._switch.clicked.connect(lambda on: self._do(SetPolling(on=on), tr("Switching")))
        self._about, self._state = label(role="small"), label(role="small")
        self._problem = label(role="error", selectable=True)
        self._connect = button(tr("Connect…"), self.connect_wanted.emit, "link")
        self._connect.setAccessibleName(tr("Connect Tencent Meeting"))
        self._look = button(
            tr("Look now"), lambda: self._do(LookNow(), tr("Looking for meetings that have ended")), "link"
        )
        self._fold = button("Webhook…", self._toggle, "link")
        self._webhook = Webhook(self._do)
        self._webhook.hide()
        head = row(self._switch, None, self._connect, self._fold, spacing=4)
        foot = row(self._state, self._look, spacing=4)
        foot.setStretch(0, 1)
        parts = head, self._about, foot, self._problem, self._webhook, self._doing
        styled(self, "card").setLayout(column(*parts, spacing=4, margins=(16, 10, 12, 12)))
        self.follow(self._watching)

    def follow(self, watching: Watching) -> None:
        self._watching, connected = watching, bool(watching.connector)
        self._switch.setChecked(watching.polls)
        self._switch.setEnabled(connected or watching.polls)
        self._about.setText(WHICH if connected else UNCONNECTED)
        looked = (
            tr("Last looked: {time}", time=when(watching.looked)) if watching.looked else tr("It has not looked yet")
        )
        say(self._state, dotted(looked * watching.polls, tr("Webhook on") * bool(watching.listens)))
        say(self._problem, wrappable(watching.problem))
        self._connect.setHidden(connected)
        self._look.setHidden(not (connected and watching.polls))
        self._fold.setHidden(not (connected or watching.webhook))
        self._webhook.follow(watching)

    def _toggle(self) -> None:
        self._webhook.setVisible(self._webhook.isHidden())
        reword(self._fold, "Webhook…" if self._webhook.isHidden() else tr("Hide the webhook"))

    def _do(self, request: Request[Watching], words: str) -> None:
        def done(watching: Watching) -> None:
            if isinstance(request, SetWebhook):
                self._webhook.empty()
            self.moved.emit(watching)

        self._doing.do(request, words, done, lambda: self.follow(self._watching))


class Webhook(QFrame):
    def __init__(self, do: Callable[[Request[Watching], str], None]) -> None:
        super().__init__()
        self._do = do
        self._token, self._key = secret_field("Token"), secret_field("EncodingAESKey")
        self._address = styled(QLineEdit(), "", tr("Listen at"))
        fields = QFormLayout()
        for field in (self._token, self._key, self._address):
            fields.addRow(field.accessibleName(), field)
        self._state = label(role="small", selectable=True)
        self._on = button("", self._switch_on)
        erase = lambda: do(SetWebhook(on=False), tr("Switching it off"))  # noqa: E731
        self._off = button(
            tr("Switch the webhook off"), lambda: confirm(self, ERASE, tr("Switch it off"), erase, tr("Keep it on"))
        )
        parts = label(WEBHOOK, "small"), fields, self._state, row(self._on, self._off, None)
        self.setLayout(column(styled(QFrame(), "rule"), *parts, margins=(0, 4, 4, 4)))

    def follow(self, watching: Watching) -> None:
        self._token.setPlaceholderText(tr("Stored") if watching.has_token else tr("25 letters and digits"))
        self._key.setPlaceholderText(tr("Only if the events are encrypted"))
        self._address.setPlaceholderText(watching.address)
        heard = (
            tr("Last called: {heard}.", heard=when(watching.heard))
            if watching.heard
            else tr("Not called since Deskhand started.")
        )
        say(
            self._state,
            sentences(tr("Listening at {listens}.", listens=watching.listens), heard) if watching.listens else "",
        )
        reword(self._on, tr("Save the webhook") if watching.webhook else tr("Switch the webhook on"))
        self._off.setHidden(not watching.webhook)

    def empty(self) -> None:
        for field in (self._token, self._key, self._address):
            field.clear()

    def _switch_on(self) -> None:
        token, key, address = (each.text().strip() for each in (self._token, self._key, self._address))
        self._do(SetWebhook(on=True, token=token, key=key, address=address), tr("Setting the webhook up"))
