"""Files that two changed at once. Both versions are kept until a person chooses."""

from datetime import datetime
from functools import partial
from pathlib import PurePosixPath
from typing import Literal

from PySide6.QtWidgets import QWidget

from app.base.language import tr, tr_count
from app.base.phrases import sentences
from app.protocol.projects import Clash, CompareClash, ListClashes, Project, SettleClash
from app.ui.daemon import Daemon
from app.ui.errand import Loading
from app.ui.projects.dialog import Dialog, Differences
from app.ui.projects.tab import Tab
from app.ui.projects.versions import open_file
from app.ui.rows import Rows, scrolling
from app.ui.widgets import button, card, column, label, row, say, shortened, styled, wrappable
from app.ui.words import dotted, when

Keep = Literal["first", "other", "both"]

MOST_SHOWN = 25
ABOUT = tr("Each of these got two changes that cannot be merged, so both versions were kept.")
CHOOSE = tr("Choose which stays. The other remains in History.")
SETTLED = tr("No clashes are left.")


class ClashesTab(Tab):
    def __init__(self, daemon: Daemon, project: Project) -> None:
        super().__init__(daemon, project)
        self._about, self._rows, self._rest = label(role="muted"), Rows(), label(role="muted")
        self.lay_out(scrolling(self._about, self._rows, self._rest))

    def refresh(self) -> None:
        self.loading.load(ListClashes(project=self.project.id), tr("Looking for clashes"), self._show)

    def _show(self, clashes: list[Clash]) -> None:
        advice = CHOOSE if self.writes else tr("A writer or an owner can choose which stays.")
        self._about.setText(sentences(ABOUT, advice) if clashes else SETTLED)
        self._rows.fill({each.other: ((each, self.writes), partial(self._card, each)) for each in clashes[:MOST_SHOWN]})
        rest = len(clashes[MOST_SHOWN:])
        words = tr_count("And {count} more clash after these.", "And {count} more clashes after these.", rest)
        say(self._rest, words if rest else "")

    def _card(self, clash: Clash) -> QWidget:
        name, lines = PurePosixPath(clash.path).name, column(spacing=6)
        sides: list[tuple[Keep, str, str, str]] = [
            ("first", tr("first version"), clash.path, _by(clash.first_by, clash.first_time)),
            ("other", tr("second version"), clash.other, _by(clash.other_by, clash.time)),
        ]
        for keep, version, path, by in sides:
            line = row(column(label(version.capitalize()), label(by, "small"), spacing=0), spacing=6)
            line.setStretch(0, 1)
            open_it = button(tr("Open"), partial(self._open, path))
            line.addWidget(styled(open_it, "", tr("Open the {version} of {name}", version=version, name=name)))
            if self.writes:
                choose = button(
                    tr("Keep this one"),
                    partial(
                        self._settle, clash, keep, tr("Kept the {version} of {path}.", version=version, path=clash.path)
                    ),
                )
                line.addWidget(styled(choose, "", tr("Keep the {version} of {name}", version=version, name=name)))
            lines.addLayout(line)
        foot = row(
            styled(
                button(tr("Compare"), partial(self._compare, clash)),
                "primary",
                tr("Compare the versions of {name}", name=name),
            )
        )
        if self.writes:
            both = button(
                tr("Keep both"),
                partial(self._settle, clash, "both", tr("Kept both versions of {path}.", path=clash.path)),
            )
            foot.addWidget(styled(both, "", tr("Keep both versions of {name}", name=name)))
        foot.addStretch()
        return card(label(wrappable(clash.path), "strong"), lines, foot, role="question")

    def _open(self, path: str) -> None:
        open_file(self.doing, self.project, path)

    def _settle(self, clash: Clash, keep: Keep, words: str) -> None:
        request = SettleClash(project=self.project.id, other=clash.other, keep=keep)
        self.doing.do(request, tr("Saving your choice"), lambda _: words)

    def _compare(self, clash: Clash) -> None:
        dialog, differences, loading = Dialog(self.daemon, tr("Compare"), self), Differences(), Loading(self.daemon)
        legend = tr(
            "Red lines (-) are only in the first version ({first}), and green lines (+) only in the second ({second}).",
            first=_by(clash.first_by),
            second=_by(clash.other_by),
        )
        dialog.fill_window()
        dialog.present(clash.path, differences, loading, row(None, button(tr("Close"), dialog.reject)))
        request = CompareClash(project=self.project.id, other=clash.other)
        loading.load(request, tr("Comparing"), partial(differences.compare, legend=legend))


def _by(person: str, time: datetime | None = None) -> str:
    return dotted(shortened(person, 120) or tr("Author unknown"), when(time) if time else "")
