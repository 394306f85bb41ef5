"""Commands about schedules."""

import argparse
import sys
from datetime import datetime
from typing import TYPE_CHECKING, Any

from app.base.language import tr
from app.base.phrases import sentences, time_in_words
from app.base.problem import Problem
from app.cli.command import Commands, Console, Options, absolute, explained
from app.cli.words import state_words
from app.cli.work import project_named

if TYPE_CHECKING:
    from app.protocol.schedules import Schedule, Timing


def register(commands: Commands) -> None:
    group = commands.group("schedule", tr("Work that starts by itself."))
    parser = group.add("add", add, "text")
    _add_options(parser, required=True)
    parser.add_argument("--no-trial", action="store_true", help=tr("leave out the trial run"))
    group.add("list", list_schedules)
    parser = group.add("edit", edit, "id")
    parser.add_argument("--text", help=tr("what to do each time"))
    _add_options(parser, required=False)
    for command in (pause, resume, remove, history):
        group.add(command.__name__, command, "id")
    parser = group.add("run", run, "id")
    parser.add_argument("--trial", action="store_true", help=tr("change nothing, and ask for what the runs need"))
    parser.add_argument("--detach", action="store_true", help=tr("print the task's id and do not wait"))
    parser = group.add("preview", preview, "cron")
    parser.add_argument("--zone", metavar="Z", help=tr("an IANA zone; this computer's by default"))
    parser.add_argument(
        "--after", type=datetime.fromisoformat, metavar="ISO", help=tr("without an offset, in that zone")
    )
    parser.add_argument("--count", type=int, default=5, metavar="N")


def _add_options(parser: argparse.ArgumentParser, required: bool) -> None:
    when = parser.add_mutually_exclusive_group(required=required)
    when.add_argument("--when", metavar="WORDS", help=tr("such as “every weekday at 8” or “tomorrow at 9”"))
    when.add_argument("--cron", dest="when", metavar="CRON", help=tr("five fields, as in a crontab"))
    when.add_argument("--at", dest="when", metavar="ISO", help=tr("once, at this time"))
    when.add_argument("--every", dest="when", type="every {}".format, metavar="SPAN", help=tr("such as 15m or 2h"))
    when.add_argument("--watch", metavar="DIR", help=tr("when a file lands in this folder, which it is granted"))
    when.add_argument("--on-mail", action="store_true", help=tr("for each new mail in the inbox"))
    parser.add_argument("--sender", metavar="WORDS", help=tr("with --on-mail: only from this name, address or domain"))
    parser.add_argument("--about", metavar="WORDS", help=tr("with --on-mail: only with these in its subject or text"))
    parser.add_argument("--zone", metavar="Z", help=tr("an IANA zone; this computer's by default"))
    parser.add_argument("--name")
    parser.add_argument("--folder", metavar="DIR", help=tr("grant a folder to its runs; relative paths start there"))
    parser.add_argument(
        "--new-files", action=argparse.BooleanOptionalAction, help=tr("give each run the folder's new files")
    )
    parser.add_argument("--allow", action="append", metavar="TOOL", help=tr("approve a tool for its runs"))
    parser.add_argument("--model", metavar="M")
    parser.add_argument("--project", metavar="P", help=tr("its runs work and save in this project; '' takes it out"))


@explained(tr("Make a schedule. On a terminal, its next runs are shown first and its trial run is followed."))
def add(console: Console, options: Options) -> int:
    from app.cli.follow import follow
    from app.protocol.schedules import AddSchedule, Job, PreviewSchedule

    timing, job = _timing(options), Job(**_job(options))
    assert timing
    asks = sys.stdin.isatty() and sys.stderr.isatty() and not console.as_json
    coming = console.call(PreviewSchedule(**dict(timing)))
    console.tell("\n".join([coming.words, *(f"  {time_in_words(time)}" for time in coming.times)]))
    if asks:
        console.tell(tr("Save it? [Y/n] "), end="")
        if sys.stdin.readline().strip().lower() not in ("", "y", "yes"):
            raise Problem(tr("It was not saved."))
    schedule = console.call(AddSchedule(timing=timing, job=job, trial=not options.no_trial))
    console.show(schedule, schedule.id)
    if schedule.last and schedule.last.reach == "trial":
        console.tell(tr("Its trial run is task {id}.", id=schedule.last.id))
        return follow(console, schedule.last.id, ask=True) if asks else 0
    return 0


