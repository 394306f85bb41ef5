"""The names of the copies that keep the other side of a clash. A clash lasts for as long as such a file is there."""

import re
from collections.abc import Callable
from datetime import datetime
from itertools import count
from pathlib import PurePosixPath

from app.forge.contract import name_violation
from app.projects.sync.files import Files, folders_of, name_of
from app.protocol.projects import Clash

LONGEST_WHO, LONGEST_ENDING, SHORTEST_STEM = 24, 16, 8
CUT = "…"
WHEN = "%Y-%m-%d %H.%M"
_COPY = re.compile(r"(.*) \(conflict ([^()/]+) (\d{4}-\d\d-\d\d \d\d\.\d\d)(?: \d+)?\)(\.[^./]*)?")


def copy_of(path: str, who: str, when: datetime, taken: Callable[[str], bool]) -> str:
    name = name_of(path)
    folder, ending = path.removesuffix(name), PurePosixPath(name).suffix
    ending = ending if len(ending.encode()) <= LONGEST_ENDING else ""
    stem = found[1] if (found := _COPY.fullmatch(name)) else name.removesuffix(ending)
    who = " ".join(re.sub(r"[^\w.-]", " ", who.partition("@")[0]).split())[:LONGEST_WHO].strip() or "someone"
    tails = (f" (conflict {who} {when:{WHEN}}{f' {number}' * (number > 1)}){ending}" for number in count(1))
    return next(copy for tail in tails if not taken(copy := _fitted(folder, stem, tail)))


def _fitted(folder: str, stem: str, tail: str) -> str:
    """A long name is cut short. Where the folder leaves no room even then, the copy lies further up."""
    places = [f"{each}/" for each in folders_of(folder)][::-1]
    stems = [stem, *(stem[:length] + CUT for length in range(len(stem) - 2, SHORTEST_STEM, -1))]
    copies = (place + each + tail for place in (*places, "") for each in stems)
    return next((copy for copy in copies if not name_violation(copy)), f"file{tail}")


def clashes_in(files: Files) -> list[Clash]:
    found = []
    for other in files:
        if "(conflict " in other and (parts := _COPY.fullmatch(other)):
            stem, who, when, ending = parts.groups(default="")
            try:
                time = datetime.strptime(when, WHEN).astimezone()
            except (ValueError, OSError, OverflowError):
                continue
            found.append(Clash(path=_original(stem, ending, files), other=other, other_by=who, time=time))
    return found


def _original(stem: str, ending: str, files: Files) -> str:
    if stem + ending in files or not stem.endswith(CUT):
        return stem + ending
    fitting = (path for path in files if path.startswith(stem.removesuffix(CUT)) and path.endswith(ending))
    return next((path for path in fitting if not _COPY.fullmatch(path)), stem + ending)
