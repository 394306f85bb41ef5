"""Telling a folder that has gone, or been emptied by mistake, from files that the person has deleted."""

import sys
from contextlib import suppress
from itertools import islice
from pathlib import Path

from app.base.durable import write_durably
from app.base.language import tr
from app.base.phrases import sentences
from app.base.problem import Problem
from app.forge.terms import Limits
from app.projects.sync.disk import Disk
from app.projects.sync.notes import Notes
from app.projects.sync.survey import Survey
from app.protocol.forge import RESERVED
from app.protocol.projects import BACK_OR_DELETE, MARKER

MANY = 20
MISSING = tr(
    "The folder {} is not there, or is not the one that was synced. Nothing was deleted from the project. "
    "Connect its disk or put it back, or else get the project into a folder again."
)


class Missing(Problem):
    pass


class Emptied(Problem):
    pass


def marker(root: Path) -> Path:
    return root / RESERVED / MARKER


def mark(root: Path, id: str) -> None:
    Disk(root, personal=True).prepare()
    write_durably(marker(root), id.encode())
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetFileAttributesW(str(root / RESERVED), 2)  # hidden


def marked(root: Path) -> str | None:
    with suppress(OSError), marker(root).open("rb") as file:
        return file.read(64).decode(errors="replace")
    return None


def check(disk: Disk, id: str, notes: Notes) -> None:
    """An empty mount point, or another folder under the same name, lacks the marker."""
    if not disk.root.is_dir() or disk.root.is_symlink():
        raise Missing(MISSING.format(disk.root))
    if disk.personal and (found := marked(disk.root)) != id:
        if found or not _recognised(disk, notes):
            raise Missing(MISSING.format(disk.root))
        mark(disk.root, id)


def _recognised(disk: Disk, notes: Notes) -> bool:
    """For a folder from which the person has only tidied the marker away."""
    for path, entry in islice(notes.entries().items(), 1000):
        with suppress(OSError):
            if entry.base and entry.base.size and (found := disk.find(path)):
                now = disk.read(path, found, entry, Limits())
                if now.local == now.base:
                    return True
    return False


def check_deletions(survey: Survey, deliberate: bool) -> None:
    """In the background, the loss of most files waits for the person too. A file that was moved is not lost."""
    if all(survey.edits.values()):
        return
    known = {path: entry.base for path, entry in survey.entries.items() if entry.base}
    written = {file.blob for file in survey.edits.values() if file}
    gone = sum(1 for path, file in survey.edits.items() if not file and known[path].blob not in written)
    # A file or two that gave way to a new one were replaced, and one file is all that a small project has.
    meant = (gone == 1 or bool(written)) if deliberate else gone <= 2 * len(written)
    if gone == len(known) and not meant:
        raise Emptied(
            sentences(
                tr("All of the project's files are gone from this folder, and nothing was deleted from the project."),
                tr(BACK_OR_DELETE),
            )
        )
    if not deliberate and gone >= MANY and gone > len(known) / 2:
        words = tr(
            "{gone:,} of the project's {count:,} files are gone from this folder, and nothing was deleted from the "
            "project.",
            gone=gone,
            count=len(known),
        )
        raise Emptied(sentences(words, tr(BACK_OR_DELETE)))
