"""Keeps people, secrets and the messages themselves out of the profile, whatever a model writes."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from app.agent.likeness import figures
from app.agent.passages import HAN, is_chinese
from app.agent.secrecy import shows_secret
from app.workflows.team.signals.patterns import cues

LONGEST = 200
LONGEST_RUN = 7
"""Words that a pattern may have in a row as a message has them. Two Chinese characters count as one."""
COLLEAGUE, COLLEAGUE_IN_CHINESE = "a colleague", "某同事"
_WORD = re.compile(r"[^\W\d_\u3400-\u9fff]+")
_PIECE = re.compile(r"[\u3400-\u9fff]|[^\W_\u3400-\u9fff]+")
_AS_A_VERB = re.compile(r" (?:the|an?|all|every|each|it|them|your|our|we|you)\b")
"""After a name that is a word too, as in "Mark the invoice"."""
_ADDRESS = re.compile(r"\b(?:https?://|www\.)\S+|[\w.+-]{1,64}@[\w-]+\.[\w.-]+", re.IGNORECASE)
_MENTION = re.compile(r"(?<![A-Za-z0-9])@[A-Za-z][\w.-]*", re.ASCII)
_CALL = re.compile(r"@(?:here|channel|everyone)\b[,:]?\s*")
_REPEATED = re.compile(rf"{COLLEAGUE}(?: {COLLEAGUE})+")


class Screen:
    def __init__(self, names: Iterable[str]) -> None:
        names = list(names)
        self._names = {word.casefold() for name in names for word in _WORD.findall(name) if len(word) > 1}
        self._chinese = {run for name in names for run in re.findall(f"{HAN.pattern}{{2,4}}", name)}
        self._chinese |= {
            short for it in self._chinese for short in (it[-2:], f"小{it[0]}", f"老{it[0]}", f"{it[0]}总")
        }

    def masked(self, text: str) -> str:
        """A message as a model is shown it."""
        text = _CALL.sub("", _ADDRESS.sub("(address)", text))
        stand_in = COLLEAGUE_IN_CHINESE if is_chinese(text) else COLLEAGUE
        text = _WORD.sub(lambda word: stand_in if self._is_name(word) else word[0], _MENTION.sub(stand_in, text))
        for name in self._chinese_names(text):
            text = text.replace(name, stand_in)
        return _REPEATED.sub(COLLEAGUE, text)

    def fault(self, text: str, sources: Iterable[str]) -> str:
        """Why this wording of those messages may not stand, for the model."""
        sources = list(sources)
        named = any(map(self._is_name, _WORD.finditer(text))) or self._chinese_names(text) or _MENTION.search(text)
        if named or cues.OF_A_PERSON.search(text):
            return "It is about a person."
        if shows_secret(text) or _ADDRESS.search(text):
            return "It holds a secret or an address."
        if cues.CLAIMS_A_RIGHT.search(text):
            return "It gives a permission."
        if not 3 < len(text) <= LONGEST:
            return f"It must have 4 to {LONGEST} characters."
        if not figures(text) <= figures(" ".join(sources)):
            return "It has a figure that is in none of its messages."
        return "It repeats a message word for word." if any(copies(text, each) for each in sources) else ""

    def _is_name(self, word: re.Match[str]) -> bool:
        known = word[0][0].isupper() and word[0].casefold() in self._names
        return known and not _AS_A_VERB.match(word.string, word.end())

    def _chinese_names(self, text: str) -> list[str]:
        if not self._chinese or not is_chinese(text):
            return []
        runs = (text[at : at + size] for size in (4, 3, 2) for at in range(len(text)))
        return [run for run in runs if run in self._chinese]


def copies(text: str, message: str) -> bool:
    own, said = _PIECE.findall(text.casefold()), _PIECE.findall(message.casefold())
    run = SequenceMatcher(None, own, said, autojunk=False).find_longest_match()
    length = sum(0.5 if is_chinese(each) else 1 for each in own[run.a : run.a + run.size])
    return length > LONGEST_RUN or (run.size == len(said) and length > 2)
