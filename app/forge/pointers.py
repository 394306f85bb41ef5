"""The pointer files of Git LFS."""

import hashlib
import re
from pathlib import Path

from app.forge.terms import Pointer

LONGEST = 1024
_FORM = re.compile(rb"version https://git-lfs\.github\.com/spec/v1\noid sha256:([0-9a-f]{64})\nsize (\d{1,15})\n")


def written(pointer: Pointer) -> bytes:
    return f"version https://git-lfs.github.com/spec/v1\noid sha256:{pointer.oid}\nsize {pointer.size}\n".encode()


def parsed(content: bytes) -> Pointer | None:
    found = _FORM.fullmatch(content)
    return Pointer(oid=found[1].decode(), size=int(found[2])) if found else None


def of_file(path: Path) -> Pointer:
    with path.open("rb") as file:
        return Pointer(oid=hashlib.file_digest(file, "sha256").hexdigest(), size=file.tell())
