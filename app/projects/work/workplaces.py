"""The life of a task's checkout: it is made, worked in, saved at the end, and given back."""

import asyncio
import json
import logging
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from app.agent.briefing import Briefing
from app.agent.calls import Call
from app.agent.run import Run
from app.agent.sites import Site
from app.base.database import StorageProblem
from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem
from app.base.prompts import prompt
from app.projects.ground import Ground
from app.projects.sync import wording
from app.projects.sync.sending import Saving
from app.projects.work.door import EXPLORER
from app.projects.work.leaving import BETWEEN_TURNS, Leaving, Told
from app.projects.work.saving import CLASHES, MOST_NAMED, briefly, once_online, record
from app.projects.work.site import SAVE, Workplace, unsaved
from app.protocol.forge import RESERVED
from app.protocol.meetings import FOLLOW_UP, MINUTES, RETRY
from app.protocol.messages import Message
from app.protocol.tasks import ENDED, EXAMINATION, EXAMINER

if TYPE_CHECKING:
    from app.projects.room import Room

log = logging.getLogger(__name__)

WHY = tr("The task had ended, with work that was not saved.")
READING = ("search_project", "explore_project", "project_history", "read_project", "fetch_files")
SAVED_BY_ITSELF = "What you change is saved there when you are done."
NOT_SAVED = "Nothing can be saved there from this conversation. The person gets copies of what you change."
WITHOUT_CHECKOUT = (EXPLORER, EXAMINATION, EXAMINER, MINUTES, FOLLOW_UP, RETRY)
"""They change nothing in their project, and must not wait for its server."""
MOST_SAVES = 5
UNFINISHED = tr("The task did not finish.")


