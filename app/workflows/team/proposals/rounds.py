"""One look after the proposals: what has moved, who has reacted, and whatever the tracker and Slack are still owed.

Each thing gets one try. What fails is noted with its proposal and falls due again, for as long as it takes.
"""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from app.agent.run import Run
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.workflows.posts import slack_of
from app.workflows.team.clerk import Clerk
from app.workflows.team.ground import Ground
from app.workflows.team.proposals.deciding import NOT_CONFIRMED, Deciding
from app.workflows.team.proposals.reactions import Reactions
from app.workflows.team.proposals.store import LINKED, UNCONFIRMED, UNDECIDED, Filed
from app.workflows.team.proposals.telling import UNPOSTED, UNTOLD, Telling

AFTER_A_BREAK = timedelta(seconds=30)


class Rounds:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._reactions = Reactions(ground)
        self._broke = False
        self.in_hand: set[str] = set()
        """The proposals whose decision is on its way to the tracker just now."""

    @property
    def deciding(self) -> Deciding:
        return Deciding(self._ground, self._ground.trackers.current())

    def due(self, last: datetime | None) -> datetime | None:
        store = self.deciding.store
        times = [store.next_due(self._unconfirmed)]
        if self._connector:
            times.append(store.next_due(f"{UNPOSTED} OR {UNTOLD}"))
            if store.select(f"{UNDECIDED} AND {LINKED}", limit=1):
                times.append(self._reactions.due(store, last) if last else store.journal.clock())
        due = min(filter(None, times), default=None)
        return max(due, last + AFTER_A_BREAK) if due and last and self._broke else due

    async def look(self, run: Run) -> None:
        self._broke = True  # or what is still due would be tried again without a pause
        deciding, connector = self.deciding, self._connector
        store = deciding.store
        if connector:
            with suppress(Problem):  # a decision is kept until the tracker is back, and is checked against it then
                await deciding.follow(store.select(UNDECIDED))
            await self._reactions.read(run, store)
        await self._confirm(run, deciding)
        if connector:
            telling = Telling(self._ground, run, store, connector)
            await telling.answer()
            await telling.announce()
        self._broke = False

    @property
    def _connector(self) -> str | None:
        """Without a channel, Slack is left alone."""
        settings = self._ground.settings.last_good()
        return slack_of(settings) if settings.team.proposals.channel else None

    @property
    def _unconfirmed(self) -> str:
        return f"{UNCONFIRMED} AND id NOT IN ({', '.join(map(repr, self.in_hand))})"

    async def _confirm(self, run: Run, deciding: Deciding) -> None:
        store, tried = deciding.store, set[str]()
        while filed := next((each for each in store.overdue(self._unconfirmed) if each.id not in tried), None):
            tried.add(filed.id)
            if (problem := await self._carry_out(run, deciding, filed)) and not filed.failures:
                self._ground.notify(
                    tr("{label} is not decided yet", label=filed.item.label), f"{NOT_CONFIRMED} {problem}"
                )
            if isinstance(problem, Passing):  # each of the others would take as long to fail
                for each in store.overdue(self._unconfirmed):
                    store.fail(each, NOT_CONFIRMED, problem)
                self._ground.changed()
                return

    async def _carry_out(self, run: Run, deciding: Deciding, filed: Filed) -> Problem | None:
        why = tr("{by} decided on the proposal {label}.", by=filed.by, label=filed.item.label)
        clerk = Clerk(self._ground, run, filed.source, why, deciding.tracker.key)
        self.in_hand.add(filed.id)
        try:
            return await deciding.confirm(filed, partial(clerk.change, f"{filed.key}/decision", filed.item.id))
        finally:
            self.in_hand.discard(filed.id)
