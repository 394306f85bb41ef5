"""The dialogs that start a project, give one a folder, and connect to a team's server."""

import os
import re
from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from itertools import count, filterfalse
from pathlib import Path

import platformdirs
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from app.base.language import tr
from app.base.phrases import sentences
from app.protocol.account import Account, Lack, WhoAmI
from app.protocol.events import Changed, Event
from app.protocol.projects import (
    AddForge,
    CloneProject,
    CreateProject,
    ListForges,
    ListProjects,
    Project,
    RemoveForge,
    brings_files,
)
from app.ui.daemon import Daemon
from app.ui.errand import Loading
from app.ui.projects.dialog import Dialog
from app.ui.roster import Roster
from app.ui.rows import Rows
from app.ui.signin import supply
from app.ui.widgets import (
    Choice,
    Item,
    Line,
    button,
    card,
    column,
    confirm,
    frame,
    label,
    row,
    shortened,
    styled,
    wrappable,
)

NEW = tr("Files that are in the folder already become the project's first files.")
JOIN = tr("The project's files arrive in this folder, and stay up to date. Choose a new or an empty one.")
MIXING = tr("The files in it become part of the project, and every member gets them.")
ALONE = tr("Only you and Deskhand work in it. To share a project, keep it on a team's server.")
SHARED = tr("You choose its members afterwards, by their company login.")
DISCONNECTING = tr(
    "Its projects leave this list and stop syncing. Your folders stay, and so do the projects on the server."
)
APART = tr(
    "The chats and projects that you have now stay with this computer's account, and are back when you sign out."
)
SERVER = tr("Your administrator knows the address. The projects that you have been added to there then show up here.")


class Starting(Dialog):
    """It lies over the window, and so outlasts the page, which a sign-in replaces."""

    def __init__(self, daemon: Daemon, roster: Roster, title: str, parent: QWidget) -> None:
        super().__init__(daemon, title, parent.window())
        self.roster = roster
        self.address = styled(QLineEdit(), "", tr("Address of the team's server"))
        self.address.setPlaceholderText("https://projects.example.com")
        self._login = label(selectable=True)
        self._sign_in = button(tr("Sign in"), lambda: supply(daemon, Lack(kind="login"), self), "primary")
        self._account = card(self._login, row(self._sign_in, None), role="bubble")
        self._account.hide()
        self._awaits_sign_in = ""
        """The server that it is for."""
        self._asking = Loading(daemon)
        daemon.connected.connect(self._check_sign_in)
        daemon.happened.connect(self._on_event)

    def ask(self, verb: str, *items: Item) -> None:
        go = button(verb, self.submit, "primary")
        foot = row(None, button(tr("Cancel"), self.reject), go)
        self.present(self.windowTitle(), *items, self._account, self._asking, self.doing, None, foot)
        go.setDefault(True)

    @abstractmethod
    def submit(self) -> None:
        """What the dialog's primary button does, and does again after a sign-in."""

    def reach(self, then: Callable[[str], object]) -> None:
        """Goes on with the server's address once it is known and the person is signed in."""

        def added(needs_sign_in: bool) -> None:
            self._awaits_sign_in = address if needs_sign_in else ""
            self._account.hide()
            if needs_sign_in:
                self.doing.do(WhoAmI(), tr("Asking the server"), self._offer_sign_in)
            else:
                then(address)

        if address := self.address.text().strip():
            self.doing.do(AddForge(forge=address), tr("Asking the server"), added)
        else:
            self.doing.tell(tr("Write the address of your team's server first."), "error")

    def _offer_sign_in(self, account: Account) -> None:
        """The server may have named the provider, so the person sees it before their browser goes there."""
        host = QUrl(account.issuer or "").authority(QUrl.ComponentFormattingOption.FullyEncoded)
        words = tr("This server knows you by your company login at {host}. Sign in there to go on.", host=host)
        self._login.setText(words if account.signed_in else sentences(words, APART))
        self._account.show()
        self._sign_in.setFocus()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what == "account":
            self._check_sign_in()

    def _check_sign_in(self) -> None:
        def known(needs_sign_in: bool) -> None:
            if self._awaits_sign_in and not needs_sign_in:
                self._awaits_sign_in = ""
                self.submit()

        if self._awaits_sign_in:
            self._asking.load(AddForge(forge=self._awaits_sign_in), "", known, quiet=True)


