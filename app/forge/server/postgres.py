"""`Sql` on PostgreSQL."""

import logging
import re
import selectors
import socket
import ssl
import threading
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import count
from typing import Any

from pg8000.exceptions import DatabaseError, InterfaceError
from pg8000.native import Connection, identifier

from app.base.language import tr
from app.base.problem import Problem
from app.forge.storage import Statements
from app.forge.terms import Unreachable

CONNECT_SECONDS = 5
SILENCE_SECONDS = 120
QUEUE_SECONDS = 30
MOST_PREPARED = 200
WAITED_TOO_LONG = "55P03"
PASSING = ("08", "40", "53", "57", "58", WAITED_TOO_LONG, "25006", "0A000", "42501")
"""Lost connections, deadlocks, a full or stopping server, a standby, a statement from before an upgrade, no rights."""
SESSION = {
    # A replica whose machine vanishes must not keep its locks.
    "idle_in_transaction_session_timeout": "120s",
    "tcp_keepalives_idle": "15",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
    "lock_timeout": "30s",
    "client_min_messages": "error",
    "client_encoding": "UTF8",
    "default_transaction_isolation": "read committed",
}
UPKEEP = "upkeep "
"""Begins the names under which a cell repacks or deletes."""
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Where:
    host: str
    port: int
    user: str
    database: str
    password: str | None = field(default=None, repr=False)
    tls: ssl.SSLContext | None = None

    def __str__(self) -> str:
        return f"{self.host}:{self.port}/{self.database}"


