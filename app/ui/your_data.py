"""The card on which the person exports or erases their data, and says how long it is kept."""

from functools import partial

import platformdirs
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QFormLayout, QFrame, QLineEdit

from app.base.language import tr
from app.protocol import keeping as wire
from app.protocol.events import Changed, Event
from app.ui.daemon import Daemon
from app.ui.errand import Doing
from app.ui.locks import Lock
from app.ui.widgets import Choice, button, column, confirm, frame, label, row, say, styled

DAYS = (1, 7, 30, 90, 180, 365, 730)


class YourDataCard(QFrame):
    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._terms: dict[wire.Sort, wire.Term] = {}
        self._left: list[str] | None = None
        """What stays, from the order to erase until the next daemon has carried it out."""
        self._choices = {sort: styled(Choice(), "", words) for sort, words in wire.SORTS.items()}
        self._rules = {sort: Lock() for sort in wire.SORTS}
        form = QFormLayout()
        for sort, choice in self._choices.items():
            choice.setFixedWidth(200)
            choice.activated.connect(partial(self._choose, sort))
            self._rules[sort].hide()
            form.addRow(wire.SORTS[sort], column(choice, self._rules[sort], spacing=2))
        self._doing, self._outcome = Doing(daemon), label(role="muted", selectable=True)
        self._stop = button(tr("Stop the export"), lambda: daemon.call(wire.StopExport()))
        self._erase = button(tr("Erase my data…"), self._ask)
        self._export = button(tr("Export my data…"), self._choose_file)
        self._buttons = frame(row(self._export, self._erase, self._stop, None))
        self._question = self._build_question()
        about = label(tr("What is older than the time that you choose is removed. Unfinished work stays."), "muted")
        parts = label(tr("Your data"), "strong"), about, form, self._buttons, self._question, self._doing, self._outcome
        styled(self, "card").setLayout(column(*parts, margins=(16, 14, 16, 14)))
        for widget in (self._stop, self._question, self._outcome):
            widget.hide()
        daemon.connected.connect(self._reconnected)
        daemon.happened.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def export(self, path: str) -> None:
        def ended(exported: wire.Exported | None = None) -> str | None:
            self._busy(exporting=False)
            return exported.words if exported else None

        self._busy(exporting=True)
        self._doing.do(wire.ExportData(path=path), tr("Exporting…"), ended, ended)

    def _build_question(self) -> QFrame:
        self._whose, self._stays = label(role="strong"), label(role="muted")
        words = tr("Type “{word}” to confirm:", word=tr("erase"))
        self._typed = styled(QLineEdit(), "", words)
        self._typed.setMaximumWidth(200)
        self._yes = button(tr("Erase for good"), self._order)
        self._typed.textChanged.connect(lambda text: self._yes.setEnabled(wire.confirms(text)))
        self._typed.returnPressed.connect(self._yes.click)
        answer = row(self._typed, self._yes, button(tr("Keep my data"), self._close_question), None)
        return frame(column(self._whose, label(wire.GOES), self._stays, label(words), answer, margins=(0, 8, 0, 0)))

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what in ("settings", "account") and self.isVisible():
            self._refresh()

    def _refresh(self) -> None:
        self._daemon.fetch(wire.DescribeData(), self._show, lambda why: self._doing.tell(why, "error"))

    def _show(self, holdings: wire.Holdings) -> None:
        self._whose.setText(tr("Erase all data of {name}?", name=holdings.name))
        self._stays.setText("\n".join(f"• {each}" for each in holdings.stays))
        for term in holdings.terms:
            self._terms[term.sort], choice = term, self._choices[term.sort]
            shorter = [each for each in DAYS if (term.least or 0) <= each < (term.most or float("inf"))]
            choice.clear()
            for days in [*sorted({*shorter, term.days or 0, term.most or 0} - {0}), *[None] * (not term.most)]:
                choice.addItem(wire.span(days), days)
                if days == term.days:
                    choice.setCurrentIndex(choice.count() - 1)
            choice.setEnabled(choice.count() > 1)
            self._rules[term.sort].say(term.rule, alone=True)
            self._rules[term.sort].setVisible(bool(term.rule))

    def _choose(self, sort: wire.Sort, at: int) -> None:
        """A shorter time loses data at once, so the choice shows only once it holds."""
        term, days = self._terms[sort], self._choices[sort].itemData(at)
        request = wire.SetKeep(sort=sort, days=None if days == term.most else int(days))
        change = partial(self._doing.do, request, tr("Saving…"), self._show)
        self._refresh()
        if days and days < (term.days or float("inf")):
            words = tr(
                "{sort}: remove all that is older than {span}, now and from now on?",
                sort=wire.SORTS[sort],
                span=wire.span(days),
            )
            confirm(self, words, tr("Remove"), change, tr("Cancel"))
        elif days != term.days:
            change()

    def _choose_file(self) -> None:
        suggested = platformdirs.user_documents_path() / f"{tr('My Deskhand data')}.zip"
        dialog = QFileDialog(self, tr("Export my data"), str(suggested), "*.zip")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("zip")
        dialog.fileSelected.connect(self.export)
        dialog.open()

    def _busy(self, exporting: bool) -> None:
        say(self._outcome, "")
        self._stop.setVisible(exporting)
        for each in (self._export, self._erase):
            each.setEnabled(not exporting)

    def _ask(self) -> None:
        self._refresh()
        self._doing.forget()
        say(self._outcome, "")
        self._typed.clear()
        self._yes.setEnabled(False)
        self._question.show()
        self._typed.setFocus()
        self._buttons.hide()
        self._doing.reveal(self._typed)

    def _close_question(self) -> None:
        self._buttons.show()
        self._export.setFocus()
        self._question.hide()

    def _order(self) -> None:
        def ordered(left: list[str]) -> None:
            self._left = left
            self._doing.wait(tr("Erasing…"))

        self._close_question()
        self._doing.do(wire.EraseData(confirmation=wire.WORD), tr("Erasing…"), ordered)

    def _reconnected(self) -> None:
        def erased(holdings: wire.Holdings) -> None:
            self._show(holdings)
            self._doing.tell("")
            say(self._outcome, "\n".join([tr("Your data is erased."), *(f"• {each}" for each in self._left or [])]))
            self._left = None
            self._doing.reveal(self._outcome)

        if self._left is not None:
            self._daemon.fetch(wire.DescribeData(), erased, lambda why: self._doing.tell(why, "error"))
        elif self.isVisible():
            self._refresh()
