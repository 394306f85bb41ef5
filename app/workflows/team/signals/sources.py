"""Which channels are read, and when."""

import asyncio
import time
from contextlib import suppress

from app.agent.calls import digest
from app.agent.journal import UNFINISHED
from app.agent.run import Run
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.messages import Marks
from app.protocol.schedules import AddSchedule, EditSchedule, Job, RemoveSchedule, Timing
from app.protocol.signals import Channel, ChooseSources, GetSources, Sources
from app.protocol.tasks import CHANNEL_LIST, SIGNALS, SIGNALS_EXPORT, Effect
from app.protocol.wire import Data
from app.workflows.posts import slack_of
from app.workflows.team.signals.collecting import NOT_IN, called, left
from app.workflows.team.signals.door import SignalsDoor
from app.workflows.team.signals.heard import time_of
from app.workflows.team.signals.methods import FROM_CHANNELS
from app.workflows.team.signals.server import NOT_CONNECTED, Server, named
from app.workflows.team.signals.store import Store

FRESH_SECONDS = 60
"""A view asks again after each change, which should not reach Slack each time."""
FAILURE_SECONDS = 5
"""A failure is a change of the connector too, so without this a view would ask for ever."""
ANSWER_SECONDS = 45


class SourceMethods:
    def __init__(self, door: SignalsDoor) -> None:
        self._kind, self._ground = door.channel_list, door.ground
        self._listed: tuple[str, float, tuple[list[Channel], str]] | None = None
        """For which person and connector, until when, and what."""
        self._asked: dict[str, asyncio.Future[list[Channel] | str]] = {}

    async def sources(self, request: GetSources) -> Sources:
        return self._shown(*await self._channels())

    async def choose(self, request: ChooseSources) -> Sources:
        ground = self._ground
        given = [*filter(None, map(str.strip, request.channels))]
        listed, problem = await self._channels()
        if not all(named(listed, each) for each in given):  # the person may have just joined it
            self._listed = None
            listed, problem = await self._channels()
        with ground.calls.own_command("choose_signal_sources", Effect.CONFIGURE, channels=given, when=request.when):
            known = self._shown(listed, problem).channels
            if unknown := [each for each in given if not named(known, each)]:
                names = ", ".join(f"#{each.name}" for each in listed) or tr("none")
                raise Problem(
                    problem
                    or tr(
                        "You are in no Slack channel {unknown}. You are in: {names}.", unknown=unknown[0], names=names
                    )
                )
            ids = [*dict.fromkeys(channel.id for each in given if (channel := named(known, each)))]
            if request.when and not ids:
                raise Problem(tr("Choose a channel to read at that time."))
            await self._schedule(request.when if ids else "", request.model, request.local_only)
            ground.settings.change({("team", "signals", "channels"): ids or None})
            if dropped := self._store.places().keys() - ids:
                for task in ground.journal.select(f"kind = ? AND {UNFINISHED}", SIGNALS):
                    await ground.intake.runner.cancel(task.id, tr("Other channels were chosen."))
                self._store.forget(dropped)
        ground.changed()
        return self._shown(listed, problem)

    async def look(self, run: Run) -> str:
        """The work of a hidden task, so that the call passes the gate."""
        if (asked := self._asked.get(run.id)) and (connector := slack_of(self._ground.settings.last_good())):
            found: list[Channel] | str
            try:
                found = await Server(self._ground, run, connector, brief=True).channels()
            except Problem as problem:
                found = str(problem)
            if not asked.done():
                asked.set_result(found)
        return ""

    @property
    def _store(self) -> Store:
        return Store(self._ground.journal.database, self._ground.journal.owner())

    async def _channels(self) -> tuple[list[Channel], str]:
        """Those that Slack lists, or why it lists none."""
        journal, settings = self._ground.journal, self._ground.settings.read()
        if not (connector := slack_of(settings)):
            return [], NOT_CONNECTED
        whose = digest(journal.owner(), settings.connectors[connector])
        if self._listed and self._listed[0] == whose and time.monotonic() < self._listed[1]:
            return self._listed[2]
        journal.database.run(f"DELETE FROM tasks WHERE kind = ? AND NOT {UNFINISHED}", CHANNEL_LIST)
        task = journal.add(self._kind, Data(), tr("List Slack's channels"), Marks())
        self._asked[task] = asyncio.get_running_loop().create_future()
        self._ground.intake.runner.wake()
        found: list[Channel] | str = tr("Slack does not answer. Try again later.")
        try:
            with suppress(TimeoutError):
                found = await asyncio.wait_for(self._asked[task], ANSWER_SECONDS)
        finally:
            del self._asked[task]
        listing: tuple[list[Channel], str] = ([], found) if isinstance(found, str) else (found, "")
        self._listed = whose, time.monotonic() + (FAILURE_SECONDS if listing[1] else FRESH_SECONDS), listing
        return listing

    def _shown(self, listed: list[Channel], problem: str) -> Sources:
        """A chosen channel that Slack does not list now is shown too, so that it can be kept or dropped."""
        ground, places = self._ground, self._store.places()
        settings = ground.settings.read()
        chosen, channels = settings.team.signals.channels, [each.model_copy() for each in listed]
        gone = [each for each in chosen if not named(listed, each)]
        channels += [next(iter(left(places, [each])), Channel(id=each, name=each.lstrip("#"))) for each in gone]
        for channel in channels:
            channel.chosen = any(named([channel], each) for each in chosen)
            if (place := places.get(channel.id)) and place.looked:
                channel.read_until = time_of(place.looked)
        connector, schedules = slack_of(settings), ground.schedules.of_recipe(SIGNALS)
        return Sources(
            connector=connector,
            channels=channels,
            when="; ".join(each.words + tr(" (paused)") * bool(each.paused) for each in schedules),
            model=schedules[-1].model if schedules else None,
            local_only=bool(schedules and schedules[-1].marks.local_only),
            last=next(iter(ground.journal.select("kind IN (?, ?)", SIGNALS, SIGNALS_EXPORT, limit=1)), None),
            problem=(problem or " ".join(NOT_IN.format(called(places, each)) for each in gone)) if connector else "",
        )

    async def _schedule(self, when: str | None, model: str | None, local_only: bool) -> None:
        schedules = self._ground.schedules
        existing = schedules.of_recipe(SIGNALS)
        timing = Timing(when=when) if when and when.strip() else None
        marks = Marks(outside_text=True, local_only=local_only)
        job = Job(text=FROM_CHANNELS, recipe=SIGNALS, model=model or None, marks=marks)
        if existing and (timing or when is None):
            old = existing.pop()
            job.name, job.model = old.name, old.model if model is None else job.model
            if timing or job.model != old.model or local_only > old.marks.local_only:
                await schedules.edit(EditSchedule(id=old.id, timing=timing, job=job))
        elif timing:
            await schedules.add(AddSchedule(timing=timing, job=job, trial=False))
        elif model or local_only:
            raise Problem(tr("A model and local only are for the scheduled readings. Say when they are to be."))
        for each in existing * (when is not None):
            await schedules.remove(RemoveSchedule(id=each.id))
