"""Taking the names of erased files out of `.gitattributes`, where Deskhand and `git lfs track` write them."""

import hashlib
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.forge.contract import fold
from app.forge.git import git, running
from app.forge.storage import Statements

_PATTERN = re.compile(r'\s*(?:"((?:[^"\\]|\\.)*)"|(\S+))')
Row = dict[str, Any]


@dataclass(frozen=True)
class Mended:
    blob: str
    size: int


def is_attributes(path: str) -> bool:
    return path.rpartition("/")[2] == ".gitattributes"


class Attributes:
    def __init__(self, files: Iterable[Row], erased: Collection[Row]) -> None:
        """Both are rows of the ledger. A line stays where it may be meant for a file that stays."""
        going = {(row["number"], row["path"]) for row in erased}
        staying = {fold(row["path"]) for row in files if (row["number"], row["path"]) not in going}
        self._paths = {fold(row["path"]) for row in erased} - staying
        self._names = {path.rpartition("/")[2] for path in self._paths} - {path.rpartition("/")[2] for path in staying}
        self.mended: dict[tuple[str, str], Mended] = {}
        """By path and former blob."""

    def mend(self, scratch: Path, files: Iterable[Row]) -> None:
        """Writes those of these versions anew that name an erased file."""
        versions = {(row["path"], row["new_blob"]) for row in files if row["new_blob"] and is_attributes(row["path"])}
        if not (wanted := sorted(versions - self.mended.keys())):
            return
        script, given = scratch / "attributes", "\n".join(blob for _, blob in wanted).encode()
        with running(scratch, "cat-file", "--batch", "--buffer", given=given) as output, script.open("wb") as file:
            for path, blob in wanted:
                old = output.read(int(output.readline().split()[2]) + 1)[:-1]
                folder = path.removesuffix(".gitattributes")
                new = b"".join(line for line in old.splitlines(True) if not self._names_one(folder, line))
                if new != old:
                    id = hashlib.sha1(b"blob %d\0%b" % (len(new), new), usedforsecurity=False).hexdigest()
                    self.mended[path, blob] = Mended(id, len(new))
                    file.write(b"blob\ndata %d\n%b\n" % (len(new), new))
        git(scratch, "-c", "fastimport.unpackLimit=0", "fast-import", "--quiet", given=script)

    def store(self, statements: Statements, repository: str, files: Iterable[Row]) -> None:
        for row in files:
            old, new = (self.mended.get((row["path"], row[side])) for side in ("old_blob", "new_blob"))
            if not (old or new):
                continue
            before = old.blob if old else row["old_blob"]
            after, size = (new.blob, new.size) if new else (row["new_blob"], row["size"])
            where, key = "WHERE repository = ? AND number = ? AND path = ?", (repository, row["number"], row["path"])
            if before == after:
                statements.run(f"DELETE FROM change_files {where}", *key)
            else:
                update = f"UPDATE change_files SET old_blob = ?, new_blob = ?, size = ? {where}"
                statements.run(update, before, after, size, *key)

    def _names_one(self, folder: str, line: bytes) -> bool:
        if not (found := _PATTERN.match(line.decode("utf-8-sig", errors="replace"))):
            return False
        pattern = _unescaped(found[2] or _unescaped(found[1])).replace("[[:space:]]", " ")
        if "/" in pattern:
            return fold(folder + pattern.removeprefix("/")) in self._paths
        return fold(pattern) in self._names


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)
