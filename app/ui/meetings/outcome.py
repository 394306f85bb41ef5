"""What came of a follow-up: its tasks, its notice and its minutes, and a way on for whatever did not go."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from app.base.language import tr, tr_as, tr_count
from app.base.phrases import sentences
from app.protocol.meetings import Assigned, Delivery, Outcome
from app.ui.entries import preview
from app.ui.markdown import offer_link
from app.ui.meetings.words import count, day
from app.ui.widgets import Folding, button, column, frame, label, picture, row, shortened, styled, wrappable
from app.ui.words import dotted

PICTURES = {"made": "allowed", "failed": "failed", "unknown": "unknown", "pending": "step", "not asked": "text"}
STATES = {
    "made": tr_as("a task or notice", "Made"),
    "failed": tr("Failed"),
    "unknown": tr("Unknown"),
    "pending": tr("Pending"),
    "not asked": tr("Not asked"),
}
OPEN = ("failed", "unknown")
SHOWN_AT_FIRST = 6
INDENT = 24
LOOKS_FIRST = tr("Retry looks for it first, and asks you before it makes a second one.")


class Retrying(NamedTuple):
    do: Callable[[list[int], bool], object] | None
    """Takes the numbers of actions, and whether the notice is meant. There is none while the follow-up works."""
    news: str
    """How the last try stands."""


class TasksPart(QFrame):
    def __init__(self, outcome: Outcome, retry: Retrying, open_item: Callable[[str], object]) -> None:
        super().__init__()
        self._retry, self._open_item = retry, open_item
        actions, place = outcome.actions, outcome.tasks_to.title if outcome.tasks_to else ""
        made, left = count(outcome, "made"), [each for each in actions if each.task.state in OPEN]
        states = {each.task.state for each in actions}
        state = next(each for each in ("pending", "failed", "unknown", "made", "not asked") if each in states)
        created = (
            tr_count("Created {count} task ({place})", "Created {count} tasks ({place})", made, place=place)
            if made == len(actions)
            else tr_count(
                "Created {made} of {count} task ({place})",
                "Created {made} of {count} tasks ({place})",
                len(actions),
                made=made,
                place=place,
            )
        )
        together = _retry_button(
            retry, [each.number for each in left], False, tr("Retry these {count} tasks", count=len(left))
        )
        head = _head(state, created, together if left[1:] else None)
        lines = column(spacing=6, margins=(INDENT, 0, 0, 0))
        if left and retry.news:
            lines.addWidget(label(retry.news, "small"))
        for _, same in groupby(left, lambda each: (each.task.state, each.task.words)):
            failed = list(same)
            lines.addWidget(_why(failed[0].task))
            for each in failed:
                lines.addWidget(self._line(each))
        self._rest = [each for each in actions if each.task.state not in OPEN]
        self._rest.sort(key=lambda each: not _unassigned(each))
        self._lines = column(spacing=6)
        self._more = button(tr("Show all {count}", count=len(self._rest)), partial(self._show, len(self._rest)), "link")
        lines.addLayout(self._lines)
        lines.addLayout(row(self._more, None))
        self.setLayout(column(head, lines, spacing=6))
        self._show(SHOWN_AT_FIRST if self._rest[SHOWN_AT_FIRST + 1 :] else len(self._rest))

    def _show(self, most: int) -> None:
        for each in self._rest[self._lines.count() : most]:
            self._lines.addWidget(self._line(each))
        if most >= len(self._rest):
            self._more.hide()

    def _line(self, action: Assigned) -> QWidget:
        owner = action.assignee.name if action.assignee else action.owner
        which = action.assignee.about if action.assignee and action.candidates else ""
        facts = dotted(owner or tr("No owner"), wrappable(which), day(action.due) if action.due else action.due_words)
        words = column(label(action.text, selectable=True), label(facts, "small"), spacing=0)
        if _unassigned(action):
            words.addWidget(label(sentences(tr("It has no assignee."), action.doubt), "caution"))
        line = row(_picture(action.task.state), words)
        line.setStretch(1, 1)
        if action.task.state in OPEN:
            again = _retry_button(self._retry, [action.number], False, tr("Retry"))
            line.addWidget(
                styled(again, "", tr("Retry: {text}", text=shortened(action.text, 80))), 0, Qt.AlignmentFlag.AlignTop
            )
        elif item := action.task.item:
            line.addWidget(styled(button(item, partial(self._open_item, item)), "link", tr("Open {name}", name=item)))
        elif action.task.url:
            line.addWidget(_link(action.task.url, tr("Open the task: {text}", text=shortened(action.text, 80))))
        return frame(line)


class NoticePart(QFrame):
    def __init__(self, outcome: Outcome, retry: Retrying) -> None:
        super().__init__()
        notice, place = outcome.notice, outcome.notice_to.title if outcome.notice_to else ""
        self._text = outcome.notice_text
        self._copy = styled(button(tr("Copy"), self._to_clipboard), "", tr("Copy the notice"))
        words = {
            "made": tr("Posted the notice to {place}", place=place),
            "pending": tr("The notice is yet to go to {place}", place=place),
            "failed": tr("The notice did not go to {place}", place=place),
            "unknown": tr("The notice may not have reached {place}", place=place),
            "not asked": tr("The notice, to paste into your group"),
        }[notice.state]
        lines = column(spacing=6, margins=(INDENT, 0, 0, 0))
        buttons: list[QWidget | None] = [_link(notice.url, tr("Open the notice")) if notice.url else None]
        if notice.state in OPEN:
            buttons.append(styled(_retry_button(retry, [], True, tr("Retry")), "", tr("Retry the notice")))
            for each in filter(None, [label(retry.news, "small") if retry.news else None, _why(notice)]):
                lines.addWidget(each)
        if notice.state not in ("made", "pending"):
            buttons.append(self._copy)
            lines.addWidget(preview(self._text, tr("Text of the notice")))
        self.setLayout(column(_head(notice.state, words, *buttons), lines, spacing=6))

    def _to_clipboard(self) -> None:
        QGuiApplication.clipboard().setText(self._text)
        self._copy.setText(tr("Copied"))
        QTimer.singleShot(1500, self, lambda: self._copy.setText(tr("Copy")))


def _unassigned(action: Assigned) -> bool:
    return bool(action.task.state == "made" and action.owner and action.doubt and not action.assignee)


def _picture(state: str) -> QWidget:
    shown = styled(picture(PICTURES[state]), "", STATES[state])
    shown.setAlignment(Qt.AlignmentFlag.AlignTop)
    shown.setContentsMargins(0, 1, 0, 0)
    return shown


def _head(state: str, words: str, *buttons: QWidget | None) -> QWidget:
    line = row(picture(PICTURES[state]), label(words, "strong"))
    line.setStretch(1, 1)
    return Folding(line, row(*filter(None, buttons)), needs=380, stretch=0) if any(buttons) else frame(line)


def _why(delivery: Delivery) -> QWidget:
    words = wrappable(shortened(delivery.words, 600))
    if delivery.state == "unknown":
        return label(sentences(words, LOOKS_FIRST), "caution", selectable=True)
    return label(words or tr("It failed."), "error", selectable=True)


def _retry_button(retry: Retrying, numbers: list[int], notice: bool, words: str) -> QPushButton:
    again = button(words, retry.do and partial(retry.do, numbers, notice), "", "retry")
    again.setEnabled(bool(retry.do))
    return again


def _link(url: str, name: str) -> QPushButton:
    link = button(tr("Open"), lambda: offer_link(QUrl(url), link, link.mapToGlobal(link.rect().bottomLeft())))
    return styled(link, "link", name)
