"""Commands about the board and its items."""

import argparse
import sys
from typing import TYPE_CHECKING

from app.cli.command import Commands, Console, Options

if TYPE_CHECKING:
    from app.protocol.items import Assignee, Item, Status

STATUS = "backlog, todo, in_progress, in_review, blocked, done or cancelled"
PIPED = "with -, it is read from standard input"


def register(team: Commands) -> None:
    shown = team.add("board", board)
    shown.add_argument("--search", default="", metavar="WORDS", help="only items with these words")
    shown.add_argument("--status", type=_status, action="append", help=f"only this column: {STATUS}")
    shown.add_argument("--most", type=int, default=50, metavar="N", help="items of a column (default: 50)")
    group = team.group("item", "Show, add and change the tracker's items.")
    group.add("show", show, "item")
    _fields(group.add("add", add, "title"))
    changed = _fields(group.add("change", change, "item"))
    changed.add_argument("--title")
    changed.add_argument("--comment", default="", metavar="TEXT", help=PIPED)
    group.add("comment", comment, "item").add_argument("text", metavar="TEXT", help=PIPED)


def _fields(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument("--description", metavar="TEXT", help=PIPED)
    parser.add_argument("--status", type=_status, help=STATUS)
    whom = parser.add_mutually_exclusive_group()
    whom.add_argument("--assignee", "--to", metavar="NAME", help="an agent, a person, me or nobody")
    whom.add_argument("--person", metavar="NAME", help="a person, where an agent's name is like theirs")
    whom.add_argument("--agent", metavar="NAME", help="an agent, and never a new person")
    return parser


def board(console: Console, options: Options) -> None:
    """List the tracker's items by status."""
    from app.protocol.items import GetBoard, status_words

    found = console.call(GetBoard(search=options.search, most=options.most))
    found.columns = [each for each in found.columns if each.status in (options.status or [each.status])]
    rows: list[tuple[str, ...]] = []
    for column in found.columns:
        status = status_words(column.status)
        rows += [(each.label, status, each.assignee.name, each.title) for each in column.items]
        rows += [("", status, "", f"… and {more} more")] if (more := column.total - len(column.items)) else []
    begin = 'There are no items yet. Add one: deskhand team item add "TITLE"'
    console.table(found, rows, "No item matches." if options.search or options.status else begin)


def show(console: Console, options: Options) -> None:
    """Show an item with its comments and runs."""
    from app.protocol.items import GetItem

    found = console.call(GetItem(id=options.item))
    item = found.item
    began = f"Work began {item.started.astimezone():%Y-%m-%d %H:%M}." if item.started else "Work has not begun."
    head = [f"{item.label}  {item.title}", f"{_standing(item)} {began}", found.hold, "Local only." * item.local_only]
    events = [
        *((it.time, f"{it.author}:\n  " + it.text.replace("\n", "\n  ")) for it in found.comments),
        *((it.created, f"Run {it.id}: {it.state}. {it.error}".strip()) for it in found.attempts),
    ]
    history = [f"{time.astimezone():%Y-%m-%d %H:%M}  {words}" for time, words in sorted(events)]
    parts = ["\n".join(filter(None, [*head, item.url])), item.description, "\n".join(history)]
    console.show(found, "\n\n".join(filter(None, parts)))


def add(console: Console, options: Options) -> None:
    """Add an item. With an assignee it is to do, and an agent starts on it."""
    from app.protocol.items import AddItem, Assignee, NewItem

    new = NewItem(
        title=options.title,
        description=_text(options.description) or "",
        status=options.status,
        assignee=_assignee(options) or Assignee(),
    )
    item = console.call(AddItem(item=new))
    console.show(item, f"Added {item.label}. {_standing(item)}")


def change(console: Console, options: Options) -> None:
    """Change an item's status, assignee, title or description."""
    from app.protocol.items import Change, ChangeItem

    wished = Change(
        title=options.title,
        description=_text(options.description),
        status=options.status,
        assignee=_assignee(options),
        comment=_text(options.comment) or "",
    )
    item = console.call(ChangeItem(id=options.item, change=wished))
    console.show(item, f"Changed {item.label}. {_standing(item)}")


def comment(console: Console, options: Options) -> None:
    """Comment on an item. Its agent takes that up."""
    from app.protocol.items import Change, ChangeItem

    item = console.call(ChangeItem(id=options.item, change=Change(comment=_text(options.text) or "")))
    console.show(item, f"Commented on {item.label}.")


def _status(words: str) -> "Status":
    from app.protocol.items import status_of

    if status := status_of(words):
        return status
    raise argparse.ArgumentTypeError(f"a status is {STATUS}")


def _assignee(options: Options) -> "Assignee | None":
    from app.protocol.items import Assignee

    if options.person or options.agent:
        return Assignee(kind="person" if options.person else "agent", name=options.person or options.agent)
    return None if options.assignee is None else Assignee(name=options.assignee)


def _text(given: str | None) -> str | None:
    return sys.stdin.read() if given == "-" else given


def _standing(item: "Item") -> str:
    from app.protocol.items import status_words

    whom = "nobody" if item.assignee.kind == "nobody" else f"the {item.assignee.kind} {item.assignee.name}"
    return f"{status_words(item.status)}, for {whom}."
