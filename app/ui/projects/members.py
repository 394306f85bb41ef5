"""Who is in a project. An owner adds and removes people, gives them roles, and can delete the project."""

from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from app.base.language import tr
from app.protocol.forge import Member, Role
from app.protocol.projects import DeleteProject, ListMembers, Project, SetMember
from app.ui.daemon import Daemon
from app.ui.projects.tab import Tab
from app.ui.projects.words import ROLES
from app.ui.rows import Rows, scrolling
from app.ui.widgets import Choice, Line, button, column, confirm, frame, label, row, say, styled, tag

RIGHTS = tr("A reader sees everything. A writer also changes files and memory. An owner also chooses the members.")
ALONE = tr(
    "This project is kept on this computer, so only you and Deskhand work in it. Sharing needs a team's "
    "server: ask your administrator for its address, and start a project there."
)
OWNING = tr("An owner can remove any member, you too, and delete the project.")
REMOVAL = tr("They lose access at once. The files that are on their computer stay there.")
DELETION = tr(
    "Its history and its memory are erased for good, for every member. Each synced folder stays, with its files."
)


class MembersTab(Tab):
    def __init__(self, daemon: Daemon, project: Project) -> None:
        super().__init__(daemon, project)
        self._about, self._rows = label(role="muted"), Rows()
        self._login = styled(QLineEdit(), "", tr("Company login"))
        self._login.setPlaceholderText(tr("Company login, such as a mail address"))
        self._login.returnPressed.connect(self._add)
        self._role = _roles(tr("Role of the new member"), "writer")
        self._adding = frame(row(self._login, self._role, button(tr("Add"), self._add, "primary")))
        self._delete = button(tr("Delete the project…"), self._ask_to_delete)
        self._failures = 0
        """A row is made anew after one, since it shows a role that was refused."""
        self.lay_out(scrolling(self._about, self._adding, self._rows, row(self._delete, None)))

    @property
    def _manages(self) -> bool:
        return self.project.role == "owner" and bool(self.project.forge)

    def refresh(self) -> None:
        say(self._about, RIGHTS if self.project.forge else ALONE)
        self._adding.setVisible(self._manages)
        self._delete.setVisible(self.project.role == "owner")
        self.loading.load(ListMembers(project=self.project.id), tr("Listing the members"), self._show)

    def _show(self, members: list[Member]) -> None:
        only_owner = [each.role for each in members].count("owner") == 1
        rows = {}
        for each in members:
            managed = self._manages and not (only_owner and each.role == "owner")
            rows[each.login] = (each, managed, self._failures), partial(self._row, each, managed)
        self._rows.fill(rows)

    def _row(self, member: Member, managed: bool) -> QWidget:
        name, own = member.name or member.login, member.login == self.project.login
        words = column(Line(name + tr(" (you)") * own, "strong"), spacing=0)
        if name != member.login:
            words.addWidget(Line(member.login, "small"))
        line = row(words, margins=(14, 8, 10, 8))
        line.setStretch(0, 1)
        if managed:
            role = _roles(tr("Role of {login}", login=member.login), member.role)
            role.activated.connect(lambda: self._choose(member, role.currentData()))
            line.addWidget(role)
            remove = button(tr("Remove"), partial(self._choose, member, None))
            line.addWidget(styled(remove, "", tr("Remove {name}", name=member.login)))
        else:
            line.addWidget(tag(ROLES[member.role]))
            if own and member.role != "owner":
                line.addWidget(button(tr("Leave"), partial(self._choose, member, None)))
        return frame(line, "card")

    def _choose(self, member: Member, role: Role | None) -> None:
        name, own = member.name or member.login, member.login == self.project.login
        request = SetMember(project=self.project.id, login=member.login, role=role)
        words = (
            tr("The role of {name} is now {role}.", name=name, role=ROLES[role].lower())
            if role
            else tr("{name} is no longer a member.", name=name)
        )
        change = partial(
            self.doing.do, request, tr("Changing the members"), partial(self._changed, words), self._redraw
        )
        if role is None:
            question = (
                tr("Leave this project?\n\nOnly an owner can add you again.")
                if own
                else tr("Remove {name}?\n\n{removal}", name=name, removal=REMOVAL)
            )
            confirm(self, question, tr("Leave") if own else tr("Remove"), change, tr("Cancel"))
        elif own and role != member.role:
            self._redraw()
            confirm(
                self,
                tr("Become a {role}?\n\nOnly an owner can make you one again.", role=ROLES[role].lower()),
                tr("Change my role"),
                change,
                tr("Cancel"),
            )
        elif role == "owner" != member.role:  # an arrow key is enough to choose it
            self._redraw()
            confirm(
                self,
                tr("Make {name} an owner?\n\n{owning}", name=name, owning=OWNING),
                tr("Make an owner"),
                change,
                tr("Cancel"),
            )
        elif role != member.role:
            change()

    def _changed(self, words: str, _: None) -> str:
        self.refresh()
        return words

    def _redraw(self) -> None:
        self._failures += 1
        self.refresh()

    def _add(self) -> None:
        def added(_: None) -> str:
            if self._login.text().strip() == login:
                self._login.clear()
            return self._changed(
                tr("Added {login}. They find the project on their own Projects page.", login=login), None
            )

        if login := self._login.text().strip():
            self.doing.do(
                SetMember(project=self.project.id, login=login, role=self._role.currentData()), tr("Adding"), added
            )
        else:
            self.doing.tell(tr("Write their company login first."), "error")

    def _ask_to_delete(self) -> None:
        delete = partial(self.doing.do, DeleteProject(project=self.project.id), tr("Deleting the project"))
        confirm(
            self, tr("Delete “{title}”?", title=self.project.name) + f"\n\n{DELETION}", tr("Delete the project"), delete
        )


def _roles(name: str, role: Role) -> Choice:
    choice = styled(Choice(), "", name)
    for each, words in ROLES.items():
        choice.addItem(words, each)
    choice.setCurrentIndex(choice.findData(role))
    return choice
