"""A folder with a project's files: a person's, or an agent's."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from app.base.background import Background
from app.base.database import new_id, storage_problem
from app.base.problem import Problem
from app.forge.terms import Breach, Unreachable
from app.projects.sync import presence, recycling, wording
from app.projects.sync.contents import Unsteady
from app.projects.sync.disk import Disk
from app.projects.sync.files import Edits, File, within
from app.projects.sync.history import saved
from app.projects.sync.notes import Entry, Notes
from app.projects.sync.receiving import Meter, Progress, Receipt
from app.projects.sync.rules import PRIVATE, Rules
from app.projects.sync.store import Store
from app.projects.sync.survey import Survey
from app.protocol.forge import Change, Violation
from app.protocol.projects import Saved

Value = TypeVar("Value")

CLOSED = "This folder is no longer synced."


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


class Checkout:
    def __init__(
        self,
        notes: Path,
        path: Path,
        store: Store,
        task: str | None,
        rules: Callable[[Path], Rules],
        on_update: Callable[["Checkout"], None],
    ) -> None:
        self.id = notes.stem
        self.path = path
        self.store = store
        self.task = task
        """A person's folder has none."""
        self.notes = Notes(notes)
        self.progress: Progress = lambda words, share: None
        """May be called from any thread."""
        self.on_unheard_save: Callable[[Change], None] = lambda change: None
        """Hears of one that was unasked, or that was cut off and turns out to have been accepted."""
        self.received_to: str | None = ""
        """The head that it was last updated to."""
        self.unsettled = False
        """Whether the last look found files that are still being written."""
        self.not_sent: list[Violation] = []
        self.not_received: list[Violation] = []
        self._disk = Disk(path, personal=task is None)
        self._rules = rules
        self._on_update = on_update
        self._turn = asyncio.Lock()
        self._works = Background()
        self._closed = False

    async def changed(self) -> Edits:
        """What a save would send. It needs no network."""
        return (await self.survey()).edits

    async def survey(self, quiet_seconds: float = 0) -> Survey:
        return await self._in_turn(lambda: self._survey(quiet_seconds))

    async def save(self, message: str, agent: str = "", key: str | None = None) -> Saved:
        """All of it or nothing. A key that has been saved before gives that change again."""
        return await self.send(Saving(message, agent, key))

    async def send(self, saving: Saving) -> Saved:
        async def work() -> Saved:
            if saving.message and self.task is None:  # kept for the background, should this fail
                await asyncio.to_thread(self.notes.write, {}, message=saving.message)
            await self._catch_up()
            if saving.key and (change := await self.store.remote.accepted(saving.key)):
                result = saved(change, self.store.snapshot)
            else:
                result = await self._send(saving)
            if result.change:
                with suppress(Unreachable):  # it is saved, and the rest comes with the next update
                    result.received = await self._receive()
            else:
                result.received = await self._receive()
            result.left_out = [*self.not_sent, *self.not_received]
            return result

        return await self._in_turn(work)

    async def update(self, ask: bool = True) -> list[str]:
        """Gives the files that changed. Without `ask`, it goes by the head as this computer knows it."""

        async def work() -> list[str]:
            await self._catch_up(ask)
            return await self._receive()

        return await self._in_turn(work)

    async def pointers(self) -> dict[str, int]:
        """The sizes of the files that have not been fetched."""
        survey = await self.survey()
        return {path: it.local.size for path, it in survey.entries.items() if _unfetched(path, survey) and it.local}

    async def fetch(self, paths: Iterable[str]) -> None:
        """Files, or folders with all that they hold."""
        places = ["" if path == "." else path.strip("/") for path in paths]

        async def work() -> None:
            survey = await self._survey()
            if stubs := {p: it for p, it in survey.entries.items() if _unfetched(p, survey) and within(p, places)}:
                receipt = self._receipt()
                await receipt.fetch(stubs)
                if receipt.left_out:
                    raise Breach(receipt.left_out)

        await self._in_turn(work)

    async def bring_back(self, places: list[str]) -> list[str]:
        """The files that were deleted here, as long as that is not saved."""

        async def work() -> list[str]:
            edits = (await self._survey()).edits
            gone = [path for path, file in edits.items() if not file and within(path, places)]
            await asyncio.to_thread(self.notes.write, dict.fromkeys(gone, Entry()))
            await self._catch_up()
            await self._receive()
            return sorted(gone)

        return await self._in_turn(work)

    async def clean(self) -> None:
        """Takes out all that a fresh checkout would not have. The next update fills the gaps."""

        async def work() -> None:
            await asyncio.to_thread(recycling.clean, self._disk, self.notes, await self._survey())

        await self._in_turn(work)

    async def close(self) -> None:
        self._closed = True
        await self._works.finish()

    async def _in_turn(self, work: Callable[[], Coroutine[Any, Any, Value]]) -> Value:
        """To its end even if the caller leaves, since a thread cannot be stopped."""

        async def alone() -> Value:
            async with self._turn:
                if self._closed:
                    raise Problem(CLOSED)
                try:
                    await asyncio.to_thread(presence.check, self._disk, self.id, self.notes)
                    return await work()
                except OSError as error:
                    raise storage_problem(self.path / "file", error) from error

        return await asyncio.shield(self._works.start(alone()))

    async def _survey(self, quiet_seconds: float = 0) -> Survey:
        rules, head = self._rules(self.path), self.store.snapshot

        def look() -> Survey:
            survey = Survey(self._disk, self.notes.entries(), head, rules, quiet_seconds)
            self.notes.write(survey.learned)
            return survey

        survey = await asyncio.to_thread(look)
        self.not_sent, self.unsettled = survey.left_out, bool(survey.young)
        return survey

    async def _catch_up(self, ask: bool = True) -> None:
        """Finds out what became of a save that was cut off."""
        facts = await asyncio.to_thread(self.notes.facts)
        if sending := facts.get("sending"):
            if change := await self.store.remote.accepted(sending["key"]):
                self.on_unheard_save(change)
                edits = {path: file and File(*file) for path, file in sending["edits"].items()}
                await asyncio.to_thread(self.notes.sent, edits)
            else:
                await asyncio.to_thread(self.notes.write, {}, sending=None)
        head = await self.store.refresh() if ask or sending or not self.store.snapshot.commit else self.store.snapshot
        # The time of a change outlasts compaction and erasing, but not a backup from before it.
        if (
            (seen := facts.get("seen"))
            and seen["commit"] != head.commit
            and await self._time(seen["number"]) != seen["time"]
        ):
            await asyncio.to_thread(self.notes.went_back, head.files)

    async def _send(self, saving: Saving) -> Saved:
        survey = await self._survey(saving.quiet_seconds)
        if saving.whole and (faults := [each for each in survey.left_out if each.rule not in PRIVATE]):
            raise Breach(faults)
        if survey.young and saving.patient:
            return Saved()
        if self.task is None and not saving.emptied:
            presence.check_deletions(survey, deliberate=saving.whole)
        edits, key = survey.edits, saving.key or new_id()
        base = {path: entry.base for path, entry in survey.entries.items() if entry.base}
        named = saving.message or (await asyncio.to_thread(self.notes.facts)).get("message")
        while edits:
            await asyncio.to_thread(self.notes.write, {}, sending={"key": key, "edits": edits})
            files = {path: file for path, file in edits.items() if file}
            sources = {path: partial(self._disk.open, path) for path in files if not survey.entries[path].stub}
            message, meter = named or wording.summary(edits, base), Meter("Sending", files, self.progress)
            try:
                result = await self.store.commit(edits, base, message, saving.agent, key, sources, meter.moved)
            except (Breach, Unsteady) as problem:
                refused = problem.violations if isinstance(problem, Breach) else []
                out = {problem.path} if isinstance(problem, Unsteady) else {each.path for each in refused}
                if saving.whole or not out & edits.keys():
                    raise
                self.not_sent = [*self.not_sent, *refused]
                self.unsettled |= not refused
                edits = {path: file for path, file in edits.items() if path not in out}
            else:
                if saving.unasked and result.change:
                    self.on_unheard_save(result.change)
                await asyncio.to_thread(self.notes.sent, edits)
                return result
        if named and self.task is None:
            await asyncio.to_thread(self.notes.write, {}, message=None)
        return Saved()

    async def _receive(self) -> list[str]:
        head, receipt = self.store.snapshot, self._receipt()
        if self.task is None and head.commit not in (None, self.received_to):
            seen = {"commit": head.commit, "number": head.number, "time": await self._time(head.number)}
            await asyncio.to_thread(self.notes.write, {}, seen=seen)
        await receipt.update()
        self.not_received, self.received_to = receipt.left_out, head.commit
        self._on_update(self)
        return sorted(receipt.received)

    async def _time(self, number: int) -> float | None:
        change = await self.store.history.find(number)
        return change.time.timestamp() if change else None

    def _receipt(self) -> Receipt:
        return Receipt(self._disk, self.notes, self.store.contents, self.store.snapshot, self.progress)


def _unfetched(path: str, survey: Survey) -> bool:
    return survey.entries[path].stub and path in survey.present
