"""A folder with a project's files: a person's, or an agent's."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from app.base.background import Background
from app.base.database import storage_problem
from app.base.problem import Problem
from app.forge.terms import Breach, Unreachable
from app.projects.sync import presence, recycling
from app.projects.sync.disk import Disk
from app.projects.sync.files import Edits, File, within
from app.projects.sync.history import saved
from app.projects.sync.notes import Entry, Notes
from app.projects.sync.receiving import Receipt
from app.projects.sync.rules import Rules
from app.projects.sync.sending import Dispatch, Saving
from app.projects.sync.store import Store
from app.projects.sync.survey import Survey
from app.projects.sync.traffic import CLOSED, Traffic
from app.protocol.forge import Change, Violation
from app.protocol.projects import Saved

Value = TypeVar("Value")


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
        self.traffic = Traffic()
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

    async def mend(self) -> bool:
        """Says whether a power cut had damaged files. The next update brings them again."""
        limits = self.store.snapshot.limits
        return await self._in_turn(lambda: asyncio.to_thread(recycling.mend, self._disk, self.notes, limits))

    async def close(self) -> None:
        self.traffic.close()
        await self._works.finish()

    async def _in_turn(self, work: Callable[[], Coroutine[Any, Any, Value]]) -> Value:
        """To its end even if the caller leaves, since a thread cannot be stopped."""

        async def alone() -> Value:
            async with self._turn:
                if self.traffic.closed:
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
        dispatch = Dispatch(self._disk, self.notes, self.store, await self._survey(saving.quiet_seconds), saving)
        try:
            return await dispatch.send(self.traffic, self.on_unheard_save)
        finally:
            self.not_sent, self.unsettled = dispatch.left_out, dispatch.unsettled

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
        return Receipt(self._disk, self.notes, self.store.contents, self.store.snapshot, self.traffic, self._rules)


def _unfetched(path: str, survey: Survey) -> bool:
    return survey.entries[path].stub and path in survey.present
