"""A meeting's minutes, its review card and what came of it, as text for the terminal."""

from collections.abc import Mapping, Sequence
from datetime import date

from app.base.language import tr
from app.base.phrases import day_in_words, sentences
from app.cli.command import plain
from app.protocol.meetings import Assigned, Delivery, Outcome
from app.protocol.minutes import ActionItem, Decision, Minutes
from app.protocol.review import Item, Link, Person, Place, Review

INDENT = "     "
RIGHTS = {
    "yes": tr("the owner may edit it"),
    "no": tr("the owner may NOT edit it"),
    "not checked": tr("edit rights not checked"),
}
TASKS = {"made": tr("Task created"), "failed": tr("Task NOT created"), "unknown": tr("Task may or may not exist")}
NOTICES = {
    "made": tr("Notice sent to"),
    "failed": tr("Notice NOT sent to"),
    "unknown": tr("Notice may or may not have reached"),
}
AMISS = ("failed", "unknown")


def minutes_text(minutes: Minutes) -> str:
    actions = [_entry(str(number), each, _facts(each)) for number, each in enumerate(minutes.actions, 1)]
    return _joined(_decisions(labelled(minutes.decisions)), _part(tr("Actions"), actions), _notes(minutes.notes))


def review_text(
    review: Review,
    decisions: Mapping[str, Decision] | None = None,
    actions: Mapping[str, Item] | None = None,
    people: bool = True,
) -> str:
    """While it is being edited, its items keep the labels that they had."""
    decisions = labelled(review.decisions) if decisions is None else decisions
    actions = numbered(review.actions) if actions is None else actions
    saved = tr(" The file was saved on {file_date}.", file_date=_day(review.file_date)) if review.file_date else ""
    head = [
        review.title,
        tr("Held on {held}", held=_day(review.held))
        if review.held
        else tr("Its date is not known, so no “by Friday” is counted.{saved}", saved=saved),
        review.participants and tr("With {names}", names=", ".join(review.participants)),
    ]
    entries = [
        _entry(label, it, _facts(it), *_people(it) * people, *map(_link, it.links)) for label, it in actions.items()
    ]
    whither = [
        *_places(tr("Tasks"), review.tasks_to, review.task_places, tr("none are made")),
        *_places(tr("Notice"), review.notice_to, review.notice_places, tr("not sent; you get the text to paste")),
        line(tr("Minutes: {minutes_to}", minutes_to=review.minutes_to)) * bool(review.minutes_to),
    ]
    parts = _decisions(decisions), _part(tr("Actions"), entries), "\n".join(filter(None, whither)), _notes(review.notes)
    return _joined("\n".join(line(each) for each in head if isinstance(each, str)), *parts)


def outcome_text(outcome: Outcome) -> str:
    head = line(outcome.title + (f", {_day(outcome.held)}" if outcome.held else ""))
    entries = [
        _entry(label, it.model_copy(update={"quote": ""}), _facts(it), _task(it), *map(_link, it.links))
        for label, it in zip(numbered(outcome.actions), outcome.actions, strict=True)
    ]
    notice, place = outcome.notice, outcome.notice_to
    whither = [
        tr("Tasks: {title}", title=outcome.tasks_to.title) if outcome.tasks_to and outcome.actions else "",
        _came(f"{NOTICES[notice.state]} {place.title}", notice) if place and notice.state in NOTICES else "",
        tr("Minutes: {path}", path=outcome.minutes.path) if outcome.minutes else "",
    ]
    paste = tr("The notice, to paste:\n\n{notice_text}", notice_text=plain(outcome.notice_text)) * (
        notice.state not in ("made", "pending")
    )
    decisions = labelled([each.model_copy(update={"quote": ""}) for each in outcome.decisions])
    parts = _decisions(decisions), _part(tr("Actions"), entries), "\n".join(map(line, filter(None, whither)))
    return _joined(head, *parts, _notes(outcome.notes), paste)


def what_is_left(outcome: Outcome, id: str) -> list[str]:
    """The commands for what did not go through."""
    tasks = any(each.task.state in AMISS for each in outcome.actions)
    return [f"deskhand meeting retry {id}"] * tasks + [f"deskhand meeting retry {id} --notice"] * (
        outcome.notice.state in AMISS
    )


def labelled(decisions: Sequence[Decision]) -> dict[str, Decision]:
    return {f"d{number}": each for number, each in enumerate(decisions, 1)}


def numbered(actions: Sequence[Item]) -> dict[str, Item]:
    """One that was added has no number of its own."""
    added = iter(range(last := max((each.number for each in actions), default=0) + 1, last + len(actions)))
    return {str(each.number or next(added)): each for each in actions}


def line(text: str) -> str:
    """Outside text must neither steer the terminal nor pass for another line of the card."""
    return plain(" ".join(text.split()))


def person(who: Person) -> str:
    return f"{who.name} ({who.about})" if who.about else who.name


def _joined(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _part(heading: str, entries: Sequence[str]) -> str:
    return "\n".join([heading, *(entries or [INDENT + tr("None.")])])


def _decisions(decisions: Mapping[str, Decision]) -> str:
    return _part(tr("Decisions"), [_entry(*each) for each in decisions.items()])


def _notes(notes: Sequence[str]) -> str:
    return "\n".join(tr("Note: {each}", each=line(each)) for each in notes)


def _entry(label: str, item: Decision, *details: str) -> str:
    time = "" if item.seconds is None else " ({}:{:02})".format(*divmod(int(item.seconds), 60))
    more = filter(None, [*details, item.quote and f"“{item.quote}”{time}"])
    return "\n".join([f"{label:>3}. {line(item.text)}", *(INDENT + line(each) for each in more)])


def _facts(action: ActionItem) -> str:
    said = f"“{action.due_words}”" if action.due_words else ""
    due = (
        tr("due {due}", due=_day(action.due))
        if action.due
        else tr("no date from {said}", said=said)
        if said
        else tr("no date")
    )
    return f"{action.owner or tr('No owner')} · {due}"


def _people(item: Item) -> list[str]:
    if item.assignee:
        return [tr("Assigned to {assignee}", assignee=person(item.assignee))]
    choices = [f"[{number}] {person(each)}" for number, each in enumerate(item.candidates, 1)]
    return [tr("Which {owner}? {names}", owner=item.owner, names=", ".join(choices)) if choices else item.doubt]


def _link(link: Link) -> str:
    return tr(
        "→ {title} {url} (in {source}; {rights})",
        title=link.title,
        url=link.url,
        source=link.source,
        rights=RIGHTS[link.editable],
    )


def _task(action: Assigned) -> str:
    if action.task.state != "made":
        return _came(TASKS[action.task.state], action.task) if action.task.state in TASKS else ""
    whose = tr("for {assignee}", assignee=person(action.assignee)) if action.assignee else tr("without an assignee")
    return _came(f"{TASKS['made']} {whose}", action.task)


def _came(words: str, delivery: Delivery) -> str:
    return sentences(tr("{sentence}.", sentence=words), delivery.words, delivery.url or delivery.item)


def _places(what: str, chosen: str | None, places: Sequence[Place], otherwise: str) -> list[str]:
    place = next((each for each in places if each.id == chosen), None)
    where = place.title + (tr(", as {sender}", sender=place.sender) if place.sender else "") if place else otherwise
    others = "; ".join(f"{each.title} [{each.id}]" for each in places if each is not place)
    return [
        line(tr("{name}: {value}", name=what, value=where)),
        tr("{indent}Or: {others}", indent=INDENT, others=line(others)) * bool(others),
    ]


def _day(day: date) -> str:
    return day_in_words(day, short=True)
