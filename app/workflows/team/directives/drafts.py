"""The directives that follow from a profile and the person's edits, and making them the ones that apply."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.protocol.difference import sections
from app.protocol.directives import Directives, Line, Ways, text_of
from app.protocol.profile import Profile
from app.workflows.team.directives import lines as merge
from app.workflows.team.directives.store import Store, is_edited
from app.workflows.team.directives.wording import Member, made

BY_ITSELF = "Deskhand"


@dataclass(frozen=True)
class Drafts:
    """Of the agents of one tracker."""

    store: Store
    tracker: str

    def now(self) -> Ways:
        applies, newest = self.store.profile(), self.store.newest(self.tracker)
        directives = [
            newest[each.id].shown if each.id in newest else Directives(agent=each.id, name=each.name)
            for each in self._members
        ]
        return Ways(
            version=applies.version, profile=applies.profile, directives=directives, local_only=applies.local_only
        )

    def following(
        self, profile: Profile, edits: Sequence[Directives] = (), shown: Profile | None = None, afresh: str = ""
    ) -> Ways:
        """With their lines. The person made the `edits` to the texts that followed from `shown`.

        The agent that begins `afresh` loses its earlier edits.
        """
        applies, newest, typed = self.store.profile(), self.store.newest(self.tracker), {it.agent: it for it in edits}
        directives = []
        for member in self._members:
            last = newest.get(member.id)
            lines = last.lines if last else []
            if lines and member.id == afresh:
                lines = [line for line in lines if line.state == "made"] or made(profile, member).lines
            if edit := typed.get(member.id):
                lines = merge.edited(edit.lines or _for(member, lines, shown or applies.profile), edit.text)
                if edit.lines and last and edit.version != last.number:
                    lines = merge.with_later(lines, self.store.lines(self.tracker, member.id, edit.version), last.lines)
            lines = _for(member, lines, profile)
            drafted = Directives(agent=member.id, name=member.name, text=text_of(lines), lines=lines)
            drafted.version, drafted.edited = last.shown.version if last else 0, is_edited(lines)
            directives.append(drafted)
        return Ways(version=applies.version, profile=profile, directives=directives, local_only=applies.local_only)

    def apply(self, ways: Ways, by: str) -> bool:
        """Stores a version of each text that differs, and says whether there was one. Call it in a transaction."""
        newest, added = self.store.newest(self.tracker), False
        for each in ways.directives:
            last = newest.get(each.agent)
            if last and last.shown.text == each.text and last.local_only <= ways.local_only:
                if last.lines != each.lines:
                    self.store.put_lines(self.tracker, last, each.lines)
            elif each.lines:
                version = each.model_copy(update={"version": each.version + 1, "by": by})
                self.store.add_version(self.tracker, version, each.lines, ways.local_only)
                added = True
        return added

    def catch_up(self) -> bool:
        """For agents that are new or have changed. All that they get from the profile has been reviewed."""
        now = self.store.profile()
        return self.store.follow(self.tracker, now.version) and self.apply(self.following(now.profile), BY_ITSELF)

    @property
    def _members(self) -> list[Member]:
        return self.store.roster(self.tracker) or []


def without_lines(ways: Ways) -> Ways:
    return ways.model_copy(update={"directives": [it.model_copy(update={"lines": []}) for it in ways.directives]})


def _for(member: Member, lines: list[Line], profile: Profile) -> list[Line]:
    """An agent has no directives until there is something to say."""
    return merge.merged(lines, made(profile, member)) if lines or any(sections(profile).values()) else []
