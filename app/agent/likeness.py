"""How much two short texts have in common, by their words."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from app.agent.passages import HAN, terms

Entry = TypeVar("Entry")

_EMPTY = frozenset(
    terms(
        "a an the i me my m s t d ll ve we our us you your he she his her they their it its is am are was be been do "
        "does did don have has had will would to of in on at for with by from as and or but so that this these what "
        "where when who which how about now please said told know remember forget fact user person "
        "ich mein meine der die das ist und je mon le la les de et mi el es y que 我的 我们 我是 关于 的事"
    )
)
_DENIAL = re.compile(
    r"(?i)\b(?:no|not|never|without|cannot|nicht|kein\w*|nie|pas|jamais|nunca|не)\b|n['’]t\b|[不没别无]"
)


def words(text: str) -> set[str]:
    return set(terms(text)) - _EMPTY


def reworded(text: str) -> set[str]:
    """What another wording would keep of it. Chinese counts by character, since rewording turns its pairs around."""
    return {*terms(HAN.sub(" ", text)), *HAN.findall(text)}


def share(part: str, whole: str) -> float:
    """Of the first text's words, the share that stands in the second."""
    wanted = words(part)
    return len(wanted & words(whole)) / len(wanted) if wanted else 0


def alike(one: str, other: str) -> bool:
    """Close enough not to be proposed twice. One other word can make another fact, so none may differ."""
    return words(one) == words(other) and denies(one) == denies(other)


def is_true_to(text: str, quote: str, least: float) -> bool:
    """Whether a model's wording keeps to its source, as far as rules can tell."""
    return share(text, quote) >= least and figures(text) <= figures(quote) and denies(text) == denies(quote)


def denies(text: str) -> bool:
    return bool(_DENIAL.search(text))


def figures(text: str) -> set[str]:
    """Numbers and addresses, which a model must not make up."""
    return {each for each in terms(text) if each.isdigit()} | set(
        re.findall(r"(?a)(?:@|://)[\w.-]*\w", text.casefold())
    )


def stands_in(quote: str, text: str) -> bool:
    wanted, whole = ("".join(re.findall(r"\w", each.casefold())) for each in (quote, text))
    return len(wanted) > 3 and wanted in whole


def nearest(text: str, entries: Sequence[Entry], wording: Callable[[Entry], str]) -> list[tuple[float, Entry]]:
    """All of them, those first that share the rarest words with the text, and among equals the later ones."""
    wanted = words(text)
    common = [wanted & words(wording(each)) for each in entries]
    weight = {word: 1 / max(1, sum(word in each for each in common)) for word in set[str]().union(*common)}
    scored = [(sum(weight[word] for word in each), entry) for each, entry in zip(common, entries, strict=True)]
    return sorted(scored, key=lambda each: each[0])[::-1]
