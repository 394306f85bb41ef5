"""Commands about a project's history and its clashes."""

from typing import TYPE_CHECKING

from app.base.problem import Problem
from app.cli.command import Commands, Console, Options
from app.cli.project_talk import MOST_NAMED, inner, named, patiently, show_saved

if TYPE_CHECKING:
    from app.protocol.forge import Change
    from app.protocol.projects import Comparison


def register(group: Commands) -> None:
    parser = group.add("log", log, "dir")
    parser.add_argument("path", nargs="?", default="", metavar="PATH", help="only this file or folder")
    parser.add_argument("--person", default="", metavar="LOGIN")
    parser.add_argument("--agent", metavar="NAME", help="* for any, and '' for people's own changes")
    parser.add_argument("--new", action="store_true", help="what others have changed since you last asked")
    parser.add_argument("--before", type=int, metavar="CHANGE")
    parser.add_argument("--limit", type=int, default=100, metavar="N")
    parser = group.add("restore", restore, "dir")
    parser.add_argument("target", nargs="*", metavar="PATH", help="files or folders; without any, all")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--to", type=int, metavar="CHANGE", help="as they were after this change")
    which.add_argument("--take-back", type=int, metavar="CHANGE", help="undo this one, and keep the later ones")
    parser = group.add("compare", compare, "dir", "path")
    parser.add_argument("--from", dest="old", type=int, metavar="CHANGE", help="without it, the version before")
    parser.add_argument("--to", dest="new", type=int, metavar="CHANGE", help="without it, the newest")
    parser = group.add("clashes", clashes, "dir")
    parser.add_argument("path", nargs="?", metavar="PATH", help="compare this file's two versions")
    parser.add_argument("--keep", choices=("first", "other", "both"), help="settle that file's clash")


def log(console: Console, options: Options) -> None:
    """Show who changed what, newest first."""
    from app.protocol.forge import Sieve
    from app.protocol.projects import GetHistory, GetNews, MarkSeen

    project = named(options.dir)
    if options.new:
        if changes := console.call(GetNews(project=project)):
            console.call(MarkSeen(project=project, number=changes[0].number))
    else:
        sieve = Sieve(person=options.person.lower(), agent=options.agent, before=options.before, limit=options.limit)
        sieve.path = options.path and inner(options.path, project)
        changes = console.call(GetHistory(project=project, sieve=sieve))
    console.show(changes, "\n".join(map(_told, changes)) or "There are no such changes.")


def restore(console: Console, options: Options) -> None:
    """Bring back missing files or earlier versions. That is a new change, so it can be taken back too."""
    from app.protocol.projects import Restore, TakeBack

    project = named(options.dir)
    if options.take_back is None:
        request = Restore(project=project, number=options.to, paths=[inner(it, project) for it in options.target])
        show_saved(console, patiently(console, request), "The files are like that already.")
    elif options.target:
        raise Problem("A change is taken back as a whole. For single files, use --to.")
    else:
        saved = patiently(console, TakeBack(project=project, number=options.take_back))
        show_saved(console, saved, "Nothing changed: it was taken back already, or later work builds on it.")


def compare(console: Console, options: Options) -> None:
    """Show how a file's text differs between two changes."""
    from app.protocol.forge import Sieve
    from app.protocol.projects import Compare, GetHistory

    project = named(options.dir)
    path, old = inner(options.path, project), options.old
    if old is None:
        sieve = Sieve(path=path, before=None if options.new is None else options.new + 1, limit=1)
        old = next((each.number - 1 for each in console.call(GetHistory(project=project, sieve=sieve))), 0)
    _show(console, console.call(Compare(project=project, path=path, old=old, new=options.new)))


def clashes(console: Console, options: Options) -> None:
    """List the files that have two versions, compare them, or choose."""
    from app.protocol.projects import CompareClash, ListClashes, SettleClash

    project = named(options.dir)
    if options.path and options.keep:
        request = SettleClash(project=project, other=inner(options.path, project), keep=options.keep)
        show_saved(console, patiently(console, request), "It was settled already.")
    elif options.path:
        _show(console, console.call(CompareClash(project=project, other=inner(options.path, project))))
    elif options.keep:
        raise Problem("Name the file whose version you want to keep.")
    else:
        found = console.call(ListClashes(project=project))
        lines = (f"{it.path}\n  first: by {it.first_by}\n  other: by {it.other_by}, in {it.other}" for it in found)
        console.show(found, "\n".join(lines) or "No file has two versions.")


def _show(console: Console, comparison: "Comparison") -> None:
    console.show(comparison, "\n".join(filter(None, [comparison.diff.rstrip("\n"), comparison.note])))


def _told(change: "Change") -> str:
    who = f"{change.name or change.person}{f' ({change.agent})' * bool(change.agent)}"
    lines = [f"{change.number}  {change.time.astimezone():%Y-%m-%d %H:%M}  {who}  {' '.join(change.message.split())}"]
    for file in change.files[:MOST_NAMED]:
        lines.append(f"     {'added  ' if not file.before else 'changed' if file.after else 'deleted'} {file.path}")
    more = len(change.files) - MOST_NAMED
    return "\n".join([*lines, *[f"     and {more:,} more"] * (more > 0)])
