"""The first pass over the files: each table's header, the evidence of its columns, and its rows, kept on disk."""

import pickle
import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise, takewhile
from pathlib import Path
from typing import IO, Any

from app.base.language import tr
from app.base.problem import Problem
from app.documents.extract import failures_as_damage
from app.documents.reading import Report
from app.documents.tables import header, words
from app.documents.tables.answers import Answers
from app.documents.tables.blocks import blocks
from app.documents.tables.evidence import Evidence
from app.documents.tables.header import Header
from app.documents.tables.rows import Cell, Row, Sheet, as_text, quoted
from app.documents.tables.sheets import is_derived, sheets

BATCH_CELLS = 200_000
MOST_COLUMNS = 1000
MOST_TABLES = 2000
NARROW = str.maketrans("（）", "()")
LETTERS = re.compile(r"[^\W\d] ?[^\W\d]")
LABEL = re.compile(f"{words.TOTAL.pattern}|{words.SUMMARY.pattern}|^{words.PART.pattern}", re.IGNORECASE)


@dataclass
class Batch:
    lines: list[int]
    columns: list[tuple[Cell, ...]]
    odd: dict[int, Row]
    """The rows that may be no records, by their position here."""


@dataclass
class Field:
    """A column of one source."""

    name: str
    key: str
    unit: str
    """As its header gives it."""
    evidence: Evidence = field(default_factory=Evidence)


@dataclass(eq=False)
class Source:
    """One table of one sheet."""

    file: str
    sheet: str
    answers: Answers
    header: Header
    fields: list[Field]
    keys: list[int]
    """The fields that say what a record is about: those that usually hold a text or a date."""
    spool: IO[bytes]
    is_section: bool = False
    """Its sheet has other blocks, from which its header's title tells it apart."""
    batches: list[int] = field(default_factory=list)
    rows: int = 0
    last: int = 0
    """The line of its last record, once the second pass has found it."""
    digest: int = 0
    notes: list[str] = field(default_factory=list)
    doubt: str = ""
    """A question without whose answer none of it can be used."""

    @property
    def place(self) -> str:
        return self.answers.place

    def stated(self, key: str) -> str:
        """What a form above the header gives for the whole table, as in "Department: Sales"."""
        for row in self.header.above:
            texts = (as_text(cell).replace("：", ":") for cell in row.cells)
            for label, value in pairwise(part.strip() for text in texts for part in text.split(":", 1) if part.strip()):
                if words.folded(label) == key:
                    return value
        return ""

    def read(self) -> Iterator[Batch]:
        for offset in self.batches:
            self.spool.seek(offset)
            yield pickle.load(self.spool)

    def is_sparse(self, cells: Sequence[Cell]) -> bool:
        missing = sum(cells[at] == "" for at in self.keys)
        return missing > 0 and 2 * missing >= len(self.keys)


def survey(request: dict[str, Any], spool: IO[bytes], notes: list[str], report: Report) -> list[Source]:
    found: list[Source] = []
    wanted, read_as, names = request.get("sheet", ""), request.get("read_as", []), list[str]()
    for number, file in enumerate(request["files"]):
        name = file["name"]
        report(tr("Reading {name}", name=name), number / len(request["files"]))
        if "skip" in Answers.about(read_as, name, name):
            notes.append(f"{name}: Left out, as asked.")
            continue
        try:
            with failures_as_damage():
                if file.get("in_folder") and is_derived(Path(file["path"])):
                    notes.append(f"{name}: Left out, as Deskhand made it from other files. Name it to read it.")
                    continue
                every = list(sheets(Path(file["path"])))
                if wanted and all(it.name and words.folded(it.name) != words.folded(wanted) for it in every):
                    notes.append(f"{name}: Left out, as it has no sheet {wanted}.")
                for sheet in every:
                    names.append(sheet.name)
                    if wanted and sheet.name and words.folded(wanted) != words.folded(sheet.name):
                        continue
                    place = f"{name} [{sheet.name}]" if every[1:] else name
                    if sheet.hidden and not wanted:
                        notes.append(f"{place}: Left out, as it is hidden. The argument sheet reads it.")
                    else:
                        found += _tables(sheet, name, place, read_as, spool, notes)
                    if len(found) > MOST_TABLES:
                        raise Problem(f"With it there are more than {MOST_TABLES:,} tables. Name fewer files.")
        except Problem as problem:
            way = f' To go on without it, add "{name}: skip" to read_as.' if request["files"][1:] else ""
            raise Problem(f"{name} could not be read. {problem}{way}") from None
    if wanted and any(names) and words.folded(wanted) not in map(words.folded, names):
        raise Problem(f"No sheet is called {wanted}. There are: {', '.join(dict.fromkeys(filter(None, names)))}.")
    if not found and not request.get("may_be_empty"):
        raise Problem(" ".join(["No table was found.", *notes[:10]]))
    return found


