"""Exporting all of one person's data as a zip file that is read without Deskhand."""

import asyncio
import json
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import pairwise
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from app.agent import chain
from app.agent.guard import inside
from app.agent.masking import MASK, holds_secret, is_secret_option
from app.base.durable import replacing, staged
from app.base.language import tr
from app.base.problem import Problem
from app.keeping.archive import Archive
from app.keeping.export_projects import Copying, repositories
from app.keeping.export_rows import export_conversations, export_tables
from app.projects.ground import Ground
from app.projects.projects import Projects
from app.protocol.keeping import Exported

FORMAT = 1
ABOUT = tr(
    "Your data from Deskhand\n\n"
    "conversations: each as a text file, with its pictures, undo copies and unsaved work in a folder of that name\n"
    "memory, projects: your pages and files, with their earlier versions and history\n"
    "records: all else that was stored about you, such as schedules, items and costs, as one JSON value a line\n"
    "audit.jsonl: your lines of the audit log\n"
    "settings.json: the settings\n\n"
    "Stored keys, passwords and tokens are left out. So are your own files, and the projects on a team's server.\n"
)


async def export(ground: Ground, projects: Callable[[], Projects], named: str, stopped: threading.Event) -> Exported:
    path, paths, owner, database = _place(ground, named), ground.paths, ground.session.owner(), ground.database
    has_memory = database.one("SELECT 1 FROM memory_homes WHERE owner = ?", owner)
    stores = await repositories(ground, projects()) if has_memory or paths.forge.exists() else []
    secrets, days, loop = ground.session.known(), ground.calls.audit.sizes(), asyncio.get_running_loop()
    manifest = {"format": FORMAT, "user": owner, "time": ground.clock().isoformat(timespec="seconds")}
    settings = _hidden(ground.settings.last_good().model_dump(mode="json", exclude_unset=True, warnings=False))
    if database.one("SELECT 1 FROM tasks WHERE owner = ? AND local_only", owner):
        database.run("INSERT OR IGNORE INTO local_places VALUES (?, ?, 1)", str(path), owner)

    def audit_lines(day: Path) -> list[bytes]:
        with suppress(FileNotFoundError):  # it has just expired
            return [line for line in chain.lines(day, days[day]) if chain.is_of(owner, line)]
        return []

    def write() -> Exported:
        with closing(_snapshot(paths.database)) as copy, replacing(path) as file, ZipFile(file, "w") as zip:
            staged(path).chmod(0o600)
            archive = Archive(zip, secrets, stopped)
            archive.text("README.txt", [ABOUT])
            archive.records("export.json", [manifest | {"database": copy.execute("PRAGMA user_version").fetchone()[0]}])
            count = export_conversations(archive, copy, owner, paths)
            export_tables(archive, copy, owner)
            archive.data("audit.jsonl", (line for day in days for line in audit_lines(day)))
            archive.text("settings.json", [json.dumps(settings, ensure_ascii=False, indent=2)])
            copying = Copying(archive, loop)
            for store in stores:
                copying.export(store)
        size = path.stat().st_size
        return Exported(path=str(path), conversations=count, files=archive.files, bytes=size, missing=copying.missing)

    try:
        return await asyncio.to_thread(write)
    except (OSError, sqlite3.OperationalError) as error:
        why = getattr(error, "strerror", None) or error
        raise Problem(tr("{path} could not be written: {why}.", path=path, why=why)) from None
    finally:
        stopped.set()


def _place(ground: Ground, named: str) -> Path:
    path = ground.guard.resolve(named)
    if path.suffix.lower() != ".zip" or path.is_dir():
        raise Problem(tr("Name a file that ends in .zip."))
    shared = [Path(each) for (each,) in ground.database.all("SELECT path FROM project_folders")]
    if any(inside(path, folder) for folder in (*shared, ground.paths.checkouts.resolve())):
        raise Problem(
            tr("{path} is in a project's folder, so all its members would get it. Choose another.", path=path)
        )
    return path


def _hidden(value: Any, name: str = "") -> Any:
    """Settings without a key that was typed into them, as for a connector's program."""
    if isinstance(value, dict):
        return {key: MASK if name in ("env", "headers") else _hidden(each, key) for key, each in value.items()}
    if isinstance(value, list):
        return [MASK if is_secret_option(before) else _hidden(each) for before, each in pairwise(["", *value])]
    return MASK if isinstance(value, str) and holds_secret(value) else value


def _snapshot(database: Path) -> sqlite3.Connection:
    """A file without a name, which no kill leaves behind. Reading the real one for long would hold up deletions."""
    copy = sqlite3.connect("")
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as source:
        source.backup(copy)
    copy.row_factory = sqlite3.Row
    return copy
