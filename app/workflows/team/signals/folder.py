"""Finds the files of a Slack export in a folder, however it was unpacked, and says where it is none or too large."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from app.agent.guard import Guard
from app.base.language import tr
from app.base.paths import printable
from app.base.phrases import system_words
from app.base.problem import Problem

DAY = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_.]?([01]\d)[-_.]?([0-3]\d)(?!\d)")
"""A copy has more in its name."""
NO_MESSAGES = re.compile(
    r"(?:channels|groups|dms|mpims|integration_logs|canvas\w*|lists|huddle\w*|file_conversations|content_flags)\.json"
)
USERS = ("users.json", "org_users.json")
DIRECT = re.compile(r"D(?=[A-Z]*\d)[A-Z0-9]{2,}|mpdm-.+-\d+")
"""The folders of direct messages. A channel's name has no capitals."""
PACKED = (".zip", ".tar", ".gz", ".7z", ".rar")
DEEPEST = 5
MOST_ENTRIES = 300_000
LARGEST_FILE_MB, LARGEST_MB = 64, 2048
UNPACK = tr("{} is still packed. Unpack it first, and then choose the folder that comes of it.")
SHORTER = tr("Export a shorter time, or choose one channel's folder.")


@dataclass(frozen=True, order=True, slots=True)
class DayFile:
    day: str
    """Empty where its name gives none."""
    path: Path
    size: int


@dataclass
class Folder:
    root: Path
    guard: Guard
    days: list[DayFile] = field(default_factory=list)
    """Newest first."""
    users: list[Path] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _undated: list[Path] = field(default_factory=list)
    _direct: int = 0
    _closed: int = 0
    _entries: int = 0
    _packed: str = ""

    def survey(self) -> None:
        """It opens no file, so a refusal is quick."""
        self._enter(self.root, 0)
        channels = {each.path.parent for each in self.days}
        exports = {each.parent for each in channels}
        for path in self._undated:  # beside an export in a folder of other things, they are no part of it
            if path.parent in channels or path.parent.parent in exports or not channels:
                self._take(path)
        if not self.users and any(each.path.parent == self.root for each in self.days):  # one channel's folder
            for path in (self.root.parent / name for name in USERS):
                if path.is_file():
                    self._take(path)
        if not (self.days or self.users or self._closed or self._direct):
            raise self.no_export()
        if (size := sum(each.size for each in self.days) / 2**20) > LARGEST_MB:
            raise Problem(
                tr(
                    "This export has {size:,.0f} MB of messages, and Deskhand reads {largest_mb:,}. {shorter}",
                    size=size,
                    largest_mb=LARGEST_MB,
                    shorter=SHORTER,
                )
            )
        self.days.sort(reverse=True)
        if self._direct:
            self.notes.append(
                tr("Direct messages are not learnt from. Conversations left out: {direct:,}.", direct=self._direct)
            )
        if self._closed:
            self.notes.append(
                tr("Left out, since they are local only or closed to Deskhand: {closed:,} files.", closed=self._closed)
            )
        if not self.users:
            self.notes.append(
                tr("There is no users.json, so bots and names are known only from the messages themselves.")
            )

    def no_export(self) -> Problem:
        words = tr(
            "{name} holds no Slack export in JSON, whose channels are folders with files such as 2027-01-08.json.",
            name=self._name(self.root),
        )
        return Problem(UNPACK.format(self._packed) if self._packed else words)

    def shown(self, path: Path) -> str:
        return printable(path.relative_to(self.root).as_posix()) if self.root in path.parents else self._name(path)

    def _enter(self, folder: Path, depth: int) -> None:
        try:
            with os.scandir(folder) as entries:
                inner = [Path(each) for each in entries if self._sort(each)]
        except OSError as error:
            raise Problem(
                tr("{folder} cannot be read: {strerror}.", folder=self.shown(folder), strerror=system_words(error))
            ) from None
        for path in inner * (depth < DEEPEST):
            if DIRECT.fullmatch(path.name) and any(path.glob("*.json")):
                self._direct += 1
            else:
                self._enter(path, depth + 1)

    def _sort(self, entry: os.DirEntry[str]) -> bool:
        """Says whether it is a folder to look in."""
        self._entries += 1
        if self._entries > MOST_ENTRIES:
            raise Problem(
                tr(
                    "{root} holds more than {most_entries:,} files. {shorter}",
                    root=self._name(self.root),
                    most_entries=MOST_ENTRIES,
                    shorter=SHORTER,
                )
            )
        name = entry.name.lower()
        if name.startswith(".") or name in ("__macosx", "__uploads"):
            return False
        if name.endswith(".json") and entry.is_file():
            if name in USERS or DAY.search(name):
                self._take(Path(entry))
            elif not NO_MESSAGES.fullmatch(name):
                self._undated.append(Path(entry))
        elif name.endswith(PACKED):
            self._packed = printable(entry.name)
        return entry.is_dir()

    def _take(self, path: Path) -> None:
        if self.guard.protects(path.resolve()):
            self._closed += 1
        elif (size := path.stat().st_size) > LARGEST_FILE_MB * 2**20:
            words = tr(
                "{path} has {size:,.0f} MB, and Deskhand reads files up to {largest_file_mb}.",
                path=self.shown(path),
                size=size / 2**20,
                largest_file_mb=LARGEST_FILE_MB,
            )
            raise Problem(tr("{words} Move it out of the folder.", words=words))
        elif path.name.lower() in USERS:
            self.users.append(path)
        else:
            day = DAY.search(path.name)
            self.days.append(DayFile("".join(day.groups()) if day else "", path, size))

    def _name(self, path: Path) -> str:
        return printable(path.name or str(path))


def checked(guard: Guard, named: str) -> Path:
    path = guard.resolve(named)
    if os.path.isdir(path):  # noqa: PTH112 - never raises
        return path
    if not os.path.lexists(path):
        raise Problem(tr("There is no folder {named}.", named=named))
    if path.suffix.lower() in PACKED:
        raise Problem(UNPACK.format(path.name))
    raise Problem(tr("{name} is a file. Choose the export's folder, or that of one channel.", name=path.name))
