"""The task in which the model works. Its reach is reading, so the gate refuses it anything else."""

from functools import partial

from app.agent.calls import digest
from app.agent.errands import Errand
from app.agent.run import Run
from app.base.language import tr
from app.base.phrases import sentences
from app.base.problem import Problem
from app.protocol.wire import Data
from app.schedules.provenance import Order
from app.trackers.tracker import OPEN
from app.workflows.team.ground import Ground
from app.workflows.team.proposals.deciding import Deciding
from app.workflows.team.proposals.examining.desk import Desk
from app.workflows.team.proposals.examining.drafts import Sieve
from app.workflows.team.proposals.examining.free import examine_freely
from app.workflows.team.proposals.examining.guided import examine_guided
from app.workflows.team.proposals.examining.paths import Paths
from app.workflows.team.proposals.examining.reading import Appetite, Portion, Reading
from app.workflows.team.proposals.store import Draft

MOST_A_RUN = 3
TOKENS, SECONDS, REPLY_TOKENS = 200_000, 600, 2000
PASSAGE_TOKENS, READ_TOKENS, PASSAGES = 1500, 20_000, 60
GUIDED = Appetite(passage=200, in_all=4000, passages=24)
GUIDED_TOKENS, GUIDED_REPLY_TOKENS = 60_000, 60
MOST_KNOWN = 40
"""Titles that the model is shown. The code knows all."""


class Report(Data):
    drafts: list[Draft] = []
    portions: list[Portion] = []
    judged: list[str] = []
    """The marks of the passages that need no second look."""
    unfit: int = 0
    repeats: int = 0


def reading_of(ground: Ground, run: Run, order: Order) -> Reading:
    assert order.project
    return Reading(ground, order.project, digest(order.text)[:12])


async def read(ground: Ground, run: Run, order: Order) -> Report:
    reading = reading_of(ground, run, order)
    route = await ground.agent.route(run, order)
    guided = run.value("guided", lambda: "yes" * (route.model.slow or not route.model.profile.settings.tools))
    window = int(run.value("window", lambda: str(route.model.window)))
    appetite = (
        GUIDED if guided else Appetite(min(PASSAGE_TOKENS, window // 12), min(READ_TOKENS, window // 3), PASSAGES)
    )
    files = await ground.projects.versions(reading.project)
    portions = await run.step("portions", list[Portion], partial(reading.portions, files, appetite))
    earlier, titles = await run.step("earlier", tuple[list[Draft], list[str]], partial(_earlier, ground, reading))
    sieve = Sieve(Paths(files), partial(ground.projects.pages, reading.project), earlier, MOST_A_RUN)
    tokens, reply = (GUIDED_TOKENS, GUIDED_REPLY_TOKENS) if guided else (TOKENS, min(REPLY_TOKENS, window // 6))
    errand = Errand(ground.agent, run, route, tokens, SECONDS, reply, doing=tr("Examining"))
    today = run.value("today", lambda: ground.journal.clock().date().isoformat())
    desk = Desk(errand, reading.project, order.text, today, appetite.passage, sieve)
    spots = [spot for portion in portions for spot in portion.spots]
    passages = [it for at, spot in enumerate(spots) if (it := await desk.passage(f"read{at}", spot))]
    if not passages:
        return Report(portions=portions)
    done = await (examine_guided(desk, passages) if guided else examine_freely(desk, passages, titles))
    if not (done or sieve.kept):
        why = errand.ending or tr("Its answer was not in the right form.")
        raise Problem(sentences(tr("The model did not get through it."), why))
    judged = [each.spot.mark for each in done]
    return Report(drafts=sieve.kept, portions=portions, judged=judged, unfit=sieve.unfit, repeats=len(sieve.repeats))


async def _earlier(ground: Ground, reading: Reading) -> tuple[list[Draft], list[str]]:
    """All that must not be proposed again, and the titles of it that a model may see. What is done may come back."""
    deciding = Deciding(ground, ground.trackers.current())
    store, undone = deciding.store, "project = ? AND json_extract(seen, '$.status') != 'done'"
    ours = {each.item.id for each in store.select("TRUE")}
    items = await deciding.tracker.items(OPEN)
    drafts = [each.draft for each in store.select(undone, reading.project)]
    shown = store.select(f"{undone} AND NOT local_only", reading.project, order="number DESC", limit=MOST_KNOWN)
    by_hand = [Draft(title=each.title) for each in items if each.id not in ours]
    return drafts + by_hand, [f"{each.draft.title} ({each.draft.paths[0]})" for each in shown]
