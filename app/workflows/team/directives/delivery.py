"""Gives the tracker each agent's newest directives.

One look runs at a time and reads what is newest just before each write, so no older version follows a newer.
"""

from datetime import datetime, timedelta

from app.agent.journal import stamp
from app.agent.run import Run
from app.base.database import StorageProblem
from app.base.language import tr, tr_later
from app.base.problem import Problem
from app.base.retry import Passing
from app.protocol.messages import Marks
from app.workflows.team.clerk import Clerk
from app.workflows.team.directives.review import look_at_agents, settle, take_roster
from app.workflows.team.directives.store import Store, Version
from app.workflows.team.ground import Ground

SOURCE = tr_later("the profile and directives that the person approved")
STAYS_HERE = tr(
    "The profile was learnt from local-only material, so it is not sent to Paperclip. If it may leave this "
    "computer, release it on the Team page or with `deskhand team profile release`."
)
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=10), timedelta(minutes=15)
LONGEST_AFTER_REFUSAL = timedelta(days=1)
"""A refusal seldom passes by itself, and each try is a line of the audit log."""
BETWEEN_ROSTERS = timedelta(minutes=5)
"""Paperclip does not tell of a new agent, so it is asked after the team was busy, but no more often than this."""


class Courier:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._for: tuple[str, str] | None = None
        """The owner and the tracker whose agents it has followed."""
        self._roster_due: datetime | None = None

    async def due(self, changed: set[str]) -> datetime | None:
        """It is told what has `changed` since it was last asked."""
        ground = self._ground
        now, tracker, store = ground.journal.clock(), ground.trackers.current().key, Store(ground.journal)
        earlier, self._for = self._for, (ground.journal.owner(), tracker)
        busy = "team" in changed
        settle(ground)
        if changed & {"settings", "account"}:  # what was in the way may have been mended
            store.make_due(tracker)
        if self._is_own:
            self._roster_due = None
            if busy or earlier != self._for:
                await look_at_agents(ground)
        elif earlier != self._for:
            take_roster(ground, tracker, None)
            self._roster_due = now if earlier or store.roster(tracker) is None else None
        elif busy:
            self._roster_due = self._roster_due or now + BETWEEN_ROSTERS
        times = [datetime.fromisoformat(each.due) for each in store.undelivered(tracker) if each.due]
        return min(filter(None, [*times, self._roster_due]), default=None)

    async def look(self, run: Run) -> None:
        ground, store = self._ground, Store(self._ground.journal)
        now, tracker = ground.journal.clock(), ground.trackers.current().key
        if self._roster_due and self._roster_due <= now:
            self._roster_due = now + BETWEEN_ROSTERS
            await look_at_agents(ground)
            if store.roster(tracker) is not None:
                self._roster_due = None
        # A look that has carried a local-only version is local only itself, so it leaves the others to the next.
        while tracker == ground.trackers.current().key and (
            due := [
                each
                for each in store.undelivered(tracker)
                if each.due and each.due <= stamp(now) and each.local_only >= run.marks.local_only
            ]
        ):
            await self._deliver(run, store, tracker, min(due, key=lambda each: each.local_only))
            ground.changed()

    @property
    def _is_own(self) -> bool:
        return self._ground.settings.last_good().team.paperclip is None

    async def _deliver(self, run: Run, store: Store, tracker: str, version: Version) -> None:
        ground, it = self._ground, version.shown
        if version.local_only and not self._is_own:
            self._failed(store, tracker, version, STAYS_HERE, None)
            return
        run.mark(Marks(outside_text=True, local_only=version.local_only))
        clerk = Clerk(
            ground,
            run,
            SOURCE,
            tr("It is version {version} of the directives of {name}.", version=it.version, name=it.name),
            tracker,
        )
        try:
            await clerk.instruct(f"{tracker}/{it.agent}/{it.version}/{version.failures}", it.agent, it.text)
        except StorageProblem:
            raise
        except Problem as problem:
            wait = min(FIRST_WAIT * 2 ** min(version.failures, 20), LONGEST_AFTER_REFUSAL)
            if isinstance(problem, Passing):
                wait = max(min(wait, LONGEST_WAIT), timedelta(seconds=problem.after or 0))
            self._failed(store, tracker, version, str(problem), stamp(ground.journal.clock() + wait))
        else:
            store.note(tracker, version, delivered=stamp(ground.journal.clock()), due=None, trouble="")

    def _failed(self, store: Store, tracker: str, version: Version, trouble: str, due: str | None) -> None:
        told = any(each.trouble for each in store.undelivered(tracker))
        store.note(tracker, version, trouble=trouble, due=due, failures=version.failures + 1)
        if not told:
            again = tr(" Deskhand keeps trying.") * bool(due)
            self._ground.notify(tr("{name} has not got its new directives", name=version.shown.name), trouble + again)
