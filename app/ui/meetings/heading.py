"""The top of the review card: which meeting this is, and when it was held."""

from datetime import date

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from app.base.language import tr, tr_count
from app.base.phrases import in_a_row, sentences
from app.ui.meetings.days import Day
from app.ui.meetings.draft import Draft
from app.ui.meetings.fields import Text
from app.ui.meetings.words import day
from app.ui.widgets import Folding, Line, button, column, label, restyle, row, say, tip


class Heading(QFrame):
    edited = Signal()

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        review, saved = draft.now, draft.found.file_date
        self.title = Text(review.title, tr("Title of the meeting"), draft.found.title, "heading")
        self.title.edited.connect(self._rename)
        self._held = Day(tr("Date of the meeting"), tr("When was it held?"), lambda: saved)
        self._held.clearable = not draft.found.held
        self._held.chosen.connect(self._hold)
        people = Line(in_a_row(review.participants), "muted")
        people.setToolTip(tip(people.text()))
        facts = row(self._held, people)
        facts.setStretch(1, 1)
        self._why = label(role="caution")
        offer: list[QWidget] = [self._why]
        if saved:
            use = button(tr("Use {day}", day=day(saved)), lambda: self._hold(saved), "offer")
            use.setToolTip(tr("The day on which the file was saved"))
            offer.append(use)
        self._offer = Folding(*offer, needs=360, stretch=0)
        self._offer.setContentsMargins(7, 0, 0, 0)
        self.setLayout(column(self.title, facts, self._offer, spacing=2))

    def refresh(self) -> None:
        draft = self._draft
        self._held.show_day(draft.now.held)
        open_dues = (each for each in draft.actions if each.kept and each.now.due_words and not each.now.due)
        dues = sum(1 for _ in open_dues)
        needed = tr_count(
            "The meeting's date is needed to count {count} spoken deadline.",
            "The meeting's date is needed to count {count} spoken deadlines.",
            dues,
        )
        words = [needed if dues else ""]
        words += [tr("Was it the day on which the file was saved?")] if draft.found.file_date else []
        say(self._why, sentences(*words))
        restyle(self._why, "caution" if dues else "small")
        self._offer.setVisible(not draft.now.held and bool(self._why.text()))

    def _rename(self, title: str) -> None:
        self._draft.set(title=title)
        self.edited.emit()

    def _hold(self, held: date | None) -> None:
        if self._offer.isAncestorOf(self.window().focusWidget() or self):
            self._held.setFocus()
        self._draft.set(held=held)
        self.edited.emit()
        self._draft.recount()
