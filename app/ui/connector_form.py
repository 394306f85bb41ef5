"""The form that adds a connector: by a preset, a URL, a command or pasted JSON."""

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from app.base.language import tr
from app.protocol.connectors import TOKEN, AddConnector, ImportConnectors, Imported, ListPresets, Preset
from app.ui.daemon import Daemon
from app.ui.signin import secret_field
from app.ui.widgets import Choice, Scroll, button, card, column, label, row, say, styled

WAYS = {"url": tr("An address"), "command": tr("A program on this computer"), "json": tr("JSON from another assistant")}
AUTHS = {"": tr("As the server asks"), "sso": tr("With my company sign-in"), "token": tr("With a personal token")}
ABOUT = {
    "url": tr("The service's documentation or your administrator gives the address of its MCP server."),
    "command": tr("It runs with all your rights and outside the sandbox, so add only a program that you trust."),
    "json": tr("Its secrets are moved to the keyring. A program named in it runs with all your rights."),
    "preset": tr("It acts as you, with your personal token. Tools that send feedback to the vendor are off."),
}


class ConnectorForm(QWidget):
    closed = Signal(str)
    """With the connector that was added, if any."""

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._presets: dict[str, Preset] = {}
        self._form = QFormLayout()
        self._way, self._auth = styled(Choice(), "", tr("Connect to")), styled(Choice(), "", tr("Sign in"))
        for choice, options in ((self._way, WAYS), (self._auth, AUTHS)):
            for value, words in options.items():
                choice.addItem(words, value)
        self._url = self._field(tr("Address"), "https://docs.example.com/mcp")
        self._command = self._field(tr("Command"), "npx -y some-server")
        self._token = secret_field(tr("Token"))
        self._header = self._field(tr("Header"), "Authorization")
        self._scopes = self._field(tr("Scopes"), tr("If your administrator names any"))
        self._name = self._field(tr("Name"), tr("Optional"))
        self._json = styled(QPlainTextEdit(), "", "JSON")
        self._json.setPlaceholderText('{"mcpServers": {…}}')
        self._json.setTabChangesFocus(True)
        self._fields = [self._url, self._command, self._auth, self._token, self._header, self._scopes, self._name]
        for field in (self._way, *self._fields, self._json):
            self._form.addRow(field.accessibleName(), field)
        self._about, self._problem = label(role="muted"), label(role="error", selectable=True)
        self._save = button(tr("Add"), self._submit, "primary")
        self._page = button(tr("Get a token"), lambda: _open(self._presets[self._chosen].token_page))
        self._app = button(tr("Create the app"), lambda: _open(self._presets[self._chosen].app_page))
        buttons = row(self._save, self._app, self._page, button(tr("Cancel"), lambda: self._close("")), None)
        content = card(self._form, self._about, self._problem, buttons)
        self.setLayout(column(Scroll(column(label(tr("Add a connector"), "title"), content, None, spacing=12))))
        self._way.currentIndexChanged.connect(self._follow)
        self._auth.currentIndexChanged.connect(self._follow)
        self._token.returnPressed.connect(self._submit)
        self.setFocusProxy(self._way)
        self._follow()
        daemon.call(ListPresets(), self._show_presets)

    @property
    def _chosen(self) -> str:
        return str(self._way.currentData())

    def _field(self, name: str, placeholder: str) -> QLineEdit:
        field = styled(QLineEdit(), "", name)
        field.setPlaceholderText(placeholder)
        field.returnPressed.connect(self._submit)
        return field

    def _show_presets(self, presets: list[Preset]) -> None:
        self._presets = {each.name: each for each in presets}
        for at, each in enumerate(presets, 1):
            self._way.insertItem(at, each.title, each.name)

    def _follow(self) -> None:
        by_auth: dict[str, list[QWidget]] = {"sso": [self._scopes], "token": [self._token, self._header]}
        shown: dict[str, list[QWidget]] = {
            "url": [self._url, self._auth, *by_auth.get(self._auth.currentData(), []), self._name],
            "command": [self._command, self._name],
            "json": [self._json],
        }
        preset = self._presets.get(self._chosen)
        takes_token = bool(preset and preset.token_page)
        for field in (*self._fields, self._json):
            self._form.setRowVisible(field, field in shown.get(self._chosen, [self._token] * takes_token))
        self._page.setVisible(takes_token)
        self._app.setVisible(bool(preset and preset.app_page))
        self._about.setText((preset and preset.about) or ABOUT.get(self._chosen, ABOUT["preset"]))
        self._problem.hide()

    def _typed(self, field: QLineEdit) -> str:
        return "" if field.isHidden() else field.text().strip()

    def _submit(self) -> None:
        needed = {"url": self._url, "command": self._command}.get(self._chosen, self._token)
        if not (needed.isHidden() or self._typed(needed)):
            say(self._problem, tr("Fill in the {field}.", field=needed.accessibleName().lower()))
        elif self._save.isEnabled():
            self._save.setEnabled(False)
            self._save.setText(tr("Connecting…"))
            self._problem.hide()
            if self._chosen == "json":
                self._daemon.call(ImportConnectors(text=self._json.toPlainText()), self._imported, self._failed)
            else:
                self._daemon.call(self._request(), lambda connector: self._close(connector.name), self._failed)

    def _request(self) -> AddConnector:
        settings = {
            "preset": self._chosen if self._chosen in self._presets else None,
            "url": self._typed(self._url) or None,
            "auth": (self._chosen == "url" and self._auth.currentData()) or None,
            "header": self._typed(self._header) or None,
            "scopes": self._typed(self._scopes).replace(",", " ").split(),
        }
        secrets = {TOKEN: token} if (token := self._typed(self._token)) else {}
        return AddConnector(
            name=self._typed(self._name), settings=settings, typed=self._typed(self._command), secrets=secrets
        )

    def _imported(self, imported: Imported) -> None:
        if imported.left:
            self._failed("\n".join([*(tr("Added {name}.", name=name) for name in imported.added), *imported.left]))
        else:
            self._close(imported.added[0])

    def _failed(self, problem: str) -> None:
        self._save.setEnabled(True)
        self._save.setText(tr("Add"))
        say(self._problem, problem)

    def _close(self, name: str) -> None:
        self._failed("")
        for field in self.findChildren(QLineEdit):
            field.clear()
        self._json.clear()
        self.closed.emit(name)


def _open(page: str) -> None:
    QDesktopServices.openUrl(QUrl(page))
