"""Making and changing schedules: from a view, where that is its own approval, and from the chat, where it is asked."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.agent.calls import Calls
from app.agent.conversations import title_of
from app.agent.intake import LONGEST_ADDED
from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem
from app.base.zones import zone_named
from app.protocol import schedules as requests
from app.protocol.conversations import Submission
from app.protocol.schedules import Job, Preview, Schedule, When
from app.protocol.tasks import Effect, Task
from app.schedules.landing import listing
from app.schedules.phrases import understood
from app.schedules.runs import Runs
from app.schedules.store import Stored
from app.schedules.timers import Timers
from app.schedules.times import in_words, next_after, preview

BY_THE_PERSON = tr("You paused it.")


@dataclass(frozen=True)
class ScheduleMethods:
    runs: Runs
    timers: Timers
    calls: Calls
    check_model: Callable[[str], object]

    async def preview(self, request: requests.PreviewSchedule) -> Preview:
        after = request.after or self.runs.store.journal.clock()
        after = after.replace(tzinfo=after.tzinfo or zone_named(request.zone))
        return preview(understood(request, after), after, request.count)

    async def add(self, request: requests.AddSchedule) -> Schedule:
        with self._recorded("add_schedule", when=request.timing.when, **_shown(request.job)):
            when = understood(request.timing, self.runs.store.journal.clock())
            job = self.checked(when, await self._placed(request.job, None))
            return self._schedule(await self.create(when, job, request.trial))

    async def edit(self, request: requests.EditSchedule) -> Schedule:
        store = self.runs.store
        changes = {
            **({"when": request.timing.when} if request.timing else {}),
            **(_shown(request.job) if request.job else {}),
        }
        with self._recorded("edit_schedule", schedule=request.id, **changes):
            old, now = store.get(request.id), store.journal.clock()
            when = understood(request.timing, now) if request.timing else old.when
            fixed = {"recipe": old.job.recipe} | ({"project": old.job.project} if old.job.recipe else {})
            job = (request.job or old.job).model_copy(update=fixed)
            job = self.checked(when, job, moved=bool(request.job))
            job = await self._placed(job, old.job.project)
            job.marks |= old.job.marks
            files = await _files(when, job)
            marks = None if old.when.kind == when.kind else await self.runs.inboxes.now(when)
            old = store.get(request.id)
            with store.journal.database.transaction():
                store.change(old.id, when, job, next_after(when, now) if request.timing else old.due)
                if job.folder != old.job.folder or not old.takes_files:
                    self.runs.arrivals.begin(old.id, files)
                if marks is not None:
                    self.runs.inboxes.begin(old.id, marks)
            self.timers.changed()
            return self._schedule(store.get(old.id))

    async def get(self, request: requests.GetSchedule) -> Schedule:
        return self._schedule(self.runs.store.get(request.id))

    async def list_schedules(self, request: requests.ListSchedules) -> list[Schedule]:
        has_words = "instr(casefold(json_extract(body, '$.job.name') || ' ' || json_extract(body, '$.job.text')), ?)"
        found = self.runs.store.select(has_words, request.search.strip().casefold(), limit=request.limit)
        return [self._schedule(each) for each in found]

    async def pause(self, request: requests.PauseSchedule) -> Schedule:
        """What it would have run in the pause is not made up for, unless that was its only time."""
        store = self.runs.store
        with self._recorded("pause_schedule" if request.paused else "resume_schedule", schedule=request.id):
            schedule = store.get(request.id)
            with store.journal.database.transaction():
                store.pause(schedule.id, BY_THE_PERSON if request.paused else None)
                if schedule.paused and schedule.when.kind != "once":
                    store.set_due(schedule.id, next_after(schedule.when, store.journal.clock()))
        self.timers.changed()
        self.timers.look_for_mail(request.id)
        return self._schedule(store.get(request.id))

    async def run(self, request: requests.RunSchedule) -> Task:
        with self._recorded("run_schedule", schedule=request.id, trial=request.trial):
            return await self.runs.now(request.id, request.trial)

    async def remove(self, request: requests.RemoveSchedule) -> None:
        store = self.runs.store
        with self._recorded("remove_schedule", schedule=request.id):
            store.pause(store.get(request.id).id, BY_THE_PERSON)
            while task := store.at_work(request.id):
                await self.runs.intake.runner.cancel(task.id)
            store.remove(request.id)
        self.timers.changed()

    def checked(self, when: When, job: Job, moved: bool = True) -> Job:
        if not 0 < len(job.text.strip()) <= LONGEST_ADDED:
            raise Problem(
                tr(
                    "Write what the schedule should do, in at most {longest_added:,} characters.",
                    longest_added=LONGEST_ADDED,
                )
            )
        self.runs.kind_of(job)
        if job.recipe and (when.kind in ("file", "mail") or job.folder or job.allow or job.new_files):
            raise Problem(tr("This schedule runs at set times, and takes no folder and no approvals."))
        if when.kind == "mail":
            self.runs.inboxes.news().accounts()  # says so if there is none
            job = job.model_copy(update={"new_files": False})
        if not job.folder and (when.kind == "file" or job.new_files):
            raise Problem(tr("Name the folder whose new files it is about."))
        self.runs.intake.check(Submission(allow=job.allow))
        if job.model:
            self.check_model(job.model)
        folder = str(self.runs.intake.folder(job.folder)) if job.folder and moved else job.folder
        return job.model_copy(
            update={
                "folder": folder,
                "name": title_of(job.name or job.text),
                "text": job.text.strip(),
            }
        )

    def of_recipe(self, recipe: str) -> list[Schedule]:
        return [
            self._schedule(each) for each in self.runs.store.select("json_extract(body, '$.job.recipe') = ?", recipe)
        ]

    def existing(self, when: When, job: Job) -> Stored | None:
        """An interval is the same whenever it began."""
        same_time = {"at"} if when.kind == "interval" else set()
        for each in self.runs.store.select("json_extract(body, '$.job.text') = ?", job.text):
            same_job = each.job.model_dump(exclude={"marks", "name"}) == job.model_dump(exclude={"marks", "name"})
            if same_job and each.when.model_dump(exclude=same_time) == when.model_dump(exclude=same_time):
                return each
        return None

    async def create(self, when: When, job: Job, trial: bool) -> Stored:
        files, marks = await _files(when, job), await self.runs.inboxes.now(when)
        if schedule := self.existing(when, job):
            return schedule
        due = when.at if when.kind == "once" else next_after(when, self.runs.store.journal.clock())

        def begin(id: str) -> None:
            self.runs.arrivals.begin(id, files)
            self.runs.inboxes.begin(id, marks)

        schedule = self.runs.store.add(when, job, due, begin)
        try:
            if trial:
                await self.runs.now(schedule.id, trial=True)
        finally:
            self.timers.changed()
        return schedule

    async def _placed(self, job: Job, known: str | None) -> Job:
        if job.project and job.project != known:
            return job.model_copy(update={"project": await self.runs.intake.gate.sites().find(job.project)})
        return job.model_copy(update={"project": job.project or None})

    def _schedule(self, stored: Stored) -> Schedule:
        store = self.runs.store
        return Schedule(
            **dict(stored.job),
            id=stored.id,
            when=stored.when,
            words=in_words(stored.when),
            next=stored.due.astimezone(zone_named(stored.when.zone)) if stored.due and not stored.paused else None,
            paused=stored.paused,
            trouble=self.runs.troubles.get(stored.id),
            last=next(iter(store.journal.select("schedule = ? AND parent IS NULL", stored.id, limit=1)), None),
            grants=store.grants.of_schedule(stored.id),
        )

    def _recorded(self, tool: str, **arguments: Any) -> AbstractContextManager[None]:
        return self.calls.own_command(tool, Effect.CONFIGURE, **arguments)


def _shown(job: Job) -> dict[str, Any]:
    return job.model_dump(
        include={"text", "folder", "allow", *(name for name in ("project", "recipe") if dict(job)[name])}
    )


async def _files(when: When, job: Job) -> dict[str, str]:
    try:
        return (
            await asyncio.to_thread(listing, Path(job.folder))
            if job.folder and (when.kind == "file" or job.new_files)
            else {}
        )
    except OSError as error:
        raise Problem(
            tr("{folder} cannot be read: {strerror}.", folder=job.folder, strerror=system_words(error))
        ) from None
