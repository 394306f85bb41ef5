"""Commands for learning the team's ways from Slack."""

from typing import TYPE_CHECKING, Any

from app.base.language import tr
from app.base.problem import Problem
from app.cli.command import Commands, Console, Options, absolute, explained
from app.cli.words import state_words

if TYPE_CHECKING:
    from app.protocol.tasks import Task

WORKING_FIELDS: dict[str, Any] = {"hours": {"counts", "until"}, "candidates": True, "dropped": True}

NEVER = "never"


def register(team: Commands) -> None:
    add = team.add("signals", signals).add_argument
    add("--export", metavar="DIR", help=tr("read this unpacked Slack export instead of the chosen channels"))
    add("--model", metavar="M", help=tr("a name from `deskhand model list`, or auto"))
    add("--local-only", action="store_true", help=tr("show the messages only to a model on this computer"))
    add("--detach", action="store_true", help=tr("print the task's id and do not wait"))
    add = team.add("sources", sources).add_argument
    add(
        "--choose",
        nargs="*",
        metavar="CHANNEL",
        help=tr("read these from now on, by name or id; with none, no channel"),
    )
    add(
        "--when",
        metavar="WHEN",
        help=tr("such as “every Monday at 8”, or `{never}` to read only on request", never=NEVER),
    )
    add("--model", metavar="M", help=tr("for the scheduled readings"))
    add("--local-only", action="store_true", help=tr("keep the scheduled readings on this computer from now on"))


@explained(tr("Learn how the team works from Slack, and propose the change to its profile for your review."))
def signals(console: Console, options: Options) -> int:
    from app.cli.follow import hand_over
    from app.protocol.signals import ReadSignals

    if options.export is not None and not options.export.strip():
        raise Problem(tr("Name the export's folder after --export."))
    export = options.export and absolute(options.export)
    request = ReadSignals(export=export, model=options.model, local_only=options.local_only)
    return hand_over(console, request, options.detach, {"messages_used": 0, "profile": None})


def result(console: Console, task: "Task") -> tuple[dict[str, Any], str]:
    """More members for the JSON of a task that is done, and its text."""
    from app.protocol.difference import HEADINGS
    from app.protocol.profile import SORTS
    from app.protocol.signals import GetSignals

    try:
        found = console.call(GetSignals(task=task.id))
    except Problem:  # a trial, or a schedule's run that gave way to another
        return {}, task.answer or ""
    profile = found.profile.model_dump(mode="json", exclude=WORKING_FIELDS)
    parts = [task.answer or ""]
    for sort in SORTS:
        parts += ["\n".join([HEADINGS[sort], *(f"  - {each['text']}" for each in profile[sort])])] * bool(profile[sort])
    parts += [tr("Hours\n  {text}", text=found.profile.hours.text)] * bool(found.profile.hours.text)
    parts += [tr("To see the change and apply it: deskhand team profile review")] * bool(found.review)
    return dict(found) | {"profile": profile}, "\n\n".join(parts)


@explained(tr("List your Slack channels, and choose which are learnt from and when."))
def sources(console: Console, options: Options) -> None:
    from app.protocol.signals import ChooseSources, GetSources

    found = console.call(GetSources())
    if options.choose is not None or options.when is not None or options.model is not None or options.local_only:
        chosen = [each.id for each in found.channels if each.chosen]
        if options.choose is not None:
            chosen = [name for each in options.choose for name in each.replace("，", ",").split(",")]
        when = "" if (options.when or "").strip().lower() == NEVER else options.when
        request = ChooseSources(channels=chosen, when=when, model=options.model, local_only=options.local_only)
        found = console.call(request)
    rows = (
        (
            f"#{each.name}",
            state_words("chosen") * each.chosen,
            each.read_until and tr("read until {astimezone:%Y-%m-%d %H:%M}", astimezone=each.read_until.astimezone()),
        )
        for each in found.channels
    )
    unconnected = tr("Slack is not connected. Add it with: deskhand connector add slack")
    console.table(
        found, rows, unconnected if not found.connector else "" if found.problem else tr("You are in no channel.")
    )
    if found.problem:
        console.tell(found.problem)
    if not any(each.chosen for each in found.channels):
        if found.channels:
            console.tell(tr("To choose: deskhand team sources --choose NAME ..."))
    else:
        console.tell(tr("When: {when}", when=found.when or tr("on request, with `deskhand team signals`")))
