"""DuckDB with the named files in it, and closed to everything else before any query is seen."""

import gc
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb

from app.base.language import tr
from app.base.problem import Problem
from app.documents.reading import Report
from app.documents.tables import mixing, words
from app.documents.tables.columns import Column
from app.documents.tables.sources import Source, survey
from app.documents.tables.table import MAIN, Table, unite

CLOSED: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_community_extensions": False,
    "allow_persistent_secrets": False,
    "python_enable_replacements": False,
    "threads": 2,
}
STORE = "stored"
AS_WRITTEN = """AUTO_DETECT false, HEADER false, DELIMITER ',', QUOTE '"', ESCAPE '"', MAX_LINE_SIZE 8000000"""
ONE_SELECT = "Give one SELECT statement. Nothing can be changed by SQL; for PIVOT, list the values with IN (…)."
SHARE_OF_MEMORY = 0.4
"""DuckDB moves to disk what passes it. The rest is for Python, and for a workbook that is being written."""


@dataclass
class Found:
    """What a query gave."""

    names: list[str]
    rows: list[tuple[Any, ...]]
    more: bool = False


def named(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def stored(table: Table) -> str:
    """Its values, whatever is in doubt. A model's query gets a view on them."""
    return f"{STORE}.{named(table.name)}"


def position(table: Table) -> str:
    """Sorts rows as the files have them."""
    return f"({named(table.own_name('source'))}::BIGINT << 32 | {named(table.own_name('line'))})"


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


class Database:
    def __init__(
        self, connection: duckdb.DuckDBPyConnection, folder: Path, tables: list[Table], notes: list[str]
    ) -> None:
        self.tables = tables
        self._connection = connection
        self._folder = folder
        self._notes = notes
        self._questions: list[str] = []

    def load(self, tables: list[Table], sql: str = "") -> None:
        """Once."""
        self._connection.execute(f"CREATE SCHEMA {STORE}")
        for table in tables:
            try:
                self._store(table)
                self._drop_summaries(table)
                self._offer(table, sql)
            except duckdb.Error as error:
                raise Problem(f"{table.sources[0].place} could not be loaded. {str(error)[:200]}") from None
        self._connection.execute("SET enable_external_access = false")
        self._connection.execute("SET lock_configuration = true")

    def _store(self, table: Table) -> None:
        run, file = self._connection.execute, self._folder / "values.csv"
        table.write(file)
        run(f"CREATE TABLE {stored(table)} ({', '.join(f'{named(it)} {kind}' for it, kind in table.types().items())})")
        if file.stat().st_size:
            run(f"COPY {stored(table)} FROM {literal(str(file))} ({AS_WRITTEN})")
        file.unlink()
        if table.footers:
            places = [source << 32 | line for source, line in table.footers]
            run(f"DELETE FROM {stored(table)} WHERE {position(table)} IN (SELECT unnest(?))", [places])

    def sums(self, table: Table, column: Column) -> dict[Source, Decimal]:
        sql = f"SELECT {named(table.own_name('source'))}, sum({named(column.name)}) FROM {stored(table)} GROUP BY 1"
        rows = self._connection.execute(f"{sql} ORDER BY 1").fetchall()
        return {table.sources[at]: value for at, value in rows if value is not None}

    def _drop_summaries(self, table: Table) -> None:
        amounts = [it for it in table.columns.values() if it.kind == "number" and words.is_summed(it.name)]
        if amounts and table.sources[1:]:
            main = max(amounts, key=lambda it: (len(it.parts), words.is_money(it.name)))
            table.summaries = mixing.summaries(table, self.sums(table, main))
        for source in table.summaries:
            source.notes = ["Not counted, as it is a summary of the others."]
            number = table.sources.index(source)
            self._connection.execute(f"DELETE FROM {stored(table)} WHERE {named(table.own_name('source'))} = {number}")

    def _offer(self, table: Table, sql: str) -> None:
        """A column with an open question becomes an error, so that only the queries that need it are held up."""
        doubts = {it.name: it.doubt or mixing.unheeded(table, it, sql) for it in table.columns.values()}
        hidden = {table.own_name("source"), *([] if table.sections else [table.own_name("section")])}
        shown = ", ".join(
            f"{self._error(doubts[name])}::{kind} AS {named(name)}" if doubts.get(name) else named(name)
            for name, kind in table.types().items()
            if name not in hidden
        )
        condition = f" WHERE {self._error(doubt)}::BOOLEAN" if (doubt := table.doubt) else ""
        self._connection.execute(f"CREATE VIEW {named(table.name)} AS SELECT {shown} FROM {stored(table)}{condition}")

    def select(self, sql: str, most: int, most_cells: int = 10**7) -> Found:
        try:
            statements = self._connection.extract_statements(sql)
            if [each.type for each in statements] != [duckdb.StatementType.SELECT]:
                raise Problem(ONE_SELECT)
            result = self._connection.execute(statements[0])
            most = min(most, most_cells // len(result.description))
            rows = result.fetchmany(most + 1)
        except duckdb.PermissionException:
            raise Problem(f"SQL reads no files. Name them in files, and select FROM {MAIN}.") from None
        except duckdb.OutOfMemoryException:
            raise Problem("The query needs too much memory. Ask for less, or raise limits.worker_memory_mb.") from None
        except (duckdb.Error, OverflowError, ValueError) as error:
            if (asked := re.search(r"open question (\d+)", str(error))) and int(asked[1]) < len(self._questions):
                raise Problem(self._questions[int(asked[1])]) from None
            words = re.split(rf"LINE \d|Did you mean .?{STORE}", str(error))[0].strip()[:500]
            raise Problem(f"{words}\n{self.outline()}") from None
        return Found([each[0] for each in result.description], rows[:most], len(rows) > most)

    def outline(self) -> str:
        return "\n".join(
            f"Table {table.name}: {', '.join(named(it.name) for it in list(table.columns.values())[:40])}"
            for table in self.tables[:8]
        )

    def notes(self, tables: list[Table]) -> list[str]:
        """All that was not taken as it stands, the weightier first."""
        own = [f"{source.place}: {note}" for table in tables for source in table.sources for note in source.notes]
        own.sort(
            key=lambda note: (": Above the header" in note, ": Not counted, as " in note and "summary" not in note)
        )
        return [*self._notes, *(note for table in tables for note in table.notes), *own]

    def _error(self, question: str) -> str:
        self._questions.append(question)
        return f"error('open question {len(self._questions) - 1}')"


@contextmanager
def _uncollected() -> Iterator[None]:
    """Rows hold no cycles, and looking for some among them takes a quarter of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@contextmanager
def opened(request: dict[str, Any], report: Report) -> Iterator[Database]:
    """The files are surveyed, and not loaded yet."""
    with _uncollected(), tempfile.TemporaryDirectory() as name, tempfile.TemporaryFile() as spool:
        notes = list(request.get("notes", ()))
        tables = unite(survey(request, spool, notes, report))
        memory = f"{int(request.get('memory_mb', 2048) * SHARE_OF_MEMORY)}MiB"
        with duckdb.connect(config=CLOSED | {"memory_limit": memory, "temp_directory": name}) as connection:
            report(tr("Calculating"), None)
            yield Database(connection, Path(name), tables, notes)
