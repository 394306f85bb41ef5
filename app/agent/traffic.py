"""Keeps calls that touch the same thing from running at once."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.agent.calls import Prepared
from app.agent.guard import inside
from app.agent.policy import PATHS
from app.agent.run import Run
from app.base.language import tr
from app.protocol.tasks import Effect, Target


def clash(one: Prepared | None, other: Prepared | None) -> bool:
    """Whether their order matters. Of a call that cannot be prepared yet, or that names no target, nothing is known."""
    if one is None or other is None:
        return True
    if one.effect is other.effect is Effect.READ:
        return False
    these, those = ([*each.action.targets, *each.action.touches] for each in (one, other))
    return not (these and those) or any(_overlap(this, that) for this in these for that in those)


def _overlap(one: Target, other: Target) -> bool:
    if one.kind in PATHS and other.kind in PATHS:
        return inside(Path(one.name), Path(other.name)) or inside(Path(other.name), Path(one.name))
    return (one.kind, one.name) == (other.kind, other.name)


class Traffic:
    """The effects that are under way, in all tasks."""

    def __init__(self) -> None:
        self._running: dict[asyncio.Event, Prepared] = {}

    async def had_to_wait(self, run: Run, prepared: Prepared) -> bool:
        if prepared.effect is not Effect.READ:
            for ended, other in self._running.items():
                if clash(prepared, other):
                    run.progress(tr("Waiting for another task: {title}", title=other.action.title))
                    return await ended.wait()
        return False

    @contextmanager
    def passing(self, prepared: Prepared) -> Iterator[None]:
        ended = asyncio.Event()
        if prepared.effect is not Effect.READ:
            self._running[ended] = prepared
        try:
            yield
        finally:
            self._running.pop(ended, None)
            ended.set()
