"""A new PDF, which looks like Deskhand's Word documents."""

import io
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from reportlab import platypus  # type: ignore[import-untyped]

from app.base.language import tr_count
from app.base.problem import Problem
from app.documents.making.blocks import Block, Break, Chart, Picture, Span, Table, Text, as_document, title
from app.documents.making.measure import column_widths, table_size
from app.documents.making.order import Order
from app.documents.making.pdf_fonts import Fonts
from app.documents.making.pdf_text import ACCENTS, DARK, GREY, LINE, TINT, Look, Words, write

MARGIN = 64
INDENT = 18
PADDING = 12
ROWS_AT_ONCE = 400
"""reportlab's time for a table grows with the square of its rows."""
LOOKS = {
    "body": Look(),
    "bullet": Look(after=3),
    "number": Look(after=3),
    "title": Look(23, DARK, after=4, bold=True, spacing=1.25),
    "quote": Look(colour=GREY, before=8, after=10, indent=INDENT, italic=True, bar=True),
    "code": Look(8.5, before=8, after=10, indent=10, shaded=True),
}
HEADINGS = [Look(size, DARK, before, 4, bold=True, spacing=1.3) for size, before in ((14.5, 14), (12, 11), (10.5, 9))]
CAPTION = Look(9, GREY, before=4, after=10, side="center")


def make(order: Order, out: str) -> tuple[str, str]:
    blocks, fonts, letterhead = as_document(order.blocks), Fonts(order.language.eastern), None
    paper, top, bottom = order.paper, float(MARGIN), float(MARGIN)
    if order.template:
        from app.documents.making.pdf_letterhead import Letterhead

        letterhead = Letterhead.of(order.template)
        paper, top, bottom = letterhead.paper, letterhead.top, letterhead.bottom
    width, height = paper[0] - 2 * MARGIN, paper[1] - top - bottom
    frame = platypus.Frame(MARGIN, bottom, width, height, 0, 0, 0, 0)
    filled = 0.0

    def end_page(canvas: Any, document: Any) -> None:
        nonlocal filled
        filled = 1 - (frame._y - bottom) / height
        if document.page > 1 or waiting:
            number = Span(str(document.page))
            write(canvas, [number], paper[0] - MARGIN - fonts.width(number, 9), bottom - 26, CAPTION, fonts)

    document = platypus.BaseDocTemplate(
        written := io.BytesIO(),
        pagesize=paper,
        pageTemplates=[platypus.PageTemplate(frames=[frame], onPageEnd=end_page)],
        title=title(blocks),
        author=order.author,
        subject="",
        creator="Deskhand",
        lang=order.language.main,
        initialFontName=next(fonts.pieces(Span("0")))[1].fontName,
    )
    waiting = list(_Flow(order, fonts, width, height).of(blocks))
    try:
        document.build(waiting)
    except platypus.doctemplate.LayoutError:
        raise Problem("A chart or a table's header is too large for a page. Give it fewer or shorter labels.") from None
    Path(out).write_bytes(letterhead.under(written.getvalue()) if letterhead else written.getvalue())
    about = tr_count("{count} page", "{count} pages", document.page)
    words = f"{about}, the last {filled:.0%} full." if document.page > 1 else f"{about}."
    if fonts.left_out:
        words += f" These emoji cannot be shown in a PDF, and were left out: {' '.join([*fonts.left_out][:20])}"
    return about, words


