"""A change of the profile and the directives, for a person to read. Lines begin with + or -, or are headings."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from app.protocol.directives import Ways
from app.protocol.profile import SORTS, Profile

HEADINGS = {
    "conventions": "Conventions",
    "priorities": "Priorities",
    "requests": "Recurring requests",
    "hours": "Hours",
}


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
    headings = {f"{sign} ## {heading}" for heading in after for sign in "+-"}
    told = {*of_profile, *headings}
    texts = {each.agent: each.text for each in now.directives}
    agents = [(each.name, changes(_lines(texts.get(each.agent, "")), _lines(each.text))) for each in new.directives]
    agents = [(name, lines) for name, lines in agents if lines or of_profile]
    shared = [line for line in agents[0][1] if line not in told] if agents[1:] else []
    shared = [line for line in shared if all(line in lines for _, lines in agents)]
    blocks["In the directives of each of these agents"] = shared
    alike: dict[tuple[str, ...], list[str]] = {}
    for name, lines in agents:
        own = [line for line in lines if line not in told and line not in shared]
        spared = [f"Not for them: {line}" for line in of_profile if line not in lines]
        alike.setdefault((*own, *spared), []).append(" ".join(name.split()))
    for rest, names in alike.items():
        if of_profile or shared:
            blocks[f"Directives of {', '.join(names)}: as above{', and' * bool(rest)}"] = [*rest, ""]
        else:
            blocks[f"Directives of {', '.join(names)}"] = [*rest]
    return "\n\n".join("\n".join([heading, *lines]).strip() for heading, lines in blocks.items() if lines)


def _lines(text: str) -> list[str]:
    """Without their dashes, which would read as removals."""
    return [line.removeprefix("- ") for line in text.split("\n") if line.strip()]
