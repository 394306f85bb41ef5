"""The team's profile and its agents' directives as they apply, and the change to them that waits."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.protocol.difference import sections
from app.protocol.directives import Directives, GetWays, ReleaseWays, ResetDirectives, RetryDelivery, Standing, Ways
from app.protocol.wire import Request
from app.ui.diff import HeadedChanges
from app.ui.rows import Row
from app.ui.team.fields import reading
from app.ui.team.sources import SourcesCard
from app.ui.team.team import Team
from app.ui.team.versions import VersionsSheet, worded
from app.ui.team.views import Tab
from app.ui.team.ways import WaysSheet
from app.ui.widgets import Line, button, card, column, confirm, frame, label, row, say, styled, tag, wrappable
from app.ui.words import dotted, when

ABOUT = "The profile says how your team works. Each agent's directives are made from it."
EMPTY = "It is empty. Let Deskhand learn it from your team's chat, or write it yourself with Edit."
WAITS = "A change waits for your review. Nothing applies before you have seen it."
LOCAL = (
    "It was learnt from local-only material, so Paperclip is not given it, and Deskhand's own agents work local only."
)
RELEASE = "Let the profile leave this computer?\n\nIt then goes to your agents' models, and to Paperclip if you use it."
RESET = "Give up your edits of the directives of {}?\n\nThe earlier versions keep them."


class DirectivesTab(Tab):
    def __init__(self, team: Team) -> None:
        super().__init__(team)
        self._standing: Standing | None = None
        self._review_wanted = False
        waits = row(label(WAITS), button("Review the change", self.review, "primary"), margins=(16, 8, 8, 8))
        waits.setStretch(0, 1)
        self._waits = frame(waits, "question")
        self._problem = label(role="error", selectable=True)
        edit = styled(button("Edit…", partial(self._edit, None)), "", "Edit the profile")
        self.lay_out(label(ABOUT, "muted"), [edit], self._waits, self._problem, SourcesCard(team), self.cards)
        self._waits.hide()
        self._problem.hide()

    def refresh(self) -> None:
        self.loading.load(GetWays(), "Looking at the directives", self._show)

    def review(self) -> None:
        self._review_wanted = True
        self.refresh()

    def _show(self, standing: Standing) -> None:
        self._standing, now = standing, standing.now
        self._waits.setVisible(bool(standing.proposed))
        say(self._problem, wrappable(standing.problem))
        facts = now.version, sections(now.profile), now.local_only
        rows: dict[str, Row] = {"profile": (facts, partial(self._profile, now))}
        rows |= {f"agent {each.agent}": (each, partial(self._agent, each)) for each in now.directives}
        self.cards.fill(rows)
        wanted, self._review_wanted = self._review_wanted, False
        if wanted and standing.proposed:
            self.team.sheet_wanted.emit("review", partial(WaysSheet, self.team, standing, True))

    def _profile(self, ways: Ways) -> QWidget:
        head = row(tag("Profile", "strong"), None)
        lines = column(head, spacing=3)
        if ways.version:
            versions = button(f"Versions ({ways.version})", partial(self._open_versions, None), "link")
            head.addWidget(styled(versions, "link", "Versions of the profile"))
        if ways.local_only:
            release = partial(self._do, ReleaseWays(version=ways.version), "Releasing it", "The profile is released.")
            local = row(
                label(LOCAL, "caution"),
                button("Release…", partial(confirm, self, RELEASE, "Release", release, "Keep it local")),
            )
            local.setStretch(0, 1)
            lines.addLayout(local)
        if text := worded(ways.profile):
            lines.addWidget(box := reading(text, "Profile"))
            HeadedChanges(box.document())
        else:
            lines.addWidget(label(EMPTY, "muted"))
        return card(lines)

    def _agent(self, directives: Directives) -> QWidget:
        name = directives.name
        facts = (
            f"Version {directives.version}",
            when(directives.time) if directives.time else "",
            "With your edits" * directives.edited,
        )
        lines = column(
            Line(f"Directives of {name}", "strong"),
            Line(dotted(*facts) if directives.version else "None yet", "small"),
            spacing=0,
        )
        actions = {}
        if directives.trouble:
            lines.addWidget(
                label(wrappable(f"It does not have this version yet. {directives.trouble}"), "error", selectable=True)
            )
            actions["Try again"] = self._deliver
        if directives.edited:
            reset = partial(
                self._do, ResetDirectives(agent=directives.agent), "Resetting them", "Your edits are given up."
            )
            actions["Reset"] = partial(confirm, self, RESET.format(name), "Reset", reset)
        if directives.version:
            actions["Read"] = partial(self._open_versions, directives)
        actions["Edit"] = partial(self._edit, directives.agent)
        buttons = [
            styled(button(verb, action), "", f"{verb}: directives of {name}") for verb, action in actions.items()
        ]
        line = row(lines, *buttons, spacing=6, margins=(16, 10, 10, 10))
        line.setStretch(0, 1)
        return frame(line, "card")

    def _do(self, request: Request[Standing], words: str, outcome: str) -> None:
        def done(standing: Standing) -> str:
            self._show(standing)
            return outcome

        self.doing.do(request, words, done)

    def _deliver(self) -> None:
        def tried(standing: Standing) -> str:
            self._show(standing)
            failed = any(each.trouble for each in standing.now.directives)
            return "That failed again." if failed else "The agents have their directives."

        self.doing.do(RetryDelivery(), "Giving them to the tracker", tried)

    def _edit(self, agent: str | None) -> None:
        if self._standing:
            self.team.sheet_wanted.emit(
                f"ways {agent or ''}", partial(WaysSheet, self.team, self._standing, False, agent)
            )

    def _open_versions(self, agent: Directives | None) -> None:
        self.team.sheet_wanted.emit("versions", partial(VersionsSheet, self.team, agent))
