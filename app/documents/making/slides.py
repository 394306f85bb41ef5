"""A new presentation, on the person's template or on Deskhand's."""

from typing import Any

from app.base.language import tr, tr_count
from app.base.problem import Problem
from app.documents.making.blocks import title
from app.documents.making.markup import drop, find
from app.documents.making.opening import SLIDE_TYPES, begin_afresh, office_file, open_slides, own_template, unlink
from app.documents.making.order import Order
from app.documents.making.outline import outline
from app.documents.making.slide_writer import SlideWriter, slides_of

OF_THE_SAMPLE = "p:custShowLst | p:modifyVerifier | p:extLst/p:ext[*[local-name()='sectionLst']]"


def make(order: Order, out: str) -> tuple[str, str]:
    deck = open_slides(office_file(order.template, ["pptx"])[1] if order.template else own_template("slides"))
    if not any(len(master.slide_layouts) for master in deck.slide_masters):
        raise Problem(tr("The template has no layouts. Name another, or none."))
    writer = SlideWriter(deck, order)
    for slide in list(slides_of(deck)):
        remove_slide(deck, slide)
    drop(find(deck.element, OF_THE_SAMPLE))
    unlink(deck.part, "commentAuthors", "authors", "changesInfo", "revisionInfo", "viewProps")
    writer.write(outline(order.blocks, opening=True))
    begin_afresh(deck, f"{SLIDE_TYPES}.presentation.main+xml", title(order.blocks), order.author, order.language.main)
    deck.save(out)
    about = tr_count("{count} slide", "{count} slides", len(writer.made))
    return about, f"{about}.{writer.remarks}"


def remove_slide(deck: Any, slide: Any) -> None:
    """With every link to it, any of which would keep its content in the file."""
    drop(find(deck.element, ".//*[local-name()='sldId'][@id=$id]", id=str(slide.slide_id)))
    for part in list(deck.part.package.iter_parts()):
        for name, link in list(part.rels.items()):
            if not link.is_external and link.target_part is slide.part and part is not slide.part:
                part.rels.pop(name)
                if hasattr(part, "_element"):
                    drop(find(part._element, ".//*[@r:id=$name]", name=name))
