"""Commands that do what the hotkeys and a drop do. Launchers and file managers call them, and keys on Wayland."""

import argparse
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from app.base.language import tr
from app.base.lock import Lock
from app.base.paths import printable
from app.base.problem import Problem
from app.base.programs import python_command, start_detached
from app.cli import at_login
from app.cli.command import Commands, Console, Options, absolute, explained
from app.desktop import session
from app.protocol import launch

TRAY_SECONDS = 30
NO_DISPLAY = tr(
    "There is no display here, so Deskhand cannot show its window. The command line works: try `deskhand "
    'summarize FILE`, `deskhand ask "..."` or `deskhand --help`.'
)


def register(commands: Commands) -> None:
    how = commands.add("open", open_window).add_mutually_exclusive_group()
    how.add_argument("files", nargs="*", default=[], metavar="FILE", help=tr("summarise these in the window"))
    how.add_argument("--hidden", action="store_true", help=tr("start in the tray without the window, as at login"))
    parser = commands.add("capture", capture)
    parser.add_argument(
        "--region", type=_region, metavar="X,Y,W,H", help=tr("take this region instead of asking for one")
    )
    parser.add_argument("--print", action="store_true", help=tr("print the text; of the whole screen without --region"))


def show(console: Console, options: Options) -> None:
    """Start Deskhand and show its window."""
    if session.kind() == "none":
        console.daemon  # noqa: B018 - started, for the commands that follow
        console.show({"window": False}, NO_DISPLAY)
    else:
        summon(console, "show")
        console.show({"window": True}, "")


@explained(tr("Show the window, and hand it files as a drop does."))
def open_window(console: Console, options: Options) -> None:
    if session.kind() == "none":
        raise session.NoDesktop
    try:
        if options.hidden:
            at_login.start(console.paths)
        else:
            summon(console, "show", files=[printable(absolute(each)) for each in options.files])
    except Problem as problem:
        from app.desktop.notifications import notify

        if not sys.stderr.isatty():  # whoever clicked a launcher sees no terminal
            with suppress(Problem):
                notify(tr("Deskhand could not open"), str(problem))
        raise
    console.show({"window": not options.hidden}, "")


@explained(tr("Capture a region of the screen and read its text."))
def capture(console: Console, options: Options) -> None:
    from app.desktop import screen

    if session.kind() == "none":
        raise session.NoDesktop
    region = screen.Region(*options.region) if options.region else None
    if options.print:
        from app.protocol.documents import Recognise

        text = console.call(Recognise(image=screen.capture_png(region)))
        console.show({"text": text}, text)
    else:
        summon(console, "capture", screen.capture_png(region) if region else None)
        console.show({"window": True}, "")


def summon(
    console: Console,
    action: Literal["show", "capture", "dictate"],
    image: bytes | None = None,
    files: Sequence[str] = (),
) -> None:
    """The tray is started first, since it can show its window before the daemon is up."""
    paths = console.paths
    paths.create()
    log = paths.logs / "tray.log"
    tray = None
    if not Lock(paths.tray_lock).taken():
        tray = start_detached(python_command("app.ui.main", *(["--hidden"] if action == "capture" else [])), log)
    launch.start(paths)
    if tray:
        launch.stand_back(paths)
    from app.protocol.views import Summon

    deadline = time.monotonic() + TRAY_SECONDS
    request = Summon(action=action, image=image, files=list(files))
    if tray and action == "show":  # another may have got the lock first, such as the hidden one of the login
        request.shown_by = tray.pid
    while not console.call(request):
        if (tray and tray.poll()) or time.monotonic() > deadline:
            advice = (
                tr(" In a checkout, `./deskhand` installs the libraries that it needs.")
                if sys.platform == "linux"
                else ""
            )
            raise Problem(tr("Deskhand's window could not start. {log} says why.{advice}", log=log, advice=advice))
        time.sleep(0.05)


def _region(text: str) -> tuple[int, int, int, int]:
    try:
        x, y, width, height = map(int, text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(tr("write four whole numbers, such as 0,0,800,600")) from None
    if width < 1 or height < 1:
        raise argparse.ArgumentTypeError(tr("the width and the height must be at least 1"))
    return x, y, width, height