def _tables(
    sheet: Sheet, file: str, place: str, read_as: list[str], spool: IO[bytes], notes: list[str]
) -> Iterator[Source]:
    told = Answers.about(read_as, file, place).lines("header")
    sources: list[Source] = []
    for number, rows in enumerate([sheet.rows] if told else blocks(sheet.rows)):
        answers = Answers.about(read_as, file, f"{place} (table {number + 1})" if number else place)
        if "skip" in answers:
            notes.append(f"{answers.place}: Left out, as asked.")
            deque(rows, maxlen=0)  # the tables beside it come from the same rows
            continue
        if not (sample := list(islice(rows, header.SAMPLE_ROWS))):
            continue
        found = header.find(sample, told)
        if len(found.names) > MOST_COLUMNS:
            raise Problem(f"It has more than {MOST_COLUMNS:,} columns. Split it into smaller tables.")
        source = Source(file, sheet.name, answers, found, _fields(found, answers), _keys(found, sample), spool)
        if found.row is None:
            source.notes.append('It has no header, so its columns go by letters. "header line N" in read_as names one.')
        elif found.above:
            above = quoted([cell for row in found.above for cell in row.cells], 80)
            source.notes.append(f"Above the header in line {found.row.line}: {above}.")
        _keep(source, found, chain(sample[found.first :], rows), sheet.separator)
        sources.append(source)
        yield source
    for source in sources:
        source.is_section |= len(sources) > 1
    notes += [f"{place}: {note}" for note in sheet.notes]


def _fields(found: Header, answers: Answers) -> list[Field]:
    fields: dict[str, Field] = {}
    bare = [words.folded(words.without_currency(name)[0]) for name in found.names.values()]
    stated = words.stated_unit(" ".join(as_text(cell) for row in found.above for cell in row.cells))
    for at, written in found.names.items():
        name = answers.meaning(written).translate(NARROW)
        stem, unit = words.without_currency(name)
        key = words.folded(stem if bare.count(words.folded(stem)) < 2 else name)
        number = next(each for each in ("", *map(str, range(2, len(bare) + 2))) if key + each not in fields)
        unit = unit or found.units.get(at) or stated * words.is_money(name)
        fields[key + number] = Field(f"{name} {number}".strip(), key + number, unit)
    return list(fields.values())


def _keys(found: Header, sample: list[Row]) -> list[int]:
    rows = [row for row in sample[found.first :] if len(row.cells) - row.cells.count("") > 1]
    above_total = list(takewhile(lambda row: not any(map(is_label, row.cells)), rows))
    shapes = [header.shape(row) for row in (above_total if above_total[1:] else rows)]
    return [
        index
        for index, at in enumerate(found.names)
        if 2 * sum(each[at : at + 1] in (header.TEXT, header.DATE) for each in shapes) > len(shapes)
    ]


def _keep(source: Source, found: Header, rows: Iterator[Row], separator: str) -> None:
    digest = 0
    records = _aligned(source, found, rows, separator)
    skips = source.answers.skips()
    while part := list(islice(records, BATCH_CELLS // len(source.fields))):
        columns = list(zip(*(row.cells for row in part), strict=True))
        texts = [cell for cell in set().union(*columns) if isinstance(cell, str)]
        labels = set(filter(is_label, filter(LETTERS.search, texts)))
        odd = {
            at: row
            for at, row in enumerate(part)
            if row.sums
            or skips(row.line)
            or (labels and not labels.isdisjoint(row.cells))
            or ("" in row.cells and (source.is_sparse(row.cells) or row.cells.count("") == len(row.cells) - 1))
        }
        for each, cells in zip(source.fields, columns, strict=True):
            each.evidence.see([cell for at, cell in enumerate(cells) if at not in odd] if odd else cells)
            each.evidence.see([cells[at] for at in odd], figures_only=True)
        digest = hash((digest, *columns))
        source.batches.append(source.spool.seek(0, 2))
        pickle.dump(Batch([row.line for row in part], columns, odd), source.spool)
        source.rows += len(part)
    source.digest = digest


def is_label(cell: Cell) -> bool:
    """Whether it may call its row a total."""
    return isinstance(cell, str) and len(cell) < 80 and bool(LETTERS.search(cell) and LABEL.search(cell))


def _aligned(source: Source, found: Header, rows: Iterator[Row], separator: str) -> Iterator[Row]:
    """The rows below a header, with one cell for each field."""
    places = list(found.names)
    end, gapless = places[-1] + 1, places[-1] + 1 == len(places)
    fields = len(found.row.cells) if found.row and separator else 0
    repeats = {tuple(as_text(cell) for cell in row.cells if cell != "") for row in found.repeats}
    starts = {each[0] for each in repeats}
    skips, again, beside = source.answers.skips(), list[int](), list[Row]()
    for row in rows:
        cells = row.cells
        if not starts.isdisjoint(cells) and tuple(as_text(cell) for cell in cells if cell != "") in repeats:
            again.append(row.line)
            continue
        if fields and len(cells) > fields and any(cells[fields:]) and not skips(row.line) and not source.doubt:
            what = (
                f"{quoted([separator.join(map(str, cells))])} has {len(cells)} fields and the header {fields}, so its"
                f" values may have slipped. Any value with a “{separator}” in it needs quotation marks in the file."
            )
            source.doubt = source.answers.question(row.line, what, f"skip line {row.line}")
        if len(cells) != end or not gapless:
            padded = cells + [""] * (end - len(cells))
            kept = [padded[at] for at in places]
            if len(kept) - kept.count("") < len(cells) - cells.count(""):
                beside = beside or [row]
            row = Row(row.line, kept, row.sums)
        yield row
    if again:
        source.is_section = True
        source.notes.append(f"The header is repeated in line {again[0]}{' and later' if again[1:] else ''}.")
    if beside:
        source.notes.append(f"Cells outside the header's columns are not read, first in line {beside[0].line}.")