class ServerDialog(Starting):
    def __init__(self, daemon: Daemon, roster: Roster, parent: QWidget) -> None:
        super().__init__(daemon, roster, tr("Join your team's projects"), parent)
        self._servers = Rows()
        self.ask(tr("Connect"), label(SERVER, "muted"), self.address, self._servers)
        self._list_servers()

    def submit(self) -> None:
        def found(projects: list[Project]) -> str | None:
            self.roster.take(projects)
            if not any(each.forge for each in projects):
                return tr("You are in no project there yet. Ask a project's owner to add you, or start one yourself.")
            self.accept()
            return None

        self.reach(lambda _: self.doing.do(ListProjects(fresh=True), tr("Looking for your projects"), found))

    def _list_servers(self) -> None:
        def show(servers: list[str]) -> None:
            self._servers.fill({each: (each, partial(self._server, each)) for each in servers})
            if servers and not self.address.text():
                self.address.setText(servers[-1])
                self.address.selectAll()

        self._asking.load(ListForges(), "", show, quiet=True)

    def _server(self, server: str) -> QWidget:
        remove = partial(self.doing.do, RemoveForge(forge=server), tr("Disconnecting"), lambda _: self._list_servers())
        ask = partial(
            confirm,
            self,
            tr("Disconnect from {server}?\n\n{disconnecting}", server=server, disconnecting=DISCONNECTING),
            tr("Disconnect"),
            remove,
            tr("Cancel"),
        )
        line = row(
            Line(server, "muted"),
            styled(button(tr("Disconnect"), ask), "link", tr("Disconnect from {server}", server=server)),
        )
        line.setStretch(0, 1)
        return frame(line)


class FolderDialog(Starting):
    """Without a project, it starts one."""

    def __init__(self, daemon: Daemon, roster: Roster, parent: QWidget, project: Project | None = None) -> None:
        super().__init__(
            daemon,
            roster,
            tr("A folder for {name}", name=shortened(project.name, 40)) if project else tr("New project"),
            parent,
        )
        self._project = project
        self._name, self._folder = (
            styled(QLineEdit(), "", tr("Name of the project")),
            styled(QLineEdit(), "", tr("Folder")),
        )
        self._suggested = ""
        self._name.textChanged.connect(self._suggest)
        self._where, self._about = styled(Choice(), "", tr("Where it is kept")), label(role="small")
        self._where.addItem(tr("On this computer"), "")
        self._where.addItem(tr("On a team's server…"), None)
        self._where.currentIndexChanged.connect(self._show_where)
        folder = column(
            label(tr("Folder"), "muted"),
            row(self._folder, button(tr("Choose…"), self._choose)),
            label(JOIN if project else NEW, "small"),
            spacing=4,
        )
        name = frame(column(label(tr("Name"), "muted"), self._name, spacing=4))
        where = frame(column(label(tr("Where it is kept"), "muted"), self._where, self.address, self._about, spacing=4))
        if project:
            name.hide()
            where.hide()
        self.ask(tr("Start syncing") if project else tr("Create"), name, folder, where)
        self._show_where()
        (self._folder if project else self._name).setFocus()
        if project:
            self._name.setText(project.name)
        else:
            self._asking.load(ListForges(), "", self._offer_servers, quiet=True)

    def submit(self) -> None:
        name, folder = self._name.text().strip(), Path(os.path.expanduser(self._folder.text().strip().strip('"')))  # noqa: PTH111 - never raises
        if not name:
            self.doing.tell(tr("Give the project a name first."), "error")
        elif not folder.is_absolute():
            self.doing.tell(tr("Choose a folder, or write its whole path."), "error")
        elif project := self._project:
            request = CloneProject(name=project.id, folder=str(folder), forge=project.forge)
            join = partial(self.doing.do, request, tr("Fetching the files. You can close this meanwhile"), self._done)
            if brings_files(folder, project):
                confirm(
                    self,
                    tr("{folder} is not empty.\n\n{mixing}", folder=wrappable(str(folder)), mixing=MIXING),
                    tr("Add them to the project"),
                    join,
                    tr("Cancel"),
                )
            else:
                join()
        elif self._where.currentData() == "":
            self._create(name, folder, "")
        else:
            self.reach(lambda server: self._create(name, folder, server))

    def _create(self, name: str, folder: Path, server: str) -> None:
        request = CreateProject(name=name, folder=str(folder), forge=server)
        self.doing.do(request, tr("Starting the project. You can close this meanwhile"), self._done)

    def _done(self, project: Project) -> None:
        self.roster.add(project)
        self.accept()
        self.roster.wanted.emit(project.id)

    def _offer_servers(self, servers: list[str]) -> None:
        for server in filter(None, servers):
            self._where.insertItem(
                self._where.count() - 1, tr("On {server}", server=QUrl(server).authority() or server), server
            )

    def _show_where(self) -> None:
        server = self._where.currentData()
        if server is not None:
            self.address.setText(server)
        self.address.setVisible(server is None)
        self._about.setText(ALONE if server == "" else SHARED)

    def _suggest(self) -> None:
        """Until the person chooses a folder."""
        if self._folder.text() == self._suggested:
            self._suggested = _new_folder(platformdirs.user_documents_path(), self._name.text())
            self._folder.setText(self._suggested)

    def _choose(self) -> None:
        """Whoever picks Documents for a project that they join means a folder in it."""
        if folder := QFileDialog.getExistingDirectory(self, tr("Choose a folder"), str(Path.home())):
            within = self._project and brings_files(Path(folder), self._project)
            self._folder.setText(_new_folder(Path(folder), self._name.text()) if within else folder)
            self._name.setText(self._name.text() or Path(folder).name)


def _new_folder(within: Path, project: str) -> str:
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", project).strip(". ")
    numbered = (within / (name + f" {at}" * (at > 1)) for at in count(1))
    return str(next(filterfalse(os.path.lexists, numbered))) if name else ""
