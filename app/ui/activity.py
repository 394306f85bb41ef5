"""The page of the audit log: what was done, by whose leave, and with what result."""

import json
from collections.abc import Mapping
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem

from app.base.language import tr, tr_as, tr_count
from app.base.phrases import in_a_row
from app.protocol.allowed_by import approval_words
from app.protocol.audit import ExportAudit, Filter, ListAudit, ListedRecord, Verdict, VerifyAudit
from app.protocol.deeds import deed
from app.protocol.events import Changed, Event
from app.protocol.tasks import Effect
from app.ui.daemon import Daemon
from app.ui.page import Page
from app.ui.spreadsheet import choose_spreadsheet
from app.ui.theme import icon
from app.ui.widgets import Choice, button, column, label, row, say, shortened, styled, viewer
from app.ui.words import captioned, when

AT_A_TIME = 100
OUTCOMES = {
    "allowed": tr("Done"),
    "denied": tr("Not allowed"),
    "failed": tr("Failed"),
    "unknown": tr("Unknown"),
    "skipped": tr("Left out"),
}
EFFECTS = {
    Effect.READ: tr_as("effect", "Read"),
    Effect.WRITE: tr_as("effect", "Write"),
    Effect.SEND: tr_as("effect", "Send"),
    Effect.RUN: tr_as("effect", "Run"),
    Effect.CONFIGURE: tr_as("effect", "Configure"),
}
DAYS = {None: tr("Any time"), 0: tr("Today"), 6: tr("Last 7 days"), 29: tr("Last 30 days")}


class ActivityPage(Page):
    def __init__(self, daemon: Daemon) -> None:
        super().__init__(daemon)
        self._records: list[ListedRecord] = []
        self._limit = AT_A_TIME
        self._search = styled(QLineEdit(), "", tr("Search the activity"))
        self._search.setPlaceholderText(tr("Search files, tools and commands"))
        self._search.textChanged.connect(self.refresh_soon)
        self._effect = self._choice(
            tr("Effect"), {None: tr("Any effect"), **{each.value: EFFECTS[each] for each in Effect}}
        )
        self._outcome = self._choice(tr("Outcome"), {None: tr("Any outcome"), **OUTCOMES})
        self._days = self._choice(tr("Period"), DAYS)
        self._table = styled(QTreeWidget(), "", tr("Records"))
        self._table.setHeaderLabels(
            [tr("When"), tr_as("column of the activity", "What"), tr("Outcome"), tr("Allowed by")]
        )
        self._table.setRootIsDecorated(False)
        self._table.setUniformRowHeights(True)
        header = self._table.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        for at, width in ((0, 140), (2, 125), (3, 150)):
            header.resizeSection(at, width)
        self._table.currentItemChanged.connect(self._show_record)
        self._table.verticalScrollBar().valueChanged.connect(self._fetch_more)
        self._details = viewer(tr("The chosen record"))
        self._details.setFixedHeight(140)
        self._empty, self._said = label(role="muted"), label(role="muted", selectable=True)
        actions = row(button(tr("Export…"), self._export), button(tr("Check the log"), self._verify), self._said)
        actions.setStretch(2, 1)
        filters = row(self._search, self._effect, self._outcome, self._days)
        parts = (label(tr("Activity"), "title"), filters, self._empty, self._table, self._details, actions)
        self.setLayout(column(*parts, spacing=12, margins=(16, 16, 16, 16)))
        self.setFocusProxy(self._search)

    def refresh(self) -> None:
        wanted = self._filter()
        request = ListAudit(filter=wanted, limit=self._limit)
        self.daemon.fetch(request, lambda records: self._show(records[::-1]) if wanted == self._filter() else None)

    def outdated_by(self, event: Event) -> bool:
        return isinstance(event, Changed) and event.what == "audit"

    def export(self, path: str) -> None:
        self._said.setText(tr("Exporting…"))
        request = ExportAudit(path=path, filter=self._filter())
        self.daemon.call(
            request,
            lambda count: self._said.setText(
                tr_count("Exported {count} record to {path}.", "Exported {count} records to {path}.", count, path=path)
            ),
            self._said.setText,
        )

    def _choice(self, name: str, words: Mapping[Any, str]) -> Choice:
        choice = styled(Choice(), "", name)
        for value, text in words.items():
            choice.addItem(text, value)
        choice.currentIndexChanged.connect(lambda: self.refresh())
        return choice

    def _filter(self) -> Filter:
        days = self._days.currentData()
        since = None if days is None else datetime.now().astimezone().date() - timedelta(days=days)
        return Filter(
            search=self._search.text(),
            effect=self._effect.currentData(),
            outcome=self._outcome.currentData(),
            since=since,
        )

    def _fetch_more(self, position: int) -> None:
        if position and position == self._table.verticalScrollBar().maximum() and len(self._records) == self._limit:
            self._limit += AT_A_TIME
            self.refresh()

    def _show(self, records: list[ListedRecord]) -> None:
        chosen, position = self._chosen(), self._table.verticalScrollBar().value()
        self._table.clear()
        self._records = records
        self._table.addTopLevelItems([_row(record) for record in records])
        if item := self._table.topLevelItem(records.index(chosen) if chosen in records else 0):
            self._table.setCurrentItem(item)
        self._table.verticalScrollBar().setValue(position)
        self._details.setVisible(bool(records))
        begin = tr("Every step that Deskhand takes with your files and programs is listed here.")
        say(self._empty, "" if records else begin if self._filter().is_empty else tr("Nothing matches."))

    def _chosen(self) -> ListedRecord | None:
        item = self._table.currentItem()
        return self._records[self._table.indexOfTopLevelItem(item)] if item else None

    def _show_record(self) -> None:
        if record := self._chosen():
            lines = [
                tr(
                    "{time}, {user}, {milliseconds} ms. {why}",
                    time=record.time[:19].replace("T", " "),
                    user=record.user,
                    milliseconds=record.duration_ms,
                    why=record.why,
                ),
                tr("Request: {request}", request=record.request) if record.request else "",
                record.detail,
                *record.targets,
                f"{record.tool} {json.dumps(record.arguments, ensure_ascii=False)}",
            ]
            self._details.setPlainText("\n".join(filter(None, lines)))

    def _export(self) -> None:
        choose_spreadsheet(self, tr("Export the activity"), tr("Deskhand activity"), self.export)

    def _verify(self) -> None:
        def show(verdict: Verdict) -> None:
            self._said.setText(verdict.words)

        self._said.setText(tr("Checking…"))
        self.daemon.call(VerifyAudit(), show, self._said.setText)


def _row(record: ListedRecord) -> QTreeWidgetItem:
    what = in_a_row(Path(each).name if Path(each).is_absolute() else each for each in record.targets)
    what = shortened(captioned(deed(record.tool), what) if what else deed(record.tool), 120)
    item = QTreeWidgetItem(
        [
            when(datetime.fromisoformat(record.time)),
            what,
            OUTCOMES[record.outcome],
            approval_words(record.approved_by or ""),
        ]
    )
    item.setIcon(2, icon(record.outcome))
    return item
