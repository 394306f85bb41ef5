"""Making and unpacking zip archives."""

import io
import os
import re
import shutil
import stat
import struct
import sys
import time
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from unicodedata import normalize

from app.agent.guard import Guard
from app.base.language import tr
from app.base.paths import printable
from app.base.problem import Problem
from app.desktop.cloud import is_placeholder
from app.systools.files.plan import UNPRINTABLE, Item, Names, folded, one_line, size_in_words
from app.systools.files.selection import is_closed
from app.systools.relocate import LITTER, Pulse, below, contents, keep_origin

MOST_MEMBERS = 50_000
MOST_BYTES = 10 * 10**9
LONGEST_INDEX = 16 * 2**20
DEEPEST = 64
BLOCK = 2**20
ENCRYPTED, UTF8 = 0x1, 0x800
UNICODE_PATH = 0x7075
WINDOWS = (0, 10, 11, 14)
CODE_PAGES = ["gb18030", "big5hkscs", "cp932", "cp949", "cp866", "cp850", "cp852"]
"""In which Windows writes names into an archive, depending on its language."""
NOT_ON_WINDOWS = re.compile(r'[<>:"|?*]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))', re.IGNORECASE)
TOO_MANY = tr(
    "This archive holds more than the {most_members:,} files that Deskhand unpacks.", most_members=MOST_MEMBERS
)


@dataclass(frozen=True)
class Index:
    members: list[tuple[zipfile.ZipInfo, Path]]
    """Each with its place within the new folder."""
    left: list[str]

    @property
    def size(self) -> int:
        return sum(info.file_size for info, _ in self.members)


def pack(items: Sequence[Item], out: Path, guard: Guard, pulse: Pulse) -> list[str]:
    """Says what it left out. The archive is read back before it counts as made."""
    left = []
    with out.open("xb") as file:
        with zipfile.ZipFile(file, "w") as archive:
            for item in items:
                source = Path(item.source)
                before = contents(source)
                for path in below(source):
                    name = normalize("NFC", printable((item.target / path.relative_to(source)).as_posix()))
                    if path.is_symlink():
                        left.append(tr("{name} is a link.", name=one_line(name)))
                    elif path.name in LITTER or path.name.startswith("~$"):
                        continue
                    elif (path.is_file() or path.is_dir()) and not is_closed(guard, path, _is_twinned(path)):
                        _add(archive, path, name, pulse)
                if contents(source) != before:
                    raise Problem(tr("{name} changed while it was being packed. Try again.", name=source.name))
        file.flush()
        os.fsync(file.fileno())
    with zipfile.ZipFile(out) as archive:
        if archive.testzip():
            raise Problem(tr("The archive came out damaged. Check the disk."))
    return left


def index(file: Path, folder: Path, guard: Guard) -> Index:
    """What unpacking into the folder would make."""
    with _opened(file) as archive:
        return _index(archive, folder, guard)


def unpack(file: Path, out: Path, folder: Path, guard: Guard, pulse: Pulse) -> None:
    """`out` is the staged name of the folder. Nothing in it is a link or executable."""
    with _opened(file) as archive:
        found = _index(archive, folder, guard)
        if found.size > shutil.disk_usage(out.parent).free:
            raise Problem(tr("Unpacked it takes {size}, and the disk has less free.", size=size_in_words(found.size)))
        out.mkdir()
        for info, place in found.members:
            path = out / place
            (path if _is_folder(info) else path.parent).mkdir(parents=True, exist_ok=True)
            if not _is_folder(info):
                with archive.open(info) as packed, path.open("xb") as new:
                    _pour(packed, new, pulse)
                    new.flush()
                    os.fsync(new.fileno())
                keep_origin(file, path)
                with suppress(OSError, OverflowError, ValueError):
                    os.utime(path, (time.mktime((*info.date_time, 0, 0, -1)),) * 2)


def _add(archive: zipfile.ZipFile, path: Path, name: str, pulse: Pulse) -> None:
    if is_placeholder(path):
        raise Problem(tr("{path} is online only. Download it first.", path=path))
    info = zipfile.ZipInfo.from_file(path, name, strict_timestamps=False)
    if info.is_dir():
        archive.writestr(info, b"")
        return
    info.compress_type, size = zipfile.ZIP_DEFLATED, info.file_size
    with path.open("rb") as source, archive.open(info, "w") as packed:
        _pour(source, packed, pulse)
    if info.file_size != size:
        raise Problem(tr("{path} could not be read whole; it may be online only, or in use.", path=path))


def _is_twinned(path: Path) -> bool:
    return path.is_file() and path.stat().st_nlink > 1


def _pour(source: IO[bytes], target: IO[bytes], pulse: Pulse) -> None:
    pulse()
    while block := source.read(BLOCK):
        target.write(block)
        pulse()


