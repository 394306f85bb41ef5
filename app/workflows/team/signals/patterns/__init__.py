"""From a team's messages to a patch, which is merged into its profile."""

import asyncio
from collections.abc import Iterable, Sequence

from app.agent.agent import Agent
from app.agent.run import Run
from app.base.language import tr
from app.base.zones import zone_named
from app.models.needs import Need
from app.protocol.conversations import Submission
from app.protocol.profile import Profile
from app.workflows.asking import Asking
from app.workflows.team.signals.heard import Said
from app.workflows.team.signals.patterns import hours
from app.workflows.team.signals.patterns.merging import Merge
from app.workflows.team.signals.patterns.reading import Reading, room_of
from app.workflows.team.signals.patterns.remarks import remarks
from app.workflows.team.signals.patterns.screen import Screen
from app.workflows.team.signals.patterns.sifting import Sifting

STEP = "patterns"
UNUSABLE = tr("The model gave no list of patterns for {:,} messages, so it was asked about them one at a time.")


async def learn(
    agent: Agent, run: Run, messages: Sequence[Said], profile: Profile, model: str | None, names: Iterable[str] = ()
) -> tuple[Profile, list[str]]:
    """Gives notes too. No model is shown who wrote a message, nor any of the people's `names`."""

    async def work() -> tuple[Profile, list[str]]:
        screen = Screen(names)
        said, notes = await asyncio.to_thread(remarks, messages, screen)
        merge = Merge(profile.model_copy(deep=True), screen)
        if said:
            route = await agent.route(run, Submission(text="", model=model), tools=False, need=Need(sure=True))
            asking = Asking(agent, run, route, STEP)
            # These shape the steps, so a replay must find them as they were.
            room = int(run.value(f"{STEP}/room", lambda: str(room_of(route.model))))
            if not run.value(f"{STEP}/slow", lambda: "yes" * route.model.slow):
                said = await Reading(asking, merge, room).read(said)
                notes += [UNUSABLE.format(len(said))] * bool(said)
            notes += await Sifting(asking, merge).sift(said)
        merged = merge.finished(max((each.time.date() for each in messages), default=None))
        merged.hours = await asyncio.to_thread(hours.counted, profile.hours, messages, zone_named(None))
        return merged, [*notes, *merge.notes()]

    return await run.step(STEP, tuple[Profile, list[str]], work)
