"""The versions of the profile, or of one agent's directives: each as it was, and what it changed."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

from app.base.language import tr
from app.protocol.difference import changes, difference, sections
from app.protocol.directives import (
    Directives,
    GetWays,
    ListProfiles,
    ListVersions,
    ProfileVersion,
    SaveWays,
    Standing,
    Ways,
)
from app.protocol.profile import Profile
from app.ui.diff import HeadedChanges, readable
from app.ui.team.fields import Pick, reading
from app.ui.team.team import Team
from app.ui.team.views import Sheet
from app.ui.widgets import button, card, label, row, shortened
from app.ui.words import dotted, when


class Version(NamedTuple):
    stored: Directives | ProfileVersion
    text: str
    changed: str


class VersionsSheet(Sheet):
    def __init__(self, team: Team, agent: Directives | None) -> None:
        """Without an `agent`, they are the profile's."""
        super().__init__(team, tr("Directives of {name}", name=agent.name) if agent else tr("Versions of the profile"))
        self._agent = agent
        self._versions: dict[int, Version] = {}
        self.first = self._pick = Pick(tr("Version"))
        self._pick.activated.connect(self._show)
        self._text, self._changed = (
            reading("", tr("Text of this version")),
            reading("", tr("What this version changed")),
        )
        HeadedChanges(self._changed.document())
        self._restore = button(tr("Bring this version back"), self._bring_back)
        self._changes = card(self._changed)
        self.lay_out(
            self._changes,
            card(label(tr("Its text"), "strong"), self._text),
            above=[row(self._pick, None, self._restore), self.doing],
        )
        self._restore.hide()

    def refresh(self) -> None:
        if self._agent:
            self.loading.load(ListVersions(agent=self._agent.agent), tr("Listing the versions"), self._take_directives)
        else:
            self.loading.load(ListProfiles(), tr("Listing the versions"), self._take_profiles)

    def _take_directives(self, versions: list[Directives]) -> None:
        lines = [[it.removeprefix("- ") for it in each.text.splitlines() if it.strip()] for each in versions]
        changed = ["\n".join([tr("What it changed"), *changes(old, new)]) for new, old in pairwise(lines)]
        self._take([Version(each, each.text, words) for each, words in zip(versions, [*changed, ""], strict=False)])

    def _take_profiles(self, versions: list[ProfileVersion]) -> None:
        ways = [Ways(profile=each.profile) for each in versions]
        changed = [difference(old, new) for new, old in pairwise(ways)]
        self._take(
            [Version(each, worded(each.profile), words) for each, words in zip(versions, [*changed, ""], strict=False)]
        )

    def _take(self, versions: list[Version]) -> None:
        self._versions = {each.stored.version: each for each in versions}
        rows = {
            number: dotted(
                tr("Version {number}", number=number),
                when(stored.time) if stored.time else "",
                shortened(stored.by, 30),
                tr("Applies now") * (not at),
            )
            for at, (number, (stored, *_)) in enumerate(self._versions.items())
        }
        self._pick.offer(rows, self._pick.value)
        self._show()

    def _show(self) -> None:
        if version := self._versions.get(self._pick.value):
            for box, text in ((self._text, version.text), (self._changed, readable(version.changed))):
                if box.toPlainText() != text:
                    box.setPlainText(text)
            self._changes.setVisible(bool(version.changed))
            self._restore.setVisible(self._pick.currentIndex() > 0)

    def _bring_back(self) -> None:
        self.doing.do(GetWays(), tr("Bringing it back"), partial(self._save, self._versions[self._pick.value].stored))

    def _save(self, old: Directives | ProfileVersion, standing: Standing) -> None:
        edits = standing.now.model_copy(update={"directives": []})
        if isinstance(old, ProfileVersion):
            edits.profile = old.profile
        else:
            edits.directives = [old.model_copy(update={"version": max(self._versions)})]
        words = tr("Version {version} applies again, as an edit of yours.", version=old.version)
        self.doing.do(SaveWays(edited=edits), tr("Bringing it back"), lambda _: self.finish(words))


def worded(profile: Profile) -> str:
    blocks = ("\n".join([name, *(f"•  {it}" for it in lines)]) for name, lines in sections(profile).items() if lines)
    return "\n\n".join(blocks)
