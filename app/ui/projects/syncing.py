"""A project's folders on this computer: how each stands, and what it leaves out."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from app.base.language import tr, tr_as
from app.base.phrases import sentences
from app.protocol.apps import OpenFile
from app.protocol.projects import Folder, Project, Restore, SaveProject, StopSyncing, SyncProject
from app.ui.daemon import Daemon
from app.ui.entries import preview
from app.ui.projects.starting import FolderDialog
from app.ui.projects.tab import Tab
from app.ui.projects.words import STATES, outcome, place, state
from app.ui.roster import Roster
from app.ui.rows import Rows, scrolling
from app.ui.theme import icon
from app.ui.turn import Progress
from app.ui.widgets import Item, button, column, confirm, label, picture, row, say, styled, wrappable
from app.ui.words import captioned

MOST_LEFT_OUT = 500
ABOUT = tr(
    "Work in a synced folder as in any other. Your changes are saved by themselves, and other people's arrive there."
)
NONE = tr("This project has no folder on this computer. Add one to work on its files.")
DELETING = tr("Delete the missing files for every member?\n\nHistory keeps them, so this can be taken back.")
STOPPING = tr("The folder and its files stay, but changes are no longer saved to the project, and none arrive.")


class SyncingTab(Tab):
    def __init__(self, daemon: Daemon, project: Project, roster: Roster) -> None:
        super().__init__(daemon, project)
        self._about, self._rows = label(role="muted"), Rows()
        self._add = button(tr("Add a folder…"), lambda: FolderDialog(daemon, roster, self, self.project))
        self.lay_out(scrolling(self._about, self._rows, row(self._add, None)))

    def refresh(self) -> None:
        folders = self.project.folders
        about = (
            NONE if not folders else ABOUT if self.writes else tr("Other people's changes arrive in a synced folder.")
        )
        self._about.setText(sentences(about, tr("The project is kept {place}.", place=place(self.project.forge))))
        self._about.setVisible(not self.project.gone)
        self._add.setVisible(not self.project.gone)
        self._rows.fill(
            {
                each.path: ((each.left_out, each.emptied, self.writes), partial(FolderCard, self, each))
                for each in folders
            }
        )
        for card in self._rows.findChildren(FolderCard):
            card.follow(next((each for each in folders if each.path == card.path), None))


class FolderCard(QFrame):
    def __init__(self, tab: Tab, folder: Folder) -> None:
        super().__init__()
        self.path = path = folder.path
        self._picture, self._state, self._words = picture("step"), label(), label(role="muted", selectable=True)
        self._progress = Progress()
        synced = partial(outcome, done=tr("Saved"), nothing=tr("The folder is up to date."))
        stop = partial(tab.doing.do, StopSyncing(folder=path), tr("Stopping"))
        actions: dict[str, Callable[[], object]] = {
            tr("Open"): partial(tab.doing.do, OpenFile(path=path), tr("Opening it")),
            tr("Sync now"): partial(tab.doing.do, SyncProject(project=path), tr_as("at work", "Syncing"), synced),
            tr("Stop syncing"): partial(
                confirm,
                tab,
                tr("Stop syncing {path}?\n\n{stopping}", path=wrappable(path), stopping=STOPPING),
                tr("Stop syncing"),
                stop,
                tr("Cancel"),
            ),
        }
        if folder.emptied:
            back = Restore(project=path)
            delete = partial(tab.doing.do, SaveProject(project=path, emptied=True), tr("Deleting"), synced)
            del actions[tr("Open")], actions[tr("Sync now")]
            actions = {
                tr("Bring them back"): partial(
                    tab.doing.do, back, tr("Bringing them back"), lambda _: tr("The files are back.")
                ),
                tr("Delete them for everyone"): partial(
                    confirm, tab, DELETING, tr("Delete them"), delete, tr("Cancel")
                ),
                **actions,
            }
        buttons = [styled(button(words, action), "", f"{words} {path}") for words, action in actions.items()]
        head = row(self._picture, self._state)
        head.setStretch(1, 1)
        parts: list[Item] = [label(wrappable(path), "strong", selectable=True), head, self._words, self._progress]
        styled(self, "card").setLayout(
            column(*parts, *_left_out(folder), row(*buttons, None), spacing=6, margins=(16, 12, 16, 12))
        )

    def follow(self, folder: Folder | None) -> None:
        if folder:
            self._picture.setPixmap(icon(STATES[folder.state][0]).pixmap(16, 16))
            self._state.setText(state(folder))
            say(self._words, "" if folder.state in ("syncing", "unsaved") else wrappable(folder.words))
            self._progress.show_words(folder.words or tr_as("at work", "Syncing"), folder.share)
            self._progress.setVisible(folder.state == "syncing")


def _left_out(folder: Folder) -> list[QWidget]:
    if not folder.left_out:
        return []
    lines = "\n".join(captioned(each.path, each.words) for each in folder.left_out[:MOST_LEFT_OUT])
    return [
        label(tr("These files are left out. All others are synced."), "muted"),
        preview(lines, tr("Files left out")),
    ]
