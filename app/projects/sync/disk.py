"""Reading and replacing the files of a checkout while others may be changing them. No link is followed. It blocks."""

import errno
import io
import os
import stat
import sys
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import psutil

from app.base.durable import copy_rights, exchange, rename_new, sync_folders
from app.base.language import tr
from app.forge import contract, pointers
from app.forge.terms import Limits
from app.projects.sync.files import LINK, PROGRAM, File, blob_id, folders_of, of_content, of_pointer
from app.projects.sync.notes import Entry
from app.projects.sync.objects import remove
from app.protocol.forge import RESERVED

COARSEST_NS = 3 * 10**9
"""FAT counts time in steps of two seconds."""
VIEW_SETTINGS = {".DS_Store", "Thumbs.db"}
"""What file managers leave in any folder that they have shown."""
JUNCTION = 0xA0000003
FROM_ELSEWHERE = (".docm", ".xlsm", ".xlsb", ".pptm", ".doc", ".xls", ".ppt", ".exe", ".msi", ".bat", ".cmd", ".ps1",
                  ".vbs", ".js", ".hta", ".scr", ".reg", ".jar")  # fmt: skip
"""On Windows these are marked as downloads are, so that it asks before their code runs."""


class InUse(OSError):
    def __init__(self) -> None:
        super().__init__(errno.EBUSY, tr("It is open in another program"))


def mark_of(found: os.stat_result) -> str:
    return f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns if sys.platform != 'win32' else 0}"


def is_link(found: os.stat_result) -> bool:
    return stat.S_ISLNK(found.st_mode) or getattr(found, "st_reparse_tag", 0) == JUNCTION


