"""Which models may answer a call, in which order, and why."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from app.base.language import tr
from app.base.problem import Problem
from app.base.settings import AUTO, BUILTIN
from app.models.choice import Models
from app.models.needs import Need
from app.models.profile import LEVELS, Profile
from app.protocol.models import LEVEL_WORDS

NO_LOCAL_MODEL = tr(
    "This conversation is marked local only, and no listed model runs on this computer. Choose the built-in "
    "model for it, or mark one as local on the Models page."
)


@dataclass(frozen=True)
class Wish:
    wanted: str | None
    """A model that the person named for this task, or `auto`. None stands in for a named one when it fails."""
    need: Need
    local_only: bool = False
    pictures: bool = False
    tools: bool = False
    tokens: int = 0


@dataclass(frozen=True)
class Choice:
    profile: Profile
    why: str = ""


class Router:
    def __init__(self, models: Models, clock: Callable[[], float] = time.monotonic) -> None:
        self._models = models
        self._clock = clock
        self._resting: dict[str, float] = {}

    def rest(self, profile: Profile, seconds: float | None = None) -> None:
        """One that has failed goes to the end of the line for a while."""
        self._resting[profile.name] = self._clock() + max(seconds or 0, self._models.settings().routing.rest_seconds)

    def wake(self) -> None:
        self._resting.clear()

    def is_auto(self, wanted: str | None) -> bool:
        return self._models.choose(wanted) == AUTO

    def choices(self, wish: Wish, tight: Callable[[Profile], str]) -> list[Choice]:
        """`tight` says why a model should be spared, where its budget is running out."""
        name, listed = self._models.choose(wish.wanted), self._models.listed()
        if name == AUTO:
            line, why = listed or [self._models.profile(BUILTIN)], ""
        else:
            first, why = self._models.profile(name), ""
            # Whoever chose a model on this computer has not agreed to the others by merely setting them up.
            stays = first.settings.local and self._models.settings().routing.order is None
            line = [first, *(it for it in listed if it.name != name and (it.settings.local or not stays))]
        if wish.local_only:
            why = "" if line[0].settings.local or name == AUTO else tr("the conversation is local only")
            if not (line := [each for each in line if each.settings.local]):
                raise Problem(NO_LOCAL_MODEL)
        able = _able(line, wish)
        if name == AUTO:
            best = _suited(able, wish.need)
            why = tr(
                "auto chose a {level} model: {reason}", level=LEVEL_WORDS[best.settings.level], reason=wish.need.reason
            )
        else:
            best = line[0]
        if wish.wanted not in (None, AUTO):
            return [Choice(best, why)]
        if (spare := tight(best)) and (cheapest := _cheapest(best, able)) is not best:
            best, why = cheapest, tr("{spare}, so a cheaper model answers", spare=spare)
        others = sorted((it for it in line if it is not best), key=lambda it: bool(spare) and best.is_cheaper_than(it))
        choices = [Choice(best, why), *(Choice(each, tr("{name} failed", name=best.name)) for each in others)]
        return sorted(choices, key=lambda each: self._resting.get(each.profile.name, 0) > self._clock())

    def stronger(self, wish: Wish, than: Profile) -> Profile | None:
        """The one to which `auto` would step up."""
        pool = [each for each in self._models.listed() if each.settings.local or not wish.local_only]
        pool = [each for each in _able(pool, wish) if each.rank > than.rank]
        return min(pool, key=lambda each: each.rank, default=None) if self.is_auto(wish.wanted) else None


def _able(line: Sequence[Profile], wish: Wish) -> list[Profile]:
    """Each wish narrows the choice, unless that would leave none."""
    wishes: list[Callable[[Profile], bool]] = [
        lambda each: each.settings.tools or not wish.tools,
        lambda each: each.settings.vision or not wish.pictures,
        lambda each: each.settings.context_window >= 2 * wish.tokens,
    ]
    able = list(line)
    for met in wishes:
        able = list(filter(met, able)) or able
    return able


def _suited(able: Sequence[Profile], need: Need) -> Profile:
    """The cheapest that is strong enough, unless one of its level is better at this kind of work."""
    rank = min(LEVELS.index(need.level), max(each.rank for each in able))
    enough = sorted((each for each in able if each.rank >= rank), key=lambda each: each.rank)
    cheapest = _cheapest(enough[0], enough)
    for topic in need.topics:
        if versed := [each for each in enough if each.rank == cheapest.rank and topic in each.settings.strengths]:
            return _cheapest(versed[0], versed)
    return cheapest


def _cheapest(start: Profile, others: Sequence[Profile]) -> Profile:
    for each in others:
        start = each if each.is_cheaper_than(start) else start
    return start
