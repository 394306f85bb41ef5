"""From Markdown, as models write it, to blocks. HTML in it stays text."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import count
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from app.base.problem import Problem
from app.documents.making.blocks import DEEPEST, Block, Break, Picture, Span, Table, Text, plain
from app.documents.making.chart_block import read_chart
from app.documents.making.repairs import cells, repaired

NOT_XML = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
LINK = re.compile(r"(https?://|mailto:)", re.IGNORECASE)
ADDRESS = re.compile(r"(https?://[!#-;=?-~]*[A-Za-z0-9/#=_-])")
BOLD = re.compile(r"\*\*(?=[^\s*])([^*]+)(?<=\S)\*\*")
PAGE_BREAKS = ("\\newpage", "\\pagebreak")
WINDOWS_PATH = re.compile(r"(?:\b[A-Z]:|(?<!\S)\\\\[\w.-]+)\\(?!\\)[^\n]*$")
"""One whose backslashes are not doubled."""
SHARE = re.compile(r"(?<!\S)\\\\[\w.-]+\\(?!\\)")
TIMES = re.compile(r"(?<=[0-9A-Za-z%)])\*(?=[0-9A-Za-z(])")
LONGEST_PATH = 260


def clean(text: str) -> str:
    """Without the characters that XML cannot hold."""
    return NOT_XML.sub("", re.sub("\r\n?|[\v\f\x85\u2028\u2029]", "\n", text))


def parse(markdown: str) -> list[Block]:
    markdown = repaired(clean(markdown).strip("\n"))
    blocks = list(_Reader(markdown.split("\n")).blocks(SyntaxTreeNode(_parser().parse(markdown)), Text([])))
    if all(isinstance(block, Break) for block in blocks):
        raise Problem("The content is empty. Give the whole text, as Markdown.")
    return blocks


def spans(line: str) -> list[Span]:
    return _cell(SyntaxTreeNode(_parser().parseInline(clean(line))))


@cache
def _parser() -> MarkdownIt:
    """Each rule that is off would swallow what people mean as text: `[1]: source`, an indent, a line above `---`."""
    parser = MarkdownIt("js-default").disable(["reference", "code", "lheading"])
    parser.inline.ruler.before("escape", "literal", _literal)
    parser.core.ruler.before("text_join", "escaped", _escaped)
    return parser


def _escaped(state: StateCore) -> None:
    """Keeps an escaped star or bracket apart from the text, in which `**` and `<br>` are looked for once more."""
    for token in (child for each in state.tokens for child in each.children or ()):
        if token.type == "text_special" and token.content in ("*", "<"):
            token.type = "escaped"


def _literal(state: StateInline, silent: bool) -> bool:
    """The stars of `5*3*2` and the backslashes of a Windows path are text."""
    text, at = state.src, state.pos
    in_path = text[at] == "\\" and (
        SHARE.match(text, at) or WINDOWS_PATH.search(text, max(at - LONGEST_PATH, 0), min(at + 2, len(text)))
    )
    if not (in_path or TIMES.match(text, at)):
        return False
    state.pending += "" if silent else text[at]
    state.pos += 1
    return True


class _Reader:
    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._series = count(1)

    def blocks(self, parent: SyntaxTreeNode, form: Text) -> Iterator[Block]:
        for node in parent.children:
            match node.type:
                case "heading":
                    yield from _paragraph(node, Text([], "heading", int(node.tag[1])))
                case "paragraph":
                    yield from _paragraph(node, form)
                case "blockquote":
                    yield from self.blocks(node, replace(form, kind="quote"))
                case "bullet_list" | "ordered_list":
                    yield from self._list(node, min(form.level + 1, DEEPEST))
                case "table":
                    yield self._table(node)
                case "fence" if node.info.strip().lower().startswith("chart"):
                    yield read_chart(node.info.strip()[len("chart") :], clean(node.content))
                case "fence":
                    yield Text([Span(node.content.rstrip().expandtabs(4), code=True)], "code")
                case "hr":
                    yield Break()

    def _list(self, node: SyntaxTreeNode, level: int) -> Iterator[Block]:
        series = next(self._series)
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            blocks = list(self.blocks(item, Text([], level=level))) or [Text([], level=level)]
            if isinstance(first := blocks[0], Text) and first.kind == "body":
                first.kind = "number" if node.type == "ordered_list" else "bullet"
                first.number, first.series = number, series
            yield from blocks

    def _table(self, node: SyntaxTreeNode) -> Table:
        rows = [row for part in node.children for row in part.children]
        width = len(rows[0].children)
        for row in rows:
            line = self._lines[row.map[0]].lstrip("> ") if row.map else ""
            if any(cells(line)[width:]):
                raise Problem(f"This row has more cells than its table's header: {line[:200]}")
        asked = [str(cell.attrs.get("style", "")).partition(":")[2] for cell in rows[0].children]
        return Table([[_cell(cell) for cell in row.children] for row in rows], asked)


def _cell(node: SyntaxTreeNode) -> list[Span]:
    content = list(_inline(node, Span("")))
    if any(isinstance(it, Picture) for it in content):
        raise Problem("A picture cannot stand in a table. Put it on a line of its own.")
    return [it for it in content if isinstance(it, Span)]


def _paragraph(node: SyntaxTreeNode, form: Text) -> Iterator[Block]:
    """A picture stands by itself, between what comes before and after it."""
    spans: list[Span] = []
    for each in (*_inline(node, Span("")), None):
        if isinstance(each, Span):
            if spans or each.text.strip():
                spans.append(each)
            continue
        while spans and not spans[-1].text.strip():
            spans.pop()
        if spans:
            yield Break(page=True) if plain(spans) in PAGE_BREAKS else replace(form, spans=spans)
        spans = []
        if each:
            yield each


def _inline(parent: SyntaxTreeNode, form: Span) -> Iterator[Span | Picture]:
    for node in parent.children:
        match node.type:
            case "text":
                yield from _text(re.sub(r"<br\s*/?>", "\n", clean(node.content)).replace("\t", " "), form)
            case "softbreak" | "hardbreak":
                yield replace(form, text="\n")
            case "escaped":
                yield replace(form, text=node.content)
            case "code_inline":
                yield replace(form, text=node.content, code=True)
            case "image":
                yield Picture(unquote(str(node.attrs["src"])), plain(_cell(node)))
            case "link":
                address = str(node.attrs["href"])
                yield from _inline(node, replace(form, link=address if LINK.match(address) else ""))
            case kind:
                marks = form.bold or kind == "strong", form.italic or kind == "em", form.struck or kind == "s"
                yield from _inline(node, Span("", *marks, link=form.link))


def _text(text: str, form: Span) -> Iterator[Span]:
    """CommonMark leaves the stars of `**注意：**文字` standing, since no space follows them."""
    for index, part in enumerate(BOLD.split(text)):
        for place, piece in enumerate(ADDRESS.split(part)):
            if piece:
                link = form.link or (piece if place % 2 else "")
                yield replace(form, text=piece, bold=form.bold or bool(index % 2), link=link)
