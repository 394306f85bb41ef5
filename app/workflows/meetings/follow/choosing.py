"""Which places the card begins with: those named, else a rule's, else the series' last, else the only ones."""

import re
from collections.abc import Sequence
from typing import TypeVar

from app.base.sections.destinations import Rule
from app.protocol.meetings import FOLLOW_UP, Meeting
from app.protocol.minutes import Record
from app.workflows.meetings.follow.people import folded
from app.workflows.meetings.follow.places import Offers
from app.workflows.meetings.follow.plan import PLAN, Group, Offer, Plan, Tracker
from app.workflows.meetings.ground import Ground

Chosen = TypeVar("Chosen", bound=Offer)


def choose(ground: Ground, meeting: Meeting, record: Record, offers: Offers) -> tuple[Tracker | None, Group | None]:
    """Adds its notes to the offers."""
    rules = [each for each in ground.settings.last_good().meetings.rules if _fits(each, meeting, record)]
    tasks, notice = [meeting.tasks_to, *(it.tasks for it in rules)], [meeting.notice_to, *(it.notice for it in rules)]
    if last := _last(ground, record.series):
        tasks.append(last.tracker.id if last.tracker else None)
        notice.append(last.group.id if last.group else None)
        if last.group and last.group.connector in offers.down:  # it may be back in time, or for a retry
            offers.groups.append(last.group)
    tasks.append(_only([each for each in offers.trackers if each.installed]))
    notice.append(None if offers.down else _only(offers.groups))
    return _chosen(tasks, offers.trackers, "tasks", offers.notes), _chosen(
        notice, offers.groups, "notice", offers.notes
    )


def _only(places: Sequence[Offer]) -> str | None:
    return places[0].id if len(places) == 1 else None


def _chosen(wishes: list[str | None], places: Sequence[Chosen], what: str, notes: list[str]) -> Chosen | None:
    """A place that is wished for and missing is never replaced by another."""
    wish = next((each for each in wishes if each is not None), None)
    if not wish:
        return None
    named = [each for each in places if each.id == wish] or [
        each for each in places if _plain(wish) in (_plain(each.name), _plain(each.title))
    ]
    if len(named) == 1:
        return named[0]
    problem = "there are several of that name" if named else "that is not among the places"
    notes.append(f"The {what} should go to “{wish}”, but {problem}.")
    return None


def _plain(name: str) -> str:
    return folded(name).removeprefix("#")


def _fits(rule: Rule, meeting: Meeting, record: Record) -> bool:
    if rule.code and _digits(rule.code) != _digits(meeting.occurrence.code if meeting.occurrence else ""):
        return False
    return folded(rule.subject or "") in folded(record.title)


def _digits(code: str) -> str:
    return re.sub(r"\D", "", code)


def _last(ground: Ground, series: str) -> Plan | None:
    row = series and ground.journal.database.one(
        "SELECT result FROM tasks JOIN steps ON steps.task = tasks.id AND name = ? WHERE owner = ? AND kind = ?"
        " AND iif(json_valid(result), json_extract(result, '$.series') = ? AND json_extract(result, '$.approved'), 0)"
        " ORDER BY steps.number DESC LIMIT 1",
        *(PLAN, ground.journal.owner(), FOLLOW_UP, series),
    )
    return Plan.model_validate_json(row["result"]) if row else None
