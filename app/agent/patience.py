"""Retrying within a task: a short wait is sat out, and a long one parks the task, so that it outlasts a restart."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from app.agent.run import Run
from app.base import retry
from app.base.deadline import awake
from app.base.language import tr
from app.base.problem import Problem

Value = TypeVar("Value")

BRIEF_SECONDS = 30


async def patiently(run: Run, step: str, work: Callable[[], Awaitable[Value]], may_park: bool = True) -> Value:
    """Without `may_park` a long wait is raised, for a caller that has somewhere else to turn."""

    async def wait(failures: int, seconds: float, problem: retry.Passing) -> None:
        if seconds <= retry.MOST_SECONDS:
            run.progress(tr("Trying again in {max} s", max=max(1, round(seconds))))
            return await asyncio.sleep(seconds)
        if not may_park:
            raise problem
        return run.sleep(f"{step}/wait{failures}", seconds)

    failed = max((each for each in range(1, retry.ATTEMPTS) if run.recorded(f"{step}/wait{each}")), default=0)
    if failed:
        run.sleep(f"{step}/wait{failed}", 0)
    return await retry.retried(work, wait, failed)


async def briefly(run: Run, step: str, work: Callable[[], Awaitable[Value]]) -> Value:
    """For what the task can do without."""
    try:
        async with awake(BRIEF_SECONDS):
            return await patiently(run, step, work, may_park=False)
    except TimeoutError:
        raise Problem(tr("It did not answer in time.")) from None