class _Bounded(io.BufferedReader):
    """zipfile reads an archive's whole index at once, before it can be counted."""

    def read(self, size: int | None = -1) -> bytes:
        if (size or 0) > LONGEST_INDEX:
            raise Problem(TOO_MANY)
        return super().read(size)


@contextmanager
def _opened(file: Path) -> Iterator[zipfile.ZipFile]:
    if not file.is_file():
        raise Problem(tr("{file} is not a file.", file=file))
    if is_placeholder(file):
        raise Problem(tr("{name} is online only. Download it first.", name=file.name))
    try:
        with _Bounded(io.FileIO(file)) as source, zipfile.ZipFile(source) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, struct.error, NotImplementedError):
        raise Problem(
            tr("{name} is not a zip archive, or it is damaged or incomplete. Get it again.", name=file.name)
        ) from None


def _index(archive: zipfile.ZipFile, folder: Path, guard: Guard) -> Index:
    infos = archive.infolist()
    _refuse_unfit(infos)
    named, left = [], []
    for info, name in zip(infos, _names(infos), strict=True):
        parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]
        if ".." in parts or len(parts) > DEEPEST:
            raise Problem(
                tr("This archive has a path that leads out of its folder or too deep, so nothing was unpacked.")
            )
        if not parts or parts[0] == "__MACOSX" or parts[-1] in LITTER:
            continue
        if stat.S_ISLNK(info.external_attr >> 16):
            left.append(tr("{name} is a link.", name=one_line(name)))
        else:
            named.append((info, [_allowed(part) for part in parts]))
    # The new folder takes the place of a single one at the top.
    wrapped = len({parts[0] for _, parts in named}) == 1 and all(len(it) > 1 or _is_folder(info) for info, it in named)
    names, folders = Names(on_disk=False), dict[tuple[Path, str], Path]()
    members, keys = [], guard.seeing()
    for info, parts in named:
        place, parts = Path(), parts[wrapped:]
        for part in parts if _is_folder(info) else parts[:-1]:
            if (key := (place, folded(part))) not in folders:
                folders[key] = names.free(place / part, folder=True)
            place = folders[key]
        place = place if _is_folder(info) else names.free(place / parts[-1])
        if is_closed(keys, folder / place):
            left.append(tr("{place} is a place for keys.", place=one_line(place)))
        else:
            members.append((info, place))
    return Index(members, left)


def _refuse_unfit(infos: list[zipfile.ZipInfo]) -> None:
    if len(infos) > MOST_MEMBERS:
        raise Problem(TOO_MANY)
    if sum(each.file_size for each in infos) > MOST_BYTES:
        raise Problem(
            tr(
                "Unpacked, this archive is larger than the {most_bytes} GB that Deskhand takes.",
                most_bytes=MOST_BYTES // 10**9,
            )
        )
    if any(each.flag_bits & ENCRYPTED for each in infos):
        raise Problem(tr("This archive has a password, and Deskhand takes none. Open it in the file manager."))
    if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in infos):
        raise Problem(tr("This archive is compressed by a method that Deskhand lacks. Open it in the file manager."))


def _names(infos: list[zipfile.ZipInfo]) -> list[str]:
    """Without a flag, a Mac means UTF-8 and Windows the code page of its language."""
    names = [each.orig_filename if each.flag_bits & UTF8 else _unflagged(each) for each in infos]
    unclear = b"\n".join(each for each in names if isinstance(each, bytes))
    encoding = _code_page(unclear, all(each.create_system in WINDOWS for each in infos))
    return [normalize("NFC", it.decode(encoding, "replace") if isinstance(it, bytes) else it) for it in names]


def _unflagged(info: zipfile.ZipInfo) -> str | bytes:
    raw, extra = info.orig_filename.encode("cp437"), info.extra
    while len(extra) >= 4:
        kind, length = struct.unpack_from("<HH", extra)
        body, extra = extra[4 : 4 + length], extra[4 + length :]
        if kind == UNICODE_PATH and body[1:5] == struct.pack("<I", zlib.crc32(raw)):
            return body[5:].decode(errors="replace")
    return raw.decode() if raw.isascii() else raw


def _code_page(names: bytes, from_windows: bool) -> str:
    """Everyday Chinese words such as 图片 and 通知 are also valid UTF-8 when they are written in GBK."""
    if _is(names, "utf-8"):
        return "gb18030" if from_windows and _is(names, "gb2312") else "utf-8"
    import chardet

    return chardet.detect(names, include_encodings=CODE_PAGES, compat_names=False)["encoding"] or "cp437"


def _is(text: bytes, encoding: str) -> bool:
    return "\ufffd" not in text.decode(encoding, "replace")


def _allowed(name: str) -> str:
    name = UNPRINTABLE.sub("_", name)
    return NOT_ON_WINDOWS.sub("_", name) if sys.platform == "win32" else name


def _is_folder(info: zipfile.ZipInfo) -> bool:
    return not info.file_size and info.orig_filename.endswith(("/", "\\"))
