"""What outlasts a checkout: copies of its files, their cards, and the record of changes that reached beyond it."""

import json
import os
import shutil
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from app.agent.changes import Changes
from app.agent.guard import inside
from app.agent.versions import MISSING
from app.base.database import Database
from app.base.durable import sync_folders
from app.base.paths import make_private
from app.protocol.conversations import Made

MOST_CARDS = 8


def copy_aside(checkout: Path, path: str, aside: Path) -> Path:
    source, copy = checkout / path, aside / path
    make_private(aside.parents[1])
    copy.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir() and not source.is_symlink():
        shutil.copytree(source, copy, symlinks=True, dirs_exist_ok=True, ignore_dangling_symlinks=True)
    else:
        copy.unlink(missing_ok=True)
        shutil.copy2(source, copy, follow_symlinks=False)
    sync_folders([str(copy)])
    return copy


def copy_all_aside(checkout: Path, paths: Iterable[str], aside: Path) -> list[str]:
    """Gives those that were there."""
    there = [path for path in paths if os.path.lexists(checkout / path)]
    for path in there:
        copy_aside(checkout, path, aside)
    return there


def cards_of(database: Database, task: str, checkout: Path) -> dict[str, Made]:
    """The newest that the task's tools gave for each file, by its path in the project."""
    rows = database.all(
        "SELECT json_extract(result, '$.files') FROM tasks JOIN steps ON steps.task = tasks.id"
        " WHERE root = ? AND call IS NOT NULL AND result IS NOT NULL ORDER BY steps.number",
        task,
    )
    cards = [Made(**each) for (files,) in rows for each in json.loads(files or "[]")]
    return {Path(it.path).relative_to(checkout).as_posix(): it for it in cards if checkout in Path(it.path).parents}


def moved_in(changes: Changes, task: str, checkout: Path) -> list[str]:
    """What the task took from the person's own folders. Undo puts that back, so a copy of it must stay."""
    moves = [each.change for each in changes.of_task(task) if each.state == "made" and each.change.to]
    return [
        Path(it.to).relative_to(checkout).as_posix()
        for it in moves
        if it.to and checkout in Path(it.to).parents and not inside(Path(it.path), checkout)
    ]


def settle_changes(changes: Changes, task: str, checkout: Path, aside: Path) -> None:
    """From now on undo takes the saved change back in the project, and only its other end is left to the files."""
    for recorded in changes.of_task(task):
        change = recorded.change
        starts, ends = (inside(Path(each), checkout) for each in (change.path, change.to or change.path))
        if change.tool or not (starts or ends):
            continue
        if starts and ends:
            changes.withdraw([recorded.number])
        elif ends:
            changes.rewrite(
                recorded.number, replace(change, to=str(aside / Path(change.to or "").relative_to(checkout)))
            )
        else:
            changes.rewrite(recorded.number, replace(change, path=change.to or "", before=MISSING, to=None))
