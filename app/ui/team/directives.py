"""The team's profile and its agents' directives as they apply, and the change to them that waits."""

from functools import partial

from PySide6.QtWidgets import QWidget

from app.base.language import tr, tr_as, tr_later
from app.base.phrases import sentences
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

ABOUT = tr("The profile says how your team works. Each agent's directives are made from it.")
EMPTY = tr("It is empty. Let Deskhand learn it from your team's chat, or write it yourself with Edit.")
WAITS = tr("A change waits for your review. Nothing applies before you have seen it.")
LOCAL = tr(
    "It was learnt from local-only material, so Paperclip is not given it, and Deskhand's own agents work local only."
)
RELEASE = tr(
    "Let the profile leave this computer?\n\nIt then goes to your agents' models, and to Paperclip if you use it."
)
RESET = tr_later("Give up your edits of the directives of {name}?\n\nThe earlier versions keep them.")


class DirectivesTab(Tab):
    def __init__(self, team: Team) -> None:
        super().__init__(team)
        self._standing: Standing | None = None
        self._review_wanted = False
        waits = row(label(WAITS), button(tr("Review the change"), self.review, "primary"), margins=(16, 8, 8, 8))
        waits.setStretch(0, 1)
        self._waits = frame(waits, "question")
        self._problem = label(role="error", selectable=True)
        edit = styled(button(tr("Edit…"), partial(self._edit, None)), "", tr("Edit the profile"))
        self.lay_out(label(ABOUT, "muted"), [edit], self._waits, self._problem, SourcesCard(team), self.cards)
        self._waits.hide()
        self._problem.hide()

    def refresh(self) -> None:
        self.loading.load(GetWays(), tr("Looking at the directives"), self._show)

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
        head = row(tag(tr("Profile"), "strong"), None)
        lines = column(head, spacing=3)
        if ways.version:
            versions = button(
                tr("Versions ({version})", version=ways.version), partial(self._open_versions, None), "link"
            )
            head.addWidget(styled(versions, "link", tr("Versions of the profile")))
        if ways.local_only:
            release = partial(
                self._do, ReleaseWays(version=ways.version), tr("Releasing it"), tr("The profile is released.")
            )
            local = row(
                label(LOCAL, "caution"),
                button(tr("Release…"), partial(confirm, self, RELEASE, tr("Release"), release, tr("Keep it local"))),
            )
            local.setStretch(0, 1)
            lines.addLayout(local)
        if text := worded(ways.profile):
            lines.addWidget(box := reading(text, tr("Profile")))
            HeadedChanges(box.document())
        else:
            lines.addWidget(label(EMPTY, "muted"))
        return card(lines)

    def _agent(self, directives: Directives) -> QWidget:
        name = directives.name
        facts = (
            tr("Version {version}", version=directives.version),
            when(directives.time) if directives.time else "",
            tr("With your edits") * directives.edited,
        )
        lines = column(
            Line(tr("Directives of {name}", name=name), "strong"),
            Line(dotted(*facts) if directives.version else tr("None yet"), "small"),
            spacing=0,
        )
        actions = {}
        if directives.trouble:
            lines.addWidget(
                label(
                    wrappable(sentences(tr("It does not have this version yet."), directives.trouble)),
                    "error",
                    selectable=True,
                )
            )
            actions[tr("Try again")] = self._deliver
        if directives.edited:
            reset = partial(
                self._do, ResetDirectives(agent=directives.agent), tr("Resetting them"), tr("Your edits are given up.")
            )
            actions[tr("Reset")] = partial(confirm, self, tr(RESET, name=name), tr("Reset"), reset)
        if directives.version:
            actions[tr_as("look at", "Read")] = partial(self._open_versions, directives)
        actions[tr("Edit")] = partial(self._edit, directives.agent)
        buttons = [
            styled(button(verb, action), "", tr("{verb}: directives of {name}", verb=verb, name=name))
            for verb, action in actions.items()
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
            return tr("That failed again.") if failed else tr("The agents have their directives.")

        self.doing.do(RetryDelivery(), tr("Giving them to the tracker"), tried)

    def _edit(self, agent: str | None) -> None:
        if self._standing:
            self.team.sheet_wanted.emit(
                f"ways {agent or ''}", partial(WaysSheet, self.team, self._standing, False, agent)
            )

    def _open_versions(self, agent: Directives | None) -> None:
        self.team.sheet_wanted.emit("versions", partial(VersionsSheet, self.team, agent))