class _Flow:
    def __init__(self, order: Order, fonts: Fonts, width: float, height: float) -> None:
        self._order, self._fonts, self._width, self._height = order, fonts, width, height
        self._depth = -1

    def of(self, blocks: list[Block]) -> Iterator[Any]:
        for block, after in zip(blocks, [*blocks[1:], None], strict=True):
            match block:
                case Text():
                    yield from self._text(block, after)
                case Table():
                    yield from self._table(block)
                case Chart():
                    from app.documents.making.pdf_chart import Plot

                    if block.title:
                        yield _kept(
                            Words([Span(block.title)], Look(before=8, after=2, side="center", bold=True), self._fonts)
                        )
                    yield Plot(block, self._width, self._fonts)
                case Picture():
                    image = self._order.image(block)
                    drawn = platypus.Image(io.BytesIO(image.data), *image.within(self._width, self._height * 0.6))
                    drawn.spaceBefore, drawn.spaceAfter, drawn.keepWithNext = 6, 6, bool(block.caption)
                    yield drawn
                    if block.caption:
                        yield Words([Span(block.caption)], CAPTION, self._fonts)
                case Break():
                    yield platypus.PageBreak() if block.page else self._rule(LINE, 0.5)

    def _text(self, text: Text, after: Block | None) -> Iterator[Any]:
        if text.kind == "heading":
            words = _kept(Words(text.spans, HEADINGS[min(text.level, len(HEADINGS)) - 1], self._fonts))
            words.bookmark = self._depth = min(text.level - 1, self._depth + 1)
            yield words
            return
        look = LOOKS[text.kind]
        if text.kind != "title":
            look = replace(look, indent=look.indent + INDENT * text.level)
        if text.listed and not (isinstance(after, Text) and after.level and after.kind != "heading"):
            look = replace(look, after=8)
        marker = {"number": f"{text.number}.", "bullet": "–•"[text.level % 2]}.get(text.kind, "")
        words = Words(text.spans, look, self._fonts, marker)
        yield _kept(words) if text.kind == "body" and text.text.endswith((":", "：")) else words
        if text.kind == "title":
            yield self._rule(ACCENTS[0], 1)

    def _rule(self, colour: str, thickness: float) -> Any:
        return platypus.HRFlowable("100%", thickness, color=colour, spaceBefore=4, spaceAfter=11)

    def _table(self, table: Table) -> Iterator[Any]:
        size = table_size(table, self._width, (9, 8, 7, 6), PADDING)
        widths = column_widths(table, self._width, partial(self._fonts.width, size=size), PADDING)
        total = table.rows[-1] if table.has_total else None

        def cells(row: list[list[Span]]) -> list[Words]:
            look = Look(size, DARK, bold=True) if row is table.rows[0] else Look(size, bold=row is total)
            return [
                Words(it, replace(look, side=side, spacing=1.3), self._fonts)
                for it, side in zip(row, table.alignments, strict=True)
            ]

        for start in range(1, max(len(table.rows), 2), ROWS_AT_ONCE):
            rows = table.rows[start : start + ROWS_AT_ONCE]
            style: list[tuple[Any, ...]] = [
                ("FONTNAME", (0, 0), (-1, -1), next(self._fonts.pieces(Span("0")))[1].fontName),
                ("VALIGN", (0, 0), (-1, -1), "TOP"),
                ("TOPPADDING", (0, 0), (-1, -1), 4),
                ("BOTTOMPADDING", (0, 0), (-1, -1), 4),
                ("BACKGROUND", (0, 0), (-1, 0), TINT),
                ("LINEBELOW", (0, 1), (-1, -1), 0.5, LINE),
                ("LINEBELOW", (0, 0), (-1, 0), 1, ACCENTS[0]),
            ]
            if rows and rows[-1] is total:
                style.append(("LINEABOVE", (0, -1), (-1, -1), 1, ACCENTS[0]))
            data = [cells(row) for row in (table.rows[0], *rows)]
            tall = any(
                it.wrap(width - PADDING, 0)[1] > self._height / 2
                for row in data
                for it, width in zip(row, widths, strict=True)
            )
            yield platypus.LongTable(
                data, widths, style=style, repeatRows=1, splitInRow=int(tall), spaceBefore=6, spaceAfter=12
            )


def _kept(words: Words) -> Words:
    words.keepWithNext = True
    return words
