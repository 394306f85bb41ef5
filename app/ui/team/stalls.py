"""Assigned work that has stopped, and what was done about each."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.protocol.stalls import GetStalls, Rules, Stall, Stalls
from app.ui.team.rules import RulesSheet
from app.ui.team.team import Team
from app.ui.team.views import Tab
from app.ui.team.words import named, since
from app.ui.widgets import button, column, frame, label, picture, reword, row, say, shortened, styled, wrappable
from app.ui.words import counted, dotted, when

AT_A_TIME = 30
LATEST, MOST_HAPPENINGS = 1, 200
STATES = {
    "escalated": ("failed", "Escalated"),
    "calling": ("retry", "Asking the agent again"),
    "slow": ("unknown", "Taking long"),
    "over": ("allowed", "Over"),
}
EMPTY = (
    "Nothing has stalled. When an agent's item shows no activity for {minutes:g} minutes, Deskhand asks the agent "
    "again. After {misses} in vain, {then}."
)
OFF = "Stalled work is not watched. Switch that on under Rules."


class StallsTab(Tab):
    def __init__(self, team: Team) -> None:
        super().__init__(team)
        self._most = AT_A_TIME
        self._rules: Rules | None = None
        self._unfolded: set[str] = set()
        self._about, self._empty = label(role="muted"), label(role="muted")
        self._problem = label(role="error", selectable=True)
        self._more = button("Show more stalls", self._show_more, "link")
        self._look = button("Look now", self._sweep)
        actions = [self._look, button("Rules…", self._edit_rules)]
        self.lay_out(self._about, actions, self._problem, self._empty, self.cards, self._more)
        for widget in (self._problem, self._empty, self._more):
            widget.hide()

    def refresh(self) -> None:
        self.loading.load(GetStalls(most=self._most), "Looking for stalls", self._show)

    def _sweep(self) -> None:
        self.doing.do(GetStalls(most=self._most, sweep=True), "Looking at the assigned items", self._show)

    def _show_more(self) -> None:
        self._most += AT_A_TIME
        self.refresh()

    def _edit_rules(self) -> None:
        if self._rules:
            self.team.sheet_wanted.emit("rules", partial(RulesSheet, self.team, self._rules))

    def _show(self, found: Stalls) -> None:
        self._rules = rules = found.rules
        looked = f"Last looked: {when(found.swept)}" if found.swept else "Deskhand watches the items that are assigned."
        self._about.setText(looked if rules.on else OFF)
        self._look.setVisible(rules.on)
        say(self._problem, wrappable(found.problem))
        then = "it gives the item to the agent's lead" if rules.reassign else "it tells you"
        empty = EMPTY.format(minutes=rules.heartbeat_minutes, misses=counted(rules.misses, "call"), then=then)
        say(self._empty, empty * (rules.on and not found.stalls))
        keyed = {f"{each.item} {each.assignee.id}": each for each in found.stalls}
        self.cards.fill({key: ((each, _facts(each)), partial(self._card, key, each)) for key, each in keyed.items()})
        self._more.setVisible(len(found.stalls) >= self._most)

    def _card(self, key: str, stall: Stall) -> QWidget:
        def show(unfolded: bool) -> None:
            (self._unfolded.add if unfolded else self._unfolded.discard)(key)
            shown = stall.history[-(MOST_HAPPENINGS if unfolded else LATEST) :]
            say(history, "\n".join(wrappable(f"{when(each.time)}: {shortened(each.words, 400)}") for each in shown))
            more = "Hide the history" if unfolded else f"Show the history ({len(stall.history)})"
            reword(fold, more * (len(stall.history) > LATEST))
            fold.setAccessibleName(f"{more} of {stall.label}")

        history, fold = (
            label(role="muted", selectable=True),
            button("", lambda: show(key not in self._unfolded), "link"),
        )
        title = label(f"{stall.label}  {shortened(stall.title, 200)}", "strong")
        go = button("Open", partial(self.team.item_wanted.emit, stall.item))
        styled(go, "primary" if stall.state == "escalated" else "", f"Open {stall.label}")
        go.setAccessibleDescription(dotted(stall.title, _facts(stall)))
        head = row(
            picture(STATES[stall.state][0]), column(title, label(_facts(stall), "small"), spacing=0), go, spacing=10
        )
        head.setStretch(1, 1)
        below = column(history, row(fold, None), spacing=2, margins=(26, 0, 0, 0))
        made = frame(column(head, below, spacing=4, margins=(14, 10, 10, 8)), "card")
        show(key in self._unfolded)
        return made


def _facts(stall: Stall) -> str:
    quiet = (
        f"Quiet for {since(stall.quiet_since)}" if stall.quiet_since and stall.state in ("calling", "escalated") else ""
    )
    return dotted(STATES[stall.state][1], named(stall.assignee), counted(stall.misses, "miss", "misses"), quiet)