class Workplaces:
    def __init__(self, ground: Ground, room: "Room") -> None:
        self._ground = ground
        self._room = room
        self._leaving = Leaving(ground)
        self._open: dict[str, Workplace] = {}
        self._closing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def site(self, run: Run) -> Site:
        return self._open.get(run.root) or Site()

    def brief(self, run: Run) -> Briefing:
        site = self._open[run.root]
        saves = site.may_save(run)
        name = json.dumps(site.known.name.replace("<", " "), ensure_ascii=False)
        words = prompt("project", name=name, saving=SAVED_BY_ITSELF if saves else NOT_SAVED)
        return Briefing(words, [*READING, "add_to_file", *[SAVE] * (saves and not run.is_child)])

    async def around(self, run: Run, work: Callable[[], Awaitable[str]]) -> str:
        if run.kind in WITHOUT_CHECKOUT:
            return await work()
        held = "conversation = ? AND id IN (SELECT task FROM task_checkouts)"
        for earlier in self._ground.journal.select(held, run.conversation):
            await self.close(earlier.id)  # this turn goes on from what that one has seen
        site = self._open[run.root] = await once_online(self._ground, run, "checkout", partial(self._enter, run))
        if run.is_child:
            return await work()
        try:
            answer = site.plain(await work())
            refusal = await self._save_the_rest(run, site)
        except StorageProblem:
            raise
        except Exception as error:
            error.add_note(
                "\n".join(filter(None, [*run.noted(CLASHES), await self._leave(site, UNFINISHED, "in the error")]))
            )
            raise
        if clashes := "\n".join(filter(None, run.noted(CLASHES))):
            self._ground.agent.say(run, "clashes", Message(role="assistant", text=clashes))
        left = await self._leave(site, refusal, "in the error" if site.may_save(run) else "in the answer")
        if left and site.may_save(run):  # a schedule must not seem to work
            raise Problem(f"{clashes}\n{left}".strip())
        return "\n\n".join(filter(None, [answer, clashes, left]))

    async def close(self, task: str) -> None:
        """For a task that has ended. Where its unsaved work cannot be set aside, the checkout stays for another try."""
        journal, database = self._ground.journal, self._ground.database
        async with self._closing.setdefault(task, asyncio.Lock()):
            held = database.one("SELECT * FROM task_checkouts WHERE task = ?", task)
            if held is None or any(each.state not in ENDED for each in journal.select("root = ?", task)):
                return
            try:
                if held["closing"] is None and held["path"] and journal.select("id = ?", task):
                    changed = await self._unsaved(task, held["project"])
                    await self._leaving.leave(task, changed, UNFINISHED, "afterwards")
                    journal.announce(task)
                await self._room.projects.release_task(task)
            except Exception:
                log.exception("A checkout could not be given back")
                return
            self._leaving.forget(task)
            self._open.pop(task, None)

    async def _enter(self, run: Run) -> Workplace:
        projects, database = self._room.projects, self._ground.database
        assert run.project
        if run.project not in (each.id for each in projects.known()):
            raise Problem(tr("Its project was deleted, or you are no longer a member."))
        known = projects.get(run.project)
        database.run("INSERT OR IGNORE INTO task_checkouts VALUES (?, ?, ?, '', NULL)", run.root, run.owner, known.id)
        if new := database.one("SELECT 1 FROM task_checkouts WHERE task = ? AND path = ''", run.root):
            run.progress(tr("Opening {name}", name=known.name))
            # The task should find what the person has saved a moment ago, and a reader may be a writer by now.
            works: list[Awaitable[object]] = [
                it.sync(Saving(whole=False, unasked=True)) for it in self._room.folders.of(known)
            ]
            await briefly([*works, *([projects.ask(known.forge)] if known.role == "reader" else [])])
            known = projects.get(known.id)
        site = Workplace(self._ground, self._room, known, await projects.checkout(known, run.root), run)
        with suppress(OSError):  # the sandbox can only protect what is there, and the text comes later
            (site.folder / RESERVED).mkdir(exist_ok=True)
        if new:
            with database.transaction():
                database.run("UPDATE task_checkouts SET path = ? WHERE task = ?", str(site.folder), run.root)
                self._leaving.move_seen(run.root, BETWEEN_TURNS, f"{site.folder}{os.sep}")
        return site

    async def _save_the_rest(self, run: Run, site: Workplace) -> str:
        """Says why not. A message that the person adds while it waits can lead to more work, and so to another save."""
        agent = self._ground.agent
        for number in range(1, MOST_SAVES + 1):
            step = f"save{number}"
            if (arguments := run.recorded(f"{step}/message")) is None:
                found = await site.checkout.survey()
                if not found.edits and (number > 1 or not found.left_out):
                    return "\n".join(f"{each.path}: {each.words}" for each in found.left_out[:MOST_NAMED])
                message = wording.summary(found.edits, site.checkout.store.snapshot.files) or tr("Changes")
                arguments = run.value(f"{step}/message", partial(json.dumps, {"message": message}))
            call = Call(step, SAVE, arguments, WHY)
            result = await agent.gate.call(run, call)
            if result.outcome != "allowed":
                return result.text
            agent.show(run, call, result)
        return tr("Its files kept changing.")

    async def _leave(self, site: Workplace, why: str, told: Told) -> str:
        try:
            return await self._leaving.leave(site.task, unsaved(await site.checkout.survey()), why, told)
        except OSError as error:
            return tr(
                "What it has not saved is still in {folder}, since it could not be copied: {strerror}.",
                folder=site.folder,
                strerror=system_words(error),
            )

    async def _unsaved(self, task: str, project: str) -> list[str] | None:
        """None where the project has gone, and with it what could tell."""
        try:
            known = self._room.projects.get(project)
            checkout = await self._room.projects.checkout(known, task)
            found = await checkout.survey()
        except StorageProblem:
            raise
        except Problem:
            return None
        cut = "SELECT name FROM steps WHERE task = ? AND state = 'cut' AND json_extract(intent, '$.tool') = ?"
        for (step,) in self._ground.database.all(cut, task, SAVE):
            with suppress(Problem):  # a save that was stopped may have arrived, and then undo must know of it
                if change := await checkout.store.remote.accepted(f"{task}/{step}"):
                    record(self._ground, known, task, step, change)
                    await checkout.update()
                    found = await checkout.survey()
        return unsaved(found)