class Session:
    """One connection, which prepares each statement once."""

    def __init__(self, where: Where) -> None:
        wire = socket.create_connection((where.host, where.port), CONNECT_SECONDS)
        wire.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        wire.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        wire.settimeout(SILENCE_SECONDS)
        self._descriptor = wire.fileno()
        self._prepared: dict[str, Any] = {}
        self._connection = Connection(
            where.user,
            host=where.host,
            database=where.database,
            password=where.password,
            sock=wire,
            ssl_context=where.tls or False,
            application_name="deskhand-forge",
            startup_params=SESSION,
        )
        if self._connection.parameter_statuses.get("server_encoding") != "UTF8":
            self.close()
            raise InterfaceError("its encoding is not UTF8. Create it with `createdb -E UTF8 -T template0`")

    def is_fit(self) -> bool:
        """A server says nothing to an idle session but goodbye."""
        with selectors.DefaultSelector() as watch:
            watch.register(self._descriptor, selectors.EVENT_READ)
            return len(self._prepared) < MOST_PREPARED and not watch.select(0)

    def all(self, sql: str, *values: Any) -> list[dict[str, Any]]:
        done = self._execute(sql, values)
        names = [column["name"] for column in done.columns or ()]
        rows = ([int(each) if isinstance(each, Decimal) else each for each in row] for row in done.rows or ())
        return [dict(zip(names, row, strict=True)) for row in rows]

    def run(self, sql: str, *values: Any) -> int:
        return max(0, int(self._execute(sql, values).row_count))

    def many(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        for row in rows:
            self._execute(sql, row)

    def lock(self, how: str, name: str) -> bool:
        return bool(self.all(f"SELECT {how}(hashtextextended(?, 0)) AS held", name)[0]["held"])

    def wait_for(self, name: str) -> bool:
        """Nobody who comes later gets a share of the lock meanwhile."""
        try:
            self.lock("pg_advisory_lock", name)
        except DatabaseError as error:
            if _said(error)[0] != WAITED_TOO_LONG:
                raise
            return False
        return True

    def close(self) -> None:
        with suppress(InterfaceError, OSError):
            self._connection.close()

    def _execute(self, sql: str, values: Sequence[Any]) -> Any:
        if not values:
            return self._connection.execute_simple(sql)
        if sql not in self._prepared:
            places = count(1)
            numbered = re.sub(r"'[^']*'|\?", lambda it: f"${next(places)}" if it[0] == "?" else it[0], sql)
            self._prepared[sql] = self._connection.prepare_statement(numbered, ())
        name, columns, readers = self._prepared[sql]
        texts = [None if each is None else str(int(each) if isinstance(each, bool) else each) for each in values]
        return self._connection.execute_named(name, texts, columns, readers, sql)


class Postgres:
    """So many threads use it at once. One that has a connection gets another without waiting, as does a lock."""

    def __init__(self, where: Where, connections: int = 16) -> None:
        self._where = where
        self._most = connections
        self._room = threading.Semaphore(connections)
        self._inside: set[int] = set()
        self._idle: deque[Session] = deque()

    def all(self, sql: str, *values: Any) -> list[dict[str, Any]]:
        with self._admitted(), self._session() as session:
            return session.all(sql, *values)

    def run(self, sql: str, *values: Any) -> int:
        with self._admitted(), self._session() as session:
            return session.run(sql, *values)

    def many(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        with self.transaction() as statements:
            statements.many(sql, rows)

    @contextmanager
    def transaction(self) -> Iterator[Statements]:
        with self._admitted(), self._session() as session:
            session.run("BEGIN")
            try:
                yield session
            except BaseException:
                session.run("ROLLBACK")
                raise
            session.run("COMMIT")

    @contextmanager
    def alone(self, name: str) -> Iterator[bool]:
        with self._session() as session:
            try:
                free = not name.startswith(UPKEEP) or session.lock("pg_try_advisory_lock_shared", UPKEEP)
                yield free and session.lock("pg_try_advisory_lock", name)
            finally:
                session.run("SELECT pg_advisory_unlock_all()")

    @contextmanager
    def without_upkeep(self) -> Iterator[None]:
        """Meanwhile the cell's folder and bucket only grow. Raises at the end if the lock was lost on the way."""
        with self._session() as session:
            try:
                while not session.wait_for(UPKEEP):
                    log.info("Waiting for a compaction or an erasure in %s to end", self._where)
                yield
            finally:
                session.run("SELECT pg_advisory_unlock_all()")

    def scrub(self, *tables: str) -> None:
        """It takes no lock that stops a push, and waits for none. The planner's statistics hold sample values too."""
        self.run(f"VACUUM (ANALYZE, SKIP_LOCKED, TRUNCATE false) {', '.join(map(identifier, tables))}")

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def _admitted(self) -> Iterator[None]:
        if (thread := threading.get_ident()) in self._inside:
            yield
            return
        if not self._room.acquire(timeout=QUEUE_SECONDS):
            raise self._lost("all connections are in use")
        self._inside.add(thread)
        try:
            yield
        finally:
            self._inside.discard(thread)
            self._room.release()

    @contextmanager
    def _session(self) -> Iterator[Session]:
        session, sound = self._take(), True
        try:
            yield session
        except (InterfaceError, DatabaseError, ConnectionError, TimeoutError, ssl.SSLError) as error:
            sound = False
            code, words = _said(error)
            if code.startswith("22"):
                raise Problem(tr("That holds a character or a number which the server cannot store.")) from None
            if code and not code.startswith(PASSING):
                raise
            raise self._lost(words) from None
        finally:
            if sound and len(self._idle) < self._most:
                self._idle.append(session)
            else:
                session.close()

    def _take(self) -> Session:
        with suppress(IndexError):
            while not (session := self._idle.pop()).is_fit():
                session.close()
            return session
        try:
            return Session(self._where)
        except (InterfaceError, DatabaseError, OSError) as error:
            raise self._lost(_said(error)[1]) from None

    def _lost(self, words: str) -> Unreachable:
        log.warning("PostgreSQL at %s: %s", self._where, words)
        return Unreachable(tr("The server's database does not answer just now. Try again later."))


def _said(error: Exception) -> tuple[str, str]:
    """The SQLSTATE, if the server gave one, and the reason."""
    first = error.args[0] if error.args else None
    return (first.get("C", ""), first.get("M", "")) if isinstance(first, dict) else ("", str(error))
