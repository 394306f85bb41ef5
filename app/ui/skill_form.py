"""Saving a finished task as a skill, after the person has read and edited it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QPlainTextEdit, QWidget

from app.base.language import tr
from app.protocol.skills import SaveSkill, Skill
from app.ui.daemon import Daemon
from app.ui.widgets import button, column, label, row, say, styled

ABOUT = tr("Start it later by writing / and its name. It gets no rights: Deskhand asks as it does now.")


class SkillForm(QDialog):
    def __init__(self, daemon: Daemon, draft: Skill, parent: QWidget) -> None:
        super().__init__(parent)
        self._daemon = daemon
        self.setWindowTitle(tr("Save as a skill"))
        self.setObjectName("window")
        self.resize(520, 420)
        self._name = styled(QLineEdit(draft.name), "", tr("Name of the skill"))
        self._about = styled(QLineEdit(draft.description), "", tr("What it is for"))
        self._about.setCursorPosition(0)
        self._steps = styled(QPlainTextEdit(), "", tr("Instructions"))
        self._steps.setPlainText(draft.instructions)
        self._steps.setTabChangesFocus(True)
        self._problem = label(role="error", selectable=True)
        self._problem.hide()
        save = button(tr("Save the skill"), self._save, "primary")
        lines = column(label(ABOUT, "muted"), spacing=6, margins=(20, 16, 20, 16))
        for words, field in (
            (tr("Name"), self._name),
            (tr("What it is for"), self._about),
            (tr("Instructions"), self._steps),
        ):
            lines.addSpacing(4)
            lines.addWidget(label(words, "strong"))
            lines.addWidget(field)
        lines.addWidget(self._problem)
        lines.addLayout(row(None, button(tr("Cancel"), self.reject), save))
        self.setLayout(lines)
        save.setDefault(True)
        self._name.setFocus(Qt.FocusReason.TabFocusReason)

    def _save(self) -> None:
        skill = Skill(name=self._name.text(), description=self._about.text(), instructions=self._steps.toPlainText())
        self._daemon.call(SaveSkill(skill=skill), lambda _: self.accept(), partial(say, self._problem))
