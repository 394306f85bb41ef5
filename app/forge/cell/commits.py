"""Reading what a push brings: its commits, what each changes, and the start of each new file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from app.base.language import tr
from app.forge import pointers
from app.forge.contract import SNIFF, name_violation, violation
from app.forge.git import CHUNK, running
from app.forge.terms import Breach, Pointer
from app.forge.watch import Bounds

FOLDER, LINK, SUBMODULE, ABSENT = "040000", "120000", "160000", "000000"
MOST_COMMITS = 1000
LONGEST_FIELD = 2**16
LONGEST_HELD = 1000
"""A path of more characters ends the reading at once, since a few trees can spell any number of them."""
TOO_MANY = tr("It changes far more files than a project may hold. Save fewer at once.")
WHOLE = "(this push)"
"""Stands for the file in a violation that concerns no single one."""
RAW = ("--raw", "-r", "-t", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=none")
FORMAT = "%H%x00%T%x00%P%x00%an <%ae> %ad%x00%cn <%ce> %cd%x00%B"


@dataclass(slots=True)
class Edit:
    """Of a file or a folder. Where one becomes the other, there are two."""

    path: str
    old_mode: str
    new_mode: str
    old: str | None
    new: str | None
    size: int = 0
    oid: str | None = None

    @property
    def folder(self) -> bool:
        return FOLDER in (self.old_mode, self.new_mode)


@dataclass
class Commit:
    id: str
    tree: str
    parents: str
    author: str
    committer: str
    message: str
    edits: list[Edit] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Blob:
    size: int
    binary: bool
    pointer: Pointer | None
    target: str
    """Where it leads, if it is used as a link."""


def refusal(rule: str, words: str) -> Breach:
    return Breach([violation(WHOLE, rule, words)])


def read_commits(scratch: Path, base: str, tip: str, most_edits: int, bounds: Bounds) -> list[Commit]:
    """Oldest first."""
    commits: list[Commit] = []
    options = (*RAW, "--root", "--date=raw", f"--format={FORMAT}", f"--max-count={MOST_COMMITS + 1}", "--topo-order")
    with running(scratch, "log", *options, tip, *[f"^{base}"] * bool(base), "--", bounds=bounds) as output:
        fields = _fields(output)
        for first in fields:
            if not (first := first.lstrip(b"\n")).startswith(b":"):
                rest = [next(fields, b"").decode(errors="replace") for _ in range(5)]
                commits.append(Commit(first.decode(), rest[0], rest[1], rest[2], rest[3], rest[4]))
                continue
            commits[-1].edits.append(edit := _edit(first, next(fields)))
            if len(edit.path) > LONGEST_HELD and (found := name_violation(edit.path)):
                raise Breach([found])
            if (most_edits := most_edits - 1) < 0:
                raise refusal("file-count", TOO_MANY)
    if len(commits) > MOST_COMMITS:
        raise refusal(
            "commit-count",
            tr("One push takes {most_commits:,} commits. Push the older ones first.", most_commits=MOST_COMMITS),
        )
    return commits[::-1]


def read_edits(scratch: Path, old: str, new: str) -> list[Edit]:
    with running(scratch, "diff-tree", *RAW, old, new) as output:
        fields = _fields(output)
        return [_edit(first, next(fields)) for first in fields]


def read_blobs(scratch: Path, ids: Iterable[str], links: set[str], bounds: Bounds) -> dict[str, Blob]:
    found: dict[str, Blob] = {}
    if wanted := list(dict.fromkeys(ids)):
        given = "\n".join(wanted).encode()
        with running(scratch, "cat-file", "--batch", "--buffer", given=given, bounds=bounds) as output:
            while len(heading := output.readline().split()) == 3:
                id, size = heading[0].decode(), int(heading[2])
                start = output.read(min(size, SNIFF))
                left = size + 1 - len(start)
                while left and (skipped := output.read(min(left, CHUNK))):
                    left -= len(skipped)
                target = start.decode(errors="surrogateescape") if id in links and size <= pointers.LONGEST else ""
                found[id] = Blob(size, b"\0" in start, pointers.parsed(start), target)
    return found


def _edit(heading: bytes, path: bytes) -> Edit:
    old_mode, new_mode, old, new, _ = heading[1:].decode().split()
    ids = (None if old_mode == ABSENT else old), (None if new_mode == ABSENT else new)
    return Edit(path.decode(errors="surrogateescape"), old_mode, new_mode, *ids)


def _fields(output: IO[bytes]) -> Iterator[bytes]:
    rest = b""
    while chunk := output.read(CHUNK):
        *whole, rest = (rest + chunk).split(b"\0")
        if max(map(len, [*whole, rest])) > LONGEST_FIELD:
            raise refusal(
                "message-size",
                tr(
                    "A message or name is longer than {longest_field:,} bytes. Shorten it.", longest_field=LONGEST_FIELD
                ),
            )
        yield from whole
