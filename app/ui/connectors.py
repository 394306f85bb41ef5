"""The page of connectors: their state, their tools, and how far each is trusted."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QHeaderView, QPushButton, QStackedWidget, QTreeWidget, QTreeWidgetItem, QWidget

from app.base.language import tr
from app.base.phrases import sentences
from app.protocol.account import Lack
from app.protocol.connectors import (
    CheckConnector,
    Connector,
    ConnectorTool,
    ListConnectors,
    RemoveConnector,
    SetToolMode,
    TrustConnector,
)
from app.protocol.events import Changed, Event
from app.protocol.servers import INSTALL_PROGRAM
from app.ui.browser import Browser
from app.ui.connector_form import ConnectorForm
from app.ui.connector_groups import groups_of
from app.ui.daemon import Daemon
from app.ui.locks import Lock, Locked
from app.ui.page import Page
from app.ui.signin import supply
from app.ui.widgets import Choice, button, column, confirm, frame, label, row, say, shortened, styled, wrappable

EMPTY = tr(
    "Nothing is connected yet. Add a company system, Slack, WeCom, Tencent Docs, Tencent Meeting or any MCP "
    "server, and then ask about it in the chat. Deskhand acts there as you, with your rights and no more."
)
NOTE_FOR_IT = tr(
    "Please install WeCom's official command-line program for my account on this computer. Deskhand needs it "
    "to create WeCom to-dos.\n1. Install Node.js (https://nodejs.org).\n2. Run: {install_program}\nIt needs "
    "no password or key from you: I sign in myself, with a QR code.",
    install_program=INSTALL_PROGRAM,
)
STATES = {
    "connected": tr("Connected"),
    "ready": tr("Ready"),
    "unchecked": tr("Not tried yet"),
    "signed out": tr("Signed out"),
    "needs you": tr("Needs you"),
    "failed": tr("Does not work"),
}
AUTHS = {"sso": tr("With your company sign-in"), "token": tr("With your personal token")}
MODES = {"ask": tr("Asks first"), "read": tr("Only reads"), "off": tr("Off")}
TRUST = tr("Then the tools that it says only read run without asking. All others are still asked.")


def _note_button() -> QPushButton:
    def copy() -> None:
        QGuiApplication.clipboard().setText(NOTE_FOR_IT)
        note.setText(tr("Copied"))

    note = button(tr("Copy a note for IT"), copy)
    return note


class ConnectorsPage(Page):
    def __init__(self, daemon: Daemon) -> None:
        super().__init__(daemon)
        self._connectors: dict[str, Connector] = {}
        self._checking: set[str] = set()
        self._added: str | None = None
        add = button(tr("Add a connector"), self._open_form, "primary")
        self._tools = ToolList(daemon)
        locked = Locked(daemon, "connectors", add, off_by="new connectors")
        self._browser = Browser(tr("Connectors"), 10**6, [add, locked], [self._tools])
        self._browser.chosen.connect(self._show_details)
        self._form: ConnectorForm | None = None
        self._stack = QStackedWidget()
        self._stack.addWidget(self._browser)
        self.setLayout(column(self._stack))
        self.setFocusProxy(add)

    def refresh(self) -> None:
        self.daemon.fetch(ListConnectors(), self._show)

    def outdated_by(self, event: Event) -> bool:
        return isinstance(event, Changed) and event.what in ("connectors", "settings", "account")

    def _show(self, connectors: list[Connector]) -> None:
        self._connectors = {each.name: each for each in connectors}
        added, self._added = self._added, None if self._added in self._connectors else self._added
        rows = {each.name: f"{each.name}\n{STATES[each.state]}" for each in connectors}
        self._browser.fill(rows, EMPTY, added if added in rows else None)

    def _show_details(self) -> None:
        connector = self._connectors.get(self._browser.current or "")
        self._tools.show_tools(connector)
        if connector is None:
            return
        unheard = connector.title and not (connector.standing or connector.detail)
        if (unheard or (connector.state == "unchecked" and connector.url)) and connector.name not in self._checking:
            self._check(connector.name)
        checking = connector.name in self._checking
        if self._browser.shows((connector.model_dump(exclude={"tools"}), checking)):
            return
        state = sentences(
            *(tr("{words}.", words=each) for each in (STATES[connector.state], AUTHS.get(connector.auth)) if each)
        )
        self._browser.add(
            label(connector.name, "strong"),
            label(wrappable(connector.address), "muted", selectable=True),
            label(
                tr("Connecting…") if checking else connector.detail or connector.standing or state,
                "error" if connector.detail and not checking else "",
                True,
            ),
            Lock() if connector.by_company else None,
            self._actions(connector, checking),
            None if connector.groups is None else groups_of(self.daemon, connector.name, connector.groups, self),
            None if connector.title or connector.ruled else self._trust(connector),
        )

    def _trust(self, connector: Connector) -> QWidget:
        trust = styled(QCheckBox(tr("Trust this server")), "", tr("Trust this server"))
        trust.setChecked(connector.trusted)
        trust.setEnabled(connector.state != "signed out")
        trust.clicked.connect(lambda on: self.daemon.call(TrustConnector(name=connector.name, trusted=on)))
        return frame(column(trust, label(TRUST, "small"), spacing=2))

    def _actions(self, connector: Connector, checking: bool) -> QWidget:
        buttons, name = [], connector.name
        if lack := connector.lack or connector.secrets:
            words = (
                tr("Sign in")
                if lack.kind != "token"
                else tr("Enter the token")
                if connector.lack
                else tr("Change the token")
            )
            buttons.append(button(words, partial(supply, self.daemon, lack, self), "primary" if connector.lack else ""))
        elif connector.sign_in == "no program":
            buttons.append(_note_button())
        elif connector.sign_in:
            again, consent = connector.sign_in == "done", Lack(kind="consent", connector=name)
            sign_in = partial(supply, self.daemon, consent, self)
            buttons.append(button(tr("Sign in again") if again else tr("Sign in"), sign_in, "" if again else "primary"))
        check = button(tr("Try it"), partial(self._check, name))
        check.setEnabled(not checking and connector.state != "signed out")
        question = tr("Remove {name}?\n\nIts tokens and approvals go with it.", name=name)
        remove = partial(confirm, self, question, tr("Remove"), partial(self.daemon.call, RemoveConnector(name=name)))
        removal = [] if connector.by_company else [button(tr("Remove"), remove)]
        return frame(row(*buttons, check, *removal, None, spacing=6))

    def _check(self, name: str) -> None:
        def ended(outcome: Connector | str) -> None:
            self._checking.discard(name)
            if isinstance(outcome, str):
                self.daemon.failed.emit(outcome)
            else:
                self.refresh()

        self._checking.add(name)
        self.daemon.call(CheckConnector(name=name), ended, ended)
        self._show_details()

    def _open_form(self) -> None:
        if self._form is None:
            self._form = ConnectorForm(self.daemon)
            self._form.closed.connect(self._close_form)
            self._stack.addWidget(self._form)
        self._stack.setCurrentWidget(self._form)
        self._form.setFocus()

    def _close_form(self, added: str) -> None:
        self._added = added or None
        self._stack.setCurrentWidget(self._browser)
        self._browser.setFocus()
        self.refresh()


class ToolList(QWidget):
    """One list and one choice, since a server may have hundreds."""

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._connector = ""
        self._tools: list[ConnectorTool] = []
        self._heading, self._about = label(role="strong"), label(role="muted", selectable=True)
        self._list = styled(QTreeWidget(), "", tr("Tools"))
        self._list.setColumnCount(2)
        self._list.setHeaderHidden(True)
        self._list.setRootIsDecorated(False)
        self._list.setFixedHeight(230)
        self._list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._list.currentItemChanged.connect(self._show_tool)
        self._mode = styled(Choice(), "", tr("What this tool may do"))
        self._mode.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._lock = Lock()
        self._mode.activated.connect(self._set_mode)
        self._name = label(role="strong")
        line = row(self._name, self._mode)
        line.setStretch(0, 1)
        self.setLayout(column(self._heading, self._list, line, self._lock, self._about, margins=(0, 8, 0, 0)))

    def show_tools(self, connector: Connector | None) -> None:
        self.setVisible(bool(connector and connector.tools))
        if connector is None or (connector.name, connector.tools) == (self._connector, self._tools):
            return
        at = max(0, self._list.currentIndex().row()) if connector.name == self._connector else 0
        self._connector, self._tools = connector.name, connector.tools
        self._heading.setText(tr("Tools ({count})", count=len(self._tools)))
        self._list.clear()
        self._list.addTopLevelItems([QTreeWidgetItem([each.original, MODES[each.mode]]) for each in self._tools])
        if item := self._list.topLevelItem(min(at, len(self._tools) - 1)):
            self._list.setCurrentItem(item)

    @property
    def _tool(self) -> ConnectorTool | None:
        at = self._list.currentIndex().row()
        return self._tools[at] if 0 <= at < len(self._tools) else None

    def _show_tool(self) -> None:
        if tool := self._tool:
            self._name.setText(shortened(tool.original, 80))
            self._mode.clear()
            for mode in tool.allowed:
                self._mode.addItem(MODES[mode], mode)
            self._mode.setCurrentIndex(self._mode.findData(tool.mode))
            self._mode.setEnabled(not tool.fixed and len(tool.allowed) > 1)
            self._lock.setVisible(len(tool.allowed) < len(MODES))
            say(self._about, tr("It sends text to the vendor.") if tool.fixed else shortened(tool.description, 2000))

    def _set_mode(self) -> None:
        if tool := self._tool:
            self._daemon.call(SetToolMode(name=self._connector, tool=tool.name, mode=self._mode.currentData()))
