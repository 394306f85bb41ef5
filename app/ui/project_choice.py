"""Putting a new chat or a schedule in a project, and what the person agrees to by that."""

from PySide6.QtWidgets import QFrame

from app.base.language import tr
from app.ui.roster import Roster
from app.ui.widgets import Choice, column, label, row, say, shortened, styled

SAVES = tr("Deskhand may change this project's files and save there without asking. Members see it under {signed}.")
READS = tr("Deskhand may read this project's files. You are a reader there, so it cannot save.")


class ProjectChoice(QFrame):
    """It shows only while there is a project to choose."""

    def __init__(self, roster: Roster, name: str, signed: str, look: str = "") -> None:
        """`signed` is what the history names as the agent."""
        super().__init__()
        self._saves = SAVES.format(signed=signed)
        self._roster = roster
        self._offered = True
        self.project: str | None = None
        self._choice = styled(Choice(), look, name)
        self._choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._choice.activated.connect(lambda: self.choose(self._choice.currentData()))
        self._rows: dict[str | None, str] = {}
        self._note = label(role="small")
        self.setLayout(column(row(self._choice, None), self._note, spacing=2))
        roster.changed.connect(self._show)
        self.hide()

    def choose(self, project: str | None, offered: bool = True) -> None:
        self.project, self._offered = project, offered
        self._show()

    def _show(self) -> None:
        present = [id for id, each in self._roster.projects.items() if not each.gone]
        ids = dict.fromkeys(filter(None, [*present, self.project]))
        rows: dict[str | None, str] = {None: tr("In no project")}
        rows |= {id: tr("In {project}", project=shortened(self._roster.name(id), 50)) for id in ids}
        if rows != self._rows:
            self._rows = rows
            self._choice.clear()
            for id, words in rows.items():
                self._choice.addItem(words, id)
        self._choice.setCurrentIndex(list(rows).index(self.project))
        chosen = self._roster.projects.get(self.project or "")
        say(self._note, "" if not chosen else READS if chosen.role == "reader" else self._saves)
        self._choice.setAccessibleDescription(self._note.text())
        self.setVisible(self._offered and bool(ids))
