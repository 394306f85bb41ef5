"""Cleaning a finished task's checkout for the next task. It blocks."""

import os
from contextlib import suppress
from pathlib import Path

from app.projects.sync.disk import Disk
from app.projects.sync.notes import Entry, Notes
from app.projects.sync.objects import remove
from app.projects.sync.receiving import SMALL
from app.projects.sync.survey import Survey


def clean(disk: Disk, notes: Notes, survey: Survey) -> None:
    keep = {path for path in survey.present if _is_fresh(survey.entries.get(path))}
    for path in (*survey.litter, *(survey.present - keep)):
        with suppress(NotADirectoryError):
            if disk.find(path):
                remove(disk.root / path)
    _prune(disk.root)
    notes.write(dict.fromkeys(survey.entries.keys() - keep, Entry()), sending=None, task=None)


def _is_fresh(entry: Entry | None) -> bool:
    """Whether a new agent's checkout would hold the file just so."""
    if entry is None or entry.base is None or entry.local != entry.base:
        return False
    return entry.stub or not entry.base.oid or entry.base.size <= SMALL


def _prune(root: Path) -> None:
    """Removes the empty folders."""
    for folder, _, files in os.walk(root, topdown=False):
        if not files and folder != str(root):
            with suppress(OSError):
                Path(folder).rmdir()
