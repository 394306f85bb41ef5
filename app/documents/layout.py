"""How structure is written as text, the same for every kind of file."""

from collections.abc import Iterable, Mapping

from app.base.language import tr
from app.documents.refusals import MOST_CHARACTERS, limit

ROMAN = (("m", 1000), ("cm", 900), ("d", 500), ("cd", 400), ("c", 100), ("xc", 90), ("l", 50), ("xl", 40),
         ("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1))  # fmt: skip


def lines(parts: Iterable[str]) -> str:
    return "\n".join(part.rstrip() for part in parts if part.strip())


def table(rows: Iterable[Iterable[str]]) -> str:
    """A line for each row that holds anything, with tabs between cells. An empty cell keeps its place."""
    written: list[str] = []
    characters = 0
    for row in rows:
        if line := "\t".join([" ".join(cell.split()) for cell in row]).rstrip():
            characters += len(line)
            limit(characters, MOST_CHARACTERS, tr("characters of text"))
            written.append(line)
    return "\n".join(written)


def spread(cells: Mapping[int, str]) -> list[str]:
    """A row from its cells by column, counted from 0."""
    return [cells.get(column, "") for column in range(max(cells, default=-1) + 1)]


def spanned(rows: Iterable[Iterable[tuple[str, int, int]]]) -> Iterable[list[str]]:
    """Takes cells as text, columns and rows spanned, and keeps what follows a merged cell in its own column."""
    covered_until: dict[int, int] = {}
    for index, row in enumerate(rows):
        cells: dict[int, str] = {}
        column = 0
        for text, across, down in row:
            while covered_until.get(column, 0) > index:
                column += 1
            cells[column] = text
            covered_until.update(dict.fromkeys(range(column, column + across), index + down))
            column += across
        yield spread(cells)


def numeral(number: int, style: str) -> str:
    """`style` is `decimal`, or `lower_` or `upper_` with `alpha` or `roman`."""
    if style.endswith("alpha") and number > 0:
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    elif style.endswith("roman") and number > 0:
        text = ""
        for letters, value in ROMAN:
            times, number = divmod(number, value)
            text += letters * times
    else:
        text = str(number)
    return text.upper() if style.startswith("upper") else text


def raised(text: str) -> str:
    """Keeps an exponent or a footnote's mark out of the number before it."""
    return f"^{text}" if text.lstrip("-−")[:1].isdigit() else text


def item(marker: str, text: str) -> str:
    return f"{marker} " + text.strip().replace("\n", "\n  ") if text.strip() else ""


def comment(text: str, author: str | None = None, place: str = "") -> str:
    about = (f" on {place}" if place else "") + (f" ({author.strip()})" if author and author.strip() else "")
    return f"Comment{about}: {text.strip()}" if text.strip() else ""
