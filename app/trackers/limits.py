"""What an item's texts may be, in either tracker."""

from app.base.inert import LINE_END, UNSEEN
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.items import LONGEST_COMMENT, LONGEST_DESCRIPTION, LONGEST_NAME, LONGEST_TITLE, Change, NewItem


def checked_item(new: NewItem) -> NewItem:
    return new.model_copy(update={"title": _title(new.title), "description": _description(new.description)})


def checked_change(change: Change) -> Change:
    texts = {
        "title": change.title if change.title is None else _title(change.title),
        "description": change.description and _description(change.description),
        "comment": _text(change.comment, tr("comment"), LONGEST_COMMENT),
    }
    return change.model_copy(update=texts)


def checked_name(name: str) -> str:
    return " ".join(_text(name, tr("name"), LONGEST_NAME).split())


def _title(text: str) -> str:
    if title := " ".join(_text(text, tr("title"), LONGEST_TITLE).split()):
        return title
    raise Problem(tr("An item needs a title."))


def _description(text: str) -> str:
    return _text(text, tr("description"), LONGEST_DESCRIPTION)


def _text(text: str, what: str, longest: int) -> str:
    text = UNSEEN.sub("", LINE_END.sub("\n", text)).strip()
    if len(text) > longest:
        raise Problem(
            tr(
                "A {what} can have {longest:,} characters, and this one has {count:,}. Shorten it.",
                what=what,
                longest=longest,
                count=len(text),
            )
        )
    return text
