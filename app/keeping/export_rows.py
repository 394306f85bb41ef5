"""What an export takes from a copy of the database, and the files that its rows name. All here is for a thread."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import chain
from pathlib import Path, PurePath
from typing import Any

from app.base.language import tr
from app.base.paths import Paths
from app.identity.account import Person
from app.keeping.archive import Archive, name_for
from app.keeping.inventory import tables
from app.protocol.conversations import Entry

JSON_COLUMNS = (
    *("body", "input", "result", "intent", "document", "profile", "lines", "agents", "draft", "seen"),
    *("record", "history", "watch", "post", "passages", "clashes", "names"),
)
"""These are written as the values that they hold, and not as text full of backslashes."""
LEFT_OUT = {"messages": "words", "pictures": "data"}
"""A folded copy for searching, and what is exported as files."""


def export_tables(archive: Archive, database: sqlite3.Connection, owner: str) -> None:
    for table, condition in tables(lambda sql, *values: database.execute(sql, values).fetchall()).items():
        if condition and (
            first := (rows := database.execute(f'SELECT * FROM "{table}" WHERE {condition}', [owner])).fetchone()
        ):
            archive.records(f"records/{table}.jsonl", (_record(table, row) for row in chain([first], rows)))
    for (stored,) in database.execute("SELECT person FROM login WHERE person IS NOT NULL"):
        if Person.model_validate_json(stored).user == owner:
            archive.records("records/login.jsonl", [json.loads(stored)])


def export_conversations(archive: Archive, database: sqlite3.Connection, owner: str, paths: Paths) -> int:
    count = 0
    for id, title, updated in database.execute("SELECT id, title, updated FROM conversations WHERE owner = ?", [owner]):
        count += 1
        name = f"conversations/{datetime.fromisoformat(updated).astimezone():%Y-%m-%d} {name_for(f'{title[:30]} {id}')}"
        archive.text(f"{name}.txt", chain([f"{title}\n"], _transcript(database, id)))
        for picture, data in database.execute("SELECT id, data FROM pictures WHERE conversation = ?", [id]):
            archive.data(f"{name}/pictures/{name_for(picture)}.{'png' if data[1:4] == b'PNG' else 'jpg'}", [data])
        _kept(archive, database, paths.kept / id, name)
        for path in (paths.aside / id).rglob("*"):
            if path.is_file() and not path.is_symlink():
                archive.file(
                    "/".join([name, "unsaved", *map(name_for, path.relative_to(paths.aside / id).parts)]), path
                )
    for (id,) in database.execute("SELECT id FROM tasks WHERE owner = ? AND conversation IS NULL", [owner]):
        _kept(archive, database, paths.kept / id, f"tasks/{id}")
    return count


def _transcript(database: sqlite3.Connection, conversation: str) -> Iterator[str]:
    for (body,) in database.execute(
        "SELECT body FROM tasks JOIN messages ON messages.task = tasks.id WHERE conversation = ?"
        " ORDER BY number, messages.id",
        [conversation],
    ):
        entry = Entry.model_validate_json(body)
        who = {"user": tr("You"), "assistant": "Deskhand"}.get(entry.message.role, entry.title)
        when = f"{entry.time.astimezone():%Y-%m-%d %H:%M}" if entry.time else ""
        attached = [f"[{each.path or each.name}]\n{each.text}".strip() for each in entry.attachments]
        if said := "\n".join(filter(None, [entry.message.text, *attached])):
            yield f"\n--- {who} · {when}\n{said}\n"


def _kept(archive: Archive, database: sqlite3.Connection, folder: Path, name: str) -> None:
    """Each copy for undo gets the name that its file had."""
    if not folder.is_dir():
        return
    named = database.execute(
        "SELECT json_extract(body, '$.kept'), place FROM changes"
        " WHERE task IN (SELECT id FROM tasks WHERE conversation = ?1 OR id = ?1)",
        [folder.name],
    )
    names = {kept: PurePath(place).name for kept, place in named}
    for number, path in enumerate(sorted(folder.rglob("*")), 1):
        if path.is_file() and not path.is_symlink():
            with suppress(FileNotFoundError):  # it has just expired
                archive.file(f"{name}/undo/{number} {name_for(names.get(path.name, path.name))}", path)


def _record(table: str, row: sqlite3.Row) -> dict[str, Any]:
    return {name: _value(name, value) for name, value in dict(row).items() if name != LEFT_OUT.get(table)}


def _value(column: str, value: Any) -> Any:
    if isinstance(value, bytes):
        return value.hex()
    if column in JSON_COLUMNS and isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(ValueError):
            return json.loads(value)
    return value
