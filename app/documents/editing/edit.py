"""The jobs that change a file. See `app.documents.jobs`."""

from typing import Any

from app.base.language import tr, tr_count
from app.base.problem import Problem
from app.documents.counts import counted
from app.documents.editing import replacing
from app.documents.editing.edited import Edited
from app.documents.editing.links import links_showing_address
from app.documents.editing.matching import Match, choose, search
from app.documents.editing.story import Story, above, text_in
from app.documents.making.markdown import clean
from app.documents.making.markup import find
from app.documents.making.opening import office_file
from app.documents.making.order import Order
from app.documents.making.preview import MOST_LINES, beginning, escaped, shortened
from app.documents.reading import Report


def replace(request: dict[str, Any], report: Report) -> dict[str, str]:
    file = _open(request)
    quote, found = search(file.stories, clean(request["old"]), clean(request["new"]))
    if quote.old == quote.new:
        raise Problem("The new text is the same as the old one.")
    chosen = choose(found, request["which"])
    echoes = [
        Story("", [it])
        for it in dict.fromkeys(it for match in chosen for each in match.paragraphs for it in file.echoes(each))
    ]
    for match in chosen:
        file.changing(match)
    paragraphs = dict.fromkeys(it for match in chosen for it in match.paragraphs)
    links = [link for it in paragraphs for link in links_showing_address(it, file.part_of(it))]
    for match in reversed([*chosen, *(it for story in echoes for it in quote.matches(story))]):
        replacing.replace(match, quote, file.revisions)
    for link in links:
        if not file.revisions and (address := link.follow_text()):
            file.remarks.append(f"Its link now leads to {address}.")
        elif link.text and not link.shows_address:
            file.remarks.append(f"Its link still leads to {link.address}. Say so.")
    if others := len(found) - len(chosen):
        file.remarks.append(f"The old text also stands in {others} other place{'s' * (others > 1)}, unchanged.")
    about = tr_count("{count} change", "{count} changes", len(chosen))
    before, _, after = chosen[0].context
    words = f"{about}. It now reads: {shortened(before + quote.new + after, 400)}"
    return _saved(file, request, about, words, "\n\n".join(_shown(it, quote.new) for it in chosen[:MOST_LINES]))


def add(request: dict[str, Any], report: Report) -> dict[str, str]:
    file, order = _open(request), Order(request)
    about = tr("{parts} added", parts=file.add(order, clean(request["after"]), request["which"]))
    return _saved(file, request, about, f"{about}.", beginning(order.blocks))


def remove(request: dict[str, Any], report: Report) -> dict[str, str]:
    file, what, text = _open(request), request["what"], clean(request["text"])
    if what == "slide":
        if not hasattr(file, "remove_slide"):
            raise Problem("A Word document has no slides. Remove a paragraph or a row.")
        gone = [file.remove_slide(text, request["which"])]
    else:
        places: dict[tuple[Any, ...], Match] = {}
        for match in search(file.stories, text)[1]:
            whole = (it if what == "paragraph" else above(it, "tr") for it in match.paragraphs)
            if key := tuple(dict.fromkeys(it for it in whole if it is not None)):
                places.setdefault(key, match)
        if not places:
            raise Problem("That text is not in a table, so there is no row to remove.")
        chosen = {id(it) for it in choose([*places.values()], request["which"])}
        elements = dict.fromkeys(it for key, match in places.items() if id(match) in chosen for it in key)
        gone = [" | ".join(map(text_in, find(it, "descendant-or-self::*[self::w:p or self::a:p]"))) for it in elements]
        for element in [*elements, *(echo for it in elements for echo in file.echoes(it))]:
            file.remove(element)
    about = tr("{parts} removed", parts=counted(len(gone), what))
    lines = [shortened(it) for it in gone if it.strip()][:MOST_LINES]
    return _saved(
        file, request, about, f"{about}: {' / '.join(lines)[:400]}", "\n\n".join(f"~~{escaped(it)}~~" for it in lines)
    )


def _open(request: dict[str, Any]) -> Edited:
    kind, data = office_file(request["path"])
    if kind == "docx":
        from app.documents.editing.word import EditedWord

        return EditedWord(data, request.get("author", ""))
    from app.documents.editing.slides import EditedSlides

    return EditedSlides(data)


def _saved(file: Edited, request: dict[str, Any], about: str, words: str, preview: str) -> dict[str, str]:
    file.finish()
    file.keeping.save(request["out"])
    text = "\n".join([words, *dict.fromkeys(file.remarks)])
    return {
        "about": about,
        "text": text,
        "preview": preview,
        "loses": tr("its digital signature") * file.keeping.signed,
    }


def _shown(match: Match, new: str) -> str:
    before, old, after = match.context
    put = f" **{escaped(shortened(new))}**" if new else ""
    return f"{escaped(before).strip()} ~~{escaped(shortened(old))}~~{put} {escaped(after).strip()}".strip()
