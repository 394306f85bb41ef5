"""The page on which folders are granted, or kept local, and standing approvals are revoked."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from app.base.language import tr
from app.protocol.events import Changed, Event
from app.protocol.grants import Grant, GrantFolder, ListGrants, ListLocal, LocalPlace, MarkLocal, RevokeGrant
from app.ui.daemon import Daemon
from app.ui.locks import Locked
from app.ui.page import Page
from app.ui.widgets import Line, Scroll, button, clear, column, frame, label, row, styled, tip

ABOUT = tr(
    "In a granted folder, Deskhand reads and changes files without asking, and keeps a copy of what it "
    "replaces. Elsewhere it asks. It never opens key stores or its own data."
)
LOCAL = tr(
    "Only a model on this computer reads such a folder. A conversation that does so sends nothing out, and "
    "the files that it writes are local only too."
)
MOST_PLACES = 200
EMPTY = tr("Nothing is granted yet. Grant a folder, then ask what it says about something.")


class GrantsPage(Page):
    def __init__(self, daemon: Daemon) -> None:
        super().__init__(daemon)
        self._rows = column()
        grant = button(tr("Grant a folder…"), self._grant, "primary")
        self._local = column()
        mark = button(tr("Keep a folder local…"), self._mark)
        granted = column(
            label(tr("Folders"), "title"),
            label(ABOUT, "muted"),
            Locked(daemon, "folders"),
            row(grant, None),
            self._rows,
            spacing=12,
        )
        local = column(label(tr("Local only"), "strong"), label(LOCAL, "muted"), row(mark, None), self._local)
        lines = column(granted, local, None, spacing=24)
        self.setLayout(column(Scroll(lines)))
        self.setFocusProxy(grant)

    def refresh(self) -> None:
        self.daemon.fetch(ListGrants(), self._show)
        self.daemon.fetch(ListLocal(), self._show_local)

    def outdated_by(self, event: Event) -> bool:
        return isinstance(event, Changed) and event.what == "grants"

    def _show(self, grants: list[Grant]) -> None:
        clear(self._rows)
        for each in grants:
            self._rows.addWidget(self._row(each.target or each.what, each.words, tr("Revoke"), RevokeGrant(id=each.id)))
        if not grants:
            self._rows.addWidget(label(EMPTY, "muted"))

    def _show_local(self, places: list[LocalPlace]) -> None:
        clear(self._local)
        for each in places[:MOST_PLACES]:
            about = tr("Written from something local") if each.derived else tr("Stays on this computer")
            self._local.addWidget(self._row(each.path, about, tr("Release"), MarkLocal(path=each.path, local=False)))

    def _row(self, title: str, about: str, verb: str, request: RevokeGrant | MarkLocal) -> QWidget:
        name = Line(title, "strong")
        name.setToolTip(tip(title))
        revoke = styled(button(verb, partial(self.daemon.call, request)), "", f"{verb} {title}")
        line = row(column(name, label(about, "small"), spacing=0), revoke, margins=(14, 10, 10, 10))
        line.setStretch(0, 1)
        return frame(line, "card")

    def _mark(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Keep a folder local"), str(Path.home())):
            self.daemon.call(MarkLocal(path=folder))

    def _grant(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Grant a folder"), str(Path.home())):
            self.daemon.call(GrantFolder(path=folder))
