"""Assigned work that has stopped, and what was done about each."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.base.language import tr, tr_count
from app.base.phrases import sentences
from app.protocol.stalls import GetStalls, Rules, Stall, Stalls
from app.ui.team.rules import RulesSheet
from app.ui.team.team import Team
from app.ui.team.views import Tab
from app.ui.team.words import named, since
from app.ui.widgets import button, column, frame, label, picture, reword, row, say, shortened, styled, wrappable
from app.ui.words import captioned, dotted, when

AT_A_TIME = 30
LATEST, MOST_HAPPENINGS = 1, 200
STATES = {
    "escalated": ("failed", tr("Escalated")),
    "calling": ("retry", tr("Asking the agent again")),
    "slow": ("unknown", tr("Taking long")),
    "over": ("allowed", tr("Over")),
}
EMPTY = tr(
    "Nothing has stalled. When an agent's item shows no activity for {minutes:g} minutes, Deskhand asks the agent "
    "again."
)
OFF = tr("Stalled work is not watched. Switch that on under Rules.")


class StallsTab(Tab):
    def __init__(self, team: Team) -> None:
        super().__init__(team)
        self._most = AT_A_TIME
        self._rules: Rules | None = None
        self._unfolded: set[str] = set()
        self._about, self._empty = label(role="muted"), label(role="muted")
        self._problem = label(role="error", selectable=True)
        self._more = button(tr("Show more stalls"), self._show_more, "link")
        self._look = button(tr("Look now"), self._sweep)
        actions = [self._look, button(tr("Rules…"), self._edit_rules)]
        self.lay_out(self._about, actions, self._problem, self._empty, self.cards, self._more)
        for widget in (self._problem, self._empty, self._more):
            widget.hide()

    def refresh(self) -> None:
        self.loading.load(GetStalls(most=self._most), tr("Looking for stalls"), self._show)

    def _sweep(self) -> None:
        self.doing.do(GetStalls(most=self._most, sweep=True), tr("Looking at the assigned items"), self._show)

    def _show_more(self) -> None:
        self._most += AT_A_TIME
        self.refresh()

    def _edit_rules(self) -> None:
        if self._rules:
            self.team.sheet_wanted.emit("rules", partial(RulesSheet, self.team, self._rules))

    def _show(self, found: Stalls) -> None:
        self._rules = rules = found.rules
        looked = (
            tr("Last looked: {time}", time=when(found.swept))
            if found.swept
            else tr("Deskhand watches the items that are assigned.")
        )
        self._about.setText(looked if rules.on else OFF)
        self._look.setVisible(rules.on)
        say(self._problem, wrappable(found.problem))
        if rules.reassign:
            then = tr_count(
                "After {count} call in vain, it gives the item to the agent's lead.",
                "After {count} calls in vain, it gives the item to the agent's lead.",
                rules.misses,
            )
        else:
            then = tr_count(
                "After {count} call in vain, it tells you.", "After {count} calls in vain, it tells you.", rules.misses
            )
        empty = sentences(EMPTY.format(minutes=rules.heartbeat_minutes), then)
        say(self._empty, empty * (rules.on and not found.stalls))
        keyed = {f"{each.item} {each.assignee.id}": each for each in found.stalls}
        self.cards.fill({key: ((each, _facts(each)), partial(self._card, key, each)) for key, each in keyed.items()})
        self._more.setVisible(len(found.stalls) >= self._most)

    def _card(self, key: str, stall: Stall) -> QWidget:
        def show(unfolded: bool) -> None:
            (self._unfolded.add if unfolded else self._unfolded.discard)(key)
            shown = stall.history[-(MOST_HAPPENINGS if unfolded else LATEST) :]
            say(history, "\n".join(wrappable(captioned(when(each.time), shortened(each.words, 400))) for each in shown))
            more = tr("Hide the history") if unfolded else tr("Show the history ({count})", count=len(stall.history))
            reword(fold, more * (len(stall.history) > LATEST))
            fold.setAccessibleName(tr("{more} of {label}", more=more, label=stall.label))

        history, fold = (
            label(role="muted", selectable=True),
            button("", lambda: show(key not in self._unfolded), "link"),
        )
        title = label(f"{stall.label}  {shortened(stall.title, 200)}", "strong")
        go = button(tr("Open"), partial(self.team.item_wanted.emit, stall.item))
        styled(go, "primary" if stall.state == "escalated" else "", tr("Open {name}", name=stall.label))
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
        tr("Quiet for {quiet_since}", quiet_since=since(stall.quiet_since))
        if stall.quiet_since and stall.state in ("calling", "escalated")
        else ""
    )
    misses = tr_count("{count} miss", "{count} misses", stall.misses) if stall.misses else ""
    return dotted(STATES[stall.state][1], named(stall.assignee), misses, quiet)
