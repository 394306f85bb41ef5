"""Makes an agent's directives from the profile. No model takes part, so the same profile gives the same lines."""

from dataclasses import dataclass
from itertools import zip_longest

from app.base.inert import UNSEEN, for_any
from app.base.phrases import clipped
from app.base.prompts import prompt
from app.protocol.difference import IN_ENGLISH
from app.protocol.directives import LONGEST_PATTERN, Line
from app.protocol.profile import SORTS, Pattern, Profile
from app.protocol.wire import Data

MOST_BYTES = 6000
"""Of the profile's lines. Bytes, since they follow a model's tokens more nearly than characters do."""
LONGEST_FACT = 200
WAYS = "\0"


class Member(Data):
    """What an agent's directives say of it."""

    id: str
    name: str
    role: str = ""
    lead: str = ""


@dataclass(frozen=True)
class Made:
    lines: list[Line]
    bare: dict[str, str]
    """For each line that only opens a section without patterns, the key of that section's heading."""


def made(profile: Profile, member: Member) -> Made:
    facts = {name: _inert(getattr(member, name), LONGEST_FACT) for name in ("name", "role", "lead")}
    ways = _ways(profile)
    lines = []
    # People's edits are tied to these numbers, so a new line of the prompt must not shift the others.
    for number, text in enumerate(prompt("directives", ways=WAYS, **facts).split("\n")):
        if text == WAYS:
            lines += ways.lines
        elif not text.endswith(": "):
            lines.append(Line(key=f"frame/{number}", text=text))
    return Made(lines, ways.bare)


def one_line(text: str) -> str:
    return " ".join(UNSEEN.sub("", " ".join(text.split())).split())


def _ways(profile: Profile) -> Made:
    hours = profile.hours
    sections: dict[str, list[Pattern]] = {sort: profile.of(sort) for sort in SORTS}
    sections["hours"] = [Pattern(id="/hours", text=hours.text, own=hours.own)] if hours.text else []
    texts = _fitting(sections)
    lines, bare = [], dict[str, str]()
    for name, patterns in sections.items():
        opening = [Line(key=f"gap/{name}", text=""), Line(key=f"heading/{name}", text=f"## {IN_ENGLISH[name]}")]
        listed = [Line(key=f"pattern/{each.id}", text=texts[each.id]) for each in patterns if each.id in texts]
        lines += opening + listed
        if not listed:
            bare |= {each.key: opening[-1].key for each in opening}
    return Made(lines, bare)


def _fitting(sections: dict[str, list[Pattern]]) -> dict[str, str]:
    """The person's own come first, and then each section in turn. Counts play no part: they change unreviewed."""
    in_turn = [each for row in zip_longest(*sections.values()) for each in row if each]
    texts, left = {}, MOST_BYTES
    for pattern in sorted(in_turn, key=lambda each: not each.own):
        text = f"- {one_line(pattern.text) if pattern.own else _inert(pattern.text, LONGEST_PATTERN)}"
        if (size := len(text.encode()) + 1) <= left:
            texts[pattern.id], left = text, left - size
    return texts


def _inert(text: str, longest: int) -> str:
    """Some agents read `@path` in their instructions as a file to include, and most read Markdown."""
    line = for_any(one_line(text))
    return clipped(line, longest)
