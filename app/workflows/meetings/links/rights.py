"""Whether an action's owner may edit a document. No id is shared between services, so it goes by plain names."""

import re
from collections.abc import Sequence
from typing import Literal
from unicodedata import normalize

from app.base.language import HAN
from app.protocol.forge import Member
from app.protocol.review import Item

Editable = Literal["yes", "no", "not checked"]


def in_project(item: Item, members: Sequence[Member]) -> Editable:
    """Somebody who is not found may be a member under another name."""
    person = item.assignee
    addresses = re.findall(r"[\w.+'-]+@[\w.-]*\w", f"{item.owner} {person and person.id} {person and person.about}")
    found = [each for each in members if each.login.casefold() in map(str.casefold, addresses)]
    found = found or [it for it in members if _is_owner(item, it.name or it.login.partition("@")[0])]
    if len(found) != 1:
        return "not checked"
    return "no" if found[0].role == "reader" else "yes"


def at_tencent(item: Item, keeper: str) -> Editable:
    """Only a document's own owner is known to have the right."""
    return "yes" if _is_owner(item, keeper) else "not checked"


def _is_owner(item: Item, name: str) -> bool:
    if not (item.owner and (words := _words(name))):
        return False
    if sum(_words(each.name) == words for each in item.candidates) > 1:  # namesakes
        return False
    return words == _words(item.assignee.name if item.assignee else item.owner) or (
        words == _words(item.owner) and not item.candidates
    )


def _words(name: str) -> list[str]:
    """In any order, as in "Wang, Alice". A Chinese name is one word, however it is spaced."""
    name = re.sub(rf"(?<={HAN})\s+(?={HAN})", "", normalize("NFKC", name).casefold())
    return sorted(re.findall(r"[^\W_]+", name))
