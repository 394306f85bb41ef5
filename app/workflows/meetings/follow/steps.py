"""The follow-up and its retry. Run again, each replays from the journal."""

from functools import partial
from pathlib import Path

from app.agent.failures import words_for
from app.agent.run import Diverged, Run
from app.base.problem import Problem
from app.protocol.grants import Grant
from app.protocol.meetings import Again, Meeting
from app.protocol.minutes import Minutes, Record
from app.protocol.review import Item, Review
from app.workflows.meetings import document, ledger
from app.workflows.meetings.follow import card, others, telling
from app.workflows.meetings.follow.notice import send_notice
from app.workflows.meetings.follow.outcome import ITEMS, SAVED, Saved, Standing, outcome_so_far
from app.workflows.meetings.follow.people import People, is_unchecked
from app.workflows.meetings.follow.plan import Plan
from app.workflows.meetings.follow.sending import ON_THE_CARD, Sending
from app.workflows.meetings.follow.tasks import make_tasks, settle_doubts
from app.workflows.meetings.ground import Ground
from app.workflows.meetings.links import find as links
from app.workflows.meetings.minutes.extract import extract
from app.workflows.meetings.record import record_of

RECORD = "whole record"


async def follow_up(ground: Ground, run: Run, meeting: Meeting) -> str:
    record = await run.step(RECORD, Record, partial(record_of, ground, run, meeting))
    if earlier := ledger.claim(ground, run, record):
        return telling.tell_repeat(ground, run, earlier)
    draft = _draft(record, await extract(ground.agent, run, meeting, record))
    telling.tell_draft(ground, run, meeting, record, draft)
    await others.take_over(ground, run.id)
    plan, new_owners = await card.review(ground, run, meeting, record, draft)
    telling.tell_changes(ground, run, draft, plan)
    if plan.tracker or plan.group:  # what follows may wait for long, or be stopped
        await _save(ground, run, "first", record, plan)
    sending = Sending(ground, run, plan)
    items = await run.step(ITEMS, list[Item], partial(_with_owners, sending, plan.actions, new_owners))
    await make_tasks(sending, items)
    await send_notice(sending)
    await settle_doubts(sending, items)
    await _save(ground, run, "last", record, plan)
    return telling.tell_outcome(ground, run, plan)


async def retry(ground: Ground, run: Run, again: Again) -> str:
    standing = Standing.of(ground, again.follow_up)
    assert standing
    plan = Plan.model_validate_json(run.value("plan now", lambda: _remapped(ground, standing.plan).model_dump_json()))
    sending = Sending(ground, run, plan)
    wanted = [Item(**dict(each)) for each in standing.outcome().actions if each.number in again.actions]
    unsettled = [it.number for it in wanted if is_unchecked(it) or not (it.assignee or it.doubt)]
    items = await run.step(ITEMS, list[Item], partial(_with_owners, sending, wanted, unsettled))
    await make_tasks(sending, items)
    if again.notice:
        await send_notice(sending)
    await settle_doubts(sending, items)
    (row,) = ground.journal.database.all("SELECT result FROM steps WHERE task = ? AND name = ?", plan.id, RECORD)
    await _save(ground, run, "last", Record.model_validate_json(row["result"]), plan)
    return telling.tell_outcome(ground, run, plan)


def _remapped(ground: Ground, plan: Plan) -> Plan:
    """The mapping may be why its tasks failed, and have been mended since. At another connector no id would hold."""
    tracker = plan.tracker
    now = ground.settings.last_good().meetings.tasks.get(tracker.id) if tracker and tracker.own else None
    if not (tracker and now and now.connector == tracker.connector):
        return plan
    return plan.model_copy(update={"tracker": tracker.model_copy(update={"mapping": now})})


def _draft(record: Record, minutes: Minutes) -> Review:
    items = [Item(**dict(each), number=number) for number, each in enumerate(minutes.actions, 1)]
    notes = list(dict.fromkeys([*record.notes, *minutes.notes]))
    return Review(title=record.title, held=record.held, decisions=minutes.decisions, actions=items, notes=notes)


async def _with_owners(sending: Sending, items: list[Item], new: list[int]) -> list[Item]:
    people = People(sending.caller, sending.plan.tracker, sending.ground.trackers)
    settled = {it.number: it for it in await people.settle("owners", [it for it in items if it.number in new])}
    items = [settled.get(each.number, each) for each in items]
    if sending.plan.approved and not sending.is_retry:
        items, _ = await links.recheck(sending.ground, sending.run, items)  # a link says itself what was not checked
    return items


async def _save(ground: Ground, run: Run, name: str, record: Record, plan: Plan) -> None:
    """The tasks and the notice go on without the document."""

    async def saved() -> Saved:
        outcome = outcome_so_far(ground, run.id, ending=name == "last")
        path = Path(outcome.minutes.path if outcome.minutes else plan.minutes_to)
        try:
            if not path.is_relative_to(ground.paths.output):  # the organiser chose it on the card
                target = str(ground.guard.resolve(str(path)))
                ground.agent.grants.add(Grant(allows="create_document", target=target, source=ON_THE_CARD, task=run.id))
            return Saved(**dict(await document.save(ground, run, f"document/{name}", path, record, outcome)))
        except Diverged:
            raise
        except Problem as problem:
            return Saved(path="", problem=words_for(problem))

    await run.step(f"{SAVED}/{name}", Saved, saved)
