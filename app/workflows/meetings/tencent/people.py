"""Who took part in a sitting, and whether the person organised it."""

from contextlib import suppress
from datetime import timedelta

from app.protocol.minutes import Participant
from app.workflows.meetings.tencent.fields import Row, from_base64, moment, rows, text
from app.workflows.meetings.tencent.service import Closed, Missing, NotInPlan, Service
from app.workflows.meetings.tencent.sittings import NEAR, Sitting, Span, is_personal
from app.workflows.meetings.tencent.transcript import Said

CREATOR = ("creator", "创建者")
CREATORS_ROLES = ("1", "3", "7")
"""Alone, and together with being host or co-host."""


async def details_of(service: Service, meeting: str) -> Row:
    """Empty for a meeting that the service no longer describes, which may still have its recordings."""
    with suppress(Missing, Closed):
        if service.offers("meeting"):
            return described(await service.call(f"meeting{meeting}", "meeting", meeting_id=meeting))
    return {}


def described(reply: Row) -> Row:
    return next(iter(rows(reply, "meeting_info_list")), reply)


async def organised(service: Service, name: str, sitting: Sitting, details: Row, userid: str) -> bool | None:
    """By the role that the service names, or else by its showing the participants, as it does only to the creator.

    None while it has no list of them yet. Where it never tells, a card too many is better than a meeting lost.
    """
    role = text(details, "join_meeting_role") or text(sitting.row, "join_meeting_role")
    with suppress(Missing, Closed):
        if not role and service.offers("code") and (code := sitting.occurrence(details).code):
            found = described(await service.call(f"{name}/code", "code", meeting_code=code))
            role = text(found, "join_meeting_role") if text(found, "meeting_id") == sitting.meeting else ""
    if role:
        return role in CREATOR
    if not service.offers("participants"):
        return True
    try:
        present = await attendance(service, f"{name}/participants", sitting, details)
    except Missing:
        return None
    except Closed as closed:
        return isinstance(closed, NotInPlan)
    creators = {text(row, "userid") for row in present if text(row, "user_role") in CREATORS_ROLES}
    return userid in creators if userid and creators else True


async def attendance(service: Service, name: str, sitting: Sitting, details: Row) -> list[Row]:
    """A row for each time that somebody joined."""
    whole = sitting.whole
    times = {} if sitting.sub_meeting else {"start_time": whole.began - NEAR, "end_time": whole.ended + NEAR}
    ids = {"meeting_id": sitting.meeting, "sub_meeting_id": sitting.sub_meeting}
    listed = await service.pages(name, "participants", ["participants"], 100, **ids, **times)
    reach = timedelta() if is_personal(details, [sitting.row]) else NEAR
    return [row for row in listed if _stay(row, whole).gap(whole) < reach or _stay(row, whole) == whole]


def participants_of(lines: list[Said], present: list[Row], named: list[str]) -> list[Participant]:
    """Speakers under their names as transcribed, and then the others. Namesakes with two ids stay two."""
    written = [text(row, "user_name") for row in present]
    # Some servers have decoded the names already, and a short one can look like base64.
    encoded = all(from_base64(name) for name in written if name)
    others = [(from_base64(name) or "") if encoded else name for name in written]
    people = [Participant(name=line.speaker, userid=line.userid) for line in lines if line.speaker]
    speaking = {each.userid for each in people}
    for name, row in zip(others, present, strict=True):
        if name and (not (userid := text(row, "userid")) or userid not in speaking):
            people.append(Participant(name=name, userid=userid))
            speaking.add(userid)
    people += [Participant(name=name.strip()) for name in named if name.strip()]
    known = {each.name for each in people if each.userid}
    return list({(it.name, it.userid): it for it in people if it.userid or it.name not in known}.values())


def _stay(row: Row, whole: Span) -> Span:
    return Span(moment(row, "join_time") or whole.began, moment(row, "left_time") or whole.ended)
