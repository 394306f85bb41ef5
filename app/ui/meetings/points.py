"""One decision or action on the review card."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from app.base.language import tr, tr_as, tr_count, tr_later
from app.base.phrases import sentences
from app.protocol.review import Item, Link
from app.ui.meetings.days import Day
from app.ui.meetings.draft import Action, Draft, Point, address
from app.ui.meetings.fields import Elided, Owner, Text, narrow
from app.ui.meetings.words import moment
from app.ui.theme import icon
from app.ui.widgets import (
    Choice,
    Folding,
    Line,
    button,
    column,
    frame,
    icon_button,
    label,
    picture,
    restyle,
    reword,
    row,
    say,
    shortened,
    styled,
    tag,
    tip,
)
from app.ui.words import dotted

INDENT = 26
TOP = Qt.AlignmentFlag.AlignTop
RIGHTS = {
    "yes": tr_later("{owner} may edit"),
    "no": tr_later("{owner} may not edit"),
    "not checked": tr_later("edit rights not checked"),
}


class PointRow(QFrame):
    edited = Signal()

    def __init__(self, point: Point[Any], name: str, mark: str, placeholder: str) -> None:
        """`name` is such as "action 3", and `mark` stands before its text."""
        super().__init__()
        self.point, self._name = point, name
        self.text = Text(point.now.text, name.capitalize(), placeholder)
        self.text.edited.connect(self._reword)
        self._struck = Line(role="dropped")
        self._fault, self._quote = label(role="error"), label(role="quote", selectable=True)
        self._drop = icon_button("close", "", self._toggle, size=14)
        self._back = styled(
            button(tr_as("what was dropped", "Take back"), self._toggle, "link"),
            "link",
            tr("Take back {name}", name=name),
        )
        styled(self._drop, "", tr("Drop {name}", name=name)).setToolTip(tr("Drop it"))
        said = point.found
        when = "" if said.seconds is None else moment(said.seconds)
        self._source = styled(button(when or tr("Quote"), None, "", "quote"), "aside", tr("Quote of {name}", name=name))
        self._source.setCheckable(True)
        self._source.setToolTip(tip(f"“{shortened(said.quote, 400)}”"))
        self._source.setAccessibleDescription(dotted(said.quote, when))
        self._source.toggled.connect(self._quote.setVisible)
        self._quote.setText(f"“{said.quote}”")
        self._quote.hide()
        number = styled(tag(mark), "mark")
        number.setFixedWidth(INDENT)
        gone = row(self._struck, self._back, margins=(7, 0, 0, 0))
        gone.setStretch(0, 1)
        self._gone = frame(gone)
        head = row(number, self.text, self._gone, self._source, self._drop, spacing=0)
        for widget in (number, self.text, self._source, self._drop):
            head.setAlignment(widget, TOP)
        head.setStretch(1, 1)
        head.setStretch(2, 1)
        self.lines = column(self._fault, self._quote, spacing=1, margins=(INDENT + 7, 0, 0, 0))
        self._rest = frame(self.lines)
        self.setLayout(column(head, self._rest, spacing=0))

    @property
    def obstacle(self) -> QWidget | None:
        """The control that must be seen to before anything is sent."""
        return self.text if self.point.fault else None

    def show_quote(self, shown: bool) -> None:
        self._source.setChecked(shown and bool(self.point.found.quote))

    def refresh(self) -> None:
        point = self.point
        self._struck.setText(point.now.text or point.found.text)
        for widget in (self.text, self._drop, self._rest):
            widget.setHidden(point.dropped)
        self._gone.setHidden(not point.dropped)
        self._source.setHidden(point.dropped or not point.found.quote)
        say(self._fault, "" if self.text.hasFocus() and not point.now.text else point.fault)

    def complain(self) -> None:
        say(self._fault, self.point.fault)

    def _changed(self) -> None:
        self.refresh()
        self.edited.emit()

    def _reword(self, text: str) -> None:
        self.point.now.text = text
        self._changed()

    def _toggle(self) -> None:
        """The keyboard stays in its place, so that the same key takes it back."""
        self.point.dropped = not self.point.dropped
        if self.isAncestorOf(self.window().focusWidget() or self.window()):
            (self._gone if self.point.dropped else self._drop).show()
            (self._back if self.point.dropped else self._drop).setFocus()
        self._changed()


class ActionRow(PointRow):
    spread = Signal()
    """The edit has reached other rows."""

    def __init__(self, draft: Draft, action: Action, number: int, open_link: Callable[[Link, QWidget], None]) -> None:
        name = tr("action {number}", number=number)
        super().__init__(action, name, f"{number}.", tr("What is to be done?"))
        self._draft, self._action = draft, action
        self._owner = Owner(draft.now.participants, tr("Owner of {name}", name=name))
        self._owner.named.connect(self._assign)
        self._due = Day(tr("Date of {name}", name=name), tr("No date"), lambda: draft.now.held)
        self._due.chosen.connect(self._date)
        self._spoken, self._doubt = label(role="small"), label(role="caution")
        who, until = row(picture("person"), self._owner, spacing=0), row(self._due, self._spoken, spacing=0)
        who.addStretch(0)
        until.setStretch(1, 1)
        self._spoken.setMinimumWidth(70)
        self.lines.insertWidget(1, Folding(who, until, needs=350, stretch=1, spacing=0))
        self.lines.insertWidget(2, self._doubt)
        self._namesakes = Namesakes(draft, action, name) if action.found.candidates else None
        if self._namesakes:
            self._namesakes.chosen.connect(self.spread)
            self.lines.insertWidget(3, self._namesakes)
        self._links = [LinkRow(action, link, name, open_link) for link in action.found.links]
        for link in self._links:
            link.edited.connect(self._changed)
            self.lines.insertWidget(self.lines.count() - 1, link)

    @property
    def obstacle(self) -> QWidget | None:
        unsettled = self._action.kept and self._action.unsettled and self._draft.looked_up
        return super().obstacle or (self._namesakes.choice if unsettled and self._namesakes else None)

    def refresh(self) -> None:
        super().refresh()
        now, tasks = self._action.now, self._draft.looked_up
        self._owner.show_name(now.owner or "")
        self._owner.setToolTip(tip(dotted(now.owner or tr("Choose a participant, or type any name"), _about(now))))
        self._due.show_day(now.due)
        self._spoken.setText(tr("said “{due_words}”", due_words=now.due_words) if now.due_words else "")
        doubt = now.doubt if tasks and now.owner and not now.assignee else ""
        say(self._doubt, sentences(tr("No assignee yet."), doubt) if doubt and not now.candidates else doubt)
        if self._namesakes:
            self._namesakes.refresh()
        for link in self._links:
            link.refresh()

    def _assign(self, name: str) -> None:
        self._action.assign(name)
        self._changed()

    def _date(self, due: date | None) -> None:
        self._action.date_as(due)
        self._changed()


def _about(item: Item) -> str:
    return item.assignee.about if item.assignee else ""


class Namesakes(QFrame):
    chosen = Signal()

    def __init__(self, draft: Draft, action: Action, name: str) -> None:
        super().__init__()
        self._draft, self._action = draft, action
        self.choice = narrow(styled(Choice(), "", tr("Who is meant in {name}", name=name)))
        self.choice.setPlaceholderText(tr("Which {name}?", name=shortened(action.found.owner or "", 30)))
        self.choice.addItems([dotted(each.name, each.about or each.id) for each in action.found.candidates])
        self.choice.addItem(tr("Leave the owner open"))
        self.choice.activated.connect(self._choose)
        self._others = button("", self._choose_for_others, "link")
        self.setLayout(column(Folding(self.choice, self._others, None, needs=350), margins=(0, 2, 0, 2)))

    def refresh(self) -> None:
        action, people = self._action, self._action.found.candidates
        person = action.now.assignee
        self.setVisible(bool(self._draft.looked_up and (action.now.candidates or action.left_open)))
        self.choice.setCurrentIndex(
            people.index(person) if person in people else len(people) if action.left_open else -1
        )
        restyle(self.choice, "wanted" if action.unsettled else "")
        others = len(self._draft.alike(action)) if person else 0
        reword(
            self._others,
            tr_count("Also for {count} other action", "Also for {count} other actions", others) if others else "",
        )

    def _choose(self, at: int) -> None:
        self._action.choose([*self._action.found.candidates, None][at])
        self.chosen.emit()

    def _choose_for_others(self) -> None:
        for other in self._draft.alike(self._action):
            other.choose(self._action.now.assignee)
        self.choice.setFocus()
        self.chosen.emit()


class LinkRow(QFrame):
    edited = Signal()

    def __init__(self, action: Action, link: Link, name: str, open_link: Callable[[Link, QWidget], None]) -> None:
        super().__init__()
        self._action, self._link, self._name = action, link, name
        self._title = Elided(link.title, tr("Open {name}", name=link.title), "file", partial(open_link, link, self))
        self._title.setToolTip(tip(dotted(link.title, link.source, link.url)))
        self._rights = tag("", "small")
        self._remove = icon_button("close", "", self._toggle, "slight", size=12)
        rest = row(self._rights, self._remove, None, spacing=4)
        self.setLayout(column(Folding(self._title, rest, needs=400, stretch=1, spacing=4)))

    def refresh(self) -> None:
        link = next((each for each in self._action.now.links if address(each) == address(self._link)), self._link)
        removed = address(link) in self._action.unlinked
        owner = shortened(self._action.now.owner or "", 16)
        rights = tr(RIGHTS[link.editable], owner=owner).strip()
        self._rights.setText(tr("removed") if removed else rights)
        restyle(self._rights, "caution" if link.editable == "no" and not removed else "small")
        self._title.setEnabled(not removed)
        self._title.setAccessibleDescription(self._rights.text())

        self._remove.setIcon(icon("undo" if removed else "close"))
        self._remove.setToolTip(tr("Put back the link") if removed else tr("Remove the link"))
        words = tr("Put back {link} in {action}") if removed else tr("Remove {link} in {action}")
        self._remove.setAccessibleName(words.format(link=link.title, action=self._name))

    def _toggle(self) -> None:
        self._action.unlinked ^= {address(self._link)}
        self.edited.emit()
