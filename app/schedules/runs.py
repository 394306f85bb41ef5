"""A schedule's runs: each is a task in a conversation of its own, and no two of one schedule are ever unfinished."""

import asyncio
import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from app.agent.agent import Agent
from app.agent.intake import MOST_ATTACHMENTS, Intake
from app.agent.journal import Kind, Origin, stamp
from app.agent.loop import converse, read_attachments
from app.agent.run import Run
from app.agent.view import View
from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Forbidden, Problem
from app.base.retry import Passing
from app.protocol.conversations import Attachment, Submission
from app.protocol.messages import Message
from app.protocol.schedules import Job, NewMail
from app.protocol.tasks import Task
from app.schedules.arrivals import Arrivals
from app.schedules.inboxes import Inboxes
from app.schedules.landing import listing
from app.schedules.provenance import Order
from app.schedules.store import Store, Stored
from app.schedules.times import next_after

Batch = tuple[dict[str, str], Order]
"""A run's files with their stamps, and its input."""

MOST_FAILURES = 3
MOST_FILES = 20
"""In one run of a watcher. The next takes the rest."""
NOTHING_NEW = tr("Nothing is new in the folder.")
NO_NEWS = tr("Nothing has changed since the last run.")
"""A recipe's answer that is worth no notification."""
NO_MAIL = tr("No mail that fits is new.")
NO_MAIL_TRIED = tr("Nothing was tried, since no mail fits yet. The first real run will wait for you if it needs more.")
NOTHING_TRIED = tr(
    "Nothing was tried, since the folder holds no file yet. The first real run will wait for you if it needs more."
)


def scheduled_kind(agent: Agent) -> Kind[Submission]:
    return Kind[Submission]("scheduled", 1, Order, partial(_work, agent))


async def _work(agent: Agent, run: Run, order: Submission) -> str:
    """A file that cannot be read is no failure here, since the job may be to move it."""
    assert isinstance(order, Order)
    agent.gate.calls.rules.off_limits().check(*filter(None, [order.folder]))
    if order.folder and run.recorded("need") is None and not await asyncio.to_thread(os.path.isdir, order.folder):
        raise Problem(tr("The folder {folder} is not there.", folder=order.folder))
    if (order.about_new_files or order.about_mail) and not order.attachments:
        real, trial = (NO_MAIL, NO_MAIL_TRIED) if order.about_mail else (NOTHING_NEW, NOTHING_TRIED)
        words = trial if run.reach == "trial" else real
        agent.say(run, "nothing", Message(role="assistant", text=words))
        return words
    route = await agent.route(run, order)
    await read_attachments(agent, run, order)
    return await converse(View(agent, run, route, agent.tools(run)))


