"""Erasing a page for good: at the forge, and in all that this computer holds beside its copy of the repository."""

from collections.abc import Callable, Iterable

from app.agent.journal import stamp
from app.base.language import tr
from app.base.problem import Problem
from app.projects.ground import Ground
from app.projects.memory.book import Book
from app.projects.memory.books import Books
from app.projects.memory.pages import Entry, entries_of, mark_of, page_named
from app.projects.memory.proposals import Proposals
from app.projects.memory.turns import KIND
from app.projects.sync.store import Store

MOST_VERSIONS = 50
ANYTHING = ""
"""The subject of an erasure where it is not known what went."""


class Erasing:
    def __init__(self, ground: Ground, books: Books, proposals: Proposals) -> None:
        self._ground = ground
        self._database = ground.database
        self._books = books
        self._proposals = proposals
        self._under_way: list[Store] = []

    async def erase(self, book: Book, name: str) -> None:
        """What is here goes first, so that no task writes it back, and after a kill it can be erased again."""
        path, former = await book.named(name), [] if book.project else await self._books.former()
        changes = await book.history(path)
        if not changes and not former:
            raise Problem(tr("There is no page {name}.", name=name))
        subjects = {mark_of(path) if len(changes) <= MOST_VERSIONS else ANYTHING}
        for change in changes[:MOST_VERSIONS]:
            entries = entries_of(path, await book.version(path, change.number) or "")
            self._proposals.settle(book.project, (each.mark for each in entries))
            subjects |= {each.chat for each in entries if each.chat}
        self._clear(book.project, subjects, lambda page: page_named(page, [path]) == path)
        await self._erase(book, path)
        unreached = []
        for each in former:
            try:
                await self._erase(each, await each.named(path))
            except Problem as problem:
                unreached.append(f"{each.store.address or tr('this computer')} ({problem})")
        if unreached:
            places = ", ".join(unreached)
            raise Problem(
                tr("It is erased, but not where your memory was before: {places}. Erase it again later.", places=places)
            )

    def heard(self, project: str, store: Store) -> None:
        """The forge does not tell which page another computer has erased, so this goes by those that are left."""
        left = {} if store.dropped else store.snapshot.files
        subjects = [] if store in self._under_way else [ANYTHING]
        self._clear(project, subjects, lambda page: project != "" and page_named(page, left) not in left)

    def follows(self, project: str, task: str) -> bool:
        """Whether any page was erased after this turn."""
        return bool(self._subjects(project, task))

    def covers(self, project: str, task: str, entry: Entry | None = None) -> bool:
        """Whether what was erased after this turn came from its chat, or is the entry or its page."""
        if not (subjects := self._subjects(project, task)):
            return False
        if entry and (mark_of(entry.page) in subjects or self._proposals.is_settled(project, entry.mark)):
            return True
        return ANYTHING in subjects or self._ground.journal.get(task).conversation in subjects

    def _subjects(self, project: str, task: str) -> set[str]:
        """Of the erasures after this turn, or after the same words were first said in its chat."""
        rows = self._database.all(
            "SELECT subject FROM memory_erasures erasure, tasks turn, tasks old"
            " WHERE erasure.owner = turn.owner AND erasure.project = ? AND turn.id = ?"
            " AND old.conversation = turn.conversation AND old.created <= erasure.time AND (old.id = turn.id"
            " OR (turn.schedule IS NULL AND json_extract(old.input, '$.text') = json_extract(turn.input, '$.text')))",
            *(project, task),
        )
        return {subject for (subject,) in rows}

    async def _erase(self, book: Book, path: str) -> None:
        self._under_way.append(book.store)
        try:
            if await book.history(path):
                await book.store.remote.erase(path)
            await book.store.refresh()
        finally:
            self._under_way.remove(book.store)

    def _clear(self, project: str, subjects: Iterable[str], concerned: Callable[[str], bool]) -> None:
        owner, now = self._ground.journal.owner(), stamp(self._ground.clock())
        with self._database.transaction():
            for subject in subjects:
                self._database.run(
                    "INSERT OR REPLACE INTO memory_erasures VALUES (?, ?, ?, ?)", owner, project, subject, now
                )
        for each in self._proposals.waiting(project, hidden_too=True):
            if concerned(each.page):
                self._proposals.close(each.id)
        self._database.erase(
            "DELETE FROM steps WHERE task IN"
            " (SELECT id FROM tasks WHERE kind = ? AND owner = ? AND ? IN ('', json_extract(input, '$.project')))",
            *(KIND, owner, project),
        )
