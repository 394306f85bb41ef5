"""Commands about meetings."""

import argparse
import re
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from app.base.language import tr
from app.base.phrases import and_joined
from app.base.problem import Problem
from app.cli import meeting_triggers
from app.cli.command import Commands, Console, Options, absolute, explained
from app.cli.review_options import NONE
from app.cli.words import state_words
from app.cli.work import project_named

if TYPE_CHECKING:
    from app.protocol.meetings import Followed, Meeting

DETACH = tr("print the task's id and do not wait")
LONGEST_CODE = 12
"""Digits. A meeting's id has more."""


def register(commands: Commands) -> None:
    meeting = commands.group("meeting", tr("Make minutes of a meeting, and follow it up with tasks and a notice."))
    parser = meeting.add("minutes", minutes)
    parser.add_argument("file", metavar="FILE", help=tr("a transcript or a recording"))
    _add_meeting_options(parser)
    parser = meeting.add("follow-up", follow_up)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?", metavar="FILE", help=tr("a transcript or a recording"))
    source.add_argument("--meeting", type=_number, metavar="CODE_OR_ID", help=tr("or one at Tencent Meeting"))
    _add_meeting_options(parser)
    parser.add_argument("--project", metavar="P", help=tr("link this project's files; named by its name or folder"))
    parser.add_argument("--tasks-to", type=_place, metavar="PLACE", help=tr("what the card proposes, or `none`"))
    parser.add_argument("--notice-to", type=_place, metavar="PLACE", help=tr("a group or channel, or `none`"))
    parser.add_argument("--again", action="store_true", help=tr("even if this meeting has been followed up before"))
    meeting.add("again", again, "id").add_argument("--detach", action="store_true", help=DETACH)
    meeting.add("list", list_meetings).add_argument(
        "--limit", type=int, default=100, metavar="N", help=tr("the newest N")
    )
    meeting.add("show", show, "id")
    meeting.add("review", review, "id")
    parser = meeting.add("retry", retry, "id")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--notice", action="store_true", help=tr("send the notice instead"))
    what.add_argument(
        "--action", action="append", type=int, default=[], metavar="N", help=tr("only this action's task")
    )
    parser.add_argument("--detach", action="store_true", help=DETACH)
    meeting_triggers.register(meeting)


def _add_meeting_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--date", type=_day, metavar="D", help=tr("the day it was held, as YYYY-MM-DD; “by Friday” is counted from it"))
    add("--zone", type=_zone, metavar="Z", help=tr("where it was held, such as Asia/Shanghai; else this computer's"))
    add(
        "--participant",
        action="append",
        default=[],
        metavar="N",
        help=tr("somebody who took part besides the speakers"),
    )
    add("--model", metavar="M", help=tr("a name from `deskhand model list`, or auto"))
    add("--local-only", action="store_true", help=tr("keep the conversation on this computer"))
    add("--detach", action="store_true", help=DETACH)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise argparse.ArgumentTypeError(tr("{text!r} is no date. Write it as YYYY-MM-DD.", text=text)) from None


def _zone(text: str) -> str:
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(text).key
    except (KeyError, ValueError, OSError):
        raise argparse.ArgumentTypeError(
            tr("{text!r} is no time zone. Write it as Asia/Shanghai is written.", text=text)
        ) from None


def _number(text: str) -> str:
    if not re.fullmatch("[0-9]{9,25}", digits := re.sub(r"[-\s#]", "", text)):
        raise argparse.ArgumentTypeError(
            tr("{text!r} is neither a meeting's code, such as 123-456-789, nor its id.", text=text)
        )
    return digits


def _place(text: str) -> str:
    return "" if text.strip().lower() in NONE else text


@explained(tr("List a meeting's decisions and actions, each with its quote. Nothing is sent or saved."))
def minutes(console: Console, options: Options) -> int:
    from app.cli.follow import hand_over
    from app.protocol.meetings import MakeMinutes

    request = MakeMinutes()
    _fill(request, options)
    return hand_over(console, request, options.detach, {"decisions": [], "actions": []})


