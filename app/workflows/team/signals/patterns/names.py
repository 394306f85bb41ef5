"""Finds the workspace's members in a text. Many names are words too, and many accounts are no person's."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from app.agent.passages import is_chinese
from app.base.language import HAN, HAN_RANGE

COLLEAGUE, COLLEAGUE_IN_CHINESE = "a colleague", "某同事"
NO_NAMES = frozenset(
    re.findall(
        r"\w+",
        "the and of on in at to for from till until back out off away ooo pto wfh leave vacation she her he him his "
        "they them it qa hr pm ops dev test user admin team sales support help desk helpdesk office finance legal "
        "marketing design product project service customer security data billing accounts info lead manager engineer "
        "guest external intern monday tuesday wednesday thursday friday saturday sunday",
    )
)
"""They stand in the names of shared accounts, or behind a name as its role or status."""
ALSO_WORDS = frozenset(
    re.findall(
        r"\w+",
        "mark will bill may april june august jan max min pat rob sue art don ray guy joy hope grace faith grant chase "
        "dawn summer autumn rose lily ivy iris amber ruby jade jack frank rich earl dean drew lance miles chip chuck "
        "cliff wade page reed sky sunny penny nick rod van ken lee can you long sun song fan ping run man tan sing "
        "young win mac sam gene norm victor angel major royal price post case day book check",
    )
)
_WORD = re.compile(rf"[^\W\d_{HAN_RANGE}]+")
_MENTION = re.compile(
    r"(?<![A-Za-z0-9])@(?!(?:here|channel|everyone)\b)[A-Za-z][\w.-]*|\b[UW]0[A-Z0-9]{7,}\b", re.ASCII
)
_AS_A_VERB = re.compile(r" (?:the|an?|all|every|each|it|them|your|our|we|you)\b")
"""After a name that is a word too, as in "Mark the invoice"."""
_MONTH = re.compile(r"(?:jan|april|may|june|august)$", re.IGNORECASE)
_BEFORE_A_DATE = re.compile(r"(?:\d|\b(?:in|by|the|of|until|since|before|after|every|next|last)) $", re.IGNORECASE)
_ADDRESSES = re.compile(r"\b(?:ask|tell|ping|cc|thanks|thx|hi|hey) $", re.IGNORECASE)
_HANGUL = re.compile("[\uac00-\ud7a3]{3,4}")
_REPEATED = re.compile(rf"{COLLEAGUE}(?: {COLLEAGUE})+")


class Names:
    def __init__(self, names: Iterable[str]) -> None:
        names = list(names)
        parts = [[_folded(word) for word in _WORD.findall(name) if len(word) > 1] for name in names]
        self._words = {word for each in parts for word in each} - NO_NAMES
        self._given = {each[0] for each in parts if each and len(each[0]) > 2} - NO_NAMES - ALSO_WORDS
        """In a chat these are often typed in small letters."""
        chinese = {run for name in names for run in re.findall(f"{HAN}{{2,4}}", name)}
        self._unspaced = chinese | {run for name in names for run in _HANGUL.findall(name)}
        self._unspaced |= {short for it in chinese for short in (it[-2:], f"小{it[0]}", f"老{it[0]}", f"{it[0]}总")}

    def masked(self, text: str) -> str:
        stand_in = COLLEAGUE_IN_CHINESE if is_chinese(text) else COLLEAGUE
        text = _WORD.sub(lambda word: stand_in if self._is_name(word) else word[0], _MENTION.sub(stand_in, text))
        if self._unspaced and not text.isascii():
            for run in [text[at : at + size] for size in (4, 3, 2) for at in range(len(text))]:
                text = text.replace(run, stand_in) if run in self._unspaced else text
        return _REPEATED.sub(COLLEAGUE, text)

    def _is_name(self, word: re.Match[str]) -> bool:
        if (name := _folded(word[0])) not in self._words:
            return False
        before, after = word.string[max(0, word.start() - 8) : word.start()], word.string[word.end() :]
        if name in self._given:
            return True
        if _MONTH.match(name) and (_BEFORE_A_DATE.search(before) or after.lstrip()[:1].isdigit()):
            return False
        return bool(word[0][0].isupper() or _ADDRESSES.search(before)) and not _AS_A_VERB.match(after)


def _folded(word: str) -> str:
    return word.lower() if word.isascii() else re.sub("[\u0300-\u036f]", "", normalize("NFD", word.casefold()))
