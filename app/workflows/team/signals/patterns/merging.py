"""Merges a patch into the profile, finding by finding. What the person wrote or removed stays so."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from app.agent.likeness import alike
from app.base.inert import UNSEEN, for_any
from app.base.language import tr
from app.protocol.profile import SORTS, Pattern, Profile, Sort
from app.workflows.team.signals.patterns.remarks import Remark
from app.workflows.team.signals.patterns.screen import Screen

MOST = 20
"""Of one sort, besides the person's own."""
MOST_CANDIDATES = 40
LAPSE = timedelta(days=120)
"""For priorities and requests that no message shows any more. A convention is seldom repeated, and stays."""


@dataclass(frozen=True)
class Finding:
    sort: Sort
    text: str
    """Empty where it only confirms or ends a pattern."""
    sources: Sequence[Remark]
    same: Pattern | None = None
    replaces: Pattern | None = None
    recurs: bool = False
    """The message itself says so."""
    shown: Sequence[Remark] = ()
    """All that the model had before it, and could copy."""


@dataclass
class Merge:
    profile: Profile
    screen: Screen
    refused: int = 0
    _counted: dict[str, tuple[Pattern, set[Remark]]] = field(default_factory=dict)
    """By a pattern's id, how it stood before this run, and what has shown it since."""
    _contradicted: dict[str, str] = field(default_factory=dict)
    """The person's own patterns, and what the chat says now."""

    def known(self) -> list[tuple[Sort, Pattern]]:
        listed = [(sort, each) for sort in SORTS for each in self.profile.of(sort)]
        return [*listed, *(("requests", each) for each in self.profile.candidates)]

    def fault(self, finding: Finding) -> str:
        if finding.same or not finding.text:
            return ""
        sources, beside = (each.text for each in finding.sources), (each.spelt for each in finding.shown)
        return self.screen.fault(
            _line(finding.text), sources, beside, finding.replaces.text if finding.replaces else ""
        )

    def take(self, finding: Finding) -> None:
        if self.fault(finding):
            self.refused += 1
            return
        text, newest = _line(finding.text), max(each.days[-1] for each in finding.sources)
        everything = [*(each for _, each in self.known()), *self.profile.dropped]
        id = hashlib.sha256(text.encode()).hexdigest()[:8]  # so it is known again after the person has reworded it
        same = finding.same or next((it for it in everything if text and (it.id == id or alike(text, it.text))), None)
        if (old := finding.replaces) and old is not same:
            if old.last and old.last > newest:  # an older export was read after a newer one
                return
            if old.own and old not in self.profile.dropped:  # with both, agents would have two rules for one thing
                self._contradicted[old.text] = same.text if same else text
                return
            self._keep(lambda each: each is not old)
        if not same and text:
            same = Pattern(id=id, text=text)
            (self.profile.candidates if finding.sort == "requests" else self.profile.of(finding.sort)).append(same)
        if same:
            self._count(same, finding.sources)
            if same in self.profile.candidates and (same.seen > 1 or finding.recurs):
                self.profile.candidates.remove(same)
                self.profile.requests.append(same)

    def finished(self, today: date | None) -> Profile:
        """`today` is the day of the newest message."""
        profile = self.profile
        for patterns in (profile.priorities, profile.requests, profile.candidates):
            patterns[:] = [it for it in patterns if it.own or not (today and it.last and today - it.last > LAPSE)]
        for patterns, most in (*((profile.of(sort), MOST) for sort in SORTS), (profile.candidates, MOST_CANDIDATES)):
            learnt = [each for each in patterns if not each.own]
            weakest = sorted(learnt, key=lambda it: (min(it.seen, 3), it.last or date.min), reverse=True)[most:]
            patterns[:] = [each for each in patterns if each not in weakest]
        return profile

    def notes(self) -> list[str]:
        words = tr(
            "Patterns that were left out, since they named or rated a person, gave a permission, or did not keep to "
            "the messages in words of their own: {count}.",
            count=self.refused,
        )
        notes = [words] * bool(self.refused)
        for own, new in self._contradicted.items():
            now = tr("now says “{new}”", new=for_any(new)) if new else tr("no longer keeps to it")
            notes.append(
                tr(
                    "Your pattern “{own}” stays until you reword or remove it, though the chat {now}.",
                    own=for_any(own),
                    now=now,
                )
            )
        return notes

    def _count(self, pattern: Pattern, sources: Sequence[Remark]) -> None:
        """Messages up to its last day may have been counted by an earlier run."""
        before, shown = self._counted.setdefault(pattern.id, (pattern.model_copy(), set()))
        shown.update(sources)
        days = [day for each in shown for day in each.days]
        newer = sum(day > (before.last or date.min) for day in days)
        pattern.seen, pattern.last = max(before.seen + newer, len(days)), max(*days, before.last or date.min)

    def _keep(self, kept: Callable[[Pattern], bool]) -> None:
        for patterns in (*map(self.profile.of, SORTS), self.profile.candidates):
            patterns[:] = filter(kept, patterns)


def _line(text: str) -> str:
    return UNSEEN.sub("", " ".join(text.split())).strip('-•*" ')
