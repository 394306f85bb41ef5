"""How one change is taken back. That is judged by what is on disk now."""

import os
import shutil
import stat
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from app.agent.changes import Change
from app.agent.versions import FOLDER, LINK, MISSING, stands_at
from app.base.durable import replacing
from app.base.language import tr
from app.base.problem import Problem
from app.desktop import trash
from app.systools.relocate import LITTER, arrived, contents, finish_relocating, relocate
from app.systools.survey import LIBRARIES


def way_back(change: Change, kept: Path, begun: bool, trashed: trash.Contents) -> Callable[[], None] | None:
    """None if the path is as it was before."""
    path = Path(change.path)
    now = Path(change.to or change.path)
    if any(each.parent.resolve() != each.parent for each in (path, now)):
        raise Problem(tr("Its folder has become a link since."))
    if change.to:
        if begun:
            finish_relocating(now, path)
        if stands_at(now, MISSING) and arrived(path, change.before):
            return None
        if not arrived(now, change.after):
            raise Problem(tr("It was changed or moved afterwards, so it was left as it is."))
        return partial(_move_back, now, path)
    if not stands_at(path, change.after) and not (begun and stands_at(path, MISSING) and change.before != MISSING):
        if stands_at(path, change.before) or (change.kept and stands_at(path, change.kept)):
            return None
        raise Problem(tr("It was changed afterwards, so it was left as it is."))
    if change.before == MISSING:
        if change.contents:
            if contents(path) != change.contents:
                raise Problem(tr("What it holds was changed afterwards, so it was left as it is."))
            return partial(trash.send, path)
        if change.after == FOLDER and change.observed and path.name in LIBRARIES:
            return partial(trash.send, path)  # what is in it was not listed
        if change.after != FOLDER:
            return path.unlink if path.is_symlink() else partial(trash.send, path)
        if any(each.name not in LITTER for each in path.iterdir()):
            raise Problem(tr("It is not empty, so it stays."))
        return partial(_remove_folder, path)
    if change.trashed is not None and (found := trashed.find(path, change.trashed)) and stands_at(found, change.before):
        return partial(_take_from_trash, found, path)
    if change.before.startswith(LINK):
        return partial(path.symlink_to, change.before.removeprefix(LINK))
    if change.before == FOLDER and change.trashed is None:
        return partial(_put_folder_back, path, change)
    if change.kept and (kept / change.kept).exists():
        return partial(_put_back, kept / change.kept, path, change)
    if change.trashed is not None:
        raise Problem(tr("Deskhand cannot get it back. If the trash still holds it, restore it from there."))
    raise Problem(tr("No copy of it is kept any more."))


def removals_can_return(changes: Sequence[Change], kept: Path) -> bool:
    """To a snapshot a rename is a removal and a new file, and that file must not go unless the old one comes back."""
    made = {each.path for each in changes if each.before == MISSING}

    def can_return(change: Change) -> bool:
        path, copy = Path(change.path), change.kept or ""
        free = change.path in made or stands_at(path, MISSING)
        return (free and (kept / copy).exists()) or stands_at(path, copy)

    return all(can_return(each) for each in changes if each.observed and each.kept and each.after == MISSING)


def _remove_folder(path: Path) -> None:
    for name in LITTER:
        (path / name).unlink(missing_ok=True)
    path.rmdir()


def _put_folder_back(path: Path, change: Change) -> None:
    path.mkdir(parents=True, exist_ok=True)
    with suppress(PermissionError):
        path.chmod(stat.S_IMODE(change.mode or 0o700) | 0o700)  # its files may have yet to come back


def _move_back(now: Path, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    relocate(now, path)


def _take_from_trash(found: Path, path: Path) -> None:
    _move_back(found, path)
    trash.forget(found)


def _put_back(copy: Path, path: Path, change: Change) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with copy.open("rb") as old, replacing(path) as file:
        shutil.copyfileobj(old, file)
        if change.observed and path.exists():
            with suppress(PermissionError):
                path.chmod(path.stat().st_mode | stat.S_IWUSR)
            trash.send(path)  # the person may have saved it while the command ran
    if change.mode is not None and change.modified is not None:
        with suppress(PermissionError):  # on a share, only its owner may
            path.chmod(stat.S_IMODE(change.mode))
            os.utime(path, ns=(change.modified, change.modified))
