"""The embedded forge's `Objects`."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from app.base.durable import sync_folder
from app.forge.disk import make_durably, remove
from app.forge.terms import MB


class Folder:
    def __init__(self, root: Path) -> None:
        self._root = root

    def size(self, key: str) -> int | None:
        try:
            return (self._root / key).stat().st_size
        except FileNotFoundError:
            return None

    def put(self, key: str, source: Path) -> None:
        target = self._root / key
        make_durably(target.parent)
        # Its name begins with the key, so deleting the object also deletes what a crash left of it.
        partial = target.with_name(f"{target.name}.{secrets.token_hex(6)}.part")
        try:
            shutil.copyfile(source, partial)
            with partial.open("r+b") as file:
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
        sync_folder(target.parent)

    def read(self, key: str) -> Iterator[bytes]:
        with (self._root / key).open("rb") as file:
            while chunk := file.read(MB):
                yield chunk

    def delete(self, prefix: str) -> None:
        above, _, start = prefix.rpartition("/")
        folder = self._root / above
        with suppress(FileNotFoundError):
            if not start:
                remove(folder)
                sync_folder(folder.parent)
                return
            for name in os.listdir(folder):  # noqa: PTH208 (no Path for each of 100,000 names)
                if name.startswith(start):
                    remove(folder / name)
            sync_folder(folder)

    def link(self, key: str, method: Literal["GET", "PUT"], size: int, sha256: str, seconds: int) -> None:
        return None
