"""CSV and its kin."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from app.base.language import tr
from app.base.problem import Problem
from app.documents.kinds.text import encoding_of
from app.documents.refusals import MB, limit
from app.documents.tables.figures import figure
from app.documents.tables.rows import Row, Sheet, tidy

SEPARATORS = "\t;|,"
"""Of two that fit as well, the rarer in ordinary text comes first."""
SAMPLE_LINES = 300
LONGEST_FIELD = 2**20
MOST_BYTES = 300 * MB
UNTIDY = re.compile(r"[^ !#-~]|  | \||\| ")
"""In fields between bars: a quotation mark, a spare space, or more than plain ASCII."""


def sheet(data: bytes) -> Sheet:
    limit(len(data), MOST_BYTES, tr("MB for CSV"), per=MB)
    csv.field_size_limit(LONGEST_FIELD)
    notes: list[str] = []
    text = io.TextIOWrapper(io.BytesIO(data), encoding_of(data, notes), errors="replace")
    separator = _separator(list(islice(text, SAMPLE_LINES)))
    text.seek(0)
    return Sheet("", _rows(text, separator), separator=separator, notes=notes)


def _separator(lines: list[str]) -> str:
    if told := re.fullmatch(r'\W?sep=(.)"?\n', lines[0] if lines else "", re.IGNORECASE):
        return told[1]

    def agreeing(separator: str, lines: list[str]) -> int:
        try:
            widths = Counter(len(row) for row in csv.reader(lines, delimiter=separator, skipinitialspace=True))
        except csv.Error:
            return 0
        return max((count for width, count in widths.items() if width > 1), default=0)

    filled = [line.strip() for line in lines if line.strip()]
    if filled and "," not in filled[0] and all("," not in line or figure(line) for line in filled):
        return max(SEPARATORS[:-1], key=lambda each: agreeing(each, lines))  # any commas are decimal ones
    other = max(SEPARATORS[:-1], key=lambda each: agreeing(each, lines))
    if 2 * agreeing(other, lines) > len(filled):
        return max(other, ",", key=lambda each: agreeing(each, _without_decimal_commas(lines, other)))
    return max(other, ",", key=lambda each: agreeing(each, lines))


def _without_decimal_commas(lines: list[str], separator: str) -> list[str]:
    return [separator.join("0" if figure(it.strip()) else it for it in line.split(separator)) for line in lines]


def _rows(text: Iterator[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for fields in reader:
            if reader.line_num > line:
                _check_quotes(fields, separator, line, reader.line_num - line)
            cells: list[Any] = fields
            if UNTIDY.search(f"|{'|'.join(fields)}|"):
                cells = [tidy(each[2:-1] if each[:2] == '="' else each) for each in fields]  # ="007" is 007
            if any(cells) and not (line == 1 and str(cells[0]).lower().startswith("sep=")):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise _open_quote(line) from None


def _check_quotes(fields: list[str], separator: str, line: int, breaks: int) -> None:
    """A quote that is never closed swallows the records that follow it."""
    for field in fields:
        swallowed = [each for each in field.split("\n")[1:] if each]
        bare = [len(re.findall(rf"{re.escape(separator)}(?! )", each)) for each in swallowed]
        if bare and min(bare[:-1] or bare) >= max(len(fields) - 1, 1) and (breaks > 1 or field.endswith("\n")):
            raise _open_quote(line)


def _open_quote(line: int) -> Problem:
    return Problem(
        tr('Line {line} opens a quotation mark (") that is not closed. Close or remove it in the file.', line=line)
    )
