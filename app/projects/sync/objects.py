"""This computer's bare repository of one project: the head's files without history. All of it blocks."""

import io
import os
import shutil
import time
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from app.base.durable import sync_folder
from app.forge.git import git
from app.projects.sync.files import LINK, File, Files, of_blob

POINTER_BYTES = range(126, 141)
"""How long a pointer can be."""
QUICKLY = "[core]\ncompression = 1\n[pack]\nwindow = 0\n"
"""One snapshot has few files alike, so looking for deltas costs much and saves little."""
NEXT = "refs/heads/next"
UNTIDY_PACKS, UNTIDY_OBJECTS = 40, 8
"""The latter in one of the 256 folders of loose objects."""


class Objects:
    def __init__(self, path: Path) -> None:
        self.path = path

    def create(self) -> None:
        if not (self.path / "HEAD").exists():
            git(self.path, "init", "--quiet", "--bare", "--template=")
            with (self.path / "config").open("a") as config:
                config.write(QUICKLY)
        for left in (self.path / f"{NEXT}.lock", self.path / "index.lock"):  # by a kill
            left.unlink(missing_ok=True)

    def tree(self, commit: str, known: Files) -> dict[str, File]:
        """What is `known` already is not looked into again."""
        files: dict[str, File] = {}
        suspects: dict[str, File] = {}
        for line in git(self.path, "ls-tree", "-r", "-l", "-z", commit).split(b"\0")[:-1]:
            facts, _, path = line.decode(errors="surrogateescape").partition("\t")
            mode, kind, blob, size = facts.split()
            if (old := known.get(path)) and (old.blob, old.mode) == (blob, mode):
                files[path] = old
            elif kind == "blob":
                files[path] = file = File(blob, int(size), None, mode)
                if file.size in POINTER_BYTES and mode != LINK:
                    suspects[path] = file
        contents = self.read({file.blob for file in suspects.values()})
        return files | {path: of_blob(contents[file.blob], file.mode) for path, file in suspects.items()}

    def read(self, blobs: Collection[str]) -> dict[str, bytes]:
        """Those that are here."""
        if not blobs:
            return {}
        answer = io.BytesIO(git(self.path, "cat-file", "--batch", "--buffer", given="\n".join([*blobs, ""]).encode()))
        found = {}
        while header := answer.readline().split():
            if len(header) == 3:
                found[header[0].decode()] = answer.read(int(header[2]))
                answer.read(1)
        return found

    def write(self, contents: Iterable[bytes]) -> None:
        if stream := b"".join(b"blob\n" + _data(content) for content in contents):
            packed = ("-c", "fastimport.unpackLimit=0") * (len(stream) > 2**20)  # a push then copies it as it is
            git(self.path, *packed, "fast-import", "--quiet", "--depth=0", given=stream)

    def commit(
        self, base: str | None, edits: Mapping[str, File | None], blobs: Iterable[bytes], author: str, message: str
    ) -> str:
        who = " ".join(author.replace("<", "").replace(">", "").split())
        lines = [b"blob\n" + _data(content) for content in blobs]
        lines.append(f"commit {NEXT}\nmark :1\ncommitter {who} <{who}> {int(time.time())} +0000\n".encode())
        lines.append(_data(message.replace("\0", "").encode(errors="replace") + b"\n"))
        lines += [f"from {base}\n".encode()] if base else []
        lines += [b"D %b\n" % _quoted(path) for path, file in edits.items() if not file]
        lines += [b"M %b %b %b\n" % (f.mode.encode(), f.blob.encode(), _quoted(p)) for p, f in edits.items() if f]
        # A ref would make Git look for the history behind it, which is not here.
        lines.append(f"\nget-mark :1\nreset {NEXT}\n\n".encode())
        return git(self.path, "fast-import", "--quiet", given=b"".join(lines)).decode().strip()

    def filtered(self, attributes: Files, paths: Iterable[str]) -> set[str]:
        """Those of the paths that these attribute files send to LFS."""
        (self.path / "index").unlink(missing_ok=True)
        entries = "".join(f"100644 {file.blob}\t{path}\0" for path, file in attributes.items())
        git(self.path, "update-index", "-z", "--index-info", given=entries.encode())
        asked = "".join(f"{path}\0" for path in paths).encode()
        said = git(self.path, "check-attr", "--cached", "-z", "--stdin", "filter", given=asked).decode().split("\0")
        (self.path / "index").unlink(missing_ok=True)
        return {path for path, value in zip(said[::3], said[2::3], strict=False) if value == "lfs"}

    def untidy(self) -> bool:
        packs, loose = (len([*self.path.glob(pattern)]) for pattern in ("objects/pack/*.pack", "objects/17/*"))
        return packs > UNTIDY_PACKS or loose > UNTIDY_OBJECTS

    def keep_only(self, commit: str | None) -> None:
        """No byte stays of any object that this commit's tree does not hold."""
        objects, kept = self.path / "objects", ""
        if commit:
            listed = git(self.path, "ls-tree", "-r", "-t", "-z", commit).split(b"\0")[:-1]
            root = git(self.path, "rev-parse", f"{commit}^{{tree}}").strip()
            wanted = {commit.encode(), root, *(line.split(None, 3)[2] for line in listed)}
            made = git(
                self.path, "pack-objects", "-q", str(objects / "pack" / "pack"), given=b"\n".join([*wanted, b""])
            )
            kept = f"pack-{made.decode().strip()}"
            sync_folder(objects / "pack")
        for each in [*objects.glob("*/*"), *objects.glob("tmp*")]:
            if each.stem != kept:
                remove(each)


def remove(path: Path) -> None:
    """With all that it holds, read-only or not. A link is never followed."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
        if path.exists():
            path.chmod(0o700)
            for each in path.iterdir():
                remove(each)
            path.rmdir()
    elif os.path.lexists(path):
        try:
            path.unlink()
        except PermissionError:  # on Windows, for a read-only file
            path.chmod(0o600)
            path.unlink()


def _data(content: bytes) -> bytes:
    return b"data %d\n%b\n" % (len(content), content)


def _quoted(path: str) -> bytes:
    escaped = path.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return f'"{escaped}"'.encode(errors="surrogateescape")
