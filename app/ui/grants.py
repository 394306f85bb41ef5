"""The page on which folders are granted, and they and standing approvals are revoked."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from app.protocol.events import Changed, Event
from app.protocol.grants import Grant, GrantFolder, ListGrants, RevokeGrant
from app.ui.daemon import Daemon
from app.ui.page import Page
from app.ui.widgets import Line, Scroll, button, clear, column, frame, label, row, tip

ABOUT = (
    "In a granted folder, Deskhand reads and changes files without asking, and keeps a copy of what it replaces. "
    "Elsewhere it asks. It never opens key stores or its own data."
)
EMPTY = "Nothing is granted yet. Grant a folder, then ask what it says about something."


class GrantsPage(Page):
    def __init__(self, daemon: Daemon) -> None:
        super().__init__(daemon)
        self._rows = column()
        grant = button("Grant a folder…", self._grant, "primary")
        lines = column(label("Folders", "title"), label(ABOUT, "muted"), row(grant, None), self._rows, None, spacing=12)
        self.setLayout(column(Scroll(lines)))
        self.setFocusProxy(grant)

    def refresh(self) -> None:
        self.daemon.fetch(ListGrants(), self._show)

    def outdated_by(self, event: Event) -> bool:
        return isinstance(event, Changed) and event.what == "grants"

    def _show(self, grants: list[Grant]) -> None:
        clear(self._rows)
        for widget in [self._row(grant) for grant in grants] or [label(EMPTY, "muted")]:
            self._rows.addWidget(widget)

    def _row(self, grant: Grant) -> QWidget:
        name = Line(grant.target or grant.what, "strong")
        name.setToolTip(tip(name.text()))
        revoke = button("Revoke", partial(self.daemon.call, RevokeGrant(id=grant.id)))
        revoke.setAccessibleName(f"Revoke {name.text()}")
        line = row(column(name, label(grant.words, "small"), spacing=0), revoke, margins=(14, 10, 10, 10))
        line.setStretch(0, 1)
        return frame(line, "card")

    def _grant(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Grant a folder", str(Path.home())):
            self.daemon.call(GrantFolder(path=folder))
