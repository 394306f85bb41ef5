"""Rich Text Format, through anydoc's local parser."""

import re
from collections.abc import Iterable

import anydoc

from app.base.language import tr
from app.documents import layout
from app.documents.kinds.picture import Pictures
from app.documents.reading import Reading

ASIDES = re.compile(rb"\{(?:\\\*)?\s*\\(?:header[lrf]?|footer[lrf]?|annotation)(?![a-z]) ?")
STRUCK = re.compile(rb"\\(\\|deleted(?![a-z])|striked?(?![a-z]))")
RAISED = re.compile(rb"\\super(?![a-z])(?:\s*\\[a-z]++-?\d*+)*+\s*(?=-?\d)")
RESTYLED = {b"\\": b"\\\\", b"deleted": b"\\strike", b"strike": b"\\ul", b"striked": b"\\ul"}


def read(data: bytes, reading: Reading) -> None:
    if _open_groups(data) > 0:
        reading.notes.append(tr("The file is damaged: it ends too early, so some text may be missing."))
    pictures = Pictures(reading)
    reading.add(pictures.beside(*to_text(data)))
    pictures.note()


def to_text(data: bytes) -> tuple[str, list[bytes]]:
    """The text and the pictures."""
    # anydoc leaves out headers, footers and comments, and keeps tracked deletions. So the former are presented to
    # it as footnotes and the latter as the only text that is struck through.
    data = STRUCK.sub(lambda found: RESTYLED[found[1]], ASIDES.sub(rb"{\\footnote ", data))
    data = RAISED.sub(rb"\g<0>^", data)
    document = anydoc.to_document(data.removeprefix(b"\xef\xbb\xbf").lstrip(), "rtf")
    notes = dict.fromkeys(_blocks(note.blocks).strip() for note in document.notes)
    return layout.lines([_blocks(document.blocks), *notes]), [asset.data for asset in document.assets]


def _open_groups(data: bytes) -> int:
    """The parser reads a file that was cut short without a word."""
    if b"\\bin" in data:  # raw bytes may look like braces
        return 0
    bare = re.sub(rb"\\[\\{}]", b"", data)
    return bare.count(b"{") - bare.count(b"}")


def _blocks(blocks: Iterable[anydoc.Block]) -> str:
    return layout.lines(map(_block, blocks))


def _block(block: anydoc.Block) -> str:
    if block.table:
        return layout.table(
            [_blocks(slot.cell.blocks) if slot.cell else "" for slot in row] for row in block.table.grid
        )
    if listed := block.list:
        return layout.lines(
            layout.item(
                "-" if listed.marker == "bullet" else item.marker_label or f"{layout.numeral(number, listed.marker)}.",
                _blocks(item.blocks),
            )
            for number, item in enumerate(listed.items, listed.start)
        )
    return block.text or _inlines(block.content or []) or _blocks(block.blocks or [])


def _inlines(inlines: Iterable[anydoc.Inline]) -> str:
    kept = (part for part in inlines if not (part.style and part.style.strike))
    return "".join("\n" if part.kind == "line_break" else part.text or _inlines(part.content or []) for part in kept)
