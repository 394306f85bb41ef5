"""One person's dealings with the company's server."""

from collections.abc import Callable
from datetime import date, timedelta

from app.agent.patience import briefly
from app.agent.run import Run
from app.base.language import tr
from app.base.phrases import sentences
from app.base.problem import Problem
from app.forge.terms import Missing, NotAllowed
from app.forge.usage.wire import REPORT
from app.projects.ground import Ground
from app.protocol.reporting import CompanyReport, Disclosure
from app.reporting.counts import Sender
from app.reporting.link import Link
from app.reporting.shares import Shares
from app.value.calendar import checked_range


class Room:
    def __init__(self, ground: Ground, server: str, every: Callable[[], timedelta]) -> None:
        self.link = Link(ground, server)
        self.shares = Shares(self.link, every)
        self._sender = Sender(self.link)

    async def look(self, run: Run, waiting: bool, anew: bool) -> None:
        """The server is asked first, so that no share is given up while none could be got."""
        if waiting or anew or not self.link.standing or self.shares.next() or self._sender.next():
            await briefly(run, "standing", self.link.ask_standing)
            if waiting and await self.shares.have_room():
                self.link.ground.intake.budget_anew()
            await briefly(run, "shares", self.shares.settle)
            await briefly(run, "counts", self._sender.send)

    def disclose(self, problem: str) -> Disclosure:
        link = self.link
        coming = [*map(link.parcel, self._sender.next()), *map(link.parcel, self.shares.next())]
        return Disclosure(server=link.server, standing=link.standing, problem=problem, last=link.sent(), next=coming)

    async def report(self, since: date | None, until: date | None) -> CompanyReport:
        since, until = checked_range(since, until, self.link.ground.clock().date())
        try:
            return await self.link.get(CompanyReport, REPORT, {"since": str(since), "until": str(until)})
        except NotAllowed:
            words = tr("The company's report is only for those whom the server names.")
            raise Problem(sentences(words, self.link.ground.settings.policy().whom_to_ask)) from None
        except Missing:
            raise Problem(
                tr("Too few people have reported for those days to keep them anonymous. Choose a longer range.")
            ) from None
