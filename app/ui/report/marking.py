"""The menu in which the person says how good a task's result was."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget
from shiboken6 import isValid

from app.base.language import tr
from app.protocol.report import GetRating, RateTask, Rating, Verdict
from app.ui.daemon import Daemon
from app.value.words import OUTCOMES

VERDICTS: dict[Verdict, str] = {
    "accepted": tr("It was right"),
    "corrected": tr("I had to correct it"),
    "failed": tr("It was of no use"),
}


def mark(daemon: Daemon, task: str, under: QWidget) -> None:
    daemon.call(GetRating(id=task), partial(_offer, daemon, task, under))


def _offer(daemon: Daemon, task: str, under: QWidget, rating: Rating) -> None:
    """Choosing the same again takes it back."""
    if not (isValid(under) and under.isVisible()):
        return
    menu = QMenu(under)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for verdict, text in VERDICTS.items() if rating.outcome else ():
        request = RateTask(id=task, verdict=None if verdict == rating.verdict else verdict)
        action = menu.addAction(text, partial(daemon.call, request))
        action.setCheckable(True)
        action.setChecked(verdict == rating.verdict)
    menu.addSeparator()
    counted = rating.outcome and tr("The report counts it as: {outcome}", outcome=OUTCOMES[rating.outcome])
    menu.addAction(counted or tr("The report does not count this.")).setEnabled(False)
    menu.popup(under.mapToGlobal(under.rect().bottomLeft()))
