"""A change of the profile and the directives, for a person to read. What comes begins with +, and what goes with -."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from app.base.inert import for_any
from app.base.language import tr, tr_later
from app.base.phrases import in_a_row
from app.protocol.directives import Ways
from app.protocol.profile import SORTS, Profile

IN_ENGLISH = {
    "conventions": tr_later("Conventions"),
    "priorities": tr_later("Priorities"),
    "requests": tr_later("Recurring requests"),
    "hours": tr_later("Hours"),
}
"""As they stand in an agent's directives."""
HEADINGS = {name: tr(heading) for name, heading in IN_ENGLISH.items()}


def sections(profile: Profile) -> dict[str, list[str]]:
    """All that a person sees of a profile, by heading."""
    listed = {HEADINGS[sort]: [each.text for each in profile.of(sort)] for sort in SORTS}
    return listed | {HEADINGS["hours"]: [profile.hours.text] if profile.hours.text else []}


def changes(before: Sequence[str], after: Sequence[str]) -> list[str]:
    found = []
    for how, start, end, first, last in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if how != "equal":
            found += [f"- {line}" for line in before[start:end]] + [f"+ {line}" for line in after[first:last]]
    return found


def difference(now: Ways, new: Ways) -> str:
    """What is the same for all agents stands once, so that a team of twenty does not make it twenty times as long."""
    before, after = sections(now.profile), sections(new.profile)
    blocks = {heading: changes(before[heading], after[heading]) for heading in after}
    of_profile = [line for lines in blocks.values() for line in lines]
    headings = {f"{sign} ## {heading}" for heading in IN_ENGLISH.values() for sign in "+-"}
    told = {*of_profile, *headings}
    # Directives hold what was learnt as inert text.
    as_in_profile = {for_any(text): text for texts in (*before.values(), *after.values()) for text in texts}
    old = {each.agent: _lines(each.text, as_in_profile) for each in now.directives}
    agents = []
    for each in new.directives:
        has = _lines(each.text, as_in_profile)
        if (lines := changes(old.get(each.agent, []), has)) or of_profile:
            agents.append(
                (" ".join(each.name.split()), [it for it in lines if it not in told], _spared(of_profile, has))
            )
    shared = [line for line in agents[0][1] if all(line in lines for _, lines, _ in agents)] if agents[1:] else []
    blocks[tr("In the directives of each of these agents")] = shared
    alike: dict[tuple[str, ...], list[str]] = {}
    for name, lines, spared in agents:
        alike.setdefault((*(line for line in lines if line not in shared), *spared), []).append(name)
    parts = ["\n".join([heading, *lines]) for heading, lines in blocks.items() if lines]
    for rest, names in alike.items():
        whose = in_a_row(names)
        if not (of_profile or shared):
            heading = tr("Directives of {names}", names=whose)
        elif rest:
            heading = tr("Directives of {names}: as above, and", names=whose)
        else:
            heading = tr("Directives of {names}: as above", names=whose)
        parts += ["\n".join([heading, *rest])] * bool(of_profile or shared or rest)
    return "\n\n".join(parts)


def _spared(of_profile: list[str], has: list[str]) -> list[str]:
    """Where the person's edits of an agent's text, or its size, keep the profile's change from it."""
    left_out = [tr("Left out: {line}", line=line[2:]) for line in of_profile if line[0] == "+" and line[2:] not in has]
    gone = [line[2:] for line in of_profile if line[0] == "-" and f"+{line[1:]}" not in of_profile]
    return left_out + [tr("Kept: {text}", text=text) for text in gone if text in has]


def _lines(text: str, as_in_profile: dict[str, str]) -> list[str]:
    """Without their dashes, which would read as removals."""
    lines = (line.removeprefix("- ") for line in text.split("\n") if line.strip())
    return [as_in_profile.get(line, line) for line in lines]
