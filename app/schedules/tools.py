"""The tools with which a schedule is made in the chat."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from app.agent.grants import meant_folders
from app.agent.tools import Action, Check, Result, Scope, Tool
from app.base.language import tr
from app.base.phrases import time_in_words
from app.base.problem import Problem
from app.base.zones import zone_named
from app.protocol.messages import Marks
from app.protocol.schedules import Job, Timing, When
from app.protocol.tasks import Effect, Target
from app.schedules.methods import ScheduleMethods
from app.schedules.phrases import spotted, understood
from app.schedules.times import in_words, preview

TIMES_SHOWN = 3
ABOUT = tr(
    "This will run by itself. A trial run follows now: it changes nothing, and asks for what else the runs need."
)


@dataclass(frozen=True)
class Scheduling:
    methods: ScheduleMethods

    def tools(self) -> list[Tool]:
        return [Tool(Effect.CONFIGURE, self.add_schedule, self._check, self._spot)]

    async def add_schedule(
        self, scope: Scope, when: str, task: str, about_new_files: bool, folder: str = "", zone: str = ""
    ) -> Action:
        """Do a task later, regularly, or when a file or mail arrives. `when`: the day and time, or the event, in
        English. `task`: what to do then. `about_new_files`: whether it is about what is new in a folder."""
        if scope.run.schedule:
            raise Problem(tr("A scheduled run makes no schedules."))
        timing, now = self._when(scope, when, zone)
        about_new_files &= timing.kind != "mail"
        needs_folder = folder or about_new_files or timing.kind == "file"
        folders = (
            scope.folders(folder)
            if needs_folder
            else meant_folders([each for each in scope.grants if not each.standing])
        )
        # The chat's checkout will be gone, so a folder of the project is watched where the person has it.
        folders = [scope.site.lasting(each) for each in folders if needs_folder or each != scope.site.folder]
        if len(folders) > 1 and needs_folder:
            raise Problem(f"Name one folder: {', '.join(map(str, folders))}.")
        job = Job(
            text=task, folder=str(folders[0]) if folders else None, new_files=about_new_files, marks=scope.run.marks
        )
        job.project = scope.run.project
        job = self.methods.checked(timing, job)
        words = in_words(timing)

        async def run() -> Result:
            schedule = await self.methods.create(timing, job, trial=True)
            first = (
                f" Its first run is at {schedule.due.astimezone(now.tzinfo):%A %Y-%m-%d %H:%M}." if schedule.due else ""
            )
            return Result(text=f"The schedule is made: {words}.{first} It is on the Schedules page.", marks=Marks())

        times = [time_in_words(each) for each in preview(timing, now, TIMES_SHOWN).times]
        lines = [
            job.text,
            words,
            tr("Next: {times}", times="; ".join(times)) if len(times) > 1 else "",
            tr("It works in {name}, and saves there. Members see its name.", name=scope.site.name)
            if job.project
            else "",
            tr("It may read and change the files in {folder}", folder=job.folder) if job.folder else "",
            tr("Each run gets the files that are new there.") if about_new_files or timing.kind == "file" else "",
            tr("Each run gets one new mail.") if timing.kind == "mail" else "",
        ]
        existing = self.methods.existing(timing, job)
        return Action(
            tr("Schedule “{name}”", name=job.name),
            [Target(kind="setting", name=job.name)],
            run,
            preview="\n".join(filter(None, lines)),
            key=(
                job.text,
                job.folder,
                timing.model_dump(mode="json", exclude={"at"} if timing.kind == "interval" else None),
            ),
            about=ABOUT,
            obstacle=tr("There is such a schedule already, with the id {id}.", id=existing.id) if existing else "",
        )

    def _spot(self, request: str) -> dict[str, list[str]]:
        return {"when": spotted(request, self.methods.runs.store.journal.clock())}

    def _when(self, scope: Scope, when: str, zone: str) -> tuple[When, datetime]:
        """“In ten minutes” counts from when it was said, so the card stays the same while it waits."""
        clock = self.methods.runs.store.journal.clock
        said = datetime.fromisoformat(scope.run.value(f"{scope.step}/now", lambda: clock().isoformat()))
        timing = understood(Timing(when=when, zone=zone or None), said)
        return timing, said.astimezone(zone_named(timing.zone))

    async def _check(self, scope: Scope, arguments: dict[str, Any]) -> Check:
        with suppress(Problem):
            if (await self.add_schedule(scope, **self.tools()[0].validate(arguments))).obstacle:
                return Check(True, "The schedule is made. It is on the Schedules page.")
            return Check(False)
        return Check()
