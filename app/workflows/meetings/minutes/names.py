"""Which participant a name means."""

import re
from collections.abc import Sequence

from app.base.language import HAN, HAN_RANGE
from app.documents.transcripts.names import bare

_WORD = re.compile(rf"{HAN}|[^\W\d_{HAN_RANGE}]+")
_TITLE = re.compile(rf"(?<={HAN})(?:[总總][监監]?|[经經]理|老[师師]|主任|工(?!作)|姐|哥)")
_AS_A_VERB = re.compile(r"(?i)(?:will|may) (?:I|you|we|they|it|that|the|do|be|have|\d)")
_SURNAME = re.compile(r" (?!\w+day\b)[A-Z][a-z]")
_HOUR = re.compile(r"\d ?$")
NO_INITIALS = ("OK", "IT", "AI", "AM", "HR", "QA", "PR", "PC", "TV", "EU", "UK", "US")
MOST_WORDS = 5


class Names:
    def __init__(self, participants: Sequence[str], cased: bool = True) -> None:
        """Some captions are not `cased`, but all in small letters."""
        self._cased = cased
        self.all = list(dict.fromkeys(participants))
        self._bearers: dict[str, list[str]] = {}
        for name in self.all:
            for form in _forms(name):
                self._bearers.setdefault(form, []).append(name)

    def meant(self, name: str | None) -> str | None:
        """None also where it could be either of two."""
        if not name or name in self.all:
            return name or None
        bearers = self._bearers.get(_key(name)) or self._bearers.get(_key(_TITLE.sub("总", name))) or []
        return bearers[0] if len(bearers) == 1 else None

    def called(self, text: str) -> list[list[str]]:
        """For each name in the text, in order, the participants whom it could mean."""
        text = _TITLE.sub("总", text)
        found, words, end = [], list(_WORD.finditer(text)), 0
        for at, first in enumerate(words):
            if first.start() < end or _AS_A_VERB.match(text, first.start()):
                continue
            for last in reversed(words[at : at + MOST_WORDS]):
                spelt = text[first.start() : last.end()]
                key = _key(spelt)
                bearers = (
                    self._bearers.get(key.upper())
                    if spelt.isupper() and not _HOUR.search(text, max(0, first.start() - 2), first.start())
                    else None
                )
                # "mark it" names nobody, and "Mark Twain" no other Mark
                other = (self._cased and spelt.islower()) or _SURNAME.match(text, last.end())
                if last is not first or not other:
                    bearers = bearers or self._bearers.get(key)
                if bearers:
                    found.append(bearers)
                    end = last.end()
                    break
        return found


def _key(name: str) -> str:
    return "".join(re.findall(r"[^\W_]+", name.casefold()))


def _forms(name: str) -> set[str]:
    """How a person may be called in a meeting. Initials alone are in capitals."""
    short = bare(name)
    words = re.findall(rf"[^\W\d_{HAN_RANGE}]+(?:['’-][^\W\d_]+)*", short)
    words = [] if re.search(r"\d", short) and len(words) > 1 else words  # such as "Meeting Room 3"
    forms = {name, short, " ".join(reversed(words)), *words}
    for run in re.findall(f"{HAN}+", _TITLE.sub("总", name)):
        forms.add(run)
        if len(run) in (2, 3):
            forms |= {f"小{run[0]}", f"老{run[0]}", f"{run[0]}总", run[-2:]}
    initials = "".join(word[0] for word in words).upper()
    return {key for key in (*map(_key, forms), initials) if len(key) > 1 and key not in NO_INITIALS}
