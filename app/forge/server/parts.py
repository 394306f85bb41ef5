"""The control plane and the cells that one process runs. Each has its own threads, and so hangs alone."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from secrets import token_hex
from typing import Any, TypeVar

from app.base import settings as desk
from app.base.database import storage_problem
from app.base.durable import write_durably
from app.base.language import tr
from app.base.problem import Problem
from app.forge.cell.cell import Cell
from app.forge.cell.outbox import Outbox
from app.forge.control.control import Control
from app.forge.parsing.parser import Parser
from app.forge.removal import clear_deleted
from app.forge.schema import migrate
from app.forge.server import stores
from app.forge.server.s3 import Bucket
from app.forge.server.settings import CONTROL, Settings
from app.forge.terms import Unreachable
from app.forge.usage.books import Books

QUICK_THREADS = 32
PATIENT_THREADS = 256
"""For requests that wait for their turn. They must not keep the writer ahead of them from reading."""
BETWEEN_LOOKS_SECONDS = 30
"""For documents that a replica which has died left unparsed."""
STEPS = ["CREATE TABLE folder_mark (one BIGINT PRIMARY KEY, mark TEXT NOT NULL);"]
log = logging.getLogger(__name__)

Value = TypeVar("Value")


class Lane:
    def __init__(self, name: str, threads: int) -> None:
        self._threads = ThreadPoolExecutor(threads, name)

    async def __call__(self, work: Callable[..., Value], *arguments: Any) -> Value:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


class Hosted:
    """A cell, which is opened as soon as its stores answer."""

    def __init__(self, name: str, settings: Settings, secrets: stores.Secrets) -> None:
        own = settings.all_cells[name]
        assert own.folder
        self.name, self.url, self.limits = name, settings.url_of(name), settings.limits
        self.folder = own.folder
        self.repositories = own.folder / "repositories"
        self.objects = stores.objects(name, own, secrets)
        self.sql = stores.database(name, own, "cell.db", secrets, settings.connections)
        self.quick, self.patient = Lane(name, QUICK_THREADS), Lane(name, PATIENT_THREADS)
        self._parsing = settings.parsing
        self._cell: Cell | None = None
        self._opening = threading.Lock()

    def cell(self) -> Cell:
        with self._opening:
            if not self._cell:
                self.claim_folder()
                self._cell = Cell(self.sql, self.objects, self.repositories, self.limits, follower=self._parser)
            return self._cell

    def answers(self, bucket: bool) -> None:
        self.cell()
        self.has_its_folder()
        if bucket and isinstance(self.objects, Bucket):
            self.objects.answers()

    def has_its_folder(self) -> None:
        """A share that is not mounted looks like an empty folder, and what was saved there would be lost."""
        for row in self.sql.all("SELECT mark FROM folder_mark"):
            if not (self.folder / row["mark"]).exists():
                log.warning("%s lacks the file %s, so it is not the folder of this database", self.folder, row["mark"])
                raise Unreachable(
                    tr("The server cannot find the folder of its cell {name}. Try again later.", name=self.name)
                )

    def close(self) -> None:
        self.quick.close()
        self.patient.close()
        if self._cell:
            self._cell.close()
        self.sql.close()
        if isinstance(self.objects, Bucket):
            self.objects.close()

    def _parser(self, outbox: Outbox) -> Parser:
        own = self._parsing
        caps = desk.Limits(worker_seconds=own.seconds, worker_memory_mb=own.memory_mb)
        reading = desk.Settings(limits=caps, ocr=desk.Ocr(languages=own.ocr_languages))
        return Parser(self.sql, self.objects, outbox, lambda: reading, BETWEEN_LOOKS_SECONDS)

    def claim_folder(self) -> None:
        migrate(self.sql, "server", STEPS)
        if not self.sql.all("SELECT mark FROM folder_mark"):
            if self.repositories.exists() and not self.sql.all("SELECT mark FROM folder_mark"):
                raise Problem(
                    tr(
                        "The folder of the cell {name} holds projects that its database does not know. Name their "
                        "own database, or restore it.",
                        name=self.name,
                    )
                )
            try:
                self.folder.mkdir(0o700, parents=True, exist_ok=True)
                write_durably(mark := self.folder / f"cell-{token_hex(8)}", b"Ties this folder to its database.\n")
            except OSError as error:
                raise storage_problem(self.folder, error) from error
            if not self.sql.run("INSERT INTO folder_mark VALUES (1, ?) ON CONFLICT DO NOTHING", mark.name):
                mark.unlink()
        self.has_its_folder()


class Parts:
    """A process without the control plane's API still reads its database, to check each request."""

    def __init__(self, settings: Settings, secrets: stores.Secrets) -> None:
        self.settings = settings
        self.cells = {name: Hosted(name, settings, secrets) for name in settings.parts if name != CONTROL}
        self.sql = stores.database(CONTROL, settings, "control.db", secrets, settings.connections)
        self.control = Control(self.sql, list(settings.all_cells))
        self.usage = Books(self.sql, settings.reporting, settings.value)
        self.lane = Lane(CONTROL, QUICK_THREADS)

    def clear_deleted(self, hosted: Hosted) -> None:
        def cell(name: str) -> Cell:
            if name != hosted.name:
                raise Unreachable("It is left to that cell.")
            hosted.has_its_folder()
            return hosted.cell()

        with suppress(Problem):
            clear_deleted(self.control, cell)

    def close(self) -> None:
        self.lane.close()
        for hosted in self.cells.values():
            hosted.close()
        self.sql.close()
