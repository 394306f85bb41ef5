"""The names of the copies that keep the other side of a clash. A clash lasts for as long as such a file is there."""

import re
from collections.abc import Callable
from datetime import datetime
from itertools import count
from pathlib import PurePosixPath

from app.projects.sync.files import Files, folded, name_of
from app.protocol.projects import Clash

LONGEST_NAME, LONGEST_PATH, LONGEST_WHO, LONGEST_ENDING = 200, 240, 24, 16
"""In bytes."""
WHEN = "%Y-%m-%d %H.%M"
_COPY = re.compile(r"(.*) \(conflict ([^()/]+) (\d{4}-\d\d-\d\d \d\d\.\d\d)(?: \d+)?\)(\.[^./]*)?")


def copy_of(path: str, who: str, when: datetime, taken: Callable[[str], bool]) -> str:
    name = name_of(path)
    folder, ending = path.removesuffix(name), PurePosixPath(name).suffix
    ending = ending if len(ending.encode()) <= LONGEST_ENDING else ""
    stem = found[1] if (found := _COPY.fullmatch(name)) else name.removesuffix(ending)
    who = _cut(" ".join(re.sub(r"[^\w.-]", " ", who.partition("@")[0]).split()), LONGEST_WHO).strip() or "someone"
    for number in count(1):
        tail = f" (conflict {who} {when:{WHEN}}{f' {number}' * (number > 1)}){ending}"
        room = min(LONGEST_NAME, LONGEST_PATH - len(folder.encode())) - len(tail.encode())
        if not taken(copy := f"{folder}{_cut(stem, max(room, 4))}{tail}"):
            break
    return copy


def clashes_in(files: Files) -> list[Clash]:
    found = []
    for other in files:
        if "(conflict " in other and (parts := _COPY.fullmatch(other)):
            stem, who, when, ending = parts.groups(default="")
            try:
                time = datetime.strptime(when, WHEN).astimezone()
            except (ValueError, OSError, OverflowError):
                continue
            found.append(Clash(path=_original(stem, ending, other, files), other=other, other_by=who, time=time))
    return found


def _original(stem: str, ending: str, other: str, files: Files) -> str:
    """A long name was cut short in its copy's."""
    if stem + ending in files or len(other.encode()) < LONGEST_NAME - 4:
        return stem + ending
    start = folded(stem)
    fitting = (path for path in files if folded(path).startswith(start) and path.endswith(ending))
    return next((path for path in fitting if not _COPY.fullmatch(path)), stem + ending)


def _cut(text: str, most: int) -> str:
    return text.encode()[:most].decode(errors="ignore")
