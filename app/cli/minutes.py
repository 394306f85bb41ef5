"""A meeting's minutes, its review card and what came of it, as text for the terminal."""

from collections.abc import Sequence
from datetime import date

from app.cli.command import plain
from app.protocol.minutes import ActionItem, Decision, Minutes

INDENT = "     "


def minutes_text(minutes: Minutes) -> str:
    actions = [_entry(f"{number}.", each, _facts(each)) for number, each in enumerate(minutes.actions, 1)]
    return _joined(_decisions(minutes.decisions), _part("Actions", actions), _notes(minutes.notes))


def line(text: str) -> str:
    """Outside text must neither steer the terminal nor pass for another line of the card."""
    return " ".join(plain(" ".join(text.split())).split())


def _joined(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _part(heading: str, entries: Sequence[str]) -> str:
    return "\n".join([heading, *(entries or [f"{INDENT}None."])])


def _decisions(decisions: Sequence[Decision]) -> str:
    return _part("Decisions", [_entry(f"d{number}.", each) for number, each in enumerate(decisions, 1)])


def _notes(notes: Sequence[str]) -> str:
    return "\n".join(f"Note: {line(each)}" for each in notes)


def _entry(label: str, item: Decision, *details: str) -> str:
    time = "" if item.seconds is None else " ({}:{:02})".format(*divmod(int(item.seconds), 60))
    more = filter(None, [*details, item.quote and f"“{item.quote}”{time}"])
    return "\n".join([f"{label:>4} {line(item.text)}", *(INDENT + line(each) for each in more)])


def _facts(action: ActionItem) -> str:
    said = f"“{action.due_words}”" if action.due_words else ""
    due = f"due {_day(action.due)}" if action.due else f"no date from {said}" if said else "no date"
    return f"{action.owner or 'No owner'} · {due}"


def _day(day: date) -> str:
    return f"{day:%a} {day.isoformat()}"
