"""Step 4: a task for each action."""

import json
import re
from functools import partial

from app.agent.tools import Check
from app.base.inert import for_any
from app.protocol.meetings import Delivery
from app.protocol.review import Item
from app.workflows.meetings.follow.mapping import filled, parsed, text_at
from app.workflows.meetings.follow.people import is_unchecked, search
from app.workflows.meetings.follow.plan import Tracker
from app.workflows.meetings.follow.sending import Parcel, Sending, delivery_of
from app.workflows.meetings.follow.texts import Wording, line

WHY = "It is an action from the meeting “{}”, which {} has reviewed."
WHY_LOOK = "Making this task was cut off, so it is looked for."
ADDRESS = re.compile(r"https?://[^\s<>\"]{1,2000}")


async def make_tasks(sending: Sending, items: list[Item]) -> None:
    """A failure ends nothing. Where the whole place is out of reach, the others are not kept waiting for it."""
    plan, run = sending.plan, sending.run
    if not (tracker := plan.tracker):
        return
    for item in items:
        if sending.noted(marker := plan.marker(item.number)):
            continue
        if words := item.doubt if is_unchecked(item) else run.recorded("tasks/down"):
            sending.note(marker, Delivery(state="failed", words=words))
            continue
        result = await sending.send(f"tasks/{item.number}", _parcel(sending, tracker, item))
        url = text_at(parsed(result.text), tracker.mapping.url)
        delivery = delivery_of(result, url if ADDRESS.fullmatch(url) else "")
        with sending.ground.journal.database.transaction():
            sending.note(marker, delivery)
            if result.trouble:
                run.value("tasks/down", partial(str, delivery.words))


def _parcel(sending: Sending, tracker: Tracker, item: Item) -> Parcel:
    plan, wording = sending.plan, Wording(sending.plan)
    said = {"title": line(item.text), "owner": line(item.owner or ""), "meeting": line(plan.title)}
    arguments = filled(
        tracker.mapping,
        **{name: for_any(text) for name, text in {**said, "description": wording.description(item)}.items()},
        owner_id=item.assignee.id if item.assignee else "",
        due=item.due.isoformat() if item.due else "",
        marker=plan.marker(item.number),
    )
    return Parcel(
        plan.marker(item.number),
        tracker,
        tracker.mapping.tool,
        # A step, so that a release with other wording can still go on with the task.
        json.loads(sending.run.value(f"tasks/{item.number}/arguments", partial(json.dumps, arguments))),
        WHY.format(plan.title, plan.organiser),
        f"Making the task “{line(item.text, 60)}”",
        partial(_look, sending, tracker, item),
        lambda result: result.trouble == "passing",
        optional=not sending.is_retry,  # the notice does not wait for a token
    )


async def _look(sending: Sending, tracker: Tracker, item: Item, step: str) -> Check:
    """A search may be fuzzy or lag behind, so only the marker in a hit counts, and no hit proves nothing."""
    marker, yourself = sending.plan.marker(item.number), f"Look for “{line(item.text)}” in {tracker.title}."
    if not (use := tracker.mapping.find_task):
        return Check(words=f"Deskhand cannot look for it. {yourself}")
    found = await search(
        sending.caller, step, tracker, use, WHY_LOOK, "Looking for the task", marker=marker, since=sending.since
    )
    if isinstance(found, str):
        return Check(words=f"Deskhand could not look for it. {found}\n{yourself}")
    if hit := next((each for each in found if isinstance(each, dict) and marker in json.dumps(each)), None):
        return Check(True, json.dumps(hit, ensure_ascii=False))
    return Check(words=f"Deskhand has not found it, but it may still arrive. {yourself}")
