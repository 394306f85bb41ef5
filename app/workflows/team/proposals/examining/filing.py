"""A scheduled examination. A child task reads; this one calls no model, and files what has passed the checks."""

from functools import partial

from app.agent.journal import Kind
from app.agent.patience import patiently
from app.agent.run import Run
from app.base.language import tr, tr_count, tr_later
from app.base.phrases import sentences
from app.base.problem import Problem
from app.protocol.items import NewItem
from app.protocol.messages import Message
from app.schedules.provenance import Order
from app.schedules.runs import NO_NEWS
from app.trackers.tracker import OWN
from app.workflows.team.clerk import Clerk
from app.workflows.team.ground import Ground
from app.workflows.team.proposals.deciding import Deciding
from app.workflows.team.proposals.examining.examiner import Report, reading_of
from app.workflows.team.proposals.store import UNDECIDED, Draft, Store
from app.workflows.team.proposals.texts import description

MOST_WAITING = 10
"""With so many of a project undecided, more would only be noise."""
PATIENCE_SECONDS = 24 * 3600
SOURCE = tr_later("the schedule that examines the project")
WHY = tr("The maintenance agent proposes it.")
CROWDED = tr(
    "Nothing was examined, since {most_waiting} or more of this project's proposals wait for a decision.",
    most_waiting=MOST_WAITING,
)
NO_TEXT = tr("The project has no file whose text can be read yet.")
TRIED = tr("This was a trial, so nothing was filed. It would propose:")
STAYS_HERE = tr("This examination is local only, so nothing was filed in {}. It proposes:")


async def examine(ground: Ground, run: Run, order: Order, examiner: Kind[Order]) -> str:
    if not order.project:
        raise Problem(tr("This schedule has no project. Remove it, and choose one on the Team page."))
    name = ground.projects.name(order.project)
    if not (words := await run.step("idle", str, partial(_why_idle, ground, run, order))):
        child = run.join(run.start_child("examiner", examiner, order, tr("Read {name}", name=name), reads_only=True))
        if child.answer is None:
            raise Problem(child.error or tr("It was stopped."))
        report = Report.model_validate_json(child.answer)
        lines = await _file(ground, run, order.project, name, report.drafts)
        if run.reach != "trial":
            run.value("noted", lambda: _note(ground, run, order, report))
        words = "\n\n".join([*lines, _account(report)])
    ground.agent.say(run, "answer", Message(role="assistant", text=words))
    return words


async def _why_idle(ground: Ground, run: Run, order: Order) -> str:
    reading, deciding = reading_of(ground, run, order), Deciding(ground, ground.trackers.current())
    files = await patiently(run, "files", partial(ground.projects.versions, reading.project))
    if not reading.unseen(files):
        return NO_NEWS if any(files.values()) else NO_TEXT
    await patiently(run, "items", lambda: deciding.follow(deciding.store.select("project = ?", reading.project)))
    return CROWDED * (len(deciding.store.select(f"project = ? AND {UNDECIDED}", reading.project)) >= MOST_WAITING)


async def _file(ground: Ground, run: Run, project: str, name: str, drafts: list[Draft]) -> list[str]:
    if not drafts:
        return [tr("It found nothing new to propose.")]
    tracker = ground.trackers.current()
    if run.reach == "trial" or (run.marks.local_only and tracker.key != OWN):
        opening = TRIED if run.reach == "trial" else STAYS_HERE.format(tracker.name)
        return [opening, *(f"{each.title}\n{description(each, name)}" for each in drafts)]
    store, filed = Store(ground.journal, run.value("tracker", lambda: tracker.key)), []
    clerk = Clerk(ground, run, SOURCE, WHY, store.tracker).patiently(PATIENCE_SECONDS)
    for number, draft in enumerate(drafts, 1):
        # A step, so that the task can go on in another language.
        id, text = f"{run.id}-{number}", run.value(f"file{number}/text", partial(description, draft, name))
        new = NewItem(title=draft.title, description=text, status="backlog")
        item = await clerk.create(f"file{number}", new, f"proposal/{id}")
        store.add(id, run, project, name, draft, item)
        ground.changed()
        filed.append(f"- {item.label}: {item.title}")
    return ["\n".join([tr("These proposals wait for a decision on the Team page:"), *filed])]


def _note(ground: Ground, run: Run, order: Order, report: Report) -> str:
    reading_of(ground, run, order).note(report.portions, report.judged)
    return ""


def _account(report: Report) -> str:
    read, judged = [each for each in report.portions if each.spots], set(report.judged)
    unfinished = any(not each.last or {it.mark for it in each.spots} - judged for each in read)
    lines = [
        tr_count("It read in {count} file.", "It read in {count} files.", len(read)),
        tr("The next run goes on with them.") * unfinished,
        tr("Left out, as already open or rejected: {repeats}.", repeats=report.repeats) * bool(report.repeats),
        tr("Left out, for naming a path that the project lacks or failing another check: {unfit}.", unfit=report.unfit)
        * bool(report.unfit),
    ]
    return sentences(*lines)