class Disk:
    def __init__(self, root: Path, personal: bool) -> None:
        self.root = root
        self.personal = personal
        self.incoming = root / RESERVED / "incoming"
        self._spelt: set[str] = set()
        self._names: dict[str, dict[str, Path]] = {}

    def find(self, path: str) -> os.stat_result | None:
        """Raises where a file or a link stands in place of one of its folders."""
        try:
            for folder in folders_of(path):
                found = os.lstat(f"{self.root}/{folder}")
                if is_link(found) or not stat.S_ISDIR(found.st_mode):
                    raise NotADirectoryError(errno.ENOTDIR, tr("{folder} is not a folder here", folder=folder))
            return os.lstat(f"{self.root}/{path}")
        except FileNotFoundError:
            return None

    def twin_of(self, path: str) -> str | None:
        """What stands here under another spelling of the path or of one of its folders."""
        for place in (*folders_of(path), path):
            if self.find(place) is None:
                folder, _, name = place.rpartition("/")
                if folder not in self._names:
                    self._names[folder] = {contract.fold(each.name): each for each in (self.root / folder).iterdir()}
                other = self._names[folder].get(contract.fold(name))
                held = other and (not other.is_dir() or any(files for _, _, files in os.walk(other)))
                return other.name if other and held else None
        return None

    def open(self, path: str) -> BinaryIO:
        """A link gives its target, as Git stores it."""
        if (found := self.find(path)) and is_link(found):
            return io.BytesIO(os.fsencode(os.readlink(self.root / path).replace(os.sep, "/")))  # noqa: PTH115 - as written
        flags = sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
        file = os.fdopen(os.open(self.root / path, os.O_RDONLY | flags), "rb")
        opened = os.fstat(file.fileno())
        if not (found and stat.S_ISREG(opened.st_mode) and os.path.samestat(found, opened)):
            file.close()
            raise OSError(errno.EAGAIN, tr("It was replaced just now"))
        return file

    def read(self, path: str, found: os.stat_result, entry: Entry, limits: Limits) -> Entry:
        """The entry as it is now. The content is read only if the mark has changed."""
        if entry.mark == mark_of(found):
            return entry
        # An edit within the same tick of the disk's clock would leave the same mark.
        mark = mark_of(found) if abs(time.time_ns() - found.st_mtime_ns) > COARSEST_NS else ""
        with self.open(path) as source:
            start, stub = source.read(pointers.LONGEST), False
            source.seek(0)
            if is_link(found):
                file = File(blob_id(start), len(start), None, LINK)
            elif not self.personal and (pointer := pointers.parsed(start)):
                file, stub = of_pointer(pointer, *[entry.base.mode] if entry.base and not entry.base.link else []), True
            elif entry.coming and of_content(source, limits, entry.coming) == entry.coming:
                file = entry.coming
            else:
                source.seek(0)
                file = of_content(source, limits, entry.base)
                if file != entry.base and start.startswith(b"#!") and found.st_mode & stat.S_IXUSR:
                    file = file._replace(mode=PROGRAM)
        arrived = entry.coming and entry.coming.blob == file.blob
        return Entry(entry.coming, entry.coming, mark, stub) if arrived else Entry(entry.base, file, mark, stub)

    def prepare(self) -> None:
        """New versions gather inside the folder, so that they can take their place in one step."""
        self._spelt, self._names = set(), {}
        if (self.root / RESERVED).is_symlink() or (self.root / RESERVED).is_file():
            remove(self.root / RESERVED)
        (self.root / RESERVED).mkdir(exist_ok=True)
        if self.incoming.is_symlink() or self.incoming.is_file():
            remove(self.incoming)
        self.incoming.mkdir(exist_ok=True)  # it stays, so that the folder's watch knows what comes from there
        for left in self.incoming.iterdir():
            remove(left)

    def place(self, staged: Path, path: str, file: File, old: os.stat_result | None) -> str | None:
        """Gives the new mark, or None where the file is no longer as `old` found it, and so was left alone."""
        target, when = self.root / path, time.time_ns() - 2 * COARSEST_NS
        if old and self._locked(target):
            raise InUse
        self._make_way(path)
        if file.link:
            self._link(staged, path)
        else:
            self._finish(staged, target, file, old)
            os.utime(staged, ns=(when, when))  # so that any edit, however soon, changes the mark
        new = staged.lstat()
        if old is None:
            try:
                rename_new(staged, target)
            except FileExistsError:
                return None
        elif not _unchanged(self.find(path), old, strictly=True):
            return None
        elif not exchange(staged, target):
            staged.replace(target)
        elif not _unchanged(staged.lstat(), old):
            exchange(staged, target)
            return None
        now = target.lstat()
        return mark_of(now) if _unchanged(now, new) and not file.link else ""

    def take_away(self, path: str, old: os.stat_result, to: Path) -> bool:
        target = self.root / path
        if self._locked(target):
            raise InUse
        if not _unchanged(self.find(path), old, strictly=True):
            return False
        target.rename(to)
        if not _unchanged(to.lstat(), old):
            rename_new(to, target)
            return False
        with suppress(OSError):
            for folder in reversed([*folders_of(path)]):
                _remove_if_empty(self.root / folder)
        return True

    def settle(self, paths: list[str]) -> None:
        if self.personal:
            sync_folders(str(self.root / path) for path in paths)

    def _make_way(self, path: str) -> None:
        for folder in folders_of(path):
            place = self.root / folder
            if (found := self.find(folder)) is None:
                place.mkdir(exist_ok=True)
            elif is_link(found) or not stat.S_ISDIR(found.st_mode):
                raise NotADirectoryError(errno.ENOTDIR, tr("{folder} is not a folder here", folder=folder))
            elif self.personal and folder not in self._spelt:
                self._respell(place)
                self._spelt.add(folder)

    def _respell(self, folder: Path) -> None:
        """On a disk that ignores case, an older spelling would be saved as a renaming, and so go back and forth."""
        names = [each.name for each in folder.parent.iterdir()]
        if folder.name not in names:
            old = next(name for name in [*names, folder.name] if contract.fold(name) == contract.fold(folder.name))
            folder.with_name(old).rename(folder)

    def _finish(self, staged: Path, target: Path, file: File, old: os.stat_result | None) -> None:
        if self.personal:
            with staged.open("rb+") as written:
                os.fsync(written.fileno())
            if old and not is_link(old):
                copy_rights(target, staged)
            if sys.platform == "win32" and target.name.lower().endswith(FROM_ELSEWHERE):
                with suppress(OSError):
                    Path(f"{staged}:Zone.Identifier").write_text("[ZoneTransfer]\nZoneId=3\n")
        mode = stat.S_IMODE(staged.stat().st_mode)
        if (wanted := mode | (mode & 0o444) >> 2 if file.mode == PROGRAM else mode & ~0o111) != mode:
            with suppress(OSError):  # not every disk has modes
                staged.chmod(wanted)

    def _link(self, staged: Path, path: str) -> None:
        to = os.fsdecode(staged.read_bytes())
        end = Path(os.path.realpath((self.root / path).parent / to))
        if contract.link_violation(path, to) or not end.is_relative_to(self.root):
            raise OSError(errno.EPERM, tr("It is a link that leads out of the project"))
        staged.unlink()
        staged.symlink_to(to)

    def _locked(self, path: Path) -> bool:
        """Word shortens a long name in its lock's. A lock from before the computer started was left by a crash."""
        name = path.name
        for lock in (f".~lock.{name}#", f"~${name}", f"~${name[1:]}", f"~${name[2:]}") if self.personal else ():
            with suppress(OSError):
                if (path.parent / lock).lstat().st_mtime > psutil.boot_time():
                    return True
        return False


def _remove_if_empty(folder: Path) -> None:
    with os.scandir(folder) as listing:
        held = [each.name for each in islice(listing, len(VIEW_SETTINGS) + 1)]
    for name in held if {*held} <= VIEW_SETTINGS else ():
        (folder / name).unlink()
    folder.rmdir()


def _unchanged(now: os.stat_result | None, old: os.stat_result, strictly: bool = False) -> bool:
    """Renaming changes the mark, so after that it is not looked at."""
    if now is None or (strictly and mark_of(now) != mark_of(old)):
        return False
    return (now.st_ino, now.st_size, now.st_mtime_ns) == (old.st_ino, old.st_size, old.st_mtime_ns)
