"""Which participant a name means."""

import re
from collections.abc import Sequence

_HAN = "\u3400-\u9fff"
_TITLES = "总|總|经理|經理|老师|老師|工|姐|哥|主任|总监|總監"


class Names:
    def __init__(self, participants: Sequence[str]) -> None:
        self.all = list(dict.fromkeys(participants))
        self._bearers: dict[str, list[str]] = {}
        for name in self.all:
            for form in _forms(name):
                self._bearers.setdefault(form, []).append(name)
        for name in self.all:
            self._bearers[_key(name)] = [each for each in self.all if _key(each) == _key(name)]

    def meant(self, name: str | None) -> str | None:
        """None also where it could be either of two."""
        if name in self.all:
            return name
        bearers = self._bearers.get(_key(name or "")) or next(iter(self.called(name or "")), [])
        return bearers[0] if len(bearers) == 1 else None

    def called(self, text: str) -> list[list[str]]:
        """For each name in the text, in order, the participants whom it could mean."""
        found, text = [], _TITLED.sub(r"\1总", text.replace("_", ""))
        words = list(re.finditer(rf"[{_HAN}]|[^\W\d{_HAN}]+", text))
        at = 0
        while at < len(words):
            for count in range(min(5, len(words) - at), 0, -1):
                spelt = text[words[at].start() : words[at + count - 1].end()]
                if (bearers := self._bearers.get(_key(spelt))) and _is_name(spelt, text[words[at].end() :][:12]):
                    found.append(bearers)
                    at += count - 1
                    break
            at += 1
        return found


_TITLED = re.compile(rf"([{_HAN}])(?:{_TITLES})")


def _is_name(spelt: str, after: str) -> bool:
    """ "Will you" and "mark it" name nobody."""
    if re.search(f"[{_HAN} ]", spelt):
        return True
    if len(spelt) == 2 and spelt.isupper():
        return True
    return spelt[0].isupper() and not (
        spelt in ("Will", "May") and re.match(r" (?:I|you|we|it|that|do|be)\b| \d", after)
    )


def _key(name: str) -> str:
    return "".join(re.findall(r"[^\W_]+", name.casefold()))


def _forms(name: str) -> set[str]:
    """How a person is called in a meeting."""
    bare = re.sub(r"[(（\[][^)）\]]*[)）\]]", " ", name)
    words = re.findall(rf"[^\W\d_{_HAN}]+(?:['’-][^\W\d_]+)*", bare)
    forms = {bare, " ".join(reversed(words)), *(word for word in words if len(word) > 1)}
    for run in re.findall(f"[{_HAN}]+", name):
        forms.add(run)
        if 2 <= len(run) <= 3:
            forms |= {f"小{run[0]}", f"老{run[0]}", f"{run[0]}总", run[-2:]}
    return {key for form in forms if len(key := _key(form)) > 1}