@dataclass(frozen=True)
class Runs:
    store: Store
    arrivals: Arrivals
    intake: Intake
    kind: Kind[Submission]
    notify: Callable[[str, str], None]
    troubles: dict[str, str] = field(default_factory=dict)
    """Why a watched folder or inbox cannot be read just now."""

    @cached_property
    def inboxes(self) -> Inboxes:
        return Inboxes(self.store.journal.database)

    def kind_of(self, job: Job) -> Kind[Submission]:
        """A recipe is a kind of task that takes an `Order`."""
        kind = self.intake.runner.kind(job.recipe) if job.recipe else self.kind
        if kind is None or kind.input is not Order:
            raise Problem(tr("A schedule cannot run “{recipe}”.", recipe=job.recipe))
        return kind

    async def when_due(self, id: str) -> None:
        """However many due times have passed, in sleep or behind an unfinished run, they make one run."""
        schedule = self.store.get(id)
        if not self._is_due(schedule):
            return
        batch = await self._batch(schedule, await self._gathered(schedule))
        if self._is_due(now := self.store.get(id)) and now == schedule and schedule.due:
            key = f"{id}@{stamp(schedule.due)}"
            advance = partial(self.store.set_due, id, next_after(schedule.when, self.store.journal.clock()))
            if self.store.ran(key):  # the clock was set back
                advance()
            else:
                self._submit(schedule, batch, Origin(schedule=id, key=key), advance)

    async def when_landed(self, schedule: Stored) -> None:
        """The folder is left alone during a run, whose own output is on record by its end."""
        folder = Path(schedule.job.folder or "")
        if self.store.at_work(schedule.id):
            return
        try:
            self.intake.guard.off_limits().check(folder)
            files = await self.arrivals.landed(schedule.id, folder)
        except Forbidden as refusal:
            self.troubles[schedule.id] = str(refusal)
            return
        except OSError as error:
            self.troubles[schedule.id] = tr("Its folder cannot be read: {strerror}.", strerror=system_words(error))
            return
        self.troubles.pop(schedule.id, None)
        if files:
            batch = await self._batch(schedule, files | self.arrivals.unhandled(schedule.id, folder))
            if self.store.select("id = ?", schedule.id) == [schedule] and not self.store.at_work(schedule.id):
                self._submit(schedule, batch, Origin(schedule=schedule.id))

    async def when_mailed(self, schedule: Stored) -> Task | None:
        """One run for each mail. One that comes back into the inbox, as after an undo, has had its run."""
        while not self.store.at_work(schedule.id):
            look = await self.inboxes.look(schedule.id, schedule.when)
            if self.store.select("id = ?", schedule.id) != [schedule] or self.store.at_work(schedule.id):
                break
            self._note(schedule, look.trouble)
            advance = partial(self.inboxes.advance, schedule.id, look.marks)
            if look.mail and not self.store.ran(key := f"{schedule.id}@{look.mail.key}"):
                return self._submit(
                    schedule, _mailed(schedule, look.mail), Origin(schedule=schedule.id, key=key), advance
                )
            advance()
            if not look.mail:
                break
        return None

    async def now(self, id: str, trial: bool) -> Task:
        """A trial takes the newest file or mail as its example, and leaves what is new for the real run."""
        schedule = self.store.get(id)
        if schedule.when.kind != "mail":
            files = await (asyncio.to_thread(_newest, schedule) if trial else self._gathered(schedule))
            batch = await self._batch(schedule, files)
        elif not trial and (task := await self.when_mailed(schedule)):
            return task
        elif not trial and (trouble := self.troubles.get(id)):
            raise Problem(trouble)
        else:
            batch = _mailed(schedule, await self.inboxes.news().example(schedule.when) if trial else None)
        if task := self.store.at_work(id):
            raise Problem(tr("Its last run, task {id}, has not ended. Answer it or stop it first.", id=task.id))
        return self._submit(self.store.get(id), batch, Origin(schedule=id, reach="trial" if trial else "all"))

    def judge(self, id: str) -> None:
        """Pauses a schedule that keeps failing."""
        if self.store.last_states(id, MOST_FAILURES) == ["failed"] * MOST_FAILURES and not self.store.get(id).paused:
            (last,) = self.store.journal.select("schedule = ? AND state = 'failed' AND parent IS NULL", id, limit=1)
            self.store.pause(
                id,
                tr("It failed {most_failures} times in a row. {error}", most_failures=MOST_FAILURES, error=last.error),
            )
            self.notify(
                tr("A schedule was paused"),
                tr(
                    "{title} failed {most_failures} times in a row. {error}",
                    title=last.title,
                    most_failures=MOST_FAILURES,
                    error=last.error,
                ),
            )

    def _note(self, schedule: Stored, trouble: Problem | None) -> None:
        """Being offline passes by itself. Of anything else the person hears, once."""
        known = self.troubles.pop(schedule.id, None)
        if trouble:
            self.troubles[schedule.id] = str(trouble)
            if known != str(trouble) and not isinstance(trouble, Passing):
                self.notify(tr("A schedule cannot see your mail"), f"{schedule.job.name}: {trouble}")

    def _is_due(self, schedule: Stored) -> bool:
        due = schedule.due and schedule.due <= self.store.journal.clock()
        return bool(due and not schedule.paused and not self.store.at_work(schedule.id))

    async def _gathered(self, schedule: Stored) -> dict[str, str]:
        folder = Path(schedule.job.folder or "")
        if not schedule.takes_files or self.intake.guard.off_limits().holds(folder):
            return {}
        try:
            return await self.arrivals.gathered(schedule.id, folder) | self.arrivals.unhandled(schedule.id, folder)
        except OSError:
            return {}  # the run says so

    async def _batch(self, schedule: Stored, files: dict[str, str]) -> Batch:
        job = schedule.job
        files = dict(islice(files.items(), MOST_FILES if schedule.when.kind == "file" else MOST_ATTACHMENTS))
        paths = [Path(job.folder or "", name) for name in files]
        trails = [await self.arrivals.provenance.trail(schedule.id, path) for path in paths]
        return files, Order(
            text=job.text,
            attachments=[Attachment(kind="file", name=path.name, path=str(path)) for path in paths],
            folder=job.folder,
            model=job.model,
            about_new_files=schedule.takes_files,
            behind=sorted({each for trail in trails for each in trail.behind}),
            doubts=min((trail.doubts for trail in trails), default=0),
        )

    def _submit(self, schedule: Stored, batch: Batch, origin: Origin, along: Callable[[], None] = lambda: None) -> Task:
        job, (files, order) = schedule.job, batch

        def record(task: str) -> None:
            along()
            if origin.reach != "trial":
                self.arrivals.hand_over(schedule.id, files, task)

        title = tr("Trial: {name}", name=job.name) if origin.reach == "trial" else job.name
        order, origin = (
            order.model_copy(update={"project": job.project}),
            replace(origin, agent=tr("Schedule: {name}", name=job.name)),
        )
        return self.intake.start(self.kind_of(job), order, title, job.marks, origin, record)


def _mailed(schedule: Stored, mail: NewMail | None) -> Batch:
    job = schedule.job
    attached = (
        [Attachment(kind="text", name=tr("New mail: {subject}", subject=mail.subject), text=mail.text)] if mail else []
    )
    return {}, Order(text=job.text, attachments=attached, folder=job.folder, model=job.model, about_mail=True)


def _newest(schedule: Stored) -> dict[str, str]:
    try:
        files = listing(Path(schedule.job.folder or "")) if schedule.takes_files else {}
    except OSError:
        return {}
    return dict(sorted(files.items(), key=lambda each: int(each[1].partition("-")[2]))[-1:])
