"""Keeps people, secrets and the messages themselves out of the profile, whatever a model writes."""

import re
from collections.abc import Iterable, Iterator

from app.agent.likeness import figures
from app.agent.passages import is_chinese
from app.agent.secrecy import shows_secret, touches_secret
from app.base.language import HAN, HAN_RANGE
from app.workflows.team.signals.patterns import cues
from app.workflows.team.signals.patterns.names import Names

LONGEST = 200
LONGEST_RUN = 7
"""Words that a pattern may have in a row as a message has them. Two Chinese characters count as one."""
MOST_OF_IT = 0.6
"""A short message that a pattern does not cite may stand in it by chance, unless it makes up so much of it."""
_PIECE = re.compile(rf"{HAN}|[^\W_{HAN_RANGE}]+")
_ADDRESS = re.compile(
    r"\b(?:https?://|www\.)\S+|[\w.+-]{1,64}@[\w-]+\.[\w.-]*[a-z]|\+\d[\d ()-]{7,20}\d|(?<!\d)1[3-9]\d{9}(?!\d)",
    re.IGNORECASE,
)
_CALL = re.compile(r"^@(?:here|channel|everyone)\b[,:]?\s*")


class Screen:
    def __init__(self, names: Iterable[str]) -> None:
        self._names = Names(names)

    def masked(self, text: str) -> str:
        """A message as a model is shown it."""
        return self._names.masked(_CALL.sub("", _ADDRESS.sub("(address)", text)))

    def fault(self, text: str, sources: Iterable[str], beside: Iterable[str] = (), earlier: str = "") -> str:
        """Why this wording of those messages may not stand, for the model.

        `beside` are the other messages that it was shown, `spelt`. It may keep a figure of its `earlier` wording.
        """
        sources = list(sources)
        if not 3 < len(text) <= LONGEST:
            return f"It must have 4 to {LONGEST} characters."
        if has_secret(text) or _ADDRESS.search(text):
            return "It holds a secret or an address."
        if self._names.masked(text) != text or cues.OF_A_PERSON.search(cues.OF_ANYONE.sub("_", text)):
            return "It is about a person."
        if cues.CLAIMS_A_RIGHT.search(text):
            return "It gives a permission."
        given = " ".join([*sources, earlier])
        if not _numbers(*figures(text)) <= _numbers(given, *figures(given)):
            return "It has a figure that is in none of its messages."
        own = spelt(text)
        runs = list(_long_runs(own.split()))
        for messages, share in ((map(spelt, sources), 0), (beside, MOST_OF_IT)):
            for said in messages:
                whole = said in own and len(said) >= share * len(own) and _length(said.split()) > 2
                if whole or any(run in said for run in runs):
                    return "It repeats a message word for word."
        return ""


def has_secret(text: str) -> bool:
    """A rule about passwords holds none, and a password need not stand right behind its label."""
    if touches_secret(text) and cues.LIKE_A_SECRET.search(_ADDRESS.sub(" ", text)):
        return True
    return shows_secret(cues.RULE_FOR_SECRETS.sub(" _ ", text))


def spelt(text: str) -> str:
    """Its bare words, each between spaces."""
    return f" {' '.join(_PIECE.findall(text.casefold()))} "


def _long_runs(pieces: list[str]) -> Iterator[str]:
    for start in range(len(pieces)):
        for end in range(start + LONGEST_RUN + 1, len(pieces) + 1):
            if _length(pieces[start:end]) > LONGEST_RUN:
                yield f" {' '.join(pieces[start:end])} "
                break


def _length(pieces: list[str]) -> float:
    return sum(0.5 if is_chinese(each) else 1 for each in pieces)


def _numbers(*texts: str) -> set[str]:
    """So that 09:00 keeps to "9am"."""
    return {each.lstrip("0") for each in re.findall(r"\d+", " ".join(texts))} - {""}
