"""What the maintenance agent proposes. Approval, assignment and the start of work each have a place of their own."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from app.base.language import tr, tr_as
from app.base.phrases import in_a_row
from app.protocol.items import CLOSED
from app.protocol.proposals import CheckProposals, Decide, ListProposals, Proposal
from app.ui.team.proposing import ProposingSheet
from app.ui.team.team import Team
from app.ui.team.views import Tab
from app.ui.team.words import channel, named
from app.ui.widgets import Line, button, column, frame, label, picture, row, say, shortened, styled, wrappable
from app.ui.words import captioned, dotted, when

AT_A_TIME = 30

UNDECIDED = ("waiting", "conflict")
PICTURES = {
    "waiting": "unknown",
    "conflict": "failed",
    "approving": "step",
    "rejecting": "step",
    "approved": "allowed",
    "rejected": "denied",
    "overtaken": "skipped",
}
ABOUT = tr("Nothing here is worked on before a person approves and assigns it.")
EMPTY = tr(
    "No proposal yet. On a schedule, an agent that can only read examines one of your projects, and proposes "
    "what should be done there. You approve or reject each proposal here, or with a reaction in Slack.\n\n"
    "Begin with Set up."
)


class ProposalsTab(Tab):
    follows_tracker = True

    def __init__(self, team: Team) -> None:
        super().__init__(team)
        self._most = AT_A_TIME
        self._on_show: dict[str, Proposal] = {}
        self._decided: dict[str, Proposal] = {}
        self._visiting = False
        """The person has opened one of the items, and will be back."""
        self._empty = label(role="muted")
        self._more = button(tr("Show more proposals"), self._show_more, "link")
        self._check = button(tr("Check now"), self._check_now)
        self._check.setToolTip(tr("Reads the reactions in Slack, and tries again what has failed"))
        set_up = button(tr("Set up…"), partial(team.sheet_wanted.emit, "proposing", partial(ProposingSheet, team)))
        self.lay_out(label(ABOUT, "muted"), [self._check, set_up], self._empty, self.cards, self._more)
        for widget in (self._check, self._empty, self._more):
            widget.hide()

    def refresh(self) -> None:
        self.loading.load(ListProposals(most=self._most), tr("Looking for proposals"), self._show)

    def showEvent(self, event: QShowEvent) -> None:
        if not (self._visiting or event.spontaneous()):
            self._on_show, self._decided = {}, {}
        self._visiting = False
        super().showEvent(event)

    def _check_now(self) -> None:
        self.doing.do(CheckProposals(), tr("Checking the proposals"), lambda _: self.refresh())

    def _show_more(self) -> None:
        self._most += AT_A_TIME
        self.refresh()

    def _show(self, proposals: list[Proposal]) -> None:
        """While the person looks, no card moves: a second click would decide the one that took its place."""
        found = self._decided | {each.item.id: each for each in proposals}
        self._on_show = {id: found[id] for id in [*self._on_show, *found] if id in found}
        self.cards.fill({id: (each, partial(self._card, each)) for id, each in self._on_show.items()})
        say(self._empty, "" if proposals else EMPTY)
        self._check.setVisible(any(each.posted or each.trouble for each in proposals))
        self._more.setVisible(len(proposals) >= self._most)

    def _card(self, proposal: Proposal) -> QWidget:
        item = proposal.item
        posted = tr("Posted in {posted}", posted=channel(proposal.posted)) if proposal.posted else ""
        lines = column(label(shortened(item.title, 300), "strong"), spacing=4, margins=(16, 12, 12, 12))
        lines.addWidget(Line(dotted(item.label, proposal.project, when(item.created), posted), "small"))
        if opening := item.description.strip().partition("\n\n")[0]:
            lines.addWidget(label(wrappable(shortened(opening, 400))))
        if proposal.paths:
            lines.addWidget(label(wrappable(shortened(captioned(tr("Files"), in_a_row(proposal.paths)), 200)), "small"))
        facts = _facts(proposal)
        lines.addLayout(row(*(_fact(title, *fact) for title, fact in facts.items()), spacing=12, margins=(0, 4, 0, 4)))
        if proposal.trouble:
            lines.addWidget(label(wrappable(shortened(proposal.trouble, 600)), "error", selectable=True))
        lines.addLayout(self._actions(proposal))
        made = styled(
            frame(lines),
            "question" if proposal.state in UNDECIDED else "card",
            tr("Proposal {label}", label=item.label),
        )
        made.setAccessibleDescription(
            dotted(item.title, *(captioned(title, words) for title, (_, words) in facts.items()))
        )
        return made

    def _actions(self, proposal: Proposal) -> QLayout:
        item = proposal.item
        unassigned = proposal.state == "approved" and item.assignee.kind == "nobody" and item.status not in CLOSED
        buttons = [button(tr("Assign…") if unassigned else tr("Open"), partial(self._visit, item.id))]
        if proposal.state in UNDECIDED:
            buttons[:0] = [
                button(tr("Approve"), partial(self._decide, proposal, True), "primary"),
                button(tr("Reject"), partial(self._decide, proposal, False)),
            ]
        for each in buttons:
            each.setAccessibleName(f"{each.text().rstrip('…')} {item.label}")
            each.setAccessibleDescription(item.title)
        return row(None, *buttons, spacing=6) if len(buttons) == 1 else row(*buttons[:2], None, buttons[2], spacing=6)

    def _visit(self, item: str) -> None:
        self._visiting = True
        self.team.item_wanted.emit(item)

    def _decide(self, proposal: Proposal, approve: bool) -> None:
        def decided(now: Proposal) -> None:
            self._decided[now.item.id] = now
            self.refresh()

        item = proposal.item.label
        words = tr("Approving {item}", item=item) if approve else tr("Rejecting {item}", item=item)
        self.doing.do(Decide(item=proposal.item.id, approve=approve), words, decided, self.refresh)


def _facts(proposal: Proposal) -> dict[str, tuple[str, str]]:
    """Each has an icon and words."""
    item, confirmed = proposal.item, proposal.state in ("approved", "rejected") and proposal.decided
    assigned = item.assignee.kind != "nobody"
    begun = tr("Done. Started") if item.status == "done" else tr_as("work", "Started")
    work = f"{begun}\n{when(item.started)}" if item.started else tr("Not started")
    return {
        tr("Approval"): (PICTURES[proposal.state], proposal.standing + (f"\n{when(confirmed)}" if confirmed else "")),
        tr("Assignment"): ("allowed", tr("Assigned to {assignee}", assignee=named(item.assignee)))
        if assigned
        else ("open", tr("Not assigned")),
        tr("Work"): ("allowed" if item.started else "open", work),
    }


def _fact(title: str, look: str, words: str) -> QWidget:
    icon, text = picture(look), label(words)
    icon.setContentsMargins(0, 2, 0, 0)
    for each in (icon, text):
        each.setAlignment(Qt.AlignmentFlag.AlignTop)
    line = row(icon, text, spacing=6)
    line.setStretch(1, 1)
    lines = column(label(title, "small"), line, spacing=0)
    lines.setAlignment(Qt.AlignmentFlag.AlignTop)
    made = frame(lines)

    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)  # so that all three are as wide
    return made
