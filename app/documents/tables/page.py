"""A table that is to be shown or written: its values, and how each column looks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from app.base.language import HAN
from app.base.phrases import clipped
from app.base.problem import Problem
from app.documents.cells import shown
from app.documents.tables import words
from app.documents.tables.dates import ISO, dated
from app.documents.tables.evidence import CODE
from app.documents.tables.figures import exact, figure

LONGEST_TEXT = 32767
PREVIEW_ROWS, PREVIEW_COLUMNS = 12, 8
DAY, MOMENT = "yyyy-mm-dd", "yyyy-mm-dd hh:mm"
WORDING = {
    "[\u3040-\u30ff]": ("合計", "{}（{}別）"),
    HAN: ("合计", "{}（按{}）"),
    "[ђјљњћџ]": ("Укупно", "{}: {}"),
    "[а-я]": ("Итого", "{}: {}"),
    "betrag|kosten|umsatz|abteilung|ausgaben|menge": ("Summe", "{} nach {}"),
    "": ("Total", "{} by {}"),
}
"""The label of a total and the title of totals, by the language of the header."""


@dataclass
class Page:
    name: str
    names: list[str]
    rows: list[list[Any]]
    title: str = ""
    units: dict[int, str] = field(default_factory=dict)
    totals: list[int] = field(default_factory=list)
    formulas: dict[int, str] = field(default_factory=dict)
    """With columns named in square brackets."""
    chart: str = ""
    charted: list[int] = field(default_factory=list)
    labels: int = 1
    """How many columns name a row in the chart."""
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.name = re.sub(r"[][:*?/\\\x00-\x1f]", " ", self.name)[:31].strip(" '") or "Sheet1"
        self.rows = [[_storable(value) for value in row] for row in self.rows]
        taken: set[str] = set()
        for at, name in enumerate(self.names):
            name = " ".join(name.split())[:250] or f"Column {at + 1}"
            free = next(it for n in range(1, at + 2) if (it := name if n == 1 else f"{name} {n}").lower() not in taken)
            taken.add(free.lower())
            self.names[at] = free

    @property
    def total_label(self) -> str:
        return wording(self.names)[0]

    def is_figure(self, at: int) -> bool:
        values = [row[at] for row in self.rows if row[at] is not None]
        return 2 * sum(isinstance(each, Decimal) for each in values) > len(values)

    def amounts(self) -> list[int]:
        """The columns of numbers, without codes and years."""
        return [
            at for at in range(len(self.names)) if (self.is_figure(at) or at in self.formulas) and not self._is_code(at)
        ]

    def summable(self) -> list[int]:
        return [at for at in self.amounts() if at and self.units.get(at) != "%" and words.is_summed(self.names[at])]

    def sum(self, at: int) -> Decimal:
        return sum((row[at] for row in self.rows if isinstance(row[at], Decimal)), Decimal(0))

    def pattern(self, at: int) -> str:
        values = [row[at] for row in self.rows]
        if days := [each for each in values if isinstance(each, datetime)]:
            return MOMENT if any(each.hour or each.minute for each in days) else DAY
        if not self.is_figure(at):
            return "General"
        if self._is_code(at):
            return "0"
        return number_pattern([it for it in values if isinstance(it, Decimal)], self.units.get(at, ""), self.names[at])

    def _is_code(self, at: int) -> bool:
        named = words.CODE.search(self.names[at]) or words.YEAR.search(self.names[at])
        return bool(named) and all(not isinstance(row[at], Decimal) or row[at] == int(row[at]) for row in self.rows)


def wording(names: Sequence[str]) -> tuple[str, str]:
    return next(found for sign, found in WORDING.items() if re.search(sign, " ".join(names).casefold()))


def number_pattern(values: Sequence[Decimal], unit: str, name: str = "") -> str:
    decimals = max(0, *(-int(each.as_tuple().exponent) for each in values))
    if unit == "%":
        return f"0{'.' * (decimals > 2)}{'0' * min(decimals - 2, 2)}%"
    if decimals > 4:  # a quotient
        decimals = 2 if max(map(abs, values)) >= 1 else 4
    elif decimals == 1 and (words.is_money(name) or words.is_currency(unit)):
        decimals = 2
    digits = f"#,##0{'.' * bool(decimals)}{'0' * decimals}"
    return f'"{unit}"{digits}' if unit in ("$", "¥") else f'{digits} "{unit}"' if unit else digits


def _storable(value: Any) -> Any:
    """As one of text, Decimal, datetime, bool and None."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int | float | Decimal):
        number = exact(value) if isinstance(value, float) else Decimal(value)
        whole = isinstance(value, int) and abs(value) >= 10**15  # a spreadsheet would keep only 15 of its digits
        return number if number.is_finite() and not whole else str(value)
    if isinstance(value, date) and value.year >= 1900:
        return value.replace(tzinfo=None) if isinstance(value, datetime) else datetime.fromisoformat(str(value))
    if len(text := str(value)) > LONGEST_TEXT:
        raise Problem(f"A cell holds at most {LONGEST_TEXT:,} characters, and “{text[:30]}…” has more.")
    return text


