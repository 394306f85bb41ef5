"""A batch as it is shown, approved and stored: what goes where."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Literal
from unicodedata import normalize

from app.agent.changes import first_few
from app.base.language import tr, tr_count
from app.base.paths import printable
from app.base.problem import Problem
from app.desktop.cloud import stands_for
from app.protocol.tasks import Target
from app.systools.files.kinds import split

FORMAT = 1
Verb = Literal["move", "copy", "trash", "zip", "unzip"]
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Item:
    source: str
    before: str
    """What stood there when the plan was made."""
    target: str = ""
    """Its place afterwards. In an archive, its name there."""


@dataclass
class Plan:
    verb: Verb
    title: str
    done: str = ""
    """How its result begins, with {} for how many were done."""
    items: list[Item] = field(default_factory=list)
    archive: str = ""
    """The one file that zipping makes of all the items."""
    targets: list[Target] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    """Those that it looks into."""
    notes: list[str] = field(default_factory=list)
    """What it leaves alone, and why."""
    preview: str = ""
    state: str = ""
    format: int = FORMAT

    @property
    def writes(self) -> list[Path]:
        sources = [each.source for each in self.items if self.verb in ("move", "trash")]
        return [
            *map(Path, [self.archive] if self.archive else [*sources, *(it.target for it in self.items if it.target)])
        ]

    def stored(self) -> str:
        items = [[each.source, each.before, each.target] for each in self.items]
        return json.dumps(vars(self) | {"items": items, "targets": [each.model_dump() for each in self.targets]})

    @classmethod
    def read(cls, stored: str) -> "Plan":
        fields = json.loads(stored)
        if fields["format"] > FORMAT:
            raise Problem(tr("A newer Deskhand began this batch. Undo it, or install that version again."))
        items, targets = [Item(*each) for each in fields["items"]], [Target(**each) for each in fields["targets"]]
        return cls(**fields | {"items": items, "targets": targets})


class Names:
    """Hands out names that nothing has, neither on disk nor earlier in the batch, whatever its letter case."""

    def __init__(self, on_disk: bool = True) -> None:
        self._on_disk = on_disk
        self._taken: dict[Path, set[str]] = {}
        self._numbers: dict[tuple[Path, str], Iterator[int]] = {}

    def free(self, wanted: Path, folder: bool = False) -> Path:
        parent, name = wanted.parent, wanted.name
        if parent not in self._taken:
            there = os.listdir(parent) if self._on_disk and parent.is_dir() else []  # noqa: PTH208
            self._taken[parent] = {folded(stands_for(each) or each) for each in there}
        while folded(name) in self._taken[parent]:
            stem, ending = split(wanted.name, folder)
            name = f"{stem} ({next(self._numbers.setdefault((parent, folded(wanted.name)), count(2)))}){ending}"
        self._taken[parent].add(folded(name))
        return parent / name


def folded(name: str) -> str:
    return normalize("NFC", name).casefold()


def one_line(name: str | Path) -> str:
    """A name cannot add a line to a card, or turn one around."""
    return UNPRINTABLE.sub("?", printable(str(name)))


def files_in_words(number: int) -> str:
    return tr_count("{count} file", "{count} files", number)


def size_in_words(size: float) -> str:
    for unit in ("bytes", "kB", "MB"):
        if size < 1000:
            if unit == "bytes":
                return tr("{size:.0f} bytes", size=size)
            return f"{size:.0f} {unit}" if size >= 10 else f"{size:.1f} {unit}"
        size /= 1000
    return f"{size:,.1f} GB"


def section(heading: str, lines: list[str], most: int | None = None) -> list[str]:
    shown = first_few(lines, len(lines) if most is None else most)
    return [heading, *(f"    {line}" for line in shown)] if lines else []
