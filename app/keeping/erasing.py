"""Erasing one person's data. It runs before any room is opened, and each step may run again after a kill."""

import asyncio
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from app.agent.audit import Audit
from app.agent.calls import OWN_COMMAND
from app.base.clock import Clock
from app.base.database import Database, storage_problem
from app.base.durable import sync_folder
from app.base.language import tr
from app.base.paths import Paths, temporary_prefix
from app.base.problem import Problem
from app.forge.embedded import EmbeddedForge
from app.forge.terms import Person as Member
from app.identity.account import Person, os_account
from app.identity.secrets import Secrets
from app.identity.vault import Vault
from app.keeping.door import ERASED
from app.keeping.inventory import Others, tables
from app.keeping.order import Order
from app.projects.sync import presence
from app.projects.sync.objects import remove
from app.protocol.reserved import RESERVED
from app.protocol.tasks import Effect

APART = ("secrets", "local_places", "memory_local", "spending")
"""The tables of which some rows stay. One of `secrets` goes with its entry, or nobody could find that again."""


async def erase(paths: Paths, database: Database, clock: Clock) -> None:
    try:
        order = Order.read(paths)
        secrets, audit = Secrets(database, paths.scope, os_account), Audit(database, paths.audit, clock, list)
        Vault(paths.vaults, secrets, order.owner).erase()
        await asyncio.to_thread(_erase_files, paths, database, order.owner)
        await _leave_forge(paths, order.owner)
        await asyncio.to_thread(_erase_rows, database, order, paths.forge.exists())
        await audit.erase(order.owner, order.audit_from)
        await remove_keys(secrets, order.keys)
        await asyncio.to_thread(database.scrub)
        fields = {"tool": "erase_data", "effect": Effect.WRITE, "outcome": "allowed", "approved_by": OWN_COMMAND}
        audit.record(audit.draft(user=order.owner, arguments={}, why=tr("The person did this themselves."), **fields))
        paths.erasing.unlink()
        sync_folder(paths.data)
    except OSError as error:
        raise storage_problem(Path(error.filename or paths.erasing), error) from error


async def remove_keys(secrets: Secrets, names: list[str]) -> bool:
    """Says whether the keyring let them go."""
    try:
        for name in names:
            await secrets.remove(name)
    except Problem:
        return False
    return True


def _erase_files(paths: Paths, database: Database, owner: str) -> None:
    others = Others.than(owner, database.all)
    checkouts = {Path(each).name for each in others.folders}
    _clear(paths.kept, lambda name: name in others.work)
    _clear(paths.aside, lambda name: name in others.work)
    _clear(paths.projects, lambda name: name in others.stores or name == "checkouts")
    _clear(paths.projects / "checkouts", lambda name: name.partition(".")[0] in others.checkouts)
    _clear(paths.checkouts, lambda name: name in checkouts or name == "copies")
    _clear(paths.checkouts / "copies", lambda name: name in others.stores)
    # Backups and logs cannot be parted by person, and nobody's work rests on them.
    _clear(paths.backups, lambda _: False)
    for leftover in (*paths.data.glob(f"{paths.database.name}-wal.*"), *paths.audit.glob(".*.tmp")):
        remove(leftover)
    for note in ("window", "pace.json"):
        remove(paths.run / note)
    for leftover in Path(tempfile.gettempdir()).glob(f"{temporary_prefix()}*"):
        with suppress(OSError):  # anybody can make a file of such a name
            remove(leftover)
    for log in paths.logs.glob("*"):
        os.truncate(log, 0)  # it is open
    for path, id in database.all("SELECT path, id FROM project_folders WHERE owner = ?", owner):
        if presence.marked(Path(path)) == id:
            with suppress(OSError):  # the person's folder may be read-only by now
                remove(Path(path, RESERVED))


def _clear(folder: Path, stays: Callable[[str], bool]) -> None:
    if folder.is_dir():
        for each in folder.iterdir():
            if not stays(each.name):
                remove(each)
        sync_folder(folder)


async def _leave_forge(paths: Paths, owner: str) -> None:
    if not paths.forge.exists():
        return
    forge = EmbeddedForge(paths.forge, Member(id=owner, login=owner, name=owner))
    try:
        shared = await forge.erase_person()
    finally:
        await forge.close()
    if not shared:
        await asyncio.to_thread(remove, paths.forge)


def _erase_rows(database: Database, order: Order, forge_stays: bool) -> None:
    owner = order.owner
    with database.transaction():
        # Pages of memory that stay may cite a conversation that became local only. Its random id keeps them back.
        elsewhere = "SELECT 1 FROM {} WHERE forge != '' AND owner = ?"
        if forge_stays or any(database.one(elsewhere.format(each), owner) for each in ("memory_homes", "projects")):
            database.run("UPDATE memory_local SET owner = '', project = NULL WHERE owner = ?", owner)
        database.run("DELETE FROM memory_local WHERE owner = ?", owner)
        for table, condition in tables(database.all).items():
            if condition and table not in APART:
                database.run(f'DELETE FROM "{table}" WHERE {condition}', owner)
        _sum_up_costs(database, order)
        # The files stay, so their marks must, or what is local only would go to a provider.
        for path, derived in database.all("SELECT path, derived FROM local_places WHERE owner = ?", owner):
            if derived and not os.path.lexists(path):
                database.run("DELETE FROM local_places WHERE path = ?", path)
        database.run("UPDATE local_places SET owner = '', derived = 0 WHERE owner = ?", owner)
        for (stored,) in database.all("SELECT person FROM login WHERE person IS NOT NULL"):
            if Person.model_validate_json(stored).user == owner:
                database.run("UPDATE login SET person = NULL")


def _sum_up_costs(database: Database, order: Order) -> None:
    sums = database.all(
        "SELECT day, currency, total(cost) FROM spending WHERE owner = ? AND day >= ? AND cost > 0 GROUP BY 1, 2",
        *(order.owner, order.costs_from and order.costs_from.isoformat()),
    )
    database.run("DELETE FROM spending WHERE owner = ?", order.owner)
    for day, currency, cost in sums:
        database.run(
            "INSERT INTO spending (time, day, owner, model, why, input, estimated, currency, cost)"
            " VALUES (?1, ?1, ?2, ?3, ?3, 0, 0, ?4, ?5)",
            *(day, order.owner, ERASED, currency, cost),
        )
