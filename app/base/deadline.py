"""Time limits that count awake time only."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.base.clock import AwakeTimer

TICK_SECONDS = 1.0


@asynccontextmanager
async def awake(seconds: float = math.inf, timer: AwakeTimer | None = None) -> AsyncIterator[None]:
    """Keeps the timer going, and ends the block with `TimeoutError` once it shows `seconds`."""
    loop, ticking = asyncio.get_running_loop(), timer or AwakeTimer()
    handle: asyncio.TimerHandle
    async with asyncio.timeout(None) as limit:

        def tick() -> None:
            nonlocal handle
            if (left := seconds - ticking.seconds()) > 0:
                handle = loop.call_later(min(left, TICK_SECONDS), tick)
            else:
                limit.reschedule(loop.time())

        handle = loop.call_later(min(seconds, TICK_SECONDS), tick)
        try:
            yield
        finally:
            handle.cancel()
