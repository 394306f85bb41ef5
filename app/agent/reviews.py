"""Checks the answer to a review card. What the organiser cannot edit is taken from the card."""

from datetime import date
from pathlib import Path

from app.base.language import tr, tr_as
from app.base.problem import Problem
from app.protocol.minutes import Decision
from app.protocol.review import LONGEST_ITEM, LONGEST_NAME, MOST_ITEMS, Item, Link, Person, Place, Review

YEARS = range(1990, 2200)
LONGEST_PATH = 1000


def checked(card: Review, given: Review) -> Review:
    """Actions that were added still have the number 0."""
    for what, items, shown in (
        (tr("decisions"), given.decisions, card.decisions),
        (tr("actions"), given.actions, card.actions),
    ):
        if len(items) > max(MOST_ITEMS, len(shown)):
            raise Problem(tr("Minutes take at most {most_items} {what}.", most_items=MOST_ITEMS, what=what))
    numbers = [each.number for each in given.actions if each.number]
    if len(set(numbers)) < len(numbers):
        raise Problem(tr("An action is there twice. One that you add has the number 0."))
    return card.model_copy(
        update={
            "title": _text(given.title, tr("The meeting's title"), [card.title]),
            "held": _day(given.held, tr("The meeting's date"), card.held),
            "decisions": [
                _decision(card, each, tr("Decision {at}", at=at)) for at, each in enumerate(given.decisions, 1)
            ],
            "actions": [_action(card, each, tr("Action {at}", at=at)) for at, each in enumerate(given.actions, 1)],
            "minutes_to": _document(given.minutes_to, card.minutes_to),
            "tasks_to": _place(given.tasks_to, card.task_places, tr_as("of a meeting", "tasks")),
            "notice_to": _place(given.notice_to, card.notice_places, tr_as("of a meeting", "notice")),
        }
    )


def _text(text: str, what: str, shown: list[str], longest: int = LONGEST_ITEM) -> str:
    if text in shown:
        return text
    if not (text := " ".join(text.split())):
        raise Problem(tr("{what} is empty. Write something there.", what=what))
    if len(text) > longest:
        raise Problem(tr("{what} takes at most {longest} characters.", what=what, longest=longest))
    return text


def _day(day: date | None, what: str, shown: date | None) -> date | None:
    if day and day != shown and day.year not in YEARS:
        raise Problem(tr("{what} is in the year {year}. Write the year in full.", what=what, year=day.year))
    return day


def _document(path: str, shown: str) -> str:
    if path in ("", shown):
        return shown
    if len(path) > LONGEST_PATH or not (
        path.isprintable() and Path(path).is_absolute() and path.lower().endswith(".docx")
    ):
        raise Problem(tr("The minutes need a whole path that ends in .docx."))
    return path


def _place(id: str | None, places: list[Place], what: str) -> str | None:
    if id and id not in (ids := [each.id for each in places]):
        raise Problem(
            tr(
                "The {what} cannot go to {id}. The card offers: {ids}.",
                what=what,
                id=id[:LONGEST_NAME],
                ids=", ".join(ids) or tr("no place"),
            )
        )
    return id or None


def _decision(card: Review, given: Decision, what: str) -> Decision:
    same = [each for each in card.decisions if each.quote == given.quote]
    if given.quote and not same:
        raise Problem(tr("{what} has a quote that is not on the card. One that you add has none.", what=what))
    shown = min(same, key=lambda each: each.seconds != given.seconds, default=Decision(text="", quote=""))
    return shown.model_copy(update={"text": _text(given.text, what, [each.text for each in same])})


def _action(card: Review, given: Item, what: str) -> Item:
    shown = next((each for each in card.actions if each.number == given.number), Item(text="", quote=""))
    if given.number != shown.number:
        raise Problem(
            tr(
                "The card has no action with the number {number}. One that you add has the number 0.",
                number=given.number,
            )
        )
    if given.quote not in ("", shown.quote):
        raise Problem(tr("{what} has a quote that is not its own. A quote cannot be edited.", what=what))
    kept = {*map(_address, given.links)}
    if not kept <= {*map(_address, shown.links)}:
        raise Problem(tr("{what} has a link that is not on the card. A link can only be taken off.", what=what))
    named = (given.owner or "").strip() and given.owner
    owner = (
        _text(named, tr("The owner of {what}", what=what.lower()), [shown.owner or ""], LONGEST_NAME) if named else None
    )
    same = owner == shown.owner
    assignee = _assignee(card, owner, given.assignee, what) or (shown.assignee if same else None)
    links = [each for each in shown.links if _address(each) in kept]
    return shown.model_copy(
        update={
            "text": _text(given.text, what, [shown.text] * bool(shown.number)),
            "owner": owner,
            "due": _day(given.due, tr("The date of {what}", what=what.lower()), shown.due),
            "due_words": shown.due_words if given.due_words and (given.due or not shown.due) else "",
            "assignee": assignee,
            "candidates": shown.candidates if same else [],
            "doubt": shown.doubt if same and not assignee else "",
            "links": links if same else [each.model_copy(update={"editable": "not checked"}) for each in links],
        }
    )


def _address(link: Link) -> tuple[str, str, str]:
    return link.source, link.title, link.url


def _assignee(card: Review, owner: str | None, given: Person | None, what: str) -> Person | None:
    """One who is left over from the earlier owner is dropped."""
    if given is None:
        return None
    offers = [(it.owner, each) for it in card.actions for each in (it.assignee, *it.candidates) if each]
    if not (same := [(name, each) for name, each in offers if each.id == given.id]):
        raise Problem(
            tr("{what} is assigned to somebody whom the card does not offer. Give the owner's name instead.", what=what)
        )
    return next((each for name, each in same if owner and owner in (name, each.name)), None)
