"""Making and removing the forge's folders."""

import shutil
import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from app.base.durable import sync_folder


def make_durably(folder: Path) -> None:
    if not folder.is_dir():
        make_durably(folder.parent)
        folder.mkdir(0o700, exist_ok=True)
        sync_folder(folder.parent)


def remove(path: Path) -> None:
    """A file or a folder, which another may be removing too. Windows wants Git's packs made writable first."""

    def again(action: Callable[..., Any], name: str, _: object) -> None:
        with suppress(FileNotFoundError):
            Path(name).chmod(stat.S_IRWXU)
            Path(name).rmdir() if Path(name).is_dir() else Path(name).unlink()

    if path.is_dir():
        shutil.rmtree(path, onerror=again)
    else:
        again(Path.unlink, str(path), None)
