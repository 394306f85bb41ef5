"""The profile as lines that can be reworded, removed and added to."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from app.base.language import tr, tr_count
from app.protocol.difference import HEADINGS
from app.protocol.profile import SORTS, Hours, Pattern, Profile, Sort
from app.ui.meetings.fields import Text
from app.ui.rows import Cards
from app.ui.widgets import button, column, frame, icon_button, label, row, styled, tag

NUMBERED = {
    "conventions": tr("convention {number}"),
    "priorities": tr("priority {number}"),
    "requests": tr("request {number}"),
}
ADD = {"conventions": tr("Add a convention"), "priorities": tr("Add a priority"), "requests": tr("Add a request")}
EXAMPLES = {
    "conventions": tr("Such as “Name the customer in each title”"),
    "priorities": tr("Such as “Complaints come before new offers”"),
    "requests": tr("Such as “The sales figures, each Monday”"),
}
LEARN_HOURS = tr("Learn the hours from the chat again")
ABOUT = tr("Click a line to reword it. What you write, reword or remove stays so when the chat is read again.")


@dataclass
class Entry:
    sort: Sort
    found: Pattern
    """One that the person adds has no id."""
    text: str
    removed: bool = False

    @property
    def edited(self) -> bool:
        return self.removed or self.text != self.found.text


class PatternsEditor(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._profile, self._applying = Profile(), set[str]()
        self._entries: dict[str, Entry] = {}
        self._rows = {sort: Cards(spacing=0) for sort in SORTS}
        self._fields: dict[str, Text] = {}
        self._hours = Text("", tr("Hours"), tr("Such as “Monday to Friday, 9 to 17”"))
        self._learn = styled(QCheckBox(LEARN_HOURS), "quiet", LEARN_HOURS)
        lines = column(label(ABOUT, "small"), spacing=10)
        for sort, rows in self._rows.items():
            add = button(ADD[sort], partial(self._add, sort), "link")
            lines.addLayout(column(label(HEADINGS[sort], "strong"), rows, row(add, None), spacing=2))
        lines.addLayout(column(label(HEADINGS["hours"], "strong"), self._hours, self._learn, spacing=2))
        self.setLayout(lines)

    @property
    def edited(self) -> bool:
        return any(each.edited for each in self._entries.values()) or self._typed_hours != self._profile.hours

    @property
    def profile(self) -> Profile:
        kept = [each for each in self._entries.values() if each.text and not each.removed]
        lists: dict[str, object] = {
            sort: [each.found.model_copy(update={"text": each.text}) for each in kept if each.sort == sort]
            for sort in SORTS
        }
        return self._profile.model_copy(update={**lists, "hours": self._typed_hours})

    @property
    def _typed_hours(self) -> Hours:
        hours = self._profile.hours
        own = hours.own and not self._learn.isChecked()
        return hours.model_copy(update={"text": self._hours.toPlainText().strip(), "own": own})

    def build_on(self, profile: Profile, applying: Profile) -> None:
        """The person's edits are kept. What is not in the one that is `applying` is marked as new."""
        if self._typed_hours.text == self._profile.hours.text:
            self._hours.setPlainText(profile.hours.text)
        self._profile, self._applying = profile, {each.text for sort in SORTS for each in applying.of(sort)}
        self._learn.setVisible(profile.hours.own)
        found = {each.id: Entry(sort, each, each.text) for sort in SORTS for each in profile.of(sort)}
        self._entries = found | {key: each for key, each in self._entries.items() if each.edited}
        self._show()

    def _show(self) -> None:
        for sort, rows in self._rows.items():
            entries = [(key, each) for key, each in self._entries.items() if each.sort == sort]
            rows.fill(
                {
                    key: (
                        (each.found, each.removed, number),
                        partial(self._row, key, NUMBERED[sort].format(number=number)),
                    )
                    for number, (key, each) in enumerate(entries, 1)
                }
            )

    def _row(self, key: str, name: str) -> QWidget:
        entry = self._entries[key]
        if entry.removed:
            line = row(label(entry.text, "dropped"), margins=(7, 2, 0, 2))
            line.addWidget(
                icon_button("undo", tr("Keep {name}", name=name), partial(self._remove, key, False), "slight", 16)
            )
        else:
            self._fields[key] = text = Text(entry.text, name.capitalize(), EXAMPLES[entry.sort])
            text.edited.connect(partial(self._reword, key))
            found = entry.found
            new = found.text and found.text not in self._applying
            seen = tr_count("{count} message", "{count} messages", found.seen) if found.seen else ""
            mark = tag(tr("New"), "news") if new else tag(tr("Yours") if found.own else seen, "small")
            line = row(
                text,
                mark,
                icon_button("close", tr("Remove {name}", name=name), partial(self._remove, key, True), "slight", 16),
            )
        line.setStretch(0, 1)
        return frame(line)

    def _reword(self, key: str, text: str) -> None:
        self._entries[key].text = text

    def _remove(self, key: str, removed: bool) -> None:
        self._entries[key].removed = removed
        self._show()

    def _add(self, sort: Sort) -> None:
        key = f"new {len(self._fields)}"
        self._entries[key] = Entry(sort, Pattern(id="", text=""), "")
        self._show()
        self._fields[key].setFocus()
