"""Choosing whose work a report is of. Most people may see only their own, and get no choice."""

from app.base.language import tr
from app.protocol.reporting import Disclosure, department_words
from app.ui.widgets import Choice, styled

OWN, COMPANY = range(2)


class Scope(Choice):
    def __init__(self) -> None:
        super().__init__()
        styled(self, "", tr("Whose work")).addItems([tr("My work"), tr("All departments")])
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToContents)
        self.setMaximumWidth(220)
        self.hide()

    @property
    def own(self) -> bool:
        return self.currentIndex() == OWN

    @property
    def department(self) -> str | None:
        return str(self.currentData()) if self.currentIndex() > COMPANY else None

    def follow(self, disclosure: Disclosure) -> None:
        viewer = bool(disclosure.server and disclosure.standing and disclosure.standing.viewer)
        self.setVisible(viewer)
        if not (viewer or self.own):
            self.setCurrentIndex(OWN)
            self.activated.emit(OWN)

    def offer(self, departments: list[str]) -> None:
        """One that has no report in these days gives way to the whole."""
        if departments == [self.itemData(at) for at in range(COMPANY + 1, self.count())]:
            return
        chosen = self.department
        self.setCurrentIndex(COMPANY)
        while self.count() > COMPANY + 1:
            self.removeItem(COMPANY + 1)
        for name in departments:
            self.addItem(department_words(name), name)
        if chosen in departments:
            self.setCurrentIndex(COMPANY + 1 + departments.index(chosen))
