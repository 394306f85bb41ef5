"""Whose each stored thing is. Exporting and erasing both go by this, so neither can forget what the other knows."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass

from app.projects.projects import store_name

Query = Callable[..., list[sqlite3.Row]]

NOBODYS = ("audit", "login")
"""The tables without an owner: the head of the audit log, and who is signed in."""


def tables(query: Query) -> dict[str, str | None]:
    """Each with the condition that picks the rows of the owner `?1`, or None where nothing says whose they are.

    A row is a person's by its `owner`, or else by the row that it is deleted with. So a new table needs no entry here.
    """

    def condition(table: str) -> str | None:
        if query("SELECT 1 FROM pragma_table_info(?) WHERE name = 'owner'", table):
            return "owner = ?1"
        for parent, own, theirs in query(
            'SELECT key."table", key."from", key."to" FROM pragma_foreign_key_list(?1) key'
            ' JOIN pragma_table_info(?1) own ON own.name = key."from"'
            """ WHERE on_delete = 'CASCADE' AND (own."notnull" OR own.pk) AND key."table" != ?1""",
            table,
        ):
            if of_parent := condition(parent):
                key = theirs or query("SELECT name FROM pragma_table_info(?) WHERE pk", parent)[0][0]
                return f'"{own}" IN (SELECT "{key}" FROM "{parent}" WHERE {of_parent})'
        return None

    names = query("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name")
    return {name: condition(name) for (name,) in names}


@dataclass(frozen=True)
class Others:
    """The names on disk that are other people's. What nobody answers for, as after a crash, is not among them."""

    work: set[str]
    """Of conversations and tasks."""
    stores: set[str]
    checkouts: set[str]
    """Their ids, which name their notes."""
    folders: set[str]
    """The paths of agents' checkouts."""

    @classmethod
    def than(cls, owner: str, query: Query) -> "Others":
        def rows(*selects: str) -> list[sqlite3.Row]:
            return query(" UNION ".join(f"SELECT {each} WHERE owner != ?1" for each in selects), owner)

        stores = rows(
            "owner, forge, id FROM projects",
            "owner, forge, memory FROM projects",
            "owner, forge, repository FROM memory_homes",
        )
        return cls(
            {id for (id,) in rows("id FROM conversations", "id FROM tasks")},
            {store_name(*key) for key in stores},
            {id for (id,) in rows("id FROM project_folders", "id FROM project_checkouts")},
            {path for (path,) in rows("path FROM project_checkouts", "path FROM task_checkouts")},
        )


def is_shared(owner: str, query: Query) -> bool:
    """Whether somebody else has worked with this installation."""
    sorts = ("conversations", "schedules", "projects", "memory_homes", "accounts", "items")
    return any(query(f"SELECT 1 FROM {table} WHERE owner != ? LIMIT 1", owner) for table in sorts)
