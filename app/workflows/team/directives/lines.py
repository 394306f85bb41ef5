"""The three-way merge of an agent's text: as it was made, as the person edited it, and as it is made now.

Lines are followed by what they were made from and not by their words. So a line that the person removed or changed
stays so when its pattern is reworded, lapses or comes back. A changed line is a removed one and one of their own.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher

from app.base.inert import LINE_END, UNSEEN
from app.protocol.directives import Line, text_of
from app.workflows.team.directives.wording import Made

SHOWN = ("made", "own")


def tidy(text: str) -> str:
    """The same whichever editor saved it."""
    return "\n".join(line.rstrip() for line in UNSEEN.sub("", LINE_END.sub("\n", text)).split("\n")).strip("\n")


def edited(lines: list[Line], text: str) -> list[Line]:
    """Notes what the person did to the text of these lines."""
    text = tidy(text)
    if text == tidy(text_of(lines)):
        return lines
    return _aligned(lines, text.split("\n") if text else [], SHOWN)


def merged(lines: list[Line], made: Made) -> list[Line]:
    """Each line of the person's stays below the made one that it stood below, or the nearest above that is left."""
    before = {line.key: line for line in lines if line.key}
    below: dict[str, list[Line]] = {"": [], **{line.key: [] for line in made.lines}}
    above = ""
    if lines and not before:  # they wrote before anything was made
        above = made.lines[-1].key
        below[above].append(Line(text="", state="own"))
    for line in lines:
        if line.key and line.key in below:
            above = line.key
        elif line.state != "made":
            below[above].append(line if line.state == "own" else line.model_copy(update={"state": "lapsed"}))
    settled = {line.text for line in lines if line.state != "made" and line.text.startswith("- ")}
    result = below[""]
    for line in made.lines:
        if before[line.key].state != "made" if line.key in before else line.text in settled:
            result.append(line.model_copy(update={"state": "removed"}))
        elif line.key not in made.bare or any(it.state == "own" and it.text for it in below[made.bare[line.key]]):
            result.append(line)
        result += below[line.key]
    return result


def with_later(lines: list[Line], then: list[Line], now: list[Line]) -> list[Line]:
    """A draft that began `then`, with what the person has saved elsewhere since. Lines that they added come last."""
    had, has = ({line.text for line in each if line.state == "own"} for each in (then, now))
    removed = {it.key for it in now if it.state not in SHOWN} - {it.key for it in then if it.state not in SHOWN}
    kept = [line for line in lines if line.state != "own" or line.text not in had - has]
    known = had | {line.text for line in kept if line.state == "own"}
    added = [line for line in now if line.state == "own" and line.text not in known]
    return [_removed(line) if line.key in removed else line for line in kept] + added


def _aligned(lines: list[Line], typed: list[str], states: tuple[str, ...]) -> list[Line]:
    """First with the lines that are shown, and between those with the removed ones, which may have been put back."""
    result, at, typed_at = [], 0, 0
    for place, typed_place in [*_matches(lines, typed, states), (len(lines), len(typed))]:
        gone, new = lines[at:place], typed[typed_at:typed_place]
        if states == SHOWN and new:
            result += _aligned(gone, new, ("removed",))
        else:
            result += [_removed(line) for line in gone if line.state != "own"]
            result += [Line(text=text, state="own") for text in new]
        result += [it.model_copy(update={"state": "made"}) if it.key else it for it in lines[place : place + 1]]
        at, typed_at = place + 1, typed_place + 1
    return result


def _matches(lines: list[Line], typed: list[str], states: tuple[str, ...]) -> Iterator[tuple[int, int]]:
    places = [place for place, line in enumerate(lines) if line.state in states]
    matcher = SequenceMatcher(None, [lines[place].text for place in places], typed, autojunk=False)
    for start, typed_start, size in matcher.get_matching_blocks():
        yield from ((places[start + step], typed_start + step) for step in range(size))


def _removed(line: Line) -> Line:
    return line.model_copy(update={"state": "removed"}) if line.state == "made" else line
