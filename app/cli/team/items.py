"""Commands about the board and its items."""

import argparse
import sys
from typing import TYPE_CHECKING

from app.base.language import tr
from app.cli.command import Commands, Console, Options, explained
from app.cli.words import state_words

if TYPE_CHECKING:
    from app.protocol.items import Assignee, Item, Status

STATUS = tr("backlog, todo, in_progress, in_review, blocked, done or cancelled")
PIPED = tr("with -, it is read from standard input")


def register(team: Commands) -> None:
    shown = team.add("board", board)
    shown.add_argument("--search", default="", metavar="WORDS", help=tr("only items with these words"))
    shown.add_argument("--status", type=_status, action="append", help=tr("only this column: {status}", status=STATUS))
    shown.add_argument("--most", type=int, default=50, metavar="N", help=tr("items of a column (default: 50)"))
    group = team.group("item", tr("Show, add and change the tracker's items."))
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
    whom.add_argument("--assignee", "--to", metavar="NAME", help=tr("an agent, a person, me or nobody"))
    whom.add_argument("--person", metavar="NAME", help=tr("a person, where an agent's name is like theirs"))
    whom.add_argument("--agent", metavar="NAME", help=tr("an agent, and never a new person"))
    return parser


@explained(tr("List the tracker's items by status."))
def board(console: Console, options: Options) -> None:
    from app.protocol.items import GetBoard, status_words

    found = console.call(GetBoard(search=options.search, most=options.most))
    found.columns = [each for each in found.columns if each.status in (options.status or [each.status])]
    rows: list[tuple[str, ...]] = []
    for column in found.columns:
        status = status_words(column.status)
        rows += [(each.label, status, each.assignee.name, each.title) for each in column.items]
        rows += (
            [("", status, "", tr("… and {more} more", more=more))] if (more := column.total - len(column.items)) else []
        )
    begin = tr('There are no items yet. Add one: deskhand team item add "TITLE"')
    console.table(found, rows, tr("No item matches.") if options.search or options.status else begin)


@explained(tr("Show an item with its comments and runs."))
def show(console: Console, options: Options) -> None:
    from app.protocol.items import GetItem

    found = console.call(GetItem(id=options.item))
    item = found.item
    began = (
        tr("Work began {astimezone:%Y-%m-%d %H:%M}.", astimezone=item.started.astimezone())
        if item.started
        else tr("Work has not begun.")
    )
    head = [
        f"{item.label}  {item.title}",
        f"{_standing(item)} {began}",
        found.hold,
        tr("Local only.") * item.local_only,
    ]
    events = [
        *((it.time, f"{it.author}:\n  " + it.text.replace("\n", "\n  ")) for it in found.comments),
        *(
            (
                it.created,
                tr("Run {id}: {state}. {error}", id=it.id, state=state_words(it.state), error=it.error).strip(),
            )
            for it in found.attempts
        ),
    ]
    history = [f"{time.astimezone():%Y-%m-%d %H:%M}  {words}" for time, words in sorted(events)]
    parts = ["\n".join(filter(None, [*head, item.url])), item.description, "\n".join(history)]
    console.show(found, "\n\n".join(filter(None, parts)))


@explained(tr("Add an item. With an assignee it is to do, and an agent starts on it."))
def add(console: Console, options: Options) -> None:
    from app.protocol.items import AddItem, Assignee, NewItem

    new = NewItem(
        title=options.title,
        description=_text(options.description) or "",
        status=options.status,
        assignee=_assignee(options) or Assignee(),
    )
    item = console.call(AddItem(item=new))
    console.show(item, tr("Added {label}. {item}", label=item.label, item=_standing(item)))


@explained(tr("Change an item's status, assignee, title or description."))
def change(console: Console, options: Options) -> None:
    from app.protocol.items import Change, ChangeItem

    wished = Change(
        title=options.title,
        description=_text(options.description),
        status=options.status,
        assignee=_assignee(options),
        comment=_text(options.comment) or "",
    )
    item = console.call(ChangeItem(id=options.item, change=wished))
    console.show(item, tr("Changed {label}. {item}", label=item.label, item=_standing(item)))


@explained(tr("Comment on an item. Its agent takes that up."))
def comment(console: Console, options: Options) -> None:
    from app.protocol.items import Change, ChangeItem

    item = console.call(ChangeItem(id=options.item, change=Change(comment=_text(options.text) or "")))
    console.show(item, tr("Commented on {label}.", label=item.label))


def _status(words: str) -> "Status":
    from app.protocol.items import status_of

    if status := status_of(words):
        return status
    raise argparse.ArgumentTypeError(tr("a status is {status}", status=STATUS))


def _assignee(options: Options) -> "Assignee | None":
    from app.protocol.items import Assignee

    if options.person or options.agent:
        return Assignee(kind="person" if options.person else "agent", name=options.person or options.agent)
    return None if options.assignee is None else Assignee(name=options.assignee)


def _text(given: str | None) -> str | None:
    return sys.stdin.read() if given == "-" else given


def assignee_words(assignee: "Assignee") -> str:
    words = {"agent": tr("the agent {name}"), "person": tr("the person {name}"), "nobody": tr("nobody")}
    return words[assignee.kind].format(name=assignee.name)


def _standing(item: "Item") -> str:
    from app.protocol.items import status_words

    whom = assignee_words(item.assignee)
    return tr("{status}, for {whom}.", status=status_words(item.status), whom=whom)
