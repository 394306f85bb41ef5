"""Saving what has changed in a checkout."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from app.base.database import new_id
from app.base.language import tr
from app.forge.terms import Breach
from app.projects.sync import presence, wording
from app.projects.sync.clashes import clashes_in
from app.projects.sync.contents import Unsteady
from app.projects.sync.disk import Disk
from app.projects.sync.files import Files, same
from app.projects.sync.lines import LONGEST
from app.projects.sync.notes import Notes
from app.projects.sync.rules import PRIVATE
from app.projects.sync.store import Store
from app.projects.sync.survey import Survey
from app.projects.sync.traffic import Traffic
from app.protocol.forge import Change
from app.protocol.projects import Saved

UNSEEN_SECONDS = 10
"""Nobody reads a change and undoes it so soon after it has arrived."""


@dataclass(frozen=True)
class Saving:
    message: str = ""
    agent: str = ""
    key: str | None = None
    whole: bool = True
    """Fails where a file breaks a rule. Else that file is left out."""
    emptied: bool = False
    """The person means it, although every file is gone."""
    quiet_seconds: float = 0
    """Files that were written more recently are left for later."""
    patient: bool = False
    """All others then wait with them."""
    unasked: bool = False
    """No command stands for it in the audit log."""


class Dispatch:
    """One save of a checkout."""

    def __init__(self, disk: Disk, notes: Notes, store: Store, survey: Survey, saving: Saving) -> None:
        self._disk = disk
        self._notes = notes
        self._store = store
        self._survey = survey
        self._saving = saving
        self.left_out = [*survey.left_out]
        self.unsettled = bool(survey.young)

    async def send(self, traffic: Traffic, on_unasked: Callable[[Change], None]) -> Saved:
        survey, saving, notes = self._survey, self._saving, self._notes
        if saving.whole and (faults := [each for each in survey.left_out if each.rule not in PRIVATE]):
            raise Breach(faults)
        if survey.young and saving.patient:
            return Saved()
        if self._disk.personal and not saving.emptied:
            presence.check_deletions(survey, deliberate=saving.whole)
        edits, key = survey.edits, saving.key or new_id()
        known = {path: entry.base for path, entry in survey.entries.items() if entry.base}
        base = await self._begun_from(known) if edits and self._disk.personal else known
        named = saving.message or (await asyncio.to_thread(notes.facts)).get("message")
        while edits:
            await asyncio.to_thread(notes.write, {}, sending={"key": key, "edits": edits})
            files = {path: file for path, file in edits.items() if file}
            sources = {path: partial(self._disk.open, path) for path in files if not survey.entries[path].stub}
            message, moved = named or wording.summary(edits, known), traffic.meter(tr("Sending"), files)
            try:
                async with traffic.transfer():
                    result = await self._store.commit(edits, base, message, saving.agent, key, sources, moved)
            except (Breach, Unsteady) as problem:
                refused = problem.violations if isinstance(problem, Breach) else []
                out = {problem.path} if isinstance(problem, Unsteady) else {each.path for each in refused}
                if saving.whole or not out & edits.keys():
                    raise
                self.left_out += refused
                self.unsettled |= not refused
                edits = {path: file for path, file in edits.items() if path not in out}
            else:
                if saving.unasked and result.change:
                    on_unasked(result.change)
                await asyncio.to_thread(notes.sent, edits)
                return result
        if named and self._disk.personal:
            await asyncio.to_thread(notes.write, {}, message=None)
        return Saved()

    async def _begun_from(self, known: Files) -> Files:
        """An editor without a lock file can save what it showed before a newer version arrived.

        If the person had time to undo that on purpose, nothing is merged: without a base it is a clash.
        """
        base, head, edits = dict(known), self._store.snapshot.files, self._survey.edits
        for path, (earlier, arrived) in (await asyncio.to_thread(self._notes.replaced)).items():
            edit, later = edits.get(path), known.get(path)
            if not (later and edit) or same(earlier, later) or edit.size > LONGEST:
                continue
            with suppress(OSError):  # the save itself finds that it has gone
                if await self._store.contents.passes_over(path, earlier, later, partial(self._disk.open, path)):
                    del base[path]
                    unseen = (found := self._disk.find(path)) and found.st_mtime < arrived + UNSEEN_SECONDS
                    if unseen or any(it.path == path and same(head[it.other], earlier) for it in clashes_in(head)):
                        base[path] = earlier
        return base
