"""The desktop's trash."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs


def send(path: Path) -> None:
    from send2trash import send2trash

    send2trash(os.fspath(path))


def find(path: Path, inode: int) -> Path | None:
    """Where what lay at the path is now. Only the freedesktop trash is searched: the others are closed to programs."""
    for folder in _folders(path):
        with suppress(OSError):
            for entry in (folder / "files").iterdir():
                if entry.name.startswith(path.stem) and entry.lstat().st_ino == inode:
                    return entry
    return None


def forget(found: Path) -> None:
    """For something that was taken out of the trash."""
    (found.parent.parent / "info" / f"{found.name}.trashinfo").unlink(missing_ok=True)


def _folders(path: Path) -> list[Path]:
    folders: list[Path] = []
    if sys.platform == "linux":
        volume = next(folder for folder in path.parents if folder.is_mount())
        folders += [platformdirs.user_data_path() / "Trash"]
        folders += [volume / ".Trash" / str(os.getuid()), volume / f".Trash-{os.getuid()}"]
    return folders
