"""Reading the audit log: its newest records under a filter, and exporting them. Both are for a thread."""

import csv
import io
import json
import mmap
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from app.base.durable import replacing
from app.base.inert import for_csv
from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem
from app.protocol.audit import Filter, Record

COLUMNS = (
    "time", "user", "task", "step", "tool", "effect", "outcome", "approved_by", "duration_ms", "targets", "arguments",
    "why", "detail", "person",
)  # fmt: skip
MOST_ROWS = 2**20 - 1
"""What a sheet holds."""


def newest_first(files: Sequence[Path], user: str, wanted: Filter) -> Iterator[Record]:
    """A file is read from its end, so the newest records cost the same however long the log is."""
    exact = {
        "user": user,
        **wanted.model_dump(mode="json", include={"task", "tool", "effect", "outcome"}, exclude_none=True),
    }
    marks = [f'"{name}": {json.dumps(value)}'.encode() for name, value in exact.items()]
    words = wanted.search.casefold().split()
    since, until = (day.isoformat() if day else "" for day in (wanted.since, wanted.until))
    for path in reversed(files):
        if path.stem < since:  # a record is never in a file that is older than itself
            return
        for line in _lines_backwards(path):
            if b'"hash": ' in line and not all(mark in line for mark in marks):
                continue
            try:
                record = Record.model_validate_json(line)
            except ValueError:
                raise Problem(tr("{path} has a damaged line. `deskhand audit verify` says which.", path=path)) from None
            day = record.time[:10]
            if all(getattr(record, name) == value for name, value in exact.items()) and since <= day <= (until or day):
                text = " ".join(_cells(record)).casefold() if words else ""
                if all(word in text for word in words):
                    yield record


def export(records: Iterable[Record], path: Path) -> int:
    write = {".xlsx": _workbook, ".csv": _csv}.get(path.suffix.lower())
    if write is None:
        raise Problem(tr("Name a file that ends in .xlsx or .csv."))
    try:
        with replacing(path) as file:
            return write(map(_cells, records), file)
    except OSError as error:
        raise Problem(tr("{path} could not be written: {strerror}.", path=path, strerror=system_words(error))) from None


def _lines_backwards(path: Path) -> Iterator[bytes]:
    with suppress(FileNotFoundError), path.open("rb") as file:  # the day may just have expired
        if not os.fstat(file.fileno()).st_size:
            return
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            end = content.rfind(b"\n")  # what follows is being written
            while end > 0:
                start = content.rfind(b"\n", 0, end)
                yield content[start + 1 : end]
                end = start


def _cells(record: Record) -> list[str]:
    texts = {"targets": "\n".join(record.targets), "arguments": json.dumps(record.arguments, ensure_ascii=False)}
    return [
        texts[name] if name in texts else "" if (value := getattr(record, name)) is None else str(value)
        for name in COLUMNS
    ]


def _workbook(rows: Iterable[list[str]], file: BinaryIO) -> int:
    """Every cell is of the type text, so nothing becomes a formula, a date or a number."""
    from xlsxwriter import Workbook

    count = 0
    with Workbook(file, {"constant_memory": True}) as book:
        sheet, text = book.add_worksheet("Activity"), book.add_format({"num_format": "@"})
        sheet.set_column(0, len(COLUMNS) - 1, 24, text)
        sheet.freeze_panes(1, 0)
        sheet.write_row(0, 0, COLUMNS, book.add_format({"bold": True}))
        for count, row in enumerate(rows, 1):
            if count > MOST_ROWS:
                raise Problem(
                    tr(
                        "These are more than the {most_rows:,} records that a sheet holds. Choose fewer days.",
                        most_rows=MOST_ROWS,
                    )
                )
            for column, cell in enumerate(row):
                # The library takes a text of this form for its own markup.
                sheet.write_string(count, column, f"{cell} " if cell.endswith("</r>") else cell, text)
    return count


def _csv(rows: Iterable[list[str]], file: BinaryIO) -> int:
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    count = 0
    for row in rows:
        writer.writerow(map(for_csv, row))
        count += 1
    text.detach()
    return count
