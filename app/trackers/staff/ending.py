"""What a run's end does to its item. It is called in the transaction that ends the task, so it happens once."""

from typing import Literal

from app.base.language import tr
from app.protocol.items import AT_WORK, Item, Status
from app.protocol.tasks import Task
from app.trackers.staff.runs import Stored
from app.trackers.staff.staff import DESKHAND, Staff

MOVES: dict[str | None, Status] = {"finished": "done", "blocked": "blocked"}
NEWS = {"done": tr("{} has finished {}"), "blocked": tr("{} needs you for {}")}


def ended(staff: Staff, task: Task) -> None:
    run = staff.runs.of_task(task.id)
    assert run
    last = staff.runs.newest("staff = ? AND ended IS NOT NULL", run.staff)
    staff.runs.note(task.id, live=False, ended=staff.ground.journal.clock())
    item = staff.books.get(run.item)
    its_own = run.live and item.assignee.id == run.staff and item.status in AT_WORK
    if task.state == "done":
        _report(staff, task, run, item, MOVES.get(run.verdict) if its_own and not run.again else None)
    elif task.state == "failed":
        _note(staff, task, run, tr("{agent}'s run failed.", agent=task.agent), None)
        if not (last and last.state == "failed"):  # a model that is down would fail every item, again and again
            staff.afterwards(
                lambda: staff.ground.notify(
                    tr("{agent}'s run on {label} failed", agent=task.agent, label=item.label), item.title
                )
            )
    elif its_own:  # by the person, so the watcher must not start it again
        _note(staff, task, run, tr("{agent}'s run was stopped. A comment starts another.", agent=task.agent), "blocked")
    elif run.changed:
        _note(staff, task, run, tr("{agent}'s run was stopped.", agent=task.agent), None)
    if item.assignee.id != run.staff and staff.runs.is_owed(item.id):  # it has handed the item over itself
        staff.wake(item, "assigned", by_run=task.id)
    elif run.live and run.again and task.state != "cancelled" and item.assignee.id == run.staff:
        staff.wake(item, "comment", by_run=task.id)
    staff.afterwards(staff.ground.changed)


def _report(staff: Staff, task: Task, run: Stored, item: Item, status: Status | None) -> None:
    _write(staff, run, task.agent, "agent", task.answer or "", status, bool(run.changed or run.verdict in MOVES))
    if status:
        staff.afterwards(lambda: staff.ground.notify(NEWS[status].format(task.agent, item.label), item.title))


def _note(staff: Staff, task: Task, run: Stored, what: str, status: Status | None) -> None:
    _write(staff, run, DESKHAND, "tracker", f"{what} {task.error or ''}".strip(), status, bool(run.changed))


def _write(
    staff: Staff,
    run: Stored,
    author: str,
    by: Literal["agent", "tracker"],
    text: str,
    status: Status | None,
    active: bool,
) -> None:
    if staff.ground.journal.marks(run.task).local_only:
        staff.books.keep_local(run.item)
    staff.books.report(run.item, author, by, text, status, active)
    if active:
        staff.roster.note_activity(run.staff)