def typed(text: str | None) -> tuple[Any, str]:
    """The value and the unit of what a model wrote for a cell. All that is not plainly a number or date stays text."""
    bare = (text or "").strip()
    if bare.startswith("'"):
        return _storable(bare[1:]), ""
    if not CODE.fullmatch(bare) and not re.search("[eE][+-]?[0-9]|^[+]", bare) and (found := figure(bare)):
        return found.comma if found.point is None else found.point, found.unit
    if ISO.fullmatch(bare) and (day := dated(bare)):
        return _storable(day.day_first), ""
    return _storable(text) if bare else None, ""


def from_texts(name: str, rows: Sequence[Sequence[str | None]]) -> Page:
    """The first row is the header."""
    if not rows or not any(rows[0]):
        raise Problem("Give rows, of which the first is the header, or else sql.")
    names = [each or "" for each in rows[0]]
    if wide := next((row for row in rows if any(row[len(names) :])), None):
        raise Problem(f"The row that begins with “{wide[0]}” has more cells than the header.")
    columns, units = [], {}
    for at, title in enumerate(names):
        texts = [row[at] if at < len(row) else None for row in rows[1:]]
        values = [typed(each) for each in texts]
        found = {unit for value, unit in values if isinstance(value, Decimal)}
        coded = any(CODE.fullmatch(each or "") for each in texts) and not words.is_money(title)
        if coded or len(found - {""}) > 1 or found == {"", "%"}:
            columns.append(
                [text if isinstance(it, Decimal) else it for text, (it, _) in zip(texts, values, strict=True)]
            )
        else:
            columns.append([value for value, _ in values])
            units[at] = max(found, default="")
    return Page(name, names, [list(row) for row in zip(*columns, strict=True)], units=units)


def plain(value: Any) -> str:
    """For the model."""
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else f"{value:f}" if isinstance(value, Decimal) else " ".join(str(value).split())


def lines(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> list[str]:
    return [" | ".join(plain(value)[:300] for value in row) for row in (names, *rows)]


def markdown(page: Page) -> str:
    columns = range(min(len(page.names), PREVIEW_COLUMNS))
    patterns = [page.pattern(at) for at in columns]

    def cell(value: Any, at: int) -> str:
        return escaped(shown(float(value), patterns[at], False) if isinstance(value, Decimal) else plain(value))

    rows = [[escaped(page.names[at]) for at in columns], ["---:" if page.is_figure(at) else "---" for at in columns]]
    rows += [[cell(row[at], at) for at in columns] for row in page.rows[:PREVIEW_ROWS]]
    if page.rows[PREVIEW_ROWS:]:
        rows.append(["…" for _ in columns])
    if page.totals:
        sums = (f"**{cell(page.sum(at), at)}**" if at in page.totals else "" for at in columns[1:])
        rows.append([f"**{page.total_label}**", *sums])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def escaped(text: str) -> str:
    """Markdown makes nothing of it, not even a link of an address."""
    text = clipped(text, 80)
    return re.sub(r"[\\`*_[\]<>|~&!#@:]|(?<=www)\.", r"\\\g<0>", " ".join(text.split()))
