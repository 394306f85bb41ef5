"""The checks between a model's words and a proposal: its paths exist, it shows no secret, and it is new."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from app.agent.likeness import alike, denies, figures, words
from app.agent.secrecy import shows_secret
from app.base.inert import UNSEEN
from app.base.problem import Problem
from app.workflows.team.ground import Page
from app.workflows.team.proposals.examining.paths import Paths
from app.workflows.team.proposals.store import Draft

LONGEST_TITLE, LONGEST_TEXT, LONGEST_QUOTE, MOST_PATHS = 120, 1200, 300, 5
SAME = 0.6
"""The share of their words from which two proposals about one file are taken for the same."""


class Unfit(Problem):
    """Its words are for the model, which may mend it. They can hold a path that does not exist."""


@dataclass
class Sieve:
    paths: Paths
    pages: Callable[[str], Awaitable[Sequence[Page]]]
    earlier: Sequence[Draft]
    """What is open or was rejected."""
    room: int
    kept: list[Draft] = field(default_factory=list)
    unfit: int = 0
    repeats: set[int] = field(default_factory=set)
    """Which of the earlier ones have come up again."""

    @property
    def is_full(self) -> bool:
        return len(self.kept) >= self.room

    async def offer(self, draft: Draft) -> None:
        """Keeps it if it is new and there is room, or raises `Unfit`."""
        draft = await self._quoted(self._checked(draft))
        if self.is_new(draft) and not self.is_full:
            self.kept.append(draft)

    def is_new(self, draft: Draft) -> bool:
        same = {at for at, each in enumerate(self.earlier) if _same(draft, each)}
        self.repeats |= same
        return not (same or any(_same(draft, each) for each in self.kept))

    def _checked(self, draft: Draft) -> Draft:
        """Too long a text is refused and not cut, since half a path would name no file."""
        title, text = _line(draft.title), UNSEEN.sub("", draft.text).strip()
        if not (0 < len(title) <= LONGEST_TITLE and len(text) <= LONGEST_TEXT and 0 < len(draft.paths) <= MOST_PATHS):
            raise Unfit(
                f"It needs a title of at most {LONGEST_TITLE} characters, a text of at most {LONGEST_TEXT}, "
                f"and 1 to {MOST_PATHS} paths."
            )
        exact = {named: self.paths.exact(named) for named in draft.paths}
        if missing := [it for it, path in exact.items() if not path] + self.paths.missing(f"{title}\n{text}"):
            names = ", ".join(dict.fromkeys(missing))
            raise Unfit(f"The project has no {names}. Name only what it has, each name in quotation marks.")
        if shows_secret(f"{title}\n{text}"):
            raise Unfit("It shows what may be a password or a key. Say only where that stands.")
        paths = list(dict.fromkeys(filter(None, exact.values())))
        return Draft(title=title, text=text, paths=paths, quote=_line(draft.quote))

    async def _quoted(self, draft: Draft) -> Draft:
        """A quotation stays only if it stands in one of the files. That one comes first."""
        quote = draft.quote
        if quote and len(quote) <= LONGEST_QUOTE and not (shows_secret(quote) or self.paths.missing(quote)):
            for path in draft.paths:
                with suppress(Problem):  # a folder, or a file without text
                    if page := next((each for each in await self.pages(path) if quote in _line(each.text)), None):
                        paths = [path, *(each for each in draft.paths if each != path)]
                        return draft.model_copy(update={"paths": paths, "place": page.place})
        return draft.model_copy(update={"quote": ""})


def _same(new: Draft, old: Draft) -> bool:
    """An item that somebody wrote by hand has only its title."""
    if not old.paths:
        return alike(new.title, old.title)
    if not set(new.paths) & set(old.paths):
        return False
    if new.quote and old.quote:
        shorter, longer = sorted((new.quote, old.quote), key=len)
        return shorter in longer or alike(new.title, old.title)
    named = words(" ".join([*new.paths, *old.paths]))
    return _near(new.title, old.title, named) or _near(f"{new.title} {new.text}", f"{old.title} {old.text}", named)


def _near(one: str, other: str, apart_from: set[str]) -> bool:
    first, second = words(one) - apart_from, words(other) - apart_from
    agree = denies(one) == denies(other) and (figures(one) <= figures(other) or figures(other) <= figures(one))
    return bool(first) and agree and len(first & second) >= SAME * len(first | second)


def _line(text: str) -> str:
    return UNSEEN.sub("", " ".join(text.split()))
