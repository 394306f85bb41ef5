"""Which places the card begins with: those named, else a rule's, else the series' last, else the only ones.

Deskhand's own tracker is always there, so it counts as the only one where no other is connected.
"""

import re
from collections.abc import Sequence
from typing import TypeVar

from app.base.language import tr
from app.base.phrases import sentences
from app.base.sections.destinations import Rule
from app.protocol.meetings import FOLLOW_UP, Meeting
from app.protocol.minutes import Record
from app.protocol.staff import folded
from app.workflows.meetings.follow.others import PART_NAMES, Part
from app.workflows.meetings.follow.places import Offers
from app.workflows.meetings.follow.plan import PLAN, Group, Offer, Plan, Tracker
from app.workflows.meetings.ground import Ground

Chosen = TypeVar("Chosen", bound=Offer)

MOST_REMEMBERED = 50
NOT_LETTERS = r"[\W\d_]+"
ONCE_MORE = {
    "tasks": tr("If you choose a place, they are made a second time."),
    "notice": tr("If you choose a group, it is sent a second time."),
}


def choose(
    ground: Ground, meeting: Meeting, record: Record, offers: Offers, sent: dict[Part, str]
) -> tuple[Tracker | None, Group | None]:
    """Adds its notes to the offers. What another run has `sent` goes nowhere, unless a place is named for it."""
    rules = [each for each in ground.settings.last_good().meetings.rules if _fits(each, meeting, record)]
    tasks, notice = [meeting.tasks_to, *(it.tasks for it in rules)], [meeting.notice_to, *(it.notice for it in rules)]
    for part, words in sent.items():
        wishes, places = (tasks, offers.trackers) if part == "tasks" else (notice, offers.groups)
        wishes.insert(1, "")
        offers.notes += [sentences(words, ONCE_MORE[part])] * bool(places)
    earlier = _earlier(ground, record)
    tasks += [each.tracker.id for each in earlier if each.tracker]
    if last := next((each.group for each in earlier if each.group), None):
        notice.append(last.id)
        if last.connector in offers.down:  # it may be back in time, or for a retry
            offers.groups.append(last)
    connected = [each for each in offers.trackers if each.installed and each.mapping]
    tasks.append(_only(connected or [each for each in offers.trackers if not each.mapping]))
    notice.append(None if offers.down else _only(offers.groups))
    tracker = _chosen(tasks, offers.trackers, "tasks", offers.notes)
    return tracker, _chosen(notice, offers.groups, "notice", offers.notes)


def choose_local(meeting: Meeting, offers: Offers, sent: dict[Part, str]) -> Tracker | None:
    """Rules and habits name places that a local-only meeting cannot reach."""
    if words := sent.get("tasks"):
        offers.notes += [sentences(words, ONCE_MORE["tasks"])] * bool(offers.trackers)
    return _chosen([meeting.tasks_to, "" if words else _only(offers.trackers)], offers.trackers, "tasks", [])


def series_of(record: Record) -> str:
    """A file does not say that its meeting recurs, so its title does, without a week's or a sprint's number."""
    return record.series or f"called {re.sub(NOT_LETTERS, '', folded(record.title))}"


def _only(places: Sequence[Offer]) -> str | None:
    return places[0].id if len(places) == 1 else None


def _chosen(wishes: list[str | None], places: Sequence[Chosen], what: Part, notes: list[str]) -> Chosen | None:
    """A place that is wished for and missing is never replaced by another."""
    wish = next((each for each in wishes if each is not None), None)
    if not wish:
        return None
    named = [each for each in places if each.id == wish] or [
        each for each in places if _plain(wish) in (_plain(each.name), _plain(each.title))
    ]
    if len(named) == 1:
        return named[0]
    problem = tr("there are several of that name") if named else tr("that is not among the places")
    notes.append(
        tr("The {what} should go to “{wish}”, but {problem}.", what=PART_NAMES[what], wish=wish, problem=problem)
    )
    return None


def _plain(name: str) -> str:
    return folded(name).removeprefix("#")


def _fits(rule: Rule, meeting: Meeting, record: Record) -> bool:
    if rule.code and _digits(rule.code) != _digits(meeting.occurrence.code if meeting.occurrence else ""):
        return False
    return folded(rule.subject or "") in folded(record.title)


def _digits(code: str) -> str:
    return re.sub(r"\D", "", code)


def _earlier(ground: Ground, record: Record) -> list[Plan]:
    """Newest first. Many teams have a "Weekly sync", so a title counts only with mostly the same people."""
    rows = ground.journal.database.all(
        "SELECT result FROM tasks JOIN steps ON steps.task = tasks.id AND name = ? WHERE owner = ? AND kind = ?"
        " AND json_extract(iif(json_valid(result), result, NULL), '$.series') = ? ORDER BY steps.number DESC LIMIT ?",
        *(PLAN, ground.journal.owner(), FOLLOW_UP, series_of(record), MOST_REMEMBERED),
    )
    plans, ours = [Plan.model_validate_json(row["result"]) for row in rows], [it.name for it in record.participants]
    return [each for each in plans if record.series or _mostly_same(ours, each.participants)]


def _mostly_same(ours: list[str], theirs: list[str]) -> bool:
    return 2 * len({*map(folded, ours)} & {*map(folded, theirs)}) > max(len(ours), len(theirs))
