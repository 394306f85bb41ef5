"""The folders and tools that are granted to an agent, in its form."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from app.base.language import tr
from app.protocol.grants import Grant
from app.protocol.tasks import Effect, ListTools, Tool
from app.ui.daemon import Daemon
from app.ui.errand import Loading
from app.ui.rows import Row, Rows
from app.ui.team.fields import Pick
from app.ui.widgets import Line, button, choose_folder, column, frame, icon_button, label, picture, row, tip

ABOUT = tr("It reads and changes files in a granted folder. For whatever else needs a yes, its run waits for you.")


class Rights(QFrame):
    def __init__(self, daemon: Daemon, folders: list[str], tools: list[str]) -> None:
        super().__init__()
        self.folders, self.tools = list(folders), list(tools)
        self._offered: list[Tool] = []
        self._rows, self._loading = Rows(), Loading(daemon)
        self._add_tool = button(tr("Allow a tool…"), self._list_tools)
        self._pick = Pick(tr("Tool to allow"))
        self._pick.activated.connect(lambda: self._grant(self.tools, self._pick.value))
        adding = row(button(tr("Grant a folder…"), self._choose_folder), self._add_tool, self._pick, None)
        self.setLayout(column(self._rows, adding, self._loading, label(ABOUT, "small"), spacing=6))
        self._pick.hide()
        self._show()

    def _choose_folder(self) -> None:
        choose_folder(self, tr("Grant a folder")).fileSelected.connect(partial(self._grant, self.folders))

    def _list_tools(self) -> None:
        """Only now, since it wakes every connector."""

        def listed(tools: list[Tool]) -> None:
            self._offered = [each for each in tools if each.effect not in (Effect.READ, Effect.CONFIGURE)]
            self._show()
            self._pick.show()
            self._pick.setFocus()
            self._add_tool.hide()

        self._loading.load(ListTools(), tr("Listing the tools"), listed)

    def _grant(self, granted: list[str], name: str | None) -> None:
        if name and name not in granted:
            granted.append(name)
        self._show()

    def _revoke(self, granted: list[str], name: str) -> None:
        granted.remove(name)
        self._show()

    def _show(self) -> None:
        rows: dict[str, Row] = {
            f"folder {each}": (each, partial(self._row, "folder", each, self.folders, each)) for each in self.folders
        }
        rows |= {
            f"tool {each}": (each, partial(self._row, "connector", _words(each), self.tools, each))
            for each in self.tools
        }
        self._rows.fill(rows)
        self._rows.setVisible(bool(rows))
        others = sorted(each.name for each in self._offered if each.name not in self.tools)
        self._pick.offer({None: tr("Choose a tool"), **{name: _words(name) for name in others}}, None)

    def _row(self, look: str, words: str, granted: list[str], name: str) -> QWidget:
        shown = Line(words)
        shown.setToolTip(tip(words))
        revoke = icon_button("close", tr("Revoke"), partial(self._revoke, granted, name), "slight", 16)
        revoke.setAccessibleName(tr("Revoke {words}", words=words))
        line = row(picture(look), shown, revoke)
        line.setStretch(1, 1)
        return frame(line)


def _words(tool: str) -> str:
    return Grant(allows=tool, source="").what
