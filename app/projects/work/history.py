"""A project's history in words, for the model."""

from datetime import date
from typing import TYPE_CHECKING

from app.agent.changes import first_few
from app.agent.tools import Scope
from app.base.problem import Problem
from app.projects.comparing import compared
from app.projects.ground import Ground
from app.projects.known import Known
from app.projects.sync.files import within
from app.protocol.forge import Change, FileChange, Sieve

if TYPE_CHECKING:
    from app.projects.room import Room

MOST_CHANGES, MOST_FILES, MOST_COMPARED = 200, 8, 5
LARGEST_COMPARED = 20 * 2**20


async def history(ground: Ground, room: "Room", scope: Scope, known: Known, path: str, since: str, number: int) -> str:
    """A conversation that is local only gets the newest changes, and picks among them here."""
    quiet = scope.local_only and bool(known.forge)
    sieve = Sieve() if quiet else Sieve(path=path, before=number + 1 if number > 0 else None)
    store = await room.projects.store(known.forge, known.id)
    newest = await store.history.changes(sieve.model_copy(update={"limit": MOST_CHANGES}))
    first = _day(since)
    changes = [
        each.model_copy(update={"files": files})
        for each in newest
        if (files := [it for it in each.files if within(it.path, [path])])
        and each.time.astimezone().date() >= first
        and (number <= 0 or each.number == number)
    ]
    lines = [_line(each, len(each.files) if number > 0 else MOST_FILES) for each in changes]
    if number > 0 and changes and not quiet:
        for file in changes[0].files[:MOST_COMPARED]:
            old, new = [await store.version(blob) if blob else None for blob in (file.before, file.after)]
            if all(each.size <= LARGEST_COMPARED for each in (old, new) if each):
                found = await compared(store, ground.reader, file.path, old, new)
                lines.append("\n".join(filter(None, [f"[{file.path}]", found.diff, found.note])))
    if number <= 0 and len(newest) == MOST_CHANGES and newest[-1].time.astimezone().date() >= first:
        lines.append(f"[Only the newest {MOST_CHANGES} changes were looked at.]")
    return "\n".join(lines) or "There is no such change."


def _line(change: Change, most: int) -> str:
    who = (change.name or change.person) + f", through “{change.agent}”" * bool(change.agent)
    files = ", ".join(first_few([*map(_did, change.files)], most))
    when = f"{change.time.astimezone():%Y-%m-%d %H:%M}"
    return f"Change {change.number}, {when}, by {who}: “{change.message.strip()}” ({files})"


def _did(file: FileChange) -> str:
    return f"{'removed' if file.after is None else 'added' if file.before is None else 'changed'} {file.path}"


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip()[:10]) if text.strip() else date.min
    except ValueError:
        raise Problem(f"“{text}” is not a date. Write it as YYYY-MM-DD.") from None
