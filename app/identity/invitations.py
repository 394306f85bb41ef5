"""A sign-in that is under way. The daemon only names the page: a view opens it, so background work never does."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from app.base.background import Background
from app.base.database import new_id
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.account import AwaitSignIn, CancelSignIn, Invitation

Invite = Callable[[str, str], None]
"""Takes the page to open, and the code to enter there if there is one."""

SECONDS = 600


class Invitations:
    """One at a time: a new one ends the one before."""

    def __init__(self) -> None:
        self._id = ""
        self._work: asyncio.Task[None] | None = None
        self._background = Background()

    async def begin(self, flow: Callable[[Invite], Awaitable[None]]) -> Invitation:
        async def limited() -> None:
            try:
                async with asyncio.timeout(SECONDS):
                    await flow(lambda url, code: invited.set_result(Invitation(id=id, url=url, code=code)))
            except TimeoutError:
                raise Problem(tr("The sign-in took too long. Try again.")) from None

        await self.end()
        id = self._id = new_id()
        invited: asyncio.Future[Invitation] = asyncio.get_running_loop().create_future()
        work = self._work = self._background.start(limited())
        await _first_of(work, invited)
        return invited.result() if invited.done() else Invitation(id=id, url="")

    async def wait(self, request: AwaitSignIn) -> None:
        if not self._work or request.id != self._id:
            raise Problem(tr("This sign-in is over. Begin a new one."))
        await _first_of(self._work)

    async def cancel(self, request: CancelSignIn) -> None:
        if request.id == self._id:
            await self.end()

    async def end(self) -> None:
        while self._work and not self._work.done():
            self._work.cancel()
            await asyncio.wait([self._work])


async def _first_of(work: asyncio.Task[None], *others: asyncio.Future[Invitation]) -> None:
    """When the view that waits goes away, the flow goes too, and its port with it."""
    try:
        awaited: list[asyncio.Future[Any]] = [work, *others]
        await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)
    except asyncio.CancelledError:
        work.cancel()
        raise
    if work.cancelled():
        raise Problem(tr("The sign-in was stopped."))
    if work.done():
        work.result()
