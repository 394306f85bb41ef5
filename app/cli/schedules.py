"""Commands about schedules."""

import argparse
import sys
from datetime import datetime
from typing import TYPE_CHECKING, Any

from app.base.problem import Problem
from app.cli.command import Commands, Console, Options, absolute
from app.cli.work import project_named

if TYPE_CHECKING:
    from app.protocol.schedules import Schedule, Timing


def register(commands: Commands) -> None:
    group = commands.group("schedule", "Work that starts by itself.")
    parser = group.add("add", add, "text")
    _add_options(parser, required=True)
    parser.add_argument("--no-trial", action="store_true", help="leave out the trial run")
    group.add("list", list_schedules)
    parser = group.add("edit", edit, "id")
    parser.add_argument("--text", help="what to do each time")
    _add_options(parser, required=False)
    for command in (pause, resume, remove, history):
        group.add(command.__name__, command, "id")
    parser = group.add("run", run, "id")
    parser.add_argument("--trial", action="store_true", help="change nothing, and ask for what the runs need")
    parser.add_argument("--detach", action="store_true", help="print the task's id and do not wait")
    parser = group.add("preview", preview, "cron")
    parser.add_argument("--zone", metavar="Z", help="an IANA zone; this computer's by default")
    parser.add_argument("--after", type=datetime.fromisoformat, metavar="ISO", help="without an offset, in that zone")
    parser.add_argument("--count", type=int, default=5, metavar="N")


def _add_options(parser: argparse.ArgumentParser, required: bool) -> None:
    when = parser.add_mutually_exclusive_group(required=required)
    when.add_argument("--when", metavar="WORDS", help="such as “every weekday at 8” or “tomorrow at 9”")
    when.add_argument("--cron", dest="when", metavar="CRON", help="five fields, as in a crontab")
    when.add_argument("--at", dest="when", metavar="ISO", help="once")
    when.add_argument("--every", dest="when", type="every {}".format, metavar="SPAN", help="such as 15m or 2h")
    when.add_argument("--watch", metavar="DIR", help="when a file lands in this folder, which it is granted")
    when.add_argument("--on-mail", action="store_true", help="for each new mail in the inbox")
    parser.add_argument("--sender", metavar="WORDS", help="with --on-mail: only from this name, address or domain")
    parser.add_argument("--about", metavar="WORDS", help="with --on-mail: only with these in its subject or text")
    parser.add_argument("--zone", metavar="Z", help="an IANA zone; this computer's by default")
    parser.add_argument("--name")
    parser.add_argument("--folder", metavar="DIR", help="grant a folder to its runs; relative paths start there")
    parser.add_argument(
        "--new-files", action=argparse.BooleanOptionalAction, help="give each run the folder's new files"
    )
    parser.add_argument("--allow", action="append", metavar="TOOL", help="approve a tool for its runs")
    parser.add_argument("--model", metavar="M")
    parser.add_argument("--project", metavar="P", help="its runs work and save in this project; '' takes it out")


def add(console: Console, options: Options) -> int:
    """Make a schedule. On a terminal, its next runs are shown first and its trial run is followed."""
    from app.cli.follow import follow
    from app.protocol.schedules import AddSchedule, Job, PreviewSchedule

    timing, job = _timing(options), Job(**_job(options))
    assert timing
    asks = sys.stdin.isatty() and sys.stderr.isatty() and not console.as_json
    coming = console.call(PreviewSchedule(**dict(timing)))
    console.tell("\n".join([coming.words, *(f"  {time:%A %Y-%m-%d %H:%M}" for time in coming.times)]))
    if asks:
        console.tell("Save it? [Y/n] ", end="")
        if sys.stdin.readline().strip().lower() not in ("", "y", "yes"):
            raise Problem("It was not saved.")
    schedule = console.call(AddSchedule(timing=timing, job=job, trial=not options.no_trial))
    console.show(schedule, schedule.id)
    if schedule.last and schedule.last.reach == "trial":
        console.tell(f"Its trial run is task {schedule.last.id}.")
        return follow(console, schedule.last.id, ask=True) if asks else 0
    return 0


