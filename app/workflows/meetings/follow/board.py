"""Deskhand's own tracker as a place for tasks. It needs no set-up, and knows for sure what it holds."""

from functools import partial

from app.agent.calls import OWN_COMMAND
from app.agent.failures import words_for
from app.agent.run import Diverged
from app.base.phrases import clipped
from app.base.problem import Problem
from app.protocol.items import LONGEST_TITLE, Assignee, NewItem
from app.protocol.meetings import Delivery
from app.protocol.review import Item
from app.trackers.tracker import OWN
from app.workflows.meetings.follow.plan import Plan
from app.workflows.meetings.follow.sending import ON_THE_CARD, Sending
from app.workflows.meetings.follow.texts import Wording, line
from app.workflows.team.clerk import Clerk


async def make_item(sending: Sending, item: Item, why: str) -> Delivery:
    run, step = sending.run, f"tasks/{item.number}"
    new = NewItem.model_validate_json(run.value(f"{step}/arguments", partial(_new, sending.plan, item)))
    clerk = Clerk(sending.ground, run, OWN_COMMAND if sending.is_retry else ON_THE_CARD, why, OWN)
    try:
        made = await clerk.create(step, new, sending.plan.marker(item.number))
    except Diverged:
        raise
    except Problem as problem:
        return Delivery(state="failed", words=words_for(problem))
    return Delivery(state="made", item=made.label)


def _new(plan: Plan, item: Item) -> str:
    """The organiser has approved it, so also without an owner it is to do, and not in the backlog."""
    text, assignee = line(item.text), Assignee()
    title = clipped(text, LONGEST_TITLE)
    if item.assignee:
        kind, _, id = item.assignee.id.partition(":")
        assignee = Assignee(kind="agent" if kind == "agent" else "person", id=id, name=item.assignee.name)
    description = "\n\n".join([text] * (text != title) + [Wording(plan).description(item, marked=False)])
    return NewItem(title=title, description=description, status="todo", assignee=assignee).model_dump_json()
