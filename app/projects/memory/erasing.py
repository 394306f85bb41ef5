"""Erasing a page for good: at the forge, and in all that this computer holds beside its copy of the repository."""

from collections.abc import Callable

from app.agent.journal import stamp
from app.base.problem import Problem
from app.projects.ground import Ground
from app.projects.memory.book import Book
from app.projects.memory.books import Books
from app.projects.memory.pages import entries_of, page_named
from app.projects.memory.proposals import Proposals
from app.projects.memory.turns import KIND
from app.projects.sync.store import Store

MOST_VERSIONS = 50


class Erasing:
    def __init__(self, ground: Ground, books: Books, proposals: Proposals) -> None:
        self._ground = ground
        self._database = ground.database
        self._books = books
        self._proposals = proposals

    async def erase(self, book: Book, name: str) -> None:
        """What is here goes first, so that no task writes it back, and after a kill it can be erased again."""
        path, former = await book.named(name), [] if book.project else await self._books.former()
        changes = await book.history(path)
        if not changes and not former:
            raise Problem(f"There is no page {name}.")
        for change in changes[:MOST_VERSIONS]:
            text = await book.version(path, change.number) or ""
            self._proposals.settle(book.project, (each.mark for each in entries_of(path, text)))
        self._clear(book.project, lambda page: page_named(page, [path]) == path)
        await _erase(book, path)
        unreached = []
        for each in former:
            try:
                await _erase(each, await each.named(path))
            except Problem as problem:
                unreached.append(f"{each.store.address or 'this computer'} ({problem})")
        if unreached:
            places = ", ".join(unreached)
            raise Problem(f"It is erased, but not where your memory was before: {places}. Erase it again later.")

    def heard(self, project: str, store: Store) -> None:
        """The forge does not tell which page another computer has erased, so this goes by those that are left."""
        left = {} if store.dropped else store.snapshot.files
        self._clear(project, lambda page: project != "" and page_named(page, left) not in left)

    def covers(self, project: str, task: str) -> bool:
        """Whether a page was erased after this turn, or after the same words were first said in its chat."""
        return bool(
            self._database.one(
                "SELECT 1 FROM memory_erasures erasure, tasks turn, tasks old"
                " WHERE erasure.owner = turn.owner AND erasure.project = ? AND turn.id = ?"
                " AND old.conversation = turn.conversation AND old.created <= erasure.time AND (old.id = turn.id"
                " OR (turn.schedule IS NULL"
                " AND json_extract(old.input, '$.text') = json_extract(turn.input, '$.text')))",
                *(project, task),
            )
        )

    def _clear(self, project: str, concerned: Callable[[str], bool]) -> None:
        owner, now = self._ground.journal.owner(), stamp(self._ground.clock())
        self._database.run("INSERT OR REPLACE INTO memory_erasures VALUES (?, ?, ?)", owner, project, now)
        for each in self._proposals.waiting(project, hidden_too=True):
            if concerned(each.page):
                self._proposals.close(each.id)
        self._database.erase(
            "DELETE FROM steps WHERE task IN"
            " (SELECT id FROM tasks WHERE kind = ? AND owner = ? AND ? IN ('', json_extract(input, '$.project')))",
            *(KIND, owner, project),
        )


async def _erase(book: Book, path: str) -> None:
    if await book.history(path):
        await book.store.remote.erase(path)
    await book.store.refresh()
