"""Commands about a project's history and its clashes."""

from typing import TYPE_CHECKING

from app.base.language import tr
from app.base.problem import Problem
from app.cli.command import Commands, Console, Options, explained, padded
from app.cli.project_talk import MOST_NAMED, inner, named, patiently, show_saved
from app.cli.words import state_words

if TYPE_CHECKING:
    from app.protocol.forge import Change
    from app.protocol.projects import Comparison


def register(group: Commands) -> None:
    parser = group.add("log", log, "dir")
    parser.add_argument("path", nargs="?", default="", metavar="PATH", help=tr("only this file or folder"))
    parser.add_argument("--person", default="", metavar="LOGIN")
    parser.add_argument("--agent", metavar="NAME", help=tr("* for any, and '' for people's own changes"))
    parser.add_argument("--new", action="store_true", help=tr("what others have changed since you last asked"))
    parser.add_argument("--before", type=int, metavar="CHANGE")
    parser.add_argument("--limit", type=int, default=100, metavar="N")
    parser = group.add("restore", restore, "dir")
    parser.add_argument("target", nargs="*", metavar="PATH", help=tr("files or folders; without any, all"))
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--to", type=int, metavar="CHANGE", help=tr("as they were after this change"))
    which.add_argument("--take-back", type=int, metavar="CHANGE", help=tr("undo this one, and keep the later ones"))
    parser = group.add("compare", compare, "dir", "path")
    parser.add_argument("--from", dest="old", type=int, metavar="CHANGE", help=tr("without it, the version before"))
    parser.add_argument("--to", dest="new", type=int, metavar="CHANGE", help=tr("without it, the newest"))
    parser = group.add("clashes", clashes, "dir")
    parser.add_argument("path", nargs="?", metavar="PATH", help=tr("compare this file's two versions"))
    parser.add_argument("--keep", choices=("first", "other", "both"), help=tr("settle that file's clash"))


@explained(tr("Show who changed what, newest first."))
def log(console: Console, options: Options) -> None:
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
    console.show(changes, "\n".join(map(_told, changes)) or tr("There are no such changes."))


@explained(tr("Bring back missing files or earlier versions. That is a new change, so it can be taken back too."))
def restore(console: Console, options: Options) -> None:
    from app.protocol.projects import Restore, TakeBack

    project = named(options.dir)
    if options.take_back is None:
        request = Restore(project=project, number=options.to, paths=[inner(it, project) for it in options.target])
        show_saved(console, patiently(console, request), tr("The files are like that already."))
    elif options.target:
        raise Problem(tr("A change is taken back as a whole. For single files, use --to."))
    else:
        saved = patiently(console, TakeBack(project=project, number=options.take_back))
        show_saved(console, saved, tr("Nothing changed: it was taken back already, or later work builds on it."))


@explained(tr("Show how a file's text differs between two changes."))
def compare(console: Console, options: Options) -> None:
    from app.protocol.forge import Sieve
    from app.protocol.projects import Compare, GetHistory

    project = named(options.dir)
    path, old = inner(options.path, project), options.old
    if old is None:
        sieve = Sieve(path=path, before=None if options.new is None else options.new + 1, limit=1)
        old = next((each.number - 1 for each in console.call(GetHistory(project=project, sieve=sieve))), 0)
    _show(console, console.call(Compare(project=project, path=path, old=old, new=options.new)))


@explained(tr("List the files that have two versions, compare them, or choose."))
def clashes(console: Console, options: Options) -> None:
    from app.protocol.projects import CompareClash, ListClashes, SettleClash

    project = named(options.dir)
    if options.path and options.keep:
        request = SettleClash(project=project, other=inner(options.path, project), keep=options.keep)
        show_saved(console, patiently(console, request), tr("It was settled already."))
    elif options.path:
        _show(console, console.call(CompareClash(project=project, other=inner(options.path, project))))
    elif options.keep:
        raise Problem(tr("Name the file whose version you want to keep."))
    else:
        found = console.call(ListClashes(project=project))
        lines = (
            tr(
                "{path}\n  first: by {first_by}\n  other: by {other_by}, in {other}",
                path=it.path,
                first_by=it.first_by,
                other_by=it.other_by,
                other=it.other,
            )
            for it in found
        )
        console.show(found, "\n".join(lines) or tr("No file has two versions."))


def _show(console: Console, comparison: "Comparison") -> None:
    console.show(comparison, "\n".join(filter(None, [comparison.diff.rstrip("\n"), comparison.note])))


def _told(change: "Change") -> str:
    who = f"{change.name or change.person}{f' ({change.agent})' * bool(change.agent)}"
    lines = [f"{change.number}  {change.time.astimezone():%Y-%m-%d %H:%M}  {who}  {' '.join(change.message.split())}"]
    for file in change.files[:MOST_NAMED]:
        done = state_words("added" if not file.before else "changed" if file.after else "deleted")
        lines.append(f"     {padded(done, 7)} {file.path}")
    more = len(change.files) - MOST_NAMED
    return "\n".join([*lines, *[tr("     and {more:,} more", more=more)] * (more > 0)])
