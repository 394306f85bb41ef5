"""The profile as a text that a person edits, and what their edit means."""

import re
from difflib import get_close_matches

from app.base.language import spellings, tr
from app.base.problem import Problem
from app.protocol.difference import HEADINGS, IN_ENGLISH, sections
from app.protocol.directives import LONGEST_PATTERN, MOST_PATTERNS, Ways
from app.protocol.profile import SORTS, Pattern, Profile, Sort

TITLE = re.compile(
    r"#\s*(?:Profile\b|团队画像)"
    r"(?:(?:, version |，第 )(?P<version>\d+)(?: 版)?|(?:, as proposed in |，)(?P<question>\w+)(?: 中建议的版本)?)?",
    re.IGNORECASE,
)
"""In either language, like the headings: a copy may have been taken in the other."""
HEADING = re.compile(r"#+\s+(.*)|##+(.*)")
BULLET = re.compile(r"[-*•]\s+|[-•]|\d+[.)]\s+")
LONGEST = 2 * len(HEADINGS) * MOST_PATTERNS * LONGEST_PATTERN


def written(ways: Ways) -> str:
    title = (
        tr("# Profile, as proposed in {question}", question=ways.question)
        if ways.question
        else tr("# Profile, version {version}", version=ways.version)
    )
    parts = ([f"## {name}", *(f"- {text}" for text in texts)] for name, texts in sections(ways.profile).items())
    return "\n\n".join([title, *map("\n".join, parts)])


def read(text: str, shown: Ways) -> Profile:
    """A section whose heading is left out stays as it is."""
    profile = shown.profile.model_copy(deep=True)
    for name, texts in _sections(text, shown).items():
        if name == "hours":
            profile.hours.text = " ".join(texts)
        for sort in SORTS:
            if sort == name:
                setattr(profile, sort, _patterns(texts, shown.profile.of(sort)))
    return profile


def find(profile: Profile, words: str) -> tuple[Sort, Pattern]:
    listed = [(sort, each) for sort in SORTS for each in profile.of(sort)]
    wanted = " ".join(words.casefold().split())
    found = [it for it in listed if wanted in (it[1].id, it[1].text.casefold())]
    found = found or [it for it in listed if wanted and wanted in it[1].text.casefold()]
    if not found:
        raise Problem(tr("No pattern has the words “{words}”. `deskhand team profile` shows them all.", words=words))
    if len(found) > 1:
        raise Problem(
            "\n".join(
                [tr("Several patterns have the words “{words}”:", words=words), *(f"- {it.text}" for _, it in found)]
            )
        )
    return found[0]


def _sections(text: str, shown: Ways) -> dict[str, list[str]]:
    if len(text) > LONGEST:
        raise Problem(tr("This is more than the {longest:,} characters that a profile can have.", longest=LONGEST))
    names = {words.casefold(): name for name, heading in IN_ENGLISH.items() for words in (name, *spellings(heading))}
    found: dict[str, list[str]] = {}
    texts: list[str] | None = None
    for number, line in enumerate(text.splitlines(), 1):
        words = line.strip()
        heading = HEADING.fullmatch(words)
        name = names.get((heading[1] or heading[2] if heading else words).strip(" :：").casefold())
        if title := TITLE.fullmatch(words):
            _check_title(title, shown)
        elif name:
            texts = found.setdefault(name, [])
        elif heading or (words and texts is None):
            raise Problem(
                tr(
                    "Line {number} must be one of the headings, or below one: {names}.",
                    number=number,
                    names=", ".join(HEADINGS.values()),
                )
            )
        elif texts is not None and words:
            bullet = BULLET.match(words)
            if texts and not bullet and line[0].isspace():  # an editor has wrapped it
                texts[-1] += f" {words}"
            else:
                texts.append(words[bullet.end() if bullet else 0 :])
    if not found:
        raise Problem(tr("This holds no profile. Begin with what `deskhand team profile` prints."))
    return found


def _check_title(title: re.Match[str], shown: Ways) -> None:
    """An older copy would remove all that has been added since."""
    if title["question"] and title["question"] != shown.question:
        raise Problem(tr("This is a copy of a proposed change, and not the one that you are editing. Take a new copy."))
    if title["version"] and (shown.question or int(title["version"]) != shown.version):
        raise Problem(
            tr(
                "This is a copy of version {version}, which is not the one that you are editing. Take a new copy, "
                "or remove its first line to use it all the same.",
                version=title["version"],
            )
        )


def _patterns(texts: list[str], before: list[Pattern]) -> list[Pattern]:
    """A line that is much like one that has gone is that pattern in other words."""
    if len(texts) > max(MOST_PATTERNS, len(before)):
        raise Problem(
            tr(
                "A section of the profile takes at most {most_patterns} lines. Remove some.",
                most_patterns=MOST_PATTERNS,
            )
        )
    same = {each.text: each for each in before}
    gone, patterns = {text: each for text, each in same.items() if text not in texts}, []
    for text in texts:
        near = [] if text in same else get_close_matches(text, gone, 1)
        was = gone.pop(near[0]) if near else same.get(text)
        patterns.append(Pattern(id=was.id if was else "", text=text))
    return patterns
