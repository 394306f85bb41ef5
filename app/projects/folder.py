"""One of the person's folders, synced in the background."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.forge.terms import Breach, NotAllowed
from app.projects.ground import Ground
from app.projects.known import ANOTHERS, GONE, Known, Link
from app.projects.projects import Projects
from app.projects.sync.checkout import Checkout
from app.projects.sync.pace import Pace
from app.projects.sync.presence import Emptied, Missing
from app.projects.sync.sending import Saving
from app.projects.telling import Telling
from app.protocol.projects import Folder, Saved

if TYPE_CHECKING:
    from app.projects.sync.watching import Watch

log = logging.getLogger(__name__)

MEMORY_SECONDS, PROGRESS_SECONDS = 300, 0.25
READER = tr("You may read this project but not change it, so your edits stay in this folder. Ask an owner for more.")
OFFLINE = tr("{} Your changes stay in the folder, and are saved when it answers again.")
FAULT = tr("Something went wrong inside Deskhand. It tries again; daemon.log has the details.")


class OnlyReads(Problem):
    pass


class SyncedFolder:
    def __init__(self, ground: Ground, projects: Projects, link: Link, known: Known) -> None:
        self.link = link
        self._ground = ground
        self._projects = projects
        self._telling = Telling(ground, link, known.name)
        self._pace = Pace(lambda: ground.settings.last_good().projects, polls=bool(known.forge))
        self._loop = asyncio.get_running_loop()
        self._wake, self._turn = asyncio.Event(), asyncio.Lock()
        self._watch: Watch | None = None
        self._checkout: Checkout | None = None
        self._trouble: Problem | None = None
        self._held: Problem | None = None
        """Why the person's edits stay here, while others' work still arrives."""
        self._doing: tuple[str, float | None] | None = None
        self._unsaved = False
        self._commit: str | None = ""
        self._memory_at = self._told_at = 0.0
        self._shown = self.state()
        self._task = asyncio.create_task(self._run())

    def state(self) -> Folder:
        checkout = self._checkout
        left_out = [*checkout.not_sent, *checkout.not_received][:1000] if checkout else []
        folder = Folder(path=str(self.link.path), id=self.link.id, state="synced", left_out=left_out)
        if self._doing:
            folder.state, (folder.words, folder.share) = "syncing", self._doing
        elif problem := self._trouble or self._held:
            folder.state, folder.words = "offline" if isinstance(problem, Passing) else "stopped", str(problem)
            folder.emptied = isinstance(problem, Emptied)
        elif self._unsaved:
            folder.state, folder.words = "unsaved", tr("Your changes are saved in a moment.")
        elif self._commit == "":
            folder.state, folder.words = "syncing", tr("Looking for changes")
        return folder

    def hurry(self) -> None:
        self._pace.hurry()
        self._wake.set()

    async def sync(self, saving: Saving) -> Saved:
        async with self._working(saves=True) as checkout:
            try:
                return await self._save(checkout, saving)
            except (Emptied, OnlyReads):
                await checkout.update()
                raise

    async def receive(self) -> list[str]:
        async with self._working(saves=False) as checkout:
            head = await checkout.store.refresh()
            return await checkout.update(ask=False) if head.commit != self._commit or self._waiting else []

    async def bring_back(self, places: list[str]) -> list[str]:
        async with self._working(saves=False) as checkout:
            back = await checkout.bring_back(places)
            self._held = None
            self._pace.touch()
            return back

    async def stop(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        self._unwatch()

    async def _run(self) -> None:
        while True:
            self._wake.clear()
            seconds, saves = self._pace.next()
            if seconds > 0 or self._turn.locked():
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds if seconds > 0 else None):
                        await self._wake.wait()
                continue
            try:
                await (self._save_quietly() if saves else self.receive())
            except Problem:
                pass
            except Exception:
                log.exception("A folder could not be synced")
            self._telling.announce(self.state())

    async def _save_quietly(self) -> None:
        quiet = self._ground.settings.last_good().projects.quiet_seconds
        await self.sync(Saving(whole=False, unasked=True, quiet_seconds=quiet, patient=not self._pace.overdue))

    async def _save(self, checkout: Checkout, saving: Saving) -> Saved:
        if self._known().role == "reader" and await checkout.changed():
            await self._projects.ask(self._known().forge)
            if self._known().role == "reader":
                raise OnlyReads(READER)
        if not (rules := self._ground.calls.rules).allows("save_project") and await checkout.changed():
            raise OnlyReads(str(rules.known().tool_refusal("save_project")))
        saved = await checkout.send(saving)
        self._held, self._unsaved = None, self._unsaved and checkout.unsettled
        return saved

    @asynccontextmanager
    async def _working(self, saves: bool) -> AsyncIterator[Checkout]:
        async with self._turn:
            self._pace.begin(saves)
            try:
                checkout = await self._opened()
                try:
                    yield checkout
                except NotAllowed:
                    await self._projects.ask(checkout.store.address)
                    if self._known().role == "reader":
                        raise OnlyReads(READER) from None
                    raise
                await self._visit_memory()
            except (Emptied, OnlyReads) as problem:
                self._held = problem
                self._went_well(saves)
                raise
            except BaseException as error:
                self._went_badly(error, saves)
                if isinstance(error, Passing):
                    raise Passing(OFFLINE.format(error)) from None
                raise
            else:
                self._went_well(saves)
            finally:
                self._doing = None
                self._wake.set()
                self._show()

    def _went_well(self, saved: bool) -> None:
        assert self._checkout
        commit, self._trouble = self._checkout.received_to, None
        lively, self._commit = commit != self._commit, commit
        watched, unsettled = self._watch is not None, self._checkout.unsettled
        self._pace.done(saved=saved, unsettled=unsettled, watched=watched, lively=lively, waiting=self._waiting)

    def _went_badly(self, error: BaseException, saving: bool) -> None:
        self._pace.failed(saving)
        if isinstance(error, Missing):
            self._unwatch()
        if isinstance(error, Breach) and self._checkout and self._checkout.not_sent:
            self._pace.touch()  # the other files go in the background
        elif isinstance(error, Passing):
            self._trouble = Passing(OFFLINE.format(error))
        elif isinstance(error, Exception):
            self._trouble = error if isinstance(error, Problem) else Problem(FAULT)

    @property
    def _waiting(self) -> bool:
        """For a file that another program has open."""
        return bool(self._checkout and any(each.rule == "in-use" for each in self._checkout.not_received))

    def _known(self) -> Known:
        known = self._projects.register.by_id(self.link.project)
        if known is None or known.gone:
            raise Problem(GONE)
        return known

    async def _opened(self) -> Checkout:
        self._ground.calls.rules.check_work()
        self._ground.guard.off_limits().check(self.link.path)
        if self.link.owner != self._ground.session.owner():
            raise Problem(ANOTHERS.format(self.link.path))
        if (known := self._projects.register.by_id(self.link.project)) and known.gone:
            await self._projects.ask(known.forge)
        known = self._known()
        if self._checkout is None or self._checkout.store.dropped:
            store = await self._projects.store(known.forge, known.id)
            self._checkout = self._projects.open(self.link.id, self.link.path, store, None)
            self._checkout.traffic.progress, self._checkout.on_unheard_save = self._progress, self._telling.record
        if self._watch is None and self.link.path.is_dir():
            from app.projects.sync.watching import Watch

            with suppress(OSError):
                self._watch = await asyncio.to_thread(Watch, self.link.path, self._hear, self._hear_litter)
        return self._checkout

    async def _visit_memory(self) -> None:
        """What is erased there must go from here too."""
        known = self._known()
        if known.forge and time.monotonic() > self._memory_at:
            self._memory_at = time.monotonic() + MEMORY_SECONDS
            with suppress(Problem):
                await (await self._projects.store(known.forge, known.memory)).refresh()

    def _unwatch(self) -> None:
        if self._watch:
            self._watch.stop()
        self._watch = None

    def _hear(self, file: bool) -> None:
        def touch() -> None:
            self._pace.touch()
            self._wake.set()
            if file and not self._unsaved:
                self._unsaved = True
                self._show()

        self._loop.call_soon_threadsafe(touch)

    def _hear_litter(self) -> None:
        if self._waiting:  # it may be the lock that has gone
            self._loop.call_soon_threadsafe(self.hurry)

    def _progress(self, words: str, share: float | None) -> None:
        if not self._turn.locked():
            return
        self._doing = words, share
        if (now := time.monotonic()) > self._told_at + PROGRESS_SECONDS:
            self._told_at = now
            self._loop.call_soon_threadsafe(self._show)

    def _show(self) -> None:
        if (state := self.state()) != self._shown:
            self._shown = state
            self._projects.changed()
