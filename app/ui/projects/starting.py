"""The dialogs that start a project, give one a folder, and connect to a team's server."""

import os
import re
from collections.abc import Callable
from itertools import count, filterfalse
from pathlib import Path

import platformdirs
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from app.protocol.account import Account, WhoAmI
from app.protocol.events import Changed, Event
from app.protocol.projects import AddForge, CloneProject, CreateProject, ListForges, ListProjects, Project
from app.ui.account import AccountCard
from app.ui.daemon import Daemon
from app.ui.projects.dialog import Dialog
from app.ui.projects.errand import Loading
from app.ui.projects.words import place
from app.ui.roster import Roster
from app.ui.widgets import Choice, Item, button, column, frame, label, row, styled

NEW = "Files that are in the folder already become the project's first files."
JOIN = "The project's files arrive in this folder, and stay up to date. Choose a new or an empty one."
ALONE = "Only you and Deskhand work in it. To share a project, keep it on a team's server."
SHARED = "You choose its members afterwards, by their company login."
SERVER = "Your administrator knows the address. The projects that you have been added to there then show up here."


class Starting(Dialog):
    """It lies over the window, and so outlasts the page, which a sign-in replaces."""

    def __init__(self, daemon: Daemon, roster: Roster, title: str, parent: QWidget) -> None:
        super().__init__(daemon, title, parent)
        self.roster = roster
        self.address = styled(QLineEdit(), "", "Address of the team's server")
        self.address.setPlaceholderText("https://projects.example.com")
        self._account = AccountCard(daemon)
        self._account.hide()
        self._awaits_sign_in = False
        self._asking = Loading(daemon)
        daemon.connected.connect(self._check_sign_in)
        daemon.happened.connect(self._on_event)

    def ask(self, verb: str, *items: Item) -> None:
        go = button(verb, self.submit, "primary")
        foot = row(None, button("Cancel", self.reject), go)
        self.present(self.windowTitle(), *items, self._account, self._asking, self.doing, None, foot)
        go.setDefault(True)

    def submit(self) -> None:
        raise NotImplementedError

    def reach(self, then: Callable[[str], object]) -> None:
        """Goes on with the server's address once it is known and the person is signed in."""

        def known(account: Account) -> str | None:
            self._awaits_sign_in = not account.signed_in or account.expired
            if self._awaits_sign_in:
                self.offer_sign_in()
                return "A team's server knows you by your company login. Sign in, and this goes on."
            self._account.hide()
            then(address)
            return None

        if address := self.address.text().strip():
            self.doing.do(
                AddForge(forge=address), "Asking the server", lambda _: self.doing.do(WhoAmI(), "Asking", known)
            )
        else:
            self.doing.tell("Write the address of your team's server first.", "error")

    def offer_sign_in(self) -> None:
        self._account.refresh()
        self._account.show()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what in ("account", "settings"):
            self._check_sign_in()

    def _check_sign_in(self) -> None:
        def known(account: Account) -> None:
            if self._awaits_sign_in and account.signed_in and not account.expired:
                self._awaits_sign_in = False
                self.submit()

        if self._awaits_sign_in:
            self._account.refresh()
            self._asking.load(WhoAmI(), "", known, quiet=True)


class ServerDialog(Starting):
    def __init__(self, daemon: Daemon, roster: Roster, parent: QWidget) -> None:
        super().__init__(daemon, roster, "Join your team's projects", parent)
        self.ask("Connect", label(SERVER, "muted"), self.address)

    def submit(self) -> None:
        def found(projects: list[Project]) -> str | None:
            self.roster.take(projects)
            if not any(each.forge for each in projects):
                return "You are in no project there yet. Ask a project's owner to add you, or start one yourself."
            self.accept()
            return None

        self.reach(lambda _: self.doing.do(ListProjects(fresh=True), "Looking for your projects", found))


class FolderDialog(Starting):
    """Without a project, it starts one."""

    def __init__(self, daemon: Daemon, roster: Roster, parent: QWidget, project: Project | None = None) -> None:
        super().__init__(daemon, roster, "Add a folder" if project else "New project", parent)
        self._project = project
        self._name, self._folder = styled(QLineEdit(), "", "Name of the project"), styled(QLineEdit(), "", "Folder")
        self._suggested = ""
        self._name.textChanged.connect(self._suggest)
        self._where, self._about = styled(Choice(), "", "Where it is kept"), label(role="small")
        self._where.addItem("On this computer", "")
        self._where.addItem("On a team's server…", None)
        self._where.currentIndexChanged.connect(self._show_where)
        folder = column(
            row(self._folder, button("Choose…", self._choose)), label(JOIN if project else NEW, "small"), spacing=4
        )
        name = frame(column(label("Name", "muted"), self._name, spacing=4))
        where = frame(column(label("Where it is kept", "muted"), self._where, self.address, self._about, spacing=4))
        if project:
            name.hide()
            where.hide()
        self.ask("Start syncing" if project else "Create", name, label("Folder", "muted"), folder, where)
        self._show_where()
        (self._folder if project else self._name).setFocus()
        if project:
            self._name.setText(project.name)
        else:
            self._asking.load(ListForges(), "", self._offer_servers, quiet=True)

    def submit(self) -> None:
        name, folder = self._name.text().strip(), Path(os.path.expanduser(self._folder.text().strip().strip('"')))  # noqa: PTH111 - never raises
        if not name:
            self.doing.tell("Give the project a name first.", "error")
        elif not folder.is_absolute():
            self.doing.tell("Choose a folder, or write its whole path.", "error")
        elif project := self._project:
            request = CloneProject(name=project.id, folder=str(folder), forge=project.forge)
            self.doing.do(request, "Fetching the files. You can close this meanwhile", self._done)
        elif self._where.currentData() == "":
            self._create(name, folder, "")
        else:
            self.reach(lambda server: self._create(name, folder, server))

    def _create(self, name: str, folder: Path, server: str) -> None:
        request = CreateProject(name=name, folder=str(folder), forge=server)
        self.doing.do(request, "Starting the project. You can close this meanwhile", self._done)

    def _done(self, project: Project) -> None:
        self.roster.add(project)
        self.accept()
        self.roster.wanted.emit(project.id)

    def _offer_servers(self, servers: list[str]) -> None:
        for server in filter(None, servers):
            self._where.insertItem(self._where.count() - 1, place(server).capitalize(), server)

    def _show_where(self) -> None:
        server = self._where.currentData()
        if server is not None:
            self.address.setText(server)
        self.address.setVisible(server is None)
        self._about.setText(ALONE if server == "" else SHARED)

    def _suggest(self) -> None:
        """A new folder of the project's name, until the person chooses one."""
        if self._folder.text() == self._suggested:
            name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", self._name.text()).strip(". ")
            numbered = (platformdirs.user_documents_path() / (name + f" {at}" * (at > 1)) for at in count(1))
            self._suggested = str(next(filterfalse(os.path.lexists, numbered))) if name else ""
            self._folder.setText(self._suggested)

    def _choose(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Choose a folder", str(Path.home())):
            self._folder.setText(folder)
            self._name.setText(self._name.text() or Path(folder).name)
