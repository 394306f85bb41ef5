"""A presentation that is being edited."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from pptx.shapes.autoshape import Shape
from pptx.shapes.shapetree import SlideShapeFactory

from app.base.language import tr
from app.base.problem import Problem
from app.documents.counts import counted
from app.documents.editing.alike import as_rows, check_no_stray_rows, paragraph_like, rows_like
from app.documents.editing.edited import Edited
from app.documents.editing.matching import Match, choose, search
from app.documents.editing.story import above, text_in
from app.documents.making.blocks import Text
from app.documents.making.markup import Element, drop, find, first, local
from app.documents.making.opening import open_slides, related
from app.documents.making.order import Order
from app.documents.making.outline import outline
from app.documents.making.slide_text import Frame
from app.documents.making.slide_writer import SlideWriter, slides_of
from app.documents.making.slides import remove_slide

SCALES = (1, 0.92, 0.85, 0.77, 0.7, 0.62)


class EditedSlides(Edited):
    def __init__(self, data: bytes) -> None:
        super().__init__(open_slides(data), data)
        if find(self.file.element, "p:modifyVerifier"):
            raise Problem(tr("This presentation needs a password to be changed. Remove that in PowerPoint first."))
        self._slides = list(slides_of(self.file))
        self._heights: dict[Element, tuple[Frame, float]] = {}

    def parts(self) -> Iterator[tuple[str, Any]]:
        for number, slide in enumerate(self._slides, 1):
            yield f"slide {number}", slide.part
            yield from ((f"slide {number}, notes", part) for part in related(slide.part, "notesSlide"))

    def changing(self, match: Match) -> None:
        for paragraph in match.paragraphs:
            self._measure(paragraph)

    def finish(self) -> None:
        """Text that fitted its shape goes on fitting it."""
        for body, (frame, before) in self._heights.items():
            room, paragraphs = max(frame.room, before), find(body, "a:p")
            scale = next((it for it in SCALES if frame.height(paragraphs, it) <= room), None)
            if scale is None:
                raise Problem(
                    "Nothing was changed, since the text would run out of its box. Shorten it, or add a slide."
                )
            if scale < 1:
                frame.shrink(body, scale)
                self.remarks.append("The text was made smaller to fit its box.")

    def add(self, order: Order, after: str, which: str) -> str:
        rows, blocks = as_rows(order.request["content"]), order.blocks
        texts = [it for it in blocks if isinstance(it, Text) and it.kind != "heading"]
        if _number(after) is None and after.strip() and (rows or texts == blocks):
            anchor = self.place(after, which).paragraphs[-1]
            if (row := above(anchor, "tr")) is not None and rows:
                return self._add_rows(row, rows)
            if not rows:
                return self._add_paragraphs(anchor, texts)
        check_no_stray_rows(order.request["content"])
        if _number(after) and texts == blocks:  # without a heading it is no slide
            return self._add_to_slide(self.slide(after, which).element, texts)
        before = self._slides[-1:] if not after.strip() else [] if _number(after) == 0 else [self.slide(after, which)]
        numbered = any(find(it.element, ".//p:ph[@type='sldNum']") for it in self._slides)
        writer = SlideWriter(self.file, order, numbered)
        writer.write(outline(blocks, opening=not before))
        listing = self.file.element.sldIdLst
        added = listing[len(self._slides) :]
        at = self._slides.index(before[0]) + 1 if before else 0
        listing[:] = [*listing[:at], *added, *listing[at : len(self._slides)]]
        for slide in before or self._slides[:1]:
            for listed in find(self.file.element, "p:extLst//*[local-name()='sldId'][@id=$id]", id=str(slide.slide_id)):
                for each in added[:: -1 if before else 1]:
                    (entry := deepcopy(listed)).set("id", each.get("id"))
                    listed.addnext(entry) if before else listed.addprevious(entry)
        self.remarks.append(f"It now has {len(listing)} slides.{writer.remarks}")
        return counted(len(added), "slide")

    def slide(self, text: str, which: str) -> Any:
        """By its number, or by text on it."""
        if (number := _number(text)) is None:
            found = {int(it.story.name.split()[1].rstrip(",")): it for it in search(self.stories, text)[1]}
            chosen = choose([*found.values()], which, several=False)[0]
            number = next(number for number, it in found.items() if it is chosen)
        if not 0 < number <= len(self._slides):
            raise Problem(f"There is no slide {number}: the presentation has {len(self._slides)}.")
        return self._slides[number - 1]

    def remove_slide(self, text: str, which: str) -> str:
        """Gives the text that it began with."""
        slide = self.slide(text, which)
        remove_slide(self.file, slide)
        self.remarks.append(f"It now has {len(self._slides) - 1} slides, so the numbers of later ones have changed.")
        return next(filter(None, map(text_in, find(slide.element, ".//a:p"))), f"Slide {self._slides.index(slide) + 1}")

    def remove(self, element: Element) -> None:
        if local(element) == "p":
            drop(
                [element]
                if len(find(element, "../a:p")) > 1
                else find(element, "*[not(self::a:pPr or self::a:endParaRPr)]")
            )
        elif find(element, "a:tc[@rowSpan > 1 or @vMerge]"):
            raise Problem(tr("That row has a cell that is merged with another row's. Remove it in PowerPoint."))
        elif len(find(element, "../a:tr")) == 1:
            drop([above(element, "graphicFrame")])
        else:
            _grow(element, -int(element.get("h")))
            drop([element])

    def _add_rows(self, row: Element, rows: list[list[str]]) -> str:
        made = rows_like(row, rows, self.part_of(row))
        for each in reversed(made):
            row.addnext(each)
        if _grow(row, sum(int(it.get("h")) for it in made)) > self.file.slide_height:
            raise Problem("Nothing was changed, since the table would run off its slide. Put the rows on a new slide.")
        return counted(len(made), "row")

    def _add_paragraphs(self, anchor: Element, texts: list[Text]) -> str:
        if local(anchor.getparent()) != "txBody":
            raise Problem("Nothing can be added within a diagram. Change its text with edit_document.")
        if find(anchor, "../../p:nvSpPr/p:nvPr/p:ph[@type='title' or @type='ctrTitle']"):  # what is meant is its slide
            return self._add_to_slide(anchor, texts)
        return self._add_like(anchor, _with_its_points(anchor, texts), texts)

    def _add_to_slide(self, within: Element, texts: list[Text]) -> str:
        content = "//p:sp[p:nvSpPr/p:nvPr/p:ph[not(@type) or @type='body' or @type='subTitle']]"
        if (last := first(within, f"({content})[1]/p:txBody/a:p[last()]")) is None:
            raise Problem(
                "That slide has no list to add to. Give as `after` some words of the paragraph that it follows, "
                "or begin the content with a heading for a new slide."
            )
        return self._add_like(first(last, "(../a:p[not(a:pPr/@lvl > 0)])[last()]", last), last, texts)

    def _add_like(self, model: Element, anchor: Element, texts: list[Text]) -> str:
        self._measure(anchor)
        for text in reversed(texts):
            anchor.addnext(made := paragraph_like(model, text.spans, self.part_of(anchor)))
            if text.level > 1:
                made.get_or_add_pPr().lvl = min(made.get_or_add_pPr().lvl + text.level - 1, 8)
        return counted(len(texts), "paragraph")

    def _measure(self, paragraph: Element) -> None:
        body, part = paragraph.getparent(), self.part_of(paragraph)
        slide = next((it for it in self._slides if it.part is part), None)
        if (
            slide is None
            or body in self._heights
            or local(body.getparent()) != "sp"
            or find(body, "a:bodyPr[@wrap='none' or @vert]")
        ):
            return
        shape = SlideShapeFactory(body.getparent(), slide.shapes)
        if isinstance(shape, Shape) and shape.width and above(body, "grpSp") is None:
            frame = Frame.of(shape, slide.slide_layout)
            self._heights[body] = frame, frame.height(find(body, "a:p"))


def _with_its_points(paragraph: Element, texts: list[Text]) -> Element:
    """The last of the deeper paragraphs under it, which a new one on its level must not take over."""
    level, last = int(first(paragraph, "a:pPr/@lvl", 0)), paragraph
    while texts[0].level < 2 and (deeper := find(last, "following-sibling::a:p[1][a:pPr/@lvl > $it]", it=level)):
        last = deeper[0]
    return last


def _number(text: str) -> int | None:
    digits = text.strip().lower().removeprefix("slide").strip()
    return int(digits) if digits.isdecimal() and len(digits) < 4 else None


def _grow(row: Element, by: int) -> int:
    """Gives where the table then ends."""
    frame = above(row, "graphicFrame")
    extent = first(frame, "p:xfrm/a:ext")
    extent.set("cy", str(max(int(extent.get("cy")) + by, 0)))
    return int(first(frame, "p:xfrm/a:off/@y")) + int(extent.get("cy"))