def list_schedules(console: Console, options: Options) -> None:
    """List the schedules and their next runs."""
    from app.protocol.schedules import ListSchedules

    found = console.call(ListSchedules())
    console.table(found, ((each.id, each.name, each.words, each.status) for each in found), "There are no schedules.")


def edit(console: Console, options: Options) -> None:
    """Change a schedule. What is not named stays."""
    from app.protocol.schedules import EditSchedule, GetSchedule, Job, Timing

    old = console.call(GetSchedule(id=options.id))
    options.zone = options.zone or old.when.zone
    timing = _timing(options)
    if timing is None and options.zone != old.when.zone:
        timing = Timing(when=old.when.phrase, zone=options.zone)
    job = Job(**{name: getattr(old, name) for name in Job.model_fields} | _job(options))
    _show(console, console.call(EditSchedule(id=options.id, timing=timing, job=job)))


def pause(console: Console, options: Options) -> None:
    """Let a schedule rest."""
    from app.protocol.schedules import PauseSchedule

    _show(console, console.call(PauseSchedule(id=options.id)))


def resume(console: Console, options: Options) -> None:
    """Let a paused schedule go on."""
    from app.protocol.schedules import PauseSchedule

    _show(console, console.call(PauseSchedule(id=options.id, paused=False)))


def remove(console: Console, options: Options) -> None:
    """Remove a schedule and its grants, and stop its run."""
    from app.protocol.schedules import RemoveSchedule

    console.show(console.call(RemoveSchedule(id=options.id)), "Removed.")


def history(console: Console, options: Options) -> None:
    """List a schedule's newest runs."""
    from app.protocol.schedules import GetSchedule
    from app.protocol.tasks import ListTasks

    runs = console.call(ListTasks(schedule=console.call(GetSchedule(id=options.id)).id, children=False))
    rows = ((each.id, f"{each.created.astimezone():%Y-%m-%d %H:%M}", each.state, each.title) for each in runs)
    console.table([{"task": each.id, **each.model_dump(mode="json")} for each in runs], rows, "It has not run yet.")


def run(console: Console, options: Options) -> int:
    """Run a schedule now."""
    from app.cli.follow import hand_over
    from app.protocol.schedules import RunSchedule

    return hand_over(console, RunSchedule(id=options.id, trial=options.trial), options.detach)


def preview(console: Console, options: Options) -> None:
    """Print the times that a cron expression, or words such as “every weekday at 8”, stand for."""
    from app.protocol.schedules import PreviewSchedule

    request = PreviewSchedule(when=options.cron, zone=options.zone, after=options.after, count=options.count)
    times = [time.isoformat(timespec="seconds") for time in console.call(request).times]
    console.show(times, "\n".join(times))


def _timing(options: Options) -> "Timing | None":
    from app.protocol.schedules import ON_A_FILE, Timing, on_mail

    if (options.sender or options.about) and not options.on_mail:
        raise Problem("--sender and --about go with --on-mail.")
    when = ON_A_FILE if options.watch else options.when
    when = on_mail(options.sender or "", options.about or "") if options.on_mail else when
    return None if when is None else Timing(when=when, zone=options.zone)


def _job(options: Options) -> dict[str, Any]:
    if options.watch and options.folder and absolute(options.watch) != absolute(options.folder):
        raise Problem("A schedule has one folder. Approve more on the cards of its trial run.")
    folder = options.watch or options.folder
    given = {name: getattr(options, name) for name in ("text", "name", "new_files", "allow", "model")}
    given["project"] = options.project and project_named(options.project)
    return {
        name: value for name, value in (given | {"folder": folder and absolute(folder)}).items() if value is not None
    }


def _show(console: Console, schedule: "Schedule") -> None:
    console.show(schedule, f"{schedule.words}. {schedule.status}")
