"""The one layer that tries again, for models and for tools that only read."""

import random
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import TypeVar

from app.base.problem import Problem

Value = TypeVar("Value")

ATTEMPTS = 3
FIRST_SECONDS = 0.5
MOST_SECONDS = 30
JITTER = 0.2
LONGEST_WAIT = 24 * 3600
PASSING_STATUSES = (408, 429, 500, 502, 503, 504, 529)


class Passing(Problem):
    """It may well work a moment later."""

    def __init__(self, words: str, after: float | None = None) -> None:
        super().__init__(words)
        self.after = after
        """The seconds that the other side asks for."""


def delay(failures: int, problem: Passing) -> float:
    if problem.after is not None:
        return problem.after
    return min(MOST_SECONDS, FIRST_SECONDS * 2.0 ** (failures - 1) * random.uniform(1 - JITTER, 1 + JITTER))


def long_waits(seconds: float) -> Iterator[float]:
    """Growing waits that fill this time, for a task that nobody waits for and that parks between its tries."""
    wait = 10.0
    while seconds > 0:
        yield wait
        seconds, wait = seconds - wait, min(2 * wait, LONGEST_WAIT / 8)


async def retried(
    work: Callable[[], Awaitable[Value]], wait: Callable[[int, float, Passing], Awaitable[None]], failed: int = 0
) -> Value:
    """`wait` gets the failures so far, the seconds and the cause. `failed` are those from before a restart."""
    from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type, stop_after_attempt

    due: list[tuple[int, Passing]] = []

    def note(state: RetryCallState) -> None:
        problem = state.outcome and state.outcome.exception()
        assert isinstance(problem, Passing)
        due.append((failed + state.attempt_number, problem))

    async def sleep(_: float) -> None:
        failures, problem = due.pop()
        await wait(failures, delay(failures, problem), problem)

    stop, passing = stop_after_attempt(ATTEMPTS - failed), retry_if_exception_type(Passing)
    attempts = AsyncRetrying(sleep, stop, retry=passing, before_sleep=note, reraise=True)
    async for attempt in attempts:
        with attempt:
            value = await work()
    return value


def asked_wait(headers: Mapping[str, str]) -> float | None:
    """`Retry-After` in seconds or as a date, or OpenAI's in milliseconds."""
    from email.utils import parsedate_to_datetime

    readings: list[Callable[[], float]] = [
        lambda: float(headers["retry-after-ms"]) / 1000,
        lambda: float(headers["retry-after"]),
        lambda: (parsedate_to_datetime(headers["retry-after"]) - datetime.now(UTC)).total_seconds(),
    ]
    for read in readings:
        with suppress(KeyError, ValueError, TypeError):
            return min(LONGEST_WAIT, max(0.0, read()))
    return None
