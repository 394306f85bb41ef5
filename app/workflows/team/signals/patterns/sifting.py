"""The built-in model sorts one message at a time, and then words the few that matter.

Asked for a list, a small model fills it with whatever was said. It does well with closed choices.
"""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.agent.examples import lesson
from app.agent.likeness import figures, nearest, share
from app.agent.passages import cut
from app.base.language import tr
from app.models.model import Prompt, odds_in
from app.protocol.profile import Sort
from app.workflows.asking import Asking
from app.workflows.team.signals.patterns import cues
from app.workflows.team.signals.patterns.merging import Finding, Merge
from app.workflows.team.signals.patterns.remarks import Remark, likeliest
from app.workflows.team.signals.patterns.wording import worded

SORTS: dict[str, Sort] = {"rule": "conventions", "priority": "priorities", "request": "requests"}
CHOICES = (*SORTS, "person", "other")
RELATIONS = ("same", "changed", "different")
MOST_SORTED, MOST_WORDED = 60, 24
GROUPED_TOKENS = 60_000
SHOWN_TOKENS = 120
SURE = 0.5
NEAR = 0.3
"""The share of words from which the model is asked whether two patterns are about one thing."""
SELECTED = tr("For speed, the model read the {:,} of {:,} different messages that are likeliest to show a pattern.")


@dataclass(frozen=True)
class Sifting:
    ask: Asking
    merge: Merge

    async def sift(self, said: Sequence[Remark]) -> list[str]:
        """Gives its notes. Each kind of call is made for all messages in a row, so that its examples are read once."""
        groups = await asyncio.to_thread(_grouped, said)
        chosen, sorted_ = groups[:MOST_SORTED], list[Finding]()
        for number, group in enumerate(chosen):
            text, doing = _shown(group), tr("Looking for patterns, {value}% read", value=100 * number // len(chosen))
            reply = await self.ask(f"sort{number}", Prompt(lesson("patterns-sort", text), choices=CHOICES), doing)
            odds = odds_in(reply, CHOICES)
            if sum(odds[each] for each in SORTS) >= SURE and not cues.CLAIMS_A_RIGHT.search(text):
                sort = SORTS[max(SORTS, key=odds.__getitem__)]
                if sort == "requests" and not cues.ASKS.search(text):  # an order to all, which it takes for a request
                    sort = "conventions"
                sorted_.append(Finding(sort, "", group, recurs=bool(cues.RECURS.search(text))))
        wanted = sorted(sorted_, key=_is_one_off)[:MOST_WORDED]
        wanted.sort(key=lambda each: each.sources[-1].days[-1])
        found = []
        for number, each in enumerate(wanted, 1):
            doing = tr("Writing down pattern {number} of {count}", number=number, count=len(wanted))
            found.append(await worded(self.ask, self.merge, f"words{number}", each, _shown(each.sources), doing))
        for number, finding in enumerate(filter(None, found), 1):
            self.merge.take(await self._related(number, finding))
        read = sum(map(len, chosen))
        return [SELECTED.format(read, len(said))] if read < len(said) else []

    async def _related(self, number: int, finding: Finding) -> Finding:
        asks = finding.sort == "requests"  # the same matter may be sorted as a rule once and as a priority later
        known = [each for sort, each in self.merge.known() if (sort == "requests") == asks] + self.merge.profile.dropped
        old = next((each for _, each in nearest(finding.text, known, lambda it: it.text)), None)
        if (
            not old
            or old.text == finding.text
            or max(share(old.text, finding.text), share(finding.text, old.text)) < NEAR
        ):
            return finding
        asked = Prompt(lesson("patterns-same", f"Old: {old.text}\nNew: {finding.text}"), choices=RELATIONS)
        odds = odds_in(await self.ask(f"same{number}", asked, tr("Comparing the patterns")), RELATIONS)
        if odds["same"] + odds["changed"] < SURE:
            return finding
        differs = odds["changed"] > odds["same"] or figures(finding.text) - figures(old.text)
        return replace(finding, replaces=old) if differs and not asks else replace(finding, same=old)


def _grouped(said: Sequence[Remark]) -> list[list[Remark]]:
    """Messages of nearly the same words go together, oldest first. The likeliest groups come first."""
    groups: list[list[Remark]] = []
    by_word: defaultdict[str, list[int]] = defaultdict(list)
    for remark in likeliest(said, GROUPED_TOKENS):
        near = sorted({at for word in remark.words for at in by_word[word][-20:]})
        if (at := next((at for at in near if _go_together(remark, groups[at][0])), None)) is not None:
            groups[at].append(remark)
            continue
        for word in remark.words:
            by_word[word].append(len(groups))
        groups.append([remark])
    return sorted(groups, key=lambda group: group[-1].promise + 2 * min(_times(group), 3))[::-1]


def _go_together(one: Remark, other: Remark) -> bool:
    return len(one.words & other.words) > 0.6 * len(one.words | other.words)


def _times(group: Sequence[Remark]) -> int:
    return sum(len(each.days) for each in group)


def _is_one_off(finding: Finding) -> bool:
    return finding.sort == "requests" and not finding.recurs and _times(finding.sources) == 1


def _shown(group: Sequence[Remark]) -> str:
    """The newest stands for all."""
    return cut(group[-1].text, SHOWN_TOKENS)
