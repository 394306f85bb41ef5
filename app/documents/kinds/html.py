"""Web pages, as a browser shows them. Nothing is fetched and no script runs."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from app.documents import layout
from app.documents.kinds.text import decode
from app.documents.reading import Reading

UNSEEN = frozenset({"script", "style", "template", "svg", "xml", "iframe", "noembed", "noframes", "rp", "datalist"})
_BLOCKS = """
    address article aside blockquote caption center dd details div dl dt fieldset figcaption figure footer form h1 h2
    h3 h4 h5 h6 header hr legend li main nav option p section summary table td th title tr
"""
BLOCKS = frozenset(_BLOCKS.split())
DEEPEST = 200


def read(data: bytes, reading: Reading) -> None:
    reading.add(to_text(decode(data, reading.notes)))


def to_text(html: str) -> str:
    # XHTML closes these in their opening tag, which to an HTML parser would swallow the rest of the page.
    root = LexborHTMLParser(re.sub(r"<(title|script|style|textarea|iframe)\b[^<>]*/>", "", html)).root
    text = _text(root, 0) if root else ""
    return layout.lines(re.sub(" +", " ", line).strip(" ") for line in text.split("\n"))


def _text(node: LexborNode, depth: int) -> str:
    if node.is_text_node:
        return re.sub(r"[ \t\r\n\f]+", " ", node.text_content or "")
    if not node.is_element_node or node.tag in UNSEEN:
        return ""
    if depth > DEEPEST:  # tags that are never closed nest without end
        return node.text(separator=" ")
    facts = node.attributes
    match node.tag:
        case "br":
            return "\n"
        case "del":
            return ""
        case "select":
            chosen = node.css("option[selected]") or node.css("option")[:1]
            return f" {', '.join(option.text(strip=True) for option in chosen)} "
        case "img":
            return f" [Picture: {alt}] " if (alt := " ".join((facts.get("alt") or "").split())) else ""
        case "input":
            return f" {facts.get('value') or ''} " if facts.get("type") not in ("hidden", "password") else ""
        case "pre":  # hard spaces outlast the folding of white space
            for line_break in node.css("br"):
                line_break.replace_with("\n")
            return "\n" + node.text().replace(" ", "\xa0") + "\n"
        case "table" if len(node.css("table")) == 1:  # one that holds tables only arranges the page
            return f"\n{_table(node, depth)}\n"
    parts = [_text(child, depth + 1) for child in node.iter(include_text=True)]
    if node.tag == "sup":
        return layout.raised("".join(parts))
    if node.tag in ("s", "strike"):
        return f" [struck out: {''.join(parts)}] "
    if node.tag in ("ul", "ol"):
        number = _count(facts.get("start"), 10**9)
        for index, child in enumerate(node.iter(include_text=True)):
            if child.tag == "li":
                parts[index] = f"\n{layout.item(f'{number}.' if node.tag == 'ol' else '-', parts[index])}\n"
                number += 1
    return f"\n{''.join(parts)}\n" if node.tag in BLOCKS else "".join(parts)


def _table(table: LexborNode, depth: int) -> str:
    rows = [
        [
            (_text(cell, depth + 1), _count(cell.attributes.get("colspan")), _count(cell.attributes.get("rowspan")))
            for cell in row.iter()
            if cell.tag in ("td", "th")
        ]
        for row in table.css("tr")
    ]
    captions = "".join(_text(caption, depth + 1) for caption in table.css("caption"))
    if all(len(row) <= 1 for row in rows):
        return captions + "".join(text for row in rows for text, _, _ in row)
    return captions + layout.table(layout.spanned(rows))


def _count(value: str | None, most: int = 1000) -> int:
    return min(max(int(value[:10]), 1), most) if value and value.isdecimal() else 1
