"""Files that two changed at once. Both versions are kept until a person chooses."""

from datetime import datetime
from functools import partial
from pathlib import PurePosixPath
from typing import Literal

from PySide6.QtWidgets import QWidget

from app.protocol.projects import Clash, CompareClash, ListClashes, Project, SettleClash
from app.ui.daemon import Daemon
from app.ui.errand import Loading
from app.ui.projects.dialog import Dialog, Differences
from app.ui.projects.tab import Tab
from app.ui.projects.versions import open_file
from app.ui.rows import Rows, scrolling
from app.ui.widgets import button, card, column, label, row, say, shortened, styled, wrappable
from app.ui.words import counted, when

Keep = Literal["first", "other", "both"]

MOST_SHOWN = 25
ABOUT = "Each of these got two changes that cannot be merged, so both versions were kept."
CHOOSE = "Choose which stays. The other remains in History."
SETTLED = "No clashes are left."


class ClashesTab(Tab):
    def __init__(self, daemon: Daemon, project: Project) -> None:
        super().__init__(daemon, project)
        self._about, self._rows, self._rest = label(role="muted"), Rows(), label(role="muted")
        self.lay_out(scrolling(self._about, self._rows, self._rest))

    def refresh(self) -> None:
        self.loading.load(ListClashes(project=self.project.id), "Looking for clashes", self._show)

    def _show(self, clashes: list[Clash]) -> None:
        advice = CHOOSE if self.writes else "A writer or an owner can choose which stays."
        self._about.setText(f"{ABOUT} {advice}" if clashes else SETTLED)
        self._rows.fill({each.other: ((each, self.writes), partial(self._card, each)) for each in clashes[:MOST_SHOWN]})
        rest = counted(len(clashes[MOST_SHOWN:]), "more clash", "more clashes")
        say(self._rest, rest and f"And {rest} after these.")

    def _card(self, clash: Clash) -> QWidget:
        name, lines = PurePosixPath(clash.path).name, column(spacing=6)
        sides: list[tuple[Keep, str, str, str]] = [
            ("first", "first", clash.path, _by(clash.first_by, clash.first_time)),
            ("other", "second", clash.other, _by(clash.other_by, clash.time)),
        ]
        for keep, nth, path, by in sides:
            line = row(column(label(f"{nth.capitalize()} version"), label(by, "small"), spacing=0), spacing=6)
            line.setStretch(0, 1)
            open_it = button("Open", partial(self._open, path))
            line.addWidget(styled(open_it, "", f"Open the {nth} version of {name}"))
            if self.writes:
                choose = button("Keep this one", partial(self._settle, clash, keep, f"the {nth} version"))
                line.addWidget(styled(choose, "", f"Keep the {nth} version of {name}"))
            lines.addLayout(line)
        foot = row(
            styled(button("Compare", partial(self._compare, clash)), "primary", f"Compare the versions of {name}")
        )
        if self.writes:
            both = button("Keep both", partial(self._settle, clash, "both", "both versions"))
            foot.addWidget(styled(both, "", f"Keep both versions of {name}"))
        foot.addStretch()
        return card(label(wrappable(clash.path), "strong"), lines, foot, role="question")

    def _open(self, path: str) -> None:
        open_file(self.doing, self.project, path)

    def _settle(self, clash: Clash, keep: Keep, words: str) -> None:
        request = SettleClash(project=self.project.id, other=clash.other, keep=keep)
        self.doing.do(request, "Saving your choice", lambda _: f"Kept {words} of {clash.path}.")

    def _compare(self, clash: Clash) -> None:
        dialog, differences, loading = Dialog(self.daemon, "Compare", self), Differences(), Loading(self.daemon)
        legend = (
            f"Red lines (-) are only in the first version ({_by(clash.first_by)}), "
            f"and green lines (+) only in the second ({_by(clash.other_by)})."
        )
        dialog.fill_window()
        dialog.present(clash.path, differences, loading, row(None, button("Close", dialog.reject)))
        request = CompareClash(project=self.project.id, other=clash.other)
        loading.load(request, "Comparing", partial(differences.compare, legend=legend))


def _by(person: str, time: datetime | None = None) -> str:
    return " · ".join(filter(None, [shortened(person, 120) or "Author unknown", when(time) if time else ""]))
