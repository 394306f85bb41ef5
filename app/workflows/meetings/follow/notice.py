"""Step 5: one notice to the meeting's group."""

from collections.abc import Callable
from functools import partial

from app.agent.tools import Check
from app.base.language import tr
from app.workflows.meetings.follow.outcome import outcome_so_far
from app.workflows.meetings.follow.plan import Group
from app.workflows.meetings.follow.sending import Parcel, Sending, delivery_of
from app.workflows.meetings.follow.texts import Notice
from app.workflows.posts import SlackPost

WHY = tr("It is the notice of the meeting “{}”, sent for {}, who has reviewed it.")
WHY_LOOK = tr("Sending the notice was cut off, so it is looked for.")
TOO_LONG = "[too long]"
LIMITS: dict[str, tuple[int, Callable[[str], int]]] = {
    "wecom": (4096, lambda text: len(text.encode())),
    "slack": (4000, len),
}
SHARES = (0.97, 0.8, 0.5)
"""Of the limit. The server's escaping makes a text longer, by how much only it knows."""


async def send_notice(sending: Sending) -> None:
    plan, run, marker = sending.plan, sending.run, sending.plan.marker(None)
    if not (group := plan.group) or sending.noted(marker):
        return
    for share in SHARES:
        step = f"notice/{share:.0%}"
        text = run.value(f"{step}/text", partial(_text, sending, group, share))
        where = _post(sending, group).where if group.service == "slack" else {"group": group.target}
        parcel = Parcel(
            marker,
            group,
            f"{group.connector}__post_message",
            {"text": text, **where},
            WHY.format(plan.title, plan.organiser),
            tr("Sending the notice to {title}", title=group.title),
            partial(_look, sending, group),
            lambda result: TOO_LONG not in result.text,
        )
        result = await sending.send(step, parcel)
        if result.outcome != "failed" or TOO_LONG not in result.text:
            break
    sending.note(marker, delivery_of(result))


def _text(sending: Sending, group: Group, share: float) -> str:
    limit, size = LIMITS[group.service]
    notice = Notice(sending.plan, outcome_so_far(sending.ground, sending.run.id).actions, by_bot=bool(group.sender))
    return notice.fitted(lambda text: size(text) <= limit * share)


def _post(sending: Sending, group: Group) -> SlackPost:
    return SlackPost(group.connector, group.target, sending.plan.marker(None))


async def _look(sending: Sending, group: Group, step: str) -> Check:
    yourself = tr("Look for the notice in {title}.", title=group.title)
    if group.service != "slack":
        return Check(words=tr("A group's robot cannot read, so Deskhand cannot tell. {yourself}", yourself=yourself))
    found, ts = await _post(sending, group).look(
        sending.caller, step, sending.plan.time, WHY_LOOK, tr("Looking for the notice")
    )
    if found.outcome != "allowed":
        return Check(
            words=tr(
                "Deskhand could not look for it. {words}\n{yourself}", words=delivery_of(found).words, yourself=yourself
            )
        )
    if ts:
        return Check(True, found.text)
    return Check(words=tr("Deskhand has not found it, but it may still arrive. {yourself}", yourself=yourself))
