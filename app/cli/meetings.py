"""Commands about meetings."""

import argparse
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from app.cli.command import Commands, Console, Options, absolute

if TYPE_CHECKING:
    from app.protocol.meetings import Meeting


def register(commands: Commands) -> None:
    meeting = commands.group("meeting", "Make minutes of a meeting, and follow it up with tasks and a notice.")
    parser = meeting.add("minutes", minutes)
    parser.add_argument("file", metavar="FILE", help="a transcript or a recording")
    _add_meeting_options(parser)


def _add_meeting_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--date", type=day, metavar="D", help="the day it was held, as YYYY-MM-DD; “by Friday” is counted from it")
    add("--zone", type=_zone, metavar="Z", help="where it was held, such as Asia/Shanghai; else this computer's")
    add("--participant", action="append", default=[], metavar="N", help="somebody who took part besides the speakers")
    add("--model", metavar="M", help="a name from `deskhand model list`, or auto")
    add("--local-only", action="store_true", help="keep the conversation on this computer")
    add("--detach", action="store_true", help="print the task's id and do not wait")


def day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is no date. Write it as YYYY-MM-DD.") from None


def _zone(text: str) -> str:
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(text).key
    except (KeyError, ValueError, OSError):
        raise argparse.ArgumentTypeError(f"{text!r} is no time zone. Write it as Asia/Shanghai is written.") from None


def minutes(console: Console, options: Options) -> int:
    """List a meeting's decisions and actions, each with its quote. Nothing is sent or saved."""
    from app.cli.follow import hand_over
    from app.protocol.meetings import MakeMinutes

    request = MakeMinutes()
    _fill(request, options)
    return hand_over(console, request, options.detach, {"decisions": [], "actions": []})


def _fill(request: "Meeting", options: Options) -> None:
    from app.protocol.conversations import Attachment

    request.attachments = [Attachment.of(Path(absolute(options.file)))] if options.file else []
    request.held, request.zone, request.participants = options.date, options.zone, options.participant
    request.model, request.local_only = options.model, options.local_only
