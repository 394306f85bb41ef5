"""What the commands about projects share: naming one, waiting for long work, and telling what was saved."""

import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from app.base.language import spellings, tr
from app.base.problem import Problem
from app.cli.command import Console, absolute
from app.protocol import launch
from app.protocol.reserved import RESERVED

if TYPE_CHECKING:
    from app.protocol.client import Client
    from app.protocol.projects import Saved
    from app.protocol.wire import Request, Result

TELL_SECONDS = 2
MOST_NAMED = 10
EMPTIED = tr("`deskhand project restore DIR` brings them back, and `deskhand project save DIR --emptied` deletes them.")


def named(text: str) -> str:
    """A path, or else a project's name.

    A bare word is a path only where it is a synced folder itself. Any other file or folder of that name may lie in
    another project, which a command such as `delete` would then take for the one that is meant.
    """
    path = absolute(text)
    return path if text == ".." or Path(text).name != text or os.path.lexists(Path(path, RESERVED)) else text


def inner(text: str, project: str) -> str:
    """A path as the shell completes it, or as the project's history gives it."""
    path = Path(absolute(text))
    here = Path(project).is_absolute() and path.is_relative_to(project)
    return str(path) if here or Path(text).is_absolute() else text


def patiently(console: Console, request: "Request[Result]", reading: str | None = None) -> "Result":
    """However long it takes. `reading` is a project whose documents it waits for."""
    from app.protocol.projects import BACK_OR_DELETE

    done = threading.Event()

    def report() -> None:
        told = ""
        with suppress(Problem):
            while not done.wait(TELL_SECONDS):
                with launch.connect(console.paths) as daemon:
                    words = _doing(daemon, reading)
                if words and words != told and not done.is_set():
                    console.tell(told := words)

    daemon = console.daemon
    threading.Thread(target=report, daemon=True).start()
    try:
        return daemon.call(request)
    except Problem as problem:
        if str(problem).endswith(spellings(BACK_OR_DELETE)):
            raise Problem(f"{problem}\n{EMPTIED}") from None
        raise
    finally:
        done.set()


def _doing(daemon: "Client", reading: str | None) -> str:
    from app.protocol.projects import ListFiles, ListProjects

    if reading:
        files = daemon.call(ListFiles(project=reading))
        if not (left := [each.path for each in files if each.parse == "waiting"]):
            return tr("Indexing")
        last = tr(" Still to read: {names}.", names=", ".join(left)) * (len(left) <= MOST_NAMED)
        return tr(
            "Read {count:,} of {count2:,} files.{last} --no-wait searches what is ready.",
            count=len(files) - len(left),
            count2=len(files),
            last=last,
        )
    busy = (folder for it in daemon.call(ListProjects()) for folder in it.folders if folder.state == "syncing")
    return "; ".join(each.words + (f" ({each.share:.0%})" if each.share else "") for each in busy)


def show_saved(console: Console, saved: "Saved", nothing: str) -> None:
    lines = (
        [tr("Saved as change {number}: {message}", number=saved.change.number, message=saved.change.message)]
        if saved.change
        else []
    )
    if saved.received:
        more = len(saved.received) - MOST_NAMED
        lines.append(
            tr(
                "Updated here: {names}{value}",
                names=", ".join(saved.received[:MOST_NAMED]),
                value=tr(" and {more:,} more", more=more) * (more > 0),
            )
        )
    lines = lines or [nothing]
    for clash in saved.clashes:
        lines.append(
            tr(
                "{path} was changed elsewhere too. Both versions are kept; the other is {other}",
                path=clash.path,
                other=clash.other,
            )
        )
    lines += [
        tr("Left out: {path}: {words} (rule: {rule})", path=each.path, words=each.words, rule=each.rule)
        for each in saved.left_out
    ]
    console.show(saved, "\n".join(lines))