@explained(tr("List the schedules and their next runs."))
def list_schedules(console: Console, options: Options) -> None:
    from app.protocol.schedules import ListSchedules

    found = console.call(ListSchedules())
    console.table(
        found, ((each.id, each.name, each.words, each.status) for each in found), tr("There are no schedules.")
    )


@explained(tr("Change a schedule. What is not named stays."))
def edit(console: Console, options: Options) -> None:
    from app.protocol.schedules import EditSchedule, GetSchedule, Job, Timing

    old = console.call(GetSchedule(id=options.id))
    options.zone = options.zone or old.when.zone
    timing = _timing(options)
    if timing is None and options.zone != old.when.zone:
        timing = Timing(when=old.when.phrase, zone=options.zone)
    job = Job(**{name: getattr(old, name) for name in Job.model_fields} | _job(options))
    _show(console, console.call(EditSchedule(id=options.id, timing=timing, job=job)))


@explained(tr("Let a schedule rest."))
def pause(console: Console, options: Options) -> None:
    from app.protocol.schedules import PauseSchedule

    _show(console, console.call(PauseSchedule(id=options.id)))


@explained(tr("Let a paused schedule go on."))
def resume(console: Console, options: Options) -> None:
    from app.protocol.schedules import PauseSchedule

    _show(console, console.call(PauseSchedule(id=options.id, paused=False)))


@explained(tr("Remove a schedule and its grants, and stop its run."))
def remove(console: Console, options: Options) -> None:
    from app.protocol.schedules import RemoveSchedule

    console.show(console.call(RemoveSchedule(id=options.id)), tr("Removed."))


@explained(tr("List a schedule's newest runs."))
def history(console: Console, options: Options) -> None:
    from app.protocol.schedules import GetSchedule
    from app.protocol.tasks import ListTasks

    runs = console.call(ListTasks(schedule=console.call(GetSchedule(id=options.id)).id, children=False))
    rows = (
        (each.id, f"{each.created.astimezone():%Y-%m-%d %H:%M}", state_words(each.state), each.title) for each in runs
    )
    console.table([{"task": each.id, **each.model_dump(mode="json")} for each in runs], rows, tr("It has not run yet."))


@explained(tr("Run a schedule now."))
def run(console: Console, options: Options) -> int:
    from app.cli.follow import hand_over
    from app.protocol.schedules import RunSchedule

    return hand_over(console, RunSchedule(id=options.id, trial=options.trial), options.detach)


@explained(tr("Print the times that a cron expression, or words such as “every weekday at 8”, stand for."))
def preview(console: Console, options: Options) -> None:
    from app.protocol.schedules import PreviewSchedule

    request = PreviewSchedule(when=options.cron, zone=options.zone, after=options.after, count=options.count)
    times = [time.isoformat(timespec="seconds") for time in console.call(request).times]
    console.show(times, "\n".join(times))


def _timing(options: Options) -> "Timing | None":
    from app.protocol.schedules import ON_A_FILE, Timing, on_mail

    if (options.sender or options.about) and not options.on_mail:
        raise Problem(tr("--sender and --about go with --on-mail."))
    when = ON_A_FILE if options.watch else options.when
    when = on_mail(options.sender or "", options.about or "") if options.on_mail else when
    return None if when is None else Timing(when=when, zone=options.zone)


def _job(options: Options) -> dict[str, Any]:
    if options.watch and options.folder and absolute(options.watch) != absolute(options.folder):
        raise Problem(tr("A schedule has one folder. Approve more on the cards of its trial run."))
    folder = options.watch or options.folder
    given = {name: getattr(options, name) for name in ("text", "name", "new_files", "allow", "model")}
    given["project"] = options.project and project_named(options.project)
    return {
        name: value for name, value in (given | {"folder": folder and absolute(folder)}).items() if value is not None
    }


def _show(console: Console, schedule: "Schedule") -> None:
    console.show(schedule, sentences(tr("{sentence}.", sentence=schedule.words), schedule.status))
