"""Step 4: a task for each action."""

import json
import re
from functools import partial

from app.agent.run import Parked
from app.agent.tools import Check
from app.base.inert import for_any
from app.base.language import tr
from app.base.sections.destinations import TaskMapping
from app.protocol.meetings import Delivery
from app.protocol.review import Item
from app.workflows.meetings.follow.board import make_item
from app.workflows.meetings.follow.mapping import filled, parsed, text_at
from app.workflows.meetings.follow.people import is_unchecked, search
from app.workflows.meetings.follow.plan import Tracker
from app.workflows.meetings.follow.sending import Parcel, Sending, delivery_of
from app.workflows.meetings.follow.texts import Wording, line

WHY = tr("It is an action from the meeting “{}”, which {} has reviewed.")
WHY_LOOK = tr("Making this task was cut off, so it is looked for.")
DOWN = "tasks/down"
"""The step that holds why no further task is tried."""
MOST_CUT_OFF = 2
KEEPS_BREAKING = tr("It was not tried, since two tasks before it got no answer.")
ADDRESS = re.compile(r"https?://[^\s<>\"]{1,2000}")


async def make_tasks(sending: Sending, items: list[Item]) -> None:
    """Neither a failure nor a doubt holds the others up. `settle_doubts` asks about those that may exist."""
    cut_off = 0
    for item in items:
        try:
            await _make(sending, item, "early")
        except Parked as parked:
            kind = parked.question[1].kind if parked.question else None
            maybe = sending.ground.calls.came_of(sending.plan.marker(item.number)) == "unknown"
            if not (maybe and kind in ("unknown", "approval")):
                raise
            if (cut_off := cut_off + (kind == "unknown")) == MOST_CUT_OFF:
                sending.run.value(DOWN, lambda: KEEPS_BREAKING)


async def settle_doubts(sending: Sending, items: list[Item]) -> None:
    """Each is looked for anew, since it may have arrived while the rest was sent."""
    for item in items:
        await _make(sending, item, "late")


async def _make(sending: Sending, item: Item, when: str) -> None:
    """Where the whole place is out of reach, the tasks that have not begun are not kept waiting for it."""
    run, tracker, marker = sending.run, sending.plan.tracker, sending.plan.marker(item.number)
    if not tracker or sending.noted(marker):
        return
    if not (mapping := tracker.mapping):
        sending.note(marker, await make_item(sending, item, WHY.format(sending.plan.title, sending.plan.organiser)))
        return
    down = None if run.recorded(f"tasks/{item.number}/arguments") else run.recorded(DOWN)
    if words := item.doubt if is_unchecked(item) else down:
        sending.note(marker, Delivery(state="failed", words=words))
        return
    result = await sending.send(f"tasks/{item.number}", _parcel(sending, tracker, mapping, item, when))
    url = text_at(parsed(result.text), mapping.url)
    delivery = delivery_of(result, url if ADDRESS.fullmatch(url) else "")
    with sending.ground.journal.database.transaction():
        sending.note(marker, delivery)
        if result.trouble:
            run.value(DOWN, partial(str, delivery.words))


def _parcel(sending: Sending, tracker: Tracker, mapping: TaskMapping, item: Item, when: str) -> Parcel:
    plan, wording = sending.plan, Wording(sending.plan)
    said = {"title": line(item.text), "owner": line(item.owner or ""), "meeting": line(plan.title)}
    arguments = filled(
        mapping,
        **{name: for_any(text) for name, text in {**said, "description": wording.description(item)}.items()},
        owner_id=item.assignee.id if item.assignee else "",
        due=item.due.isoformat() if item.due else "",
        marker=plan.marker(item.number),
    )
    return Parcel(
        plan.marker(item.number),
        tracker,
        mapping.tool,
        # A step, so that a release with other wording can still go on with the task.
        json.loads(sending.run.value(f"tasks/{item.number}/arguments", partial(json.dumps, arguments))),
        WHY.format(plan.title, plan.organiser),
        tr("Making the task “{text}”", text=line(item.text, 60)),
        lambda step: _look(sending, tracker, item, f"{step}/{when}"),
        lambda result: result.trouble == "passing",
        optional=not sending.is_retry,  # the notice does not wait for a token
        failures_are_sure=not tracker.own,
    )


async def _look(sending: Sending, tracker: Tracker, item: Item, step: str) -> Check:
    """A search may be fuzzy or lag behind, so only the marker in a hit counts, and no hit proves nothing."""
    marker, yourself = (
        sending.plan.marker(item.number),
        tr("Look for “{text}” in {title}.", text=line(item.text), title=tracker.title),
    )
    if not (use := tracker.mapping and tracker.mapping.find_task):
        return Check(words=tr("Deskhand cannot look for it. {yourself}", yourself=yourself))
    found = await search(
        sending.caller, step, tracker, use, WHY_LOOK, tr("Looking for the task"), marker=marker, since=sending.since
    )
    if isinstance(found, str):
        return Check(words=tr("Deskhand could not look for it. {found}\n{yourself}", found=found, yourself=yourself))
    if hit := next((each for each in found if isinstance(each, dict) and marker in json.dumps(each)), None):
        return Check(True, json.dumps(hit, ensure_ascii=False))
    return Check(words=tr("Deskhand has not found it, but it may still arrive. {yourself}", yourself=yourself))
