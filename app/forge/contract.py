"""The rules that each file of a project keeps. The cell checks them on a push, and a client before it."""

import re
import unicodedata
from collections.abc import Iterable

from app.base.language import tr
from app.forge.terms import MB, Limits
from app.protocol.forge import RESERVED, Violation

SNIFF = 8000
"""A file with a zero byte among its first so many is binary, as it is for Git."""
LONGEST_NAME = 255
"""In bytes of UTF-8."""
LONGEST_PATH = 220
"""In UTF-16 units. Of the 259 that Windows and Office take, that leaves some for the project's own folder."""

_FORBIDDEN = re.compile(r'[<>:"\\|?*\x00-\x1f\x7f]')
_NOT_UNICODE = re.compile("[\ud800-\udfff\ufffe\uffff]")
_UNSEEN_ON_MACOS = re.compile("[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]")
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com[0-9¹²³]|lpt[0-9¹²³]) *(\..*)?", re.DOTALL)
# With the short names by which Windows knows them too, and the dots, spaces and stream names that it drops.
_RESERVED = re.compile(
    r"(\.git|git~\d|\.gitmodules|gitmod~\d|gi7eba~\d|\.lfsconfig|lfscon~\d|"
    rf"{re.escape(RESERVED)}|deskha~\d)[. ]*(:.*)?",
    re.DOTALL,
)


def fold(path: str) -> str:
    """Paths with the same fold are one file on Windows or macOS."""
    if path.isascii():
        return path.lower()
    plain = unicodedata.normalize("NFD", _UNSEEN_ON_MACOS.sub("", path))
    return unicodedata.normalize("NFC", plain.casefold())


def violation(path: str, rule: str, words: str) -> Violation:
    """A name is shown on one line, and cannot steer a terminal."""
    shown = re.sub("[\x00-\x1f\x7f\ud800-\udfff]", "\ufffd", path)
    return Violation(path=shown, rule=rule, words=words)


def name_violation(path: str) -> Violation | None:
    """For a path within the project, with `/` between its names."""
    if _NOT_UNICODE.search(path):
        return violation(path, "name-encoding", tr("Its name is not valid Unicode. Rename it."))
    for name in path.split("/"):
        if found := _fault(name):
            return violation(path, *found)
    if (length := len(path.encode("utf-16-le")) // 2) > LONGEST_PATH:
        words = tr(
            "With its folders, its name has {length} characters, and Windows has room for {longest_path}.",
            length=length,
            longest_path=LONGEST_PATH,
        )
        return violation(path, "path-length", tr("{words} Shorten it, or move it up.", words=words))
    return None


def _fault(name: str) -> tuple[str, str] | None:
    folded = fold(name)
    if folded in ("", ".", "..") or _RESERVED.fullmatch(folded):
        return "reserved-path", tr(
            "The name {name} is reserved for Git or Deskhand. Rename it, or keep it elsewhere.", name=f"{name!r}"
        )
    if found := _FORBIDDEN.search(name):
        what = found[0] if found[0].isprintable() else tr("a line break or another control character")
        return "name-character", tr("Windows does not allow {what} in a name. Rename it.", what=what)
    if _DEVICE.fullmatch(folded):
        return "device-name", tr("Windows keeps the name {name} for a device. Rename it.", name=f"{name!r}")
    if name.endswith((".", " ")):
        return "name-ending", tr("Windows does not allow a name that ends in a dot or a space. Rename it.")
    if len(name.encode()) > LONGEST_NAME:
        return "name-length", tr(
            "A name may take {longest_name} bytes, and this takes {count}. Shorten it.",
            longest_name=LONGEST_NAME,
            count=len(name.encode()),
        )
    return None


def twin(path: str, other: str) -> Violation:
    words = tr(
        "On Windows and macOS its name is the same as {other}, which is there already. Rename one of them.",
        other=f"{other!r}",
    )
    return violation(path, "name-twin", words)


def twin_violations(paths: Iterable[str]) -> list[Violation]:
    """Of two files that cannot stand side by side, the later is named. So give the saved ones first."""
    taken: dict[str, tuple[str, bool]] = {}
    found = []
    for path in paths:
        places = [(path[:at], True) for at, letter in enumerate(path) if letter == "/"] + [(path, False)]
        keyed = {fold(place[0]): place for place in places}
        if other := next((taken[key][0] for key, place in keyed.items() if taken.get(key, place) != place), None):
            found.append(twin(path, other))
        else:
            taken |= keyed
    return found


def link_violation(path: str, target: str) -> Violation | None:
    """A link may climb through its own folders, and after that only descend.

    Its own folders are real ones, and each link that it meets on the way down keeps the same rule. So no chain of
    links leads out either, whatever is added later.
    """
    steps = [step for step in target.split("/") if step not in ("", ".")]
    climbs = next((at for at, step in enumerate(steps) if step != ".."), len(steps))
    rest = "/".join(steps[climbs:])
    if not target or target.startswith("/") or climbs > path.count("/") or (rest and name_violation(rest)):
        words = tr("This link may lead out of the project's files. Put the file itself there, or link straight to it.")
        return violation(path, "link", words)
    return None


def size_violation(path: str, size: int, limits: Limits) -> Violation | None:
    if size > limits.file_mb * MB:
        words = tr(
            "It has {size:,.1f} MB, and a file may have {file_mb:,g} MB. Keep it elsewhere, or split it.",
            size=size / MB,
            file_mb=limits.file_mb,
        )
        return violation(path, "file-size", words)
    return None


def belongs_in_lfs(size: int, start: bytes, limits: Limits) -> bool:
    """`start` holds the first `SNIFF` bytes or more."""
    return size > limits.plain_file_mb * MB or b"\0" in start[:SNIFF]
