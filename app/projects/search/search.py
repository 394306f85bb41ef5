"""Searching a project and reading its parsed text, in two workers. No query leaves this computer."""

import asyncio
import posixpath
import shutil
import time
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize
from weakref import WeakKeyDictionary

from app.base.background import Background
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.base.worker import Caps, Worker
from app.forge.parsing.pages import Page
from app.projects.ground import Ground
from app.projects.projects import Projects
from app.projects.search.follower import Follower, Means
from app.projects.search.reserved import MANIFEST, TEXT
from app.projects.search.texts import Texts
from app.projects.sync.checkout import Checkout
from app.projects.sync.files import within as lies_within
from app.projects.sync.objects import remove
from app.projects.sync.store import Store
from app.protocol.events import Changed
from app.protocol.forge import RESERVED
from app.protocol.projects import Found, ListFiles, ProjectFile, SearchProject

MOST_RESULTS = 1000
LONGEST_QUERY = 10_000
GREP_SECONDS = 60
PAGES_PATIENCE = 20
FILES_PATIENCE = 1
HEAD_SECONDS = 5
INDEXER_IDLE_SECONDS, SCRIBE_IDLE_SECONDS = 20, 8


class Search:
    def __init__(self, ground: Ground, projects: Projects) -> None:
        def caps(idle: float) -> Caps:
            limits = ground.settings.last_good().limits
            return Caps(limits.worker_seconds, limits.worker_memory_mb, idle, setting="worker")

        self._projects, self._database = projects, ground.database
        self._means = Means(
            Worker("app.projects.search.indexer", tr("The search"), lambda: caps(INDEXER_IDLE_SECONDS)),
            Worker(
                "app.projects.search.scribe", tr("The work on the project's text"), lambda: caps(SCRIBE_IDLE_SECONDS)
            ),
            projects.checkouts,
            WeakKeyDictionary(),
            lambda: ground.publish(Changed(what="projects")),
        )
        self._followers: dict[Store, Follower] = {}
        self._opening = asyncio.Lock()
        self._works = Background()
        self._closed = False
        projects.on_head.append(self._new_head)
        projects.on_update.append(self._updated)
        projects.on_erase += [self._forget, self._clear_parked]

    async def search(self, request: SearchProject) -> list[Found]:
        return await self.find(request.project, request.query, request.limit, request.within, request.patience)

    async def list_files(self, request: ListFiles) -> list[ProjectFile]:
        return await self.files(request.project)

    async def find(
        self, project: str, query: str, limit: int = 10, within: str = "", patience: float | None = None
    ) -> list[Found]:
        """`within` is a file or a folder. Once `patience` seconds are over, it answers from what is indexed."""
        if not query.strip():
            raise Problem(tr("Say what to search for."))
        if len(query) > LONGEST_QUERY:
            raise Problem(
                tr("The query is too long: the limit is {longest_query:,} characters.", longest_query=LONGEST_QUERY)
            )
        request = {"query": query, "limit": _limited(limit), "within": _place(within)}
        until = time.monotonic() + (patience or 0)
        for _ in range(3):
            left = patience and max(0, until - time.monotonic())
            follower = await self._current(project, left, index=True)
            _need(follower.store, _place(within))
            found = await follower.ask(self._means.indexer, "search", **request)
            if found is not None and not follower.closed:
                files = follower.store.snapshot.files  # an index that is behind may still hold deleted ones
                return [Found(**each) for each in found if each["path"] in files]
            follower.doubt_index()
        if patience is None:
            raise Problem(tr("The search index cannot be stored. See whether the disk is full or faulty."))
        return []

    async def grep(self, project: str, pattern: str, within: str = "", limit: int = 50) -> list[Found]:
        """The lines that match, whatever their case. A pattern that is no regular expression is plain text."""
        follower, places = await self._current(project, PAGES_PATIENCE), [_place(within)]
        _need(follower.store, *places)
        files = {path: file for path, file in follower.store.snapshot.files.items() if lies_within(path, places)}
        request = {"files": follower.texts.parsed(files), "pattern": pattern, "limit": _limited(limit)}
        try:
            async with asyncio.timeout(GREP_SECONDS):
                return [Found(**each) for each in await follower.ask(self._means.scribe, "grep", **request)]
        except TimeoutError:
            raise Problem(tr("That took too long. Use a simpler pattern, or name a folder.")) from None

    async def pages(self, project: str, path: str) -> list[Page]:
        follower, path = await self._current(project, 0), _place(path)
        for _ in range(2):
            if not (file := follower.store.snapshot.files.get(path)):
                raise Problem(tr("The project has no file {path}.", path=path))
            if follower.texts.of(path, file).state == "waiting":
                await follower.caught_up(PAGES_PATIENCE, index=False)
            if not (state := follower.texts.of(path, file)).text:
                raise Problem(
                    tr(
                        "There is no text of {path}. {reason}",
                        path=path,
                        reason=state.reason or tr("It has not been read yet."),
                    )
                )
            if pages := await follower.ask(self._means.scribe, "pages", text=state.text):
                return [Page(*page) for page in pages]
        raise Problem(tr("The text of {path} is damaged.", path=path))

    async def files(self, project: str) -> list[ProjectFile]:
        """It asks the forge for news, but does not wait for files to be parsed."""
        follower = await self._current(project, FILES_PATIENCE)
        files, texts = follower.store.snapshot.files, follower.texts

        def listed() -> list[ProjectFile]:
            states = ((path, file, texts.of(path, file)) for path, file in sorted(files.items()))
            return [ProjectFile(path=p, size=file.size, parse=it.state, reason=it.reason) for p, file, it in states]

        return await asyncio.to_thread(listed)

    async def versions(self, project: str) -> dict[str, str]:
        """Each file's blob, or nothing for one without text."""
        follower = await self._current(project, PAGES_PATIENCE)
        files, texts = follower.store.snapshot.files, follower.texts
        return await asyncio.to_thread(
            lambda: {path: file.blob if texts.of(path, file).text else "" for path, file in files.items()}
        )

    async def close(self) -> None:
        self._closed = True
        await self._works.finish()
        tasks = [task for follower in self._followers.values() for task in follower.close()]
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._means.indexer.close()
        await self._means.scribe.close()

    async def _current(self, project: str, patience: float | None, index: bool = False) -> Follower:
        known = await self._projects.find(project)
        store = await self._projects.store(known.forge, known.id)
        try:
            hurried = patience is not None and store.snapshot.commit
            await asyncio.wait_for(store.refresh(), HEAD_SECONDS if hurried else None)
        except (Passing, TimeoutError):
            if not store.snapshot.commit:
                raise
        while True:
            follower = await self._follower(store)
            await follower.caught_up(patience, index)
            if not follower.closed:
                return follower

    async def _follower(self, store: Store) -> Follower:
        """After an erasure it has another folder, so whatever was still on its way to the old one goes nowhere."""
        async with self._opening:
            while True:
                if store.dropped or self._closed:
                    raise Problem(tr("This project is no longer on this computer."))
                folder = _folder(store)
                if (known := self._followers.get(store)) and known.folder == folder:
                    return known
                self._forget(store)
                texts = await asyncio.to_thread(_opened, folder, store)
                if folder == _folder(store) and texts.folder.exists():
                    self._followers[store] = Follower(store, folder, texts, self._means)

    def _new_head(self, store: Store) -> None:
        if not self._closed and self._projects.checkouts(store):
            self._works.start(self._stir(store))

    def _updated(self, checkout: Checkout) -> None:
        self._means.versions[checkout] = checkout.store.snapshot
        if not self._closed:
            self._works.start(self._stir(checkout.store, checkout))

    async def _stir(self, store: Store, checkout: Checkout | None = None) -> None:
        with suppress(Problem):
            follower = await self._follower(store)
            follower.updated(checkout) if checkout else follower.stir()

    def _forget(self, store: Store) -> None:
        if follower := self._followers.pop(store, None):
            follower.close()

    def _clear_parked(self, store: Store) -> None:
        """A task's checkout that is not open is not kept current. It gets its text again when the task goes on."""
        for id, path in self._database.all(
            "SELECT id, path FROM project_checkouts WHERE project = ? AND task IS NOT NULL", store.id
        ):
            reserved = Path(path, RESERVED)
            if not self._projects.opened(id) and reserved.resolve() == reserved:
                remove(reserved / MANIFEST)
                with suppress(OSError):  # a move is quick, and all that is derived is deleted next
                    (reserved / TEXT).rename(store.derived / id)
                remove(reserved / TEXT)


def _folder(store: Store) -> Path:
    return store.derived / f"search-{store.snapshot.erasures}"


def _opened(folder: Path, store: Store) -> Texts:
    for other in set(store.derived.glob("search-*")) - {folder}:
        shutil.rmtree(other, ignore_errors=True)
    return Texts(folder, store)


def _place(path: str) -> str:
    return posixpath.normpath("/" + normalize("NFC", path).replace("\\", "/")).strip("/")


def _need(store: Store, place: str) -> None:
    if place and not any(lies_within(path, [place]) for path in store.snapshot.files):
        raise Problem(
            tr(
                "The project has no file or folder {place}. Give a saved one, from the project's top folder.",
                place=place,
            )
        )


def _limited(limit: int) -> int:
    if not 1 <= limit <= MOST_RESULTS:
        raise Problem(tr("The limit must be between 1 and {most_results:,}.", most_results=MOST_RESULTS))
    return limit
