"""Removing everybody's data that is older than it may be. Nothing goes that unfinished work needs."""

import asyncio
import json
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from app.agent.changes import Changes
from app.agent.journal import UNFINISHED, stamp
from app.base.database import storage_problem
from app.keeping.door import ERASED
from app.keeping.terms import terms
from app.projects.ground import Ground
from app.projects.sync.objects import remove
from app.protocol.events import Changed, ConversationDeleted
from app.schedules.arrivals import UNHANDLED, Arrivals
from app.schedules.provenance import Provenance

AT_ONCE = 200
"""So that years of runs hold nothing else up."""
AMONG = "IN (SELECT value FROM json_each(?))"
NEEDED = f"({UNFINISHED} OR id IN (SELECT task FROM task_checkouts) OR id IN (SELECT task FROM {UNHANDLED}))"
"""A task that has ended holds its checkout until its unsaved work is set aside, and a run that failed holds its files
until the next has taken them over."""
UNATTENDED = (
    "NOT EXISTS (SELECT 1 FROM tasks WHERE conversation = conversations.id AND id = root"
    " AND schedule IS NULL AND staff IS NULL)"
)
"""A run in which the person has written since is a conversation like any other."""


async def expire(ground: Ground) -> None:
    now, paths, database = ground.clock(), ground.paths, ground.database
    before = {
        sort: now - timedelta(days=term.days) for sort, term in terms(ground.settings.read()).items() if term.days
    }
    month = now.date().replace(day=1).isoformat()
    try:
        if time := before.get("backups"):
            await asyncio.to_thread(_remove_older, paths.backups.glob("*"), time)
        if time := before.get("conversations"):
            await _conversations(ground, time, "TRUE")
            await _lone_tasks(ground, time)
        if time := before.get("runs"):
            await _conversations(ground, time, UNATTENDED)
        if time := before.get("undo"):
            busy = {id for (id,) in database.all(f"SELECT coalesce(conversation, id) FROM tasks WHERE {UNFINISHED}")}
            copies = (each for each in paths.kept.glob("*/*") if each.parent.name not in busy)
            await asyncio.to_thread(_remove_older, copies, time)
        if time := before.get("usage"):
            _usage(ground, time.date().isoformat(), month)
        database.erase("DELETE FROM spending WHERE model = ?1 AND why = ?1 AND day < ?2", ERASED, month)
        if time := before.get("audit"):
            await ground.calls.audit.expire(time.date())
    except OSError as error:
        raise storage_problem(Path(error.filename or paths.database), error) from error


async def _conversations(ground: Ground, before: datetime, which: str) -> None:
    old = (
        f"SELECT id, owner FROM conversations WHERE updated < ? AND {which}"
        f" AND NOT EXISTS (SELECT 1 FROM tasks WHERE conversation = conversations.id AND {NEEDED}) LIMIT {AT_ONCE}"
    )
    if ground.database.one(old, stamp(before)):
        await _settle_folders(ground)
    while rows := ground.database.all(old, stamp(before)):
        _erase(ground, "conversations", [id for id, _ in rows])
        for id, owner in rows:
            if owner == ground.session.owner():
                ground.publish(ConversationDeleted(conversation=id))
        await asyncio.sleep(0.01)


async def _settle_folders(ground: Ground) -> None:
    """Or a schedule's next run would take what its expired runs wrote for new files."""
    database = ground.database
    arrivals = Arrivals(database, Provenance(database, Changes(database)))
    for id, folder in database.all(
        "SELECT id, json_extract(body, '$.job.folder') AS folder FROM schedules WHERE folder IS NOT NULL"
        " AND (json_extract(body, '$.job.new_files') OR json_extract(body, '$.when.kind') = 'file')"
    ):
        with suppress(OSError, sqlite3.IntegrityError):  # the folder is away, or the schedule has just been removed
            await arrivals.settle(id, Path(folder))


async def _lone_tasks(ground: Ground, before: datetime) -> None:
    old = (
        "SELECT id FROM tasks WHERE conversation IS NULL AND parent IS NULL AND created < ?"
        f" AND id NOT IN (SELECT root FROM tasks WHERE {NEEDED}) LIMIT {AT_ONCE}"
    )
    while rows := ground.database.all(old, stamp(before)):
        _erase(ground, "tasks", [id for (id,) in rows])
        ground.publish(Changed(what="tasks"))
        await asyncio.sleep(0.01)


def _erase(ground: Ground, table: str, ids: list[str]) -> None:
    """Nothing is awaited between choosing them and this, so none has been taken up again."""
    for id in ids:
        remove(ground.paths.kept / id)
        remove(ground.paths.aside / id)
    ground.database.erase(f"DELETE FROM {table} WHERE id {AMONG}", json.dumps(ids))


def _usage(ground: Ground, day: str, month: str) -> None:
    """Whole days, of both tables at once: what was left of a day would be reported as all of it."""
    database, tables = ground.database, ("spending", "uses")
    at_work = (f"SELECT day FROM {each} WHERE task IN (SELECT root FROM tasks WHERE {UNFINISHED})" for each in tables)
    values = min(day, month), json.dumps([each for (each,) in database.all(" UNION ".join(at_work))])
    deletions = [f"DELETE FROM {table} WHERE day < ? AND day NOT {AMONG}" for table in tables]
    with database.transaction():
        for sql in deletions:
            database.run(sql, *values)
    for sql in deletions:  # from the backups too
        database.erase(sql, *values)
    ground.publish(Changed(what="usage"))


def _remove_older(paths: Iterable[Path], before: datetime) -> None:
    for path in paths:
        with suppress(FileNotFoundError):
            if path.lstat().st_mtime < before.timestamp():
                remove(path)
