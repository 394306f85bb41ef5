"""The review card: what it shows, and the plan that comes of its answer."""

import os
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import count

from app.agent.run import Run
from app.base.language import tr, tr_count
from app.base.phrases import sentences
from app.protocol.meetings import Meeting
from app.protocol.minutes import Record
from app.protocol.review import Review
from app.protocol.tasks import Question
from app.protocol.wire import Data
from app.workflows.meetings import chinese, document, dues
from app.workflows.meetings.follow.choosing import choose, choose_local, series_of
from app.workflows.meetings.follow.others import remember, sent_by_others
from app.workflows.meetings.follow.people import People, is_unchecked, unassigned
from app.workflows.meetings.follow.places import Offers, offers
from app.workflows.meetings.follow.plan import PLAN, Plan
from app.workflows.meetings.ground import SET_UP, Ground
from app.workflows.meetings.links import find as links
from app.workflows.meetings.tools import Caller


class Card(Data):
    review: Review
    offers: Offers


async def review(ground: Ground, run: Run, meeting: Meeting, record: Record, draft: Review) -> tuple[Plan, list[int]]:
    """Parks the task until the organiser has answered. With the plan come the actions whose owners are new."""
    # A card that was made and is not being asked was withdrawn, since the places have changed.
    step = next(name for number in count(1) if run.asked(name := f"card{number}") or not run.recorded(name))
    card = await run.step(step, Card, partial(_card, ground, run, step, meeting, record, draft))
    shown = card.review
    asked = shown.model_copy(update={"notes": chinese.shown(shown.notes)})
    answer = run.ask(step, Question(kind="review", reason=_reason(shown), review=asked, choices=["once", "no"]))
    given, approved = answer.review or shown, answer.choice != "no"
    owners, numbers = {each.number: each.owner for each in shown.actions}, count(len(shown.actions) + 1)
    actions = [each.model_copy(update={"number": each.number or next(numbers)}) for each in given.actions]
    if moved := given.tasks_to != shown.tasks_to:  # people have other ids there
        actions = [unassigned(each) for each in actions]
    lapsed = card.offers.notes + (record.date_notes if given.held else [])
    plan = Plan(
        id=run.id,
        time=ground.journal.clock(),
        approved=approved,
        organiser=ground.person(),
        series=series_of(record),
        participants=shown.participants,
        chinese=chinese.is_chinese(record),
        **{name: getattr(given, name) for name in ("title", "held", "decisions", "minutes_to")},
        actions=actions,
        tracker=next((it for it in card.offers.trackers if approved and it.id == given.tasks_to), None),
        group=next((it for it in card.offers.groups if approved and it.id == given.notice_to), None),
        notes=[*(each for each in shown.notes if each not in lapsed), *dues.uncounted(actions, given.held)],
    )
    new = [
        each.number
        for each in actions
        if each.owner and not each.assignee and (moved or each.owner != owners.get(each.number) or is_unchecked(each))
    ]

    def settled() -> str:
        remember(ground, plan)
        return plan.model_dump_json()

    return Plan.model_validate_json(run.value(PLAN, settled)), new


async def _card(ground: Ground, run: Run, step: str, meeting: Meeting, record: Record, draft: Review) -> Card:
    run.value(f"{step}/{SET_UP}", ground.set_up)
    found = await run.step(f"{step}/places", Offers, partial(offers, ground, run, f"{step}/places"))
    sent = sent_by_others(ground, run.id)
    if run.marks.local_only:
        tracker, group = choose_local(meeting, found, sent), None
    else:
        tracker, group = choose(ground, meeting, record, found, sent)
    people = People(Caller(ground.agent, run), tracker, ground.trackers)
    down = (
        tr("{title} cannot be reached now.", title=tracker.title)
        if tracker and tracker.mapping and not tracker.version
        else ""
    )
    actions = await people.look_up(f"{step}/owners/{tracker and tracker.id}", draft.actions, down)
    # Step 3 stands here, since whether an owner may edit a document depends on who that is.
    actions, notes = await links.find(ground, run, actions, f"{step}/links")
    shown = {
        "file_date": None if record.held else _saved(meeting),
        "participants": [each.name for each in record.participants],
        "actions": actions,
        "task_places": [each.place for each in found.trackers],
        "tasks_to": tracker and tracker.id,
        "notice_places": [each.place for each in found.groups],
        "notice_to": group and group.id,
        "minutes_to": str(document.path(ground, run, record)),
        "notes": [*draft.notes, *notes, *dict.fromkeys(found.notes)],
    }
    return Card(review=draft.model_copy(update=shown), offers=found)


def _saved(meeting: Meeting) -> date | None:
    with suppress(OSError, ValueError, OverflowError, IndexError):
        return date.fromtimestamp(os.path.getmtime(meeting.attachments[0].path))  # noqa: PTH204, DTZ012
    return None


def _reason(shown: Review) -> str:
    """It is all that a list of approvals or a notification shows, so it says what a plain yes does."""
    tasks = [it.title for it in shown.task_places if it.id == shown.tasks_to and shown.actions]
    notice = [it.title for it in shown.notice_places if it.id == shown.notice_to]
    goes = [
        *(tr("The tasks go to {it}.", it=it) for it in tasks),
        *(tr("The notice goes to {it}.", it=it) for it in notice),
    ]
    review = tr(
        "Review {decisions} and {actions} of “{title}”.",
        decisions=tr_count("{count} decision", "{count} decisions", len(shown.decisions)),
        actions=tr_count("{count} action", "{count} actions", len(shown.actions)),
        title=shown.title,
    )
    return sentences(review, *(goes or [tr("Nothing is sent.")]))
