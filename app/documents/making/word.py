"""A new Word document, on the person's template or on Deskhand's."""

import math
from copy import deepcopy
from typing import Any, TypeGuard

from app.base.language import tr_count
from app.documents.making.blocks import Block, Text, as_document, title
from app.documents.making.language import EAST_FONTS, Language
from app.documents.making.markup import Element, drop, find, first, new, q
from app.documents.making.opening import (
    WORD_TYPES,
    begin_afresh,
    links_in,
    office_file,
    open_word,
    own_template,
    related,
    unlink,
)
from app.documents.making.order import Order
from app.documents.making.word_front import Front, cover_of, front_of
from app.documents.making.word_pages import pages
from app.documents.making.word_styles import Styles
from app.documents.making.word_writer import Page, WordWriter, body_style

PICTURES = ".//w:drawing | .//w:pict"
NEARLY = 0.07
"""Of a page: about what the estimate is off by."""
OF_THE_SAMPLE = (
    "w:trackRevisions | w:documentProtection | w:writeProtection | w:attachedTemplate | w:mailMerge | w:docVars"
)


def make(order: Order, out: str) -> tuple[str, str]:
    """Gives a few words for the card, and more for the model."""
    return _make(order, as_document(order.blocks), out, with_cover=True)


def _make(order: Order, blocks: list[Block], out: str, with_cover: bool) -> tuple[str, str]:
    document = open_word(office_file(order.template, ["docx"])[1] if order.template else own_template("document"))
    body, styles = document.element.body, Styles(document)
    running = body_style(body, styles)
    if (
        first(styles.chain(running), "w:pPr/w:spacing[@w:after > 0 or @w:before > 0] | w:pPr/w:ind[@w:firstLine > 0]")
        is None
    ):
        running = styles.id("body text")  # else nothing would tell one paragraph from the next
    pictures, heading = len(find(body, PICTURES)), next((it for it in blocks if _is_title(it)), None)
    front, section = _empty(document, styles, heading.text if heading else "", with_cover)
    lost_pictures = with_cover and len(find(body, PICTURES)) < pictures
    if not order.template:
        for side, points in zip("wh", order.paper, strict=True):
            first(section, "w:pgSz").set(q(f"w:{side}"), str(round(points * 20)))
    _set_language(document.styles.element, order.language, own=not order.template)
    page = Page.of(section)
    text = [it for it in blocks if not (front.titled and it is heading)]
    written = WordWriter(document, order, styles, page, running).write(text)
    for element in written:
        section.addprevious(element)
    if section.getprevious().tag != q("w:p"):
        section.addprevious(new("w:p"))
    above = [it for it in front.elements if it.tag == q("w:p") and not front.is_cover]
    length = front.is_cover + pages([*above, *written], styles, page)
    if front.is_cover and length <= 2:  # a letter or a brief of one page has none
        return _make(order, blocks, out, with_cover=False)
    begin_afresh(document, f"{WORD_TYPES}.document.main+xml", title(blocks), order.author, order.language.main)
    document.save(out)

    count = max(1, math.ceil(length))
    filled = length - count + 1
    about = tr_count("About {count} page", "About {count} pages", count)
    words = f"{about}, the last {filled:.0%} full." if count > 1 else f"{about}, {filled:.0%} full."
    if filled > 1 - NEARLY:
        words += " It may run over to another."
    if front.is_cover:
        words += f" The first is the template's cover, with {'only the title' if front.titled else 'no text'} on it."
    if lost_pictures:
        words += " Pictures within the template's sample text were left out with it."
    return about, words


def _is_title(block: Block) -> TypeGuard[Text]:
    return isinstance(block, Text) and block.kind == "title"


def _empty(document: Any, styles: Styles, heading: str, with_cover: bool) -> tuple[Front, Element]:
    """Leaves its front, and the section that held most text, with the headers and footers that it inherited."""
    body = document.element.body
    body.get_or_add_sectPr()
    inherited: dict[tuple[str, str], Element] = {}
    best, most, length = None, -1, 0
    cover, ends_cover = cover_of(body), False
    for element in body:
        length += len("".join(find(element, ".//w:t/text()")))
        for section in find(element, "descendant-or-self::w:sectPr[not(parent::w:sectPrChange)]"):
            inherited |= {(it.tag, it.get(q("w:type"))): it for it in find(section, "*[@r:id][@w:type]")}
            if length > most or ends_cover:
                rest = find(section, "*[not(@r:id)][not(self::w:type or self::w:sectPrChange)]")
                best, most = new("w:sectPr", *map(deepcopy, (*inherited.values(), *rest))), length
            length, ends_cover = 0, element in cover
    linked = links_in(body)
    front = front_of(body, styles, heading) if with_cover else Front()
    if not with_cover and not any(find(it, ".//w:sectPr") for it in cover):
        drop(find(best, "w:titlePg"))  # it kept the header off the cover
    body[:] = [*front.elements, best]
    for name in linked - links_in(document.element):
        document.part.rels.pop(name, None)
    unlink(document.part, "comments", "commentsExtended", "commentsIds", "commentsExtensible", "people")
    for notes in related(document.part, "footnotes", "endnotes"):
        drop(find(notes.element, "*[not(@w:type) or @w:type='normal']"))
        notes.rels.clear()
    for settings in related(document.part, "settings"):
        drop(find(settings.element, OF_THE_SAMPLE))
        settings.rels.clear()
    return front, best


def _set_language(sheet: Element, language: Language, own: bool) -> None:
    if (defaults := first(sheet, "w:docDefaults/w:rPrDefault/w:rPr")) is None:
        return
    if not find(defaults, "w:lang"):
        defaults.append(new("w:lang"))
    for tag in find(sheet, "w:docDefaults//w:lang | w:style[@w:default='1']/w:rPr/w:lang"):
        if tag.get(q("w:val"), "")[:2] != language.western[:2] or own:
            tag.set(q("w:val"), language.western)
        if language.eastern:
            tag.set(q("w:eastAsia"), language.eastern)
    if own and language.eastern:
        first(defaults, "w:rFonts").set(q("w:eastAsia"), EAST_FONTS[language.eastern])