@explained(
    tr("Review a meeting's minutes on one card. Then they are saved, the tasks are made and the notice is sent.")
)
def follow_up(console: Console, options: Options) -> int:
    from app.cli.follow import hand_over
    from app.protocol.meetings import FollowUp, Occurrence

    request = FollowUp(tasks_to=options.tasks_to, notice_to=options.notice_to, again=options.again)
    _fill(request, options)
    request.project = options.project and project_named(options.project)
    if number := options.meeting:
        request.occurrence = Occurrence(meeting=number) if len(number) > LONGEST_CODE else Occurrence(code=number)
    earlier = tr("This meeting has its follow-up already, which is shown here. --again starts another.")
    return hand_over(console, request, options.detach, {"outcome": None}, earlier)


@explained(
    tr("Start a new follow-up of the same meeting. What has gone out goes again only if you choose that on the card.")
)
def again(console: Console, options: Options) -> int:
    from app.cli.follow import hand_over
    from app.protocol.meetings import FollowUpAgain

    return hand_over(console, FollowUpAgain(id=options.id), options.detach, {"outcome": None})


@explained(tr("List the newest follow-ups."))
def list_meetings(console: Console, options: Options) -> None:
    from app.cli.minutes import line
    from app.protocol.meetings import ListMeetings

    found = console.call(ListMeetings(limit=options.limit))
    rows = (
        (it.task.id, it.outcome and it.outcome.held, _standing(it), line((it.outcome or it.task).title)) for it in found
    )
    value = [{"task": it.task.id, **it.task.model_dump(mode="json"), "outcome": it.outcome} for it in found]
    console.table(value, rows, tr("No meeting has been followed up yet. Begin with: deskhand meeting follow-up FILE"))


def _standing(followed: "Followed") -> str:
    task, outcome = followed.task, followed.outcome
    if task.question:
        return tr("to review") if task.question.review else state_words("waiting")
    if task.state != "done":
        return state_words(task.state)
    if outcome is None:
        return tr("a repeat")
    amiss = sum(each.task.state in ("failed", "unknown") for each in outcome.actions)
    left = [tr("{amiss} of {count} tasks", amiss=amiss, count=len(outcome.actions))] * bool(amiss)
    left += [tr("the notice")] * (outcome.notice.state in ("failed", "unknown"))
    return tr("done but for {left}", left=and_joined(left)) if left else state_words("done")


@explained(tr("Show a meeting's card, or what came of it."))
def show(console: Console, options: Options) -> None:
    from app.cli.follow import outcome, result
    from app.cli.minutes import line
    from app.cli.questions import describe
    from app.protocol.meetings import FOLLOW_UP, MINUTES, RETRY
    from app.protocol.tasks import GetTask

    task = console.call(GetTask(id=options.id))
    if task.kind not in (MINUTES, FOLLOW_UP, RETRY):
        raise Problem(tr("The task {id} is not about a meeting. `deskhand meeting list` shows those.", id=task.id))
    members, text, left = result(console, task)
    state = (
        ""
        if task.state == "done"
        else line(tr("It is {state}. {error}", state=state_words(task.state), error=task.error or task.progress))
    )
    lines = [
        text,
        describe(task.question) if task.question else "",
        state,
        *(tr("To try again: {command}", command=it) for it in left),
    ]
    console.show({"outcome": None} | outcome(task) | members, "\n\n".join(filter(None, lines)))


@explained(tr("Edit and answer a meeting's card here, such as one that polling has brought."))
def review(console: Console, options: Options) -> int:
    from app.cli.follow import follow

    console.failure = {"task": options.id, "state": "failed", "answer": None, "outcome": None}
    return follow(console, options.id, ask=True)


@explained(tr("Make the tasks that failed, or send the notice that failed. Nothing else happens again."))
def retry(console: Console, options: Options) -> int:
    from app.cli.follow import hand_over
    from app.protocol.meetings import RetryFailed

    request = RetryFailed(id=options.id, notice=options.notice, actions=options.action)
    return hand_over(console, request, options.detach, {"outcome": None})


def _fill(request: "Meeting", options: Options) -> None:
    from app.protocol.conversations import Attachment

    request.attachments = [Attachment.of(Path(absolute(options.file)))] if options.file else []
    request.held, request.zone, request.participants = options.date, options.zone, options.participant
    request.model, request.local_only = options.model, options.local_only
