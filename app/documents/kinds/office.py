"""Word and PowerPoint, old and new, from the tree of elements that office-oxide gives."""

import base64
import io
import re
from collections.abc import Iterable
from typing import Any
from zipfile import ZipFile

import office_oxide

from app.base.language import tr
from app.documents import layout
from app.documents.kinds import word_pages
from app.documents.kinds.picture import Pictures
from app.documents.reading import Reading
from app.documents.refusals import locked, unsupported

Node = dict[str, Any]
BODY = "word/document.xml"
RUBY = re.compile(rb"<w:ruby>.*?<w:rubyBase>(.*?)</w:rubyBase>\s*</w:ruby>", re.DOTALL)


def read(data: bytes, reading: Reading, kind: "office_oxide._native.FormatName") -> None:
    if kind == "docx":
        data = _prepared(data, reading.wants_pages)
    try:
        tree = office_oxide.Document.from_bytes(data, kind).to_ir()
    except office_oxide.OfficeOxideError as error:
        if re.search("encrypt|password", str(error)):
            raise locked() from None
        if "unsupported" in str(error):
            raise unsupported(tr("This version of the format")) from None
        raise
    if tree["metadata"].get("text_truncated"):
        reading.notes.append(tr("The file is damaged, and a part of its text could not be read."))
    pictures = Pictures(reading)
    if kind in ("ppt", "pptx"):
        for number, slide in enumerate(tree["sections"], 1):
            writer = _Writer()
            text = pictures.beside(writer.sections([slide]), writer.pictures, number)
            notes = writer.blocks(slide.get("speaker_notes") or [])
            parts = ["(hidden slide)" if slide.get("hidden") else "", text, notes and f"Notes: {notes}"]
            reading.add(layout.lines(parts), "slide", number)
    else:
        writer = _Writer()
        marked = writer.sections(tree["sections"])
        text = pictures.beside(plain := word_pages.unmarked(marked), writer.pictures)
        if text == plain != marked:
            for number, page in enumerate(word_pages.pages(marked), 1):
                reading.add(page, "page", number)
        else:
            reading.add(text)
    pictures.note()


def _prepared(data: bytes, with_pages: bool) -> bytes:
    """office-oxide drops the words that carry a reading aid (furigana, pinyin), so the aids are taken off."""
    source = ZipFile(io.BytesIO(data))
    body = source.read(BODY) if BODY in source.namelist() else b""
    changed = RUBY.sub(rb"</w:r>\1<w:r>", body) if b"<w:rubyBase>" in body else body
    changed = word_pages.marked(changed) if with_pages else changed
    if changed == body:
        return data
    with ZipFile(copy := io.BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(name, changed if name == BODY else source.read(name))
    return copy.getvalue()


class _Writer:
    def __init__(self) -> None:
        self.pictures: list[bytes] = []

    def sections(self, sections: list[Node]) -> str:
        body = [self.blocks(section.get("elements") or []) for section in sections]
        return layout.lines([*self._margins(sections, "header"), *body, *self._margins(sections, "footer")])

    def blocks(self, nodes: Iterable[Node]) -> str:
        return layout.lines(map(self._node, nodes))

    def _margins(self, sections: list[Node], side: str) -> Iterable[str]:
        found = (part for section in sections for key, part in section.items() if key.endswith(side) and part)
        return dict.fromkeys(map(self._node, found))

    def _node(self, node: Node) -> str:
        content = node.get("content") or []
        match node.get("type"):
            case "paragraph" | "heading":
                return "".join(map(self._node, content))
            case "text" if node.get("vertical_align") == "superscript":
                return layout.raised(node.get("text") or "")
            case "line_break":
                return "\n"
            case "table":
                rows = (
                    [(self._node(cell), cell.get("col_span", 1), cell.get("row_span", 1)) for cell in row["cells"]]
                    for row in node["rows"]
                )
                return layout.lines([node.get("caption") or "", layout.table(layout.spanned(rows))])
            case "list":
                return self._list(node, ())
            case "image":
                if node.get("data"):
                    self.pictures.append(base64.b64decode(node["data"]))
                return f"[Picture: {' '.join(node['alt_text'].split())}]" if node.get("alt_text") else ""
            case "footnote" | "endnote":
                if node.get("author") or "comment" in (node.get("marker") or "").lower():
                    return layout.comment(self.blocks(content), node.get("author"))
                return layout.item(f"{node['type'].title()}:", self.blocks(content))
        return str(node.get("text") or (content if isinstance(content, str) else self.blocks(content)))

    def _list(self, node: Node, above: tuple[str, ...]) -> str:
        """In a pattern such as `%1.%2`, each number stands for the count at that level."""
        items = []
        for number, item in enumerate(node["items"], node.get("start_number") or 1):
            counts = (*above, layout.numeral(number, node.get("style") or "decimal"))
            marker = node.get("marker_pattern") or ""
            for level, count in enumerate(counts, 1):
                marker = marker.replace(f"%{level}", count)
            if not marker or "%" in marker:
                marker = f"{counts[-1]}."
            nested = self._list(item["nested"], counts) if item.get("nested") else ""
            items.append(layout.item(marker if node.get("ordered") else "-", layout.lines([self._node(item), nested])))
        return layout.lines(items)
