"""Making an agent's checkout fit for further use: by the next task, or after a power cut. It blocks."""

import os
import time
from contextlib import suppress
from pathlib import Path

import psutil

from app.forge.terms import Limits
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


def mend(disk: Disk, notes: Notes, limits: Limits) -> bool:
    """Its files are not flushed, for speed. A power cut can leave one empty, or spoilt under its old time."""
    used = notes.facts().get("used")
    if used and used > psutil.boot_time():
        return False
    damaged = []
    for path, entry in notes.entries().items():
        with suppress(OSError):
            if entry.base and (found := disk.find(path)):
                untouched = entry.local == entry.base and entry.mark.split()[1:2] == [str(found.st_mtime_ns)]
                if untouched or not found.st_size:
                    now = disk.read(path, found, entry._replace(mark=""), limits)
                    damaged += [path] * (now.local != now.base)
    notes.write(dict.fromkeys(damaged, Entry()))
    for path in damaged:
        remove(disk.root / path)
    notes.write({}, used=time.time())
    return bool(damaged)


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
