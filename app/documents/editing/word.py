"""A Word document that is being edited."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import Any

from app.base.language import tr
from app.base.problem import Problem
from app.documents.counts import counted
from app.documents.editing.alike import as_rows, check_no_stray_rows, paragraph_like, rows_like
from app.documents.editing.edited import Edited
from app.documents.editing.matching import Match
from app.documents.editing.revisions import Revisions, form_of
from app.documents.editing.story import above, is_word, text_in
from app.documents.editing.word_removal import take_out
from app.documents.making.blocks import Span, Text, is_heading, plain
from app.documents.making.markup import Element, drop, find, first, is_on, local, new, q, read, written
from app.documents.making.opening import open_word, related
from app.documents.making.order import Order
from app.documents.making.word_styles import Styles
from app.documents.making.word_writer import Page, WordWriter, body_style

PICTURES = (
    ".//w:r[not(ancestor::w:del)]/*[self::w:drawing or self::w:pict or self::w:object or self::mc:AlternateContent]"
)
ENFORCED = "w:documentProtection[@w:enforcement='1' or @w:enforcement='true' or @w:enforcement='on']/@w:edit"


class EditedWord(Edited):
    def __init__(self, data: bytes, author: str) -> None:
        super().__init__(open_word(data), data)
        settings = [part.element for part in related(self.file.part, "settings")]
        self._protection = first(settings, ENFORCED, "none")
        if self._protection in ("readOnly", "comments"):
            raise Problem(tr("Editing is restricted in this document. Lift that in Word first, under Review."))
        if self._protection == "trackedChanges" or is_on(first(settings, "w:trackRevisions")):
            self.revisions = Revisions((part.element for _, part in self.parts()), author)
            self.remarks.append("Track Changes is on in it, so this is a tracked change.")
        self._bound: dict[Element, str] = {}

    def parts(self) -> Iterator[tuple[str, Any]]:
        yield "body", self.file.part
        for kind in ("header", "footer", "footnotes", "endnotes"):
            yield from ((kind, part) for part in related(self.file.part, kind))

    def changing(self, match: Match) -> None:
        for piece, _, _ in match.story.within(match.places[0], match.places[-1]):
            if piece.element is None:
                continue
            controls = find(piece.element, "ancestor::w:sdt")
            field = first(piece.element, "../preceding-sibling::w:r[w:fldChar][1]/w:fldChar[@w:fldCharType='separate']")
            code = (
                ""
                if field is None
                else first(field, "../preceding-sibling::w:r[w:instrText][1]/w:instrText/text()", "")
            )
            code = code or first(piece.element, "ancestor::w:fldSimple/@w:instr", "")
            if not (controls or "FORMTEXT" in code):
                self._check_open()
            if code and not re.search("FORMTEXT|HYPERLINK", code):
                self.remarks.append("It is the result of a field, which Word may work out afresh. Say so.")
            if first(controls[-1:], "w:sdtPr/w:lock[@w:val='contentLocked' or @w:val='sdtContentLocked']") is not None:
                raise Problem(tr("That text is in a content control that is locked. Unlock it in Word first."))
            for control in controls[-1:]:
                if prompt := find(control, "w:sdtPr/w:showingPlcHdr"):
                    drop([*prompt, *find(control, "w:sdtContent//w:r/w:rPr/w:rStyle")])
                if find(control, "w:sdtPr/w:dataBinding"):
                    self._bound.setdefault(control, _shown(control))

    def finish(self) -> None:
        for control, before in self._bound.items():
            self._store(control, before)

    def add(self, order: Order, after: str, which: str) -> str:
        self._check_open()
        body = self.file.element.body
        anchor = self.place(after, which).paragraphs[-1] if after.strip() else None
        if anchor is not None and (
            (self.echoes(anchor) and above(anchor, "txbxContent") is not None) or not is_word(anchor)
        ):
            raise Problem("Nothing can be added within a text box or a diagram. Change its text with edit_document.")
        row, rows = None if anchor is None else above(anchor, "tr"), as_rows(order.request["content"])
        if row is not None and rows:
            made, anchor, what = rows_like(row, rows, self.part_of(row)), row, "row"
        else:
            check_no_stray_rows(order.request["content"])
            if row is not None:  # what is no row goes below the table
                anchor = find(row, "ancestor::w:tbl")[0]
            elif anchor is None:
                anchor = first(body, "*[not(self::w:sectPr)][last()]")
            made, what = self._written(order, anchor, bool(after.strip()) and row is None), "paragraph"
            if anchor is not None:
                anchor = _end_of(anchor, made[0], Styles(self.file))
        if anchor is None:
            body[:0] = made
        else:
            for element in reversed(made):
                anchor.addnext(element)
        if (ending := first([] if anchor is None else [anchor], "w:pPr/w:sectPr")) is not None and local(
            made[-1]
        ) == "p":
            made[-1].get_or_add_pPr()._insert_sectPr(ending)
        if self.revisions:
            for element in made:
                self.revisions.whole(element, "ins")
        return counted(len(made), what)

    def remove(self, element: Element) -> None:
        self._check_open()
        if local(element) == "p" and (pictures := [it for it in find(element, PICTURES) if above(it, "p") is element]):
            self._part_with(element, pictures)
        if self.revisions:
            self.revisions.whole(element, "del")
            return
        self._drop_notes(element)
        take_out(element)

    def _part_with(self, paragraph: Element, pictures: list[Element]) -> None:
        """Pictures and text boxes hang on some paragraph, and are not meant with its words."""
        form = form_of(first(paragraph, "w:pPr"))
        drop(find(form, "w:numPr") if form is not None else [])
        paragraph.addprevious(holder := new("w:p", form))
        if _is_listed(holder, styles := Styles(self.file)) or _heading_level(holder, styles) is not None:
            drop(find(holder, "w:pPr"))
        if self.revisions:  # so that rejecting the change joins the two again
            self.revisions.whole(holder, "ins")
        holder.extend([new("w:r", it) for it in pictures])
        self.remarks.append("A picture or text box that hung on it stays.")

    def _check_open(self) -> None:
        if self._protection == "forms":
            raise Problem(tr("Only the fields of this form may be changed. Lift that in Word first, under Review."))

    def _written(self, order: Order, anchor: Element | None, joins_list: bool) -> list[Element]:
        """Paragraphs and list items copy the nearest one, so a new clause is numbered like the others."""
        body, styles = self.file.element.body, Styles(self.file)
        part = self.file.part if anchor is None else self.part_of(anchor)
        section = first(
            [body if anchor is None else anchor], "(w:pPr/w:sectPr | following::w:sectPr)[1]", new("w:sectPr")
        )
        writer = WordWriter(self.file, order, styles, Page.of(section), body_style(body, styles))
        near = [] if anchor is None else find(anchor, "self::w:p | following-sibling::w:p[.//w:t][1]")
        near += [] if anchor is None else find(anchor, "preceding-sibling::w:p[.//w:t][position() < 9]")[::-1]

        near = [it for it in near if _is_running(it, styles)]
        headings = [it for it in order.blocks if isinstance(it, Text) and is_heading(it)]
        if all(it.level > 1 for it in headings) and _has_title(body, styles):  # `#` would be that, as in a new file
            for heading in headings:
                heading.level -= 1
        made: list[Element] = []
        for block in order.blocks:
            like = None
            if isinstance(block, Text) and block.listed and block.level == 1:
                like = next((it for it in near[:1] if joins_list and _is_listed(it, styles)), None)
            elif isinstance(block, Text) and block.kind == "body" and not block.level:
                like = next((it for it in near if joins_list or not _is_listed(it, styles)), None)
            if isinstance(block, Text) and like is not None:
                made.append(paragraph_like(like, _without_number(block.spans, self._label(like, styles)), part))
            elif part is not self.file.part:
                raise Problem("Only plain paragraphs can be added to a header, a footer or a note.")
            else:
                made += writer.write([block])
                near = [] if is_heading(block) else near
        if local(made[-1]) == "tbl":
            made.append(new("w:p"))
        return [new("w:p"), *made] if anchor is not None and local(anchor) == local(made[0]) == "tbl" else made

    def _label(self, paragraph: Element, styles: Styles) -> str:
        """The form of its automatic number, such as `%1.%2`."""
        path = "w:abstractNum[@w:abstractNumId=../w:num[@w:numId=$used]/w:abstractNumId/@w:val]/w:lvl[@w:ilvl=$depth]"
        lists = [part.element for part in related(self.file.part, "numbering")]
        used = _inherited(paragraph, styles, "w:numPr/w:numId", "0")
        return str(first(lists, f"{path}/w:lvlText/@w:val", "", used=used, depth=_depth(paragraph, styles)))

    def _drop_notes(self, element: Element) -> None:
        """Footnotes and comments go with the text that refers to them."""
        for kind in ("footnote", "endnote", "comment"):
            for name in find(element, f".//w:{kind}Reference/@w:id"):
                for part in related(self.file.part, f"{kind}s"):
                    drop(find(part.element, f"w:{kind}[@w:id=$name]", name=str(name)))
                if kind == "comment":
                    drop(find(element, "(//w:commentRangeStart | //w:commentRangeEnd)[@w:id=$name]", name=str(name)))
                self.remarks.append(f"A {kind} on it went with it.")

    def _store(self, control: Element, before: str) -> None:
        """Word fills a bound control from its store when it opens the file, which would undo the edit."""
        binding = first(control, "w:sdtPr/w:dataBinding")
        prefixes = dict(re.findall(r"xmlns:(\w+)=['\"](.*?)['\"]", binding.get(q("w:prefixMappings"), "")))
        stores = (
            *related(self.file.part, "customXml"),
            *related(self.file.part.package, "core-properties", "extended-properties"),
        )
        path = binding.get(q("w:xpath"), "")
        twins = [
            it
            for _, part in self.parts()
            for it in find(part.element, "//w:sdt[w:sdtPr/w:dataBinding/@w:xpath=$path]", path=path)
        ]
        simple = re.fullmatch(rf"(/(({'|'.join(prefixes)}):)?\w[\w.-]*(\[\d+\])?)+", path)
        if simple and all(_shown(it) == _shown(control) for it in twins):
            for part in stores:
                root = part._element if hasattr(part, "_element") else read(part.blob)
                for node in root.getroottree().xpath(path, namespaces=prefixes):
                    if (node.text or "") in ("", before, _shown(control)):
                        node.text = _shown(control)
                        part._blob = written(root)
                        return
        drop([binding])
        self.remarks.append("That text was filled in from the document's data, and no longer follows it. Say so.")


def _shown(control: Element) -> str:
    return "\n".join(map(text_in, find(control, "w:sdtContent//w:p") or find(control, "w:sdtContent")))


def _has_title(body: Element, styles: Styles) -> bool:
    used = set(find(body, ".//w:pStyle/@w:val"))
    return any(first(styles.chain(str(it)), "w:name/@w:val", "").lower() == "title" for it in used)


def _end_of(anchor: Element, added: Element, styles: Styles) -> Element:
    """A new section follows the whole section that was named, and a new item the named one's sub-items."""
    heading, new_heading = (_heading_level(it, styles) for it in (anchor, added))
    is_item = (
        _is_listed(anchor, styles) and _is_listed(added, styles) and _depth(added, styles) == _depth(anchor, styles)
    )
    last = anchor
    for each in find(anchor, "following-sibling::*[self::w:p or self::w:tbl or self::w:sdt]"):
        if heading is not None and new_heading is not None:
            level = _heading_level(each, styles)
            belongs = level is None or level > max(heading, new_heading)
        else:
            belongs = is_item and _is_listed(each, styles) and _depth(each, styles) > _depth(anchor, styles)
        if not belongs or find(last, "w:pPr/w:sectPr"):
            break
        last = each
    return last


