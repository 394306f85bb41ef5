"""When to sweep, and what the person sees and sets of it."""

import time
from dataclasses import replace
from datetime import datetime, timedelta

from pydantic import ValidationError

from app.agent.patrol import Patrol
from app.agent.run import Run
from app.base.database import StorageProblem
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.base.sections.team import StallSettings
from app.base.settings import describe
from app.protocol.stalls import GetStalls, Rules, SetRules, Stalls
from app.protocol.tasks import Effect
from app.workflows.team.ground import Ground
from app.workflows.team.stalls.moment import Moment
from app.workflows.team.stalls.notices import tell
from app.workflows.team.stalls.store import Store
from app.workflows.team.stalls.sweep import Sweep

GLANCE_SECONDS = 2.0
"""After a call, or a change while something is stalled, the items are judged again this soon, but nobody is called."""
GLANCES_SHARE = 0.05
"""Of the processor's time, at most."""
SIGNED_OUT = tr("Stalled work is not watched while you are signed out.")


class Watcher:
    def __init__(self, ground: Ground, patrol: Patrol) -> None:
        self._ground = ground
        self._clock = ground.journal.clock
        self._patrol = patrol
        self._swept: datetime | None = None
        """When the last one began that was more than a glance."""
        self._rested: datetime | None = None
        self._asked = False
        self.stale = False
        """Whether the items may have changed since the last look began."""

    async def stalls(self, request: GetStalls) -> Stalls:
        if request.sweep:
            self._asked = True
            await self._patrol.look_now()
        store, rules = self._store(), _rules(self._ground.settings.read().team.stalls)
        watch, watching = store.watch(), self._ground.trackers.has_assigned() or store.has_open()
        problem = SIGNED_OUT if self._ground.signed_out() else watch.problem if watching else ""
        return Stalls(
            stalls=store.stalls(request.most, request.item),
            counts=store.counts(),
            rules=rules,
            swept=watch.moment and watch.moment.now,
            problem=problem if rules.on else "",
        )

    async def set_rules(self, request: SetRules) -> Stalls:
        rules = request.rules.model_dump()
        old = self._ground.settings.read().team.stalls.model_dump()
        changes = {name: value for name, value in rules.items() if value != old[name]}
        try:
            StallSettings(**rules)
        except ValidationError as error:
            raise Problem(f"{describe(error)}.") from None
        with self._ground.calls.own_command("stall_rules", Effect.CONFIGURE, **changes):
            self._ground.settings.change({("team", "stalls", name): value for name, value in changes.items()})
        self._ground.changed()
        return await self.stalls(GetStalls())

    def due(self) -> datetime | None:
        store = self._store()
        stalled = store.has_open()
        if not (stalled or self._ground.trackers.has_assigned()):
            return None
        sweep = self._next_sweep(self._clock())
        return min(sweep, self._rested) if stalled and self.stale and self._rested else sweep

    async def look(self, run: Run) -> None:
        settings = self._ground.settings.read().team.stalls
        if not settings.on or self._ground.signed_out():  # one that a restart has taken up
            return
        now, began = self._clock(), time.process_time()
        writes, self._asked, self.stale = self._asked or self._next_sweep(now) <= now, False, False
        if writes:
            self._swept = now
        tracker = self._ground.trackers.current()
        store = Store(self._ground.journal, tracker.key)
        watch = store.watch()
        moment = watch.moment.next(now, settings.sweep_seconds) if watch.moment else Moment(now)
        sweep = Sweep(self._ground, run, tracker, store, _rules(settings), moment)
        try:
            try:
                due = await sweep.look()
                watch = replace(watch, moment=moment)
                if writes:
                    await sweep.write(due)
                store.keep(replace(watch, problem="", complained=False) if writes else watch)
            except StorageProblem:
                raise
            except Problem as problem:
                if not (watch.complained or isinstance(problem, Passing)):
                    await self._ground.show(tr("Stalled work is not being watched"), str(problem))
                    watch = replace(watch, complained=True)
                store.keep(replace(watch, problem=str(problem)))
            await tell(self._ground, store, sweep.records.values())
        finally:
            rest = max(GLANCE_SECONDS, (time.process_time() - began) / GLANCES_SHARE * (not sweep.wrote))
            self._rested = self._clock() + timedelta(seconds=rest)
            if store.changed:
                stale = self.stale
                self._ground.changed()
                self.stale = stale or sweep.wrote

    def _next_sweep(self, now: datetime) -> datetime:
        seconds = self._ground.settings.last_good().team.stalls.sweep_seconds
        return self._swept + timedelta(seconds=seconds) if self._swept and self._swept <= now else now

    def _store(self) -> Store:
        return Store(self._ground.journal, self._ground.trackers.current().key)


def _rules(settings: StallSettings) -> Rules:
    return Rules(**settings.model_dump(include=set(Rules.model_fields)))