def _without_number(spans: list[Span], label: str) -> list[Span]:
    """The reader shows a clause with its number, so a model writes one. Word adds its own."""
    counter = r"(?:[1-9]\d?|[a-z]|[ivx]{1,4})"
    form = counter.join(map(re.escape, re.split(r"%\d", label.rstrip("."))))
    number = re.match(rf"{form}\.? +(?=(\w))", plain(spans)) if label.count("%") > 1 or label[:2] == "(%" else None
    if not number or (number[1].islower() and label[0] != "("):  # as in "1.5 million"
        return spans
    starts = accumulate((len(it.text) for it in spans), initial=0)
    return [replace(it, text=it.text[max(number.end() - at, 0) :]) for it, at in zip(spans, starts, strict=False)]


def _inherited(paragraph: Element, styles: Styles, path: str, default: str) -> str:
    chain = [paragraph, *styles.chain(first(paragraph, "w:pPr/w:pStyle/@w:val", ""))]
    return str(first(chain, f"w:pPr/{path}/@w:val", default))


def _heading_level(paragraph: Element, styles: Styles) -> int | None:
    return level if (level := int(_inherited(paragraph, styles, "w:outlineLvl", "9"))) < 9 else None


def _depth(paragraph: Element, styles: Styles) -> int:
    return int(_inherited(paragraph, styles, "w:numPr/w:ilvl", "0"))


def _is_listed(paragraph: Element, styles: Styles) -> bool:
    return _inherited(paragraph, styles, "w:numPr/w:numId", "0") != "0"


def _is_running(paragraph: Element, styles: Styles) -> bool:
    """Text or an item of a list, as against a heading or a caption."""
    style = first(paragraph, "w:pPr/w:pStyle/@w:val", "")
    return styles.is_plain(style) or (_is_listed(paragraph, styles) and _heading_level(paragraph, styles) is None)
