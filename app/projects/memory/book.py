"""One knowledge repository, as pages of text."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from app.base.database import new_id
from app.base.language import tr
from app.base.problem import Problem
from app.forge.terms import Unreachable
from app.projects.memory.pages import LONGEST_PAGE, Entry, entries_of, page_named
from app.projects.sync.files import File, Snapshot
from app.projects.sync.store import Store
from app.protocol.forge import Change, Sieve

MOST_CHANGES = 1000

Pages = Mapping[str, str]
Make = Callable[[Pages], Mapping[str, str | None]]
"""Gives the pages that should be different. One without a text is removed."""


class Book:
    def __init__(self, store: Store, project: str) -> None:
        self.store = store
        self.project = project
        """Empty for the person's own."""
        self._read: tuple[str | None, Pages, list[Entry]] = None, {}, []

    async def catch_up(self) -> None:
        """Offline, this computer's copy stands."""
        with suppress(Unreachable):
            await self.store.refresh()

    async def pages(self) -> Pages:
        return (await self._of(self.store.snapshot))[0]

    async def entries(self) -> list[Entry]:
        return (await self._of(self.store.snapshot))[1]

    async def change(self, make: Make, message: str, agent: str = "", key: str | None = None) -> Change | None:
        """`make` is asked again whenever someone else was quicker, so nothing is ever merged or copied.

        The message outlasts erasing, so it holds no entry's text.
        """

        async def edits(snapshot: Snapshot) -> dict[str, bytes | None]:
            pages = (await self._of(snapshot))[0]
            changed = {path: text for path, text in make(pages).items() if text != pages.get(path)}
            for path, text in changed.items():
                if len(text or "") > LONGEST_PAGE or (path in snapshot.files and path not in pages):
                    raise Problem(
                        tr(
                            "{path} is past the {longest_page:,} characters that a page takes. Split it.",
                            path=path,
                            longest_page=LONGEST_PAGE,
                        )
                    )
            return {path: None if text is None else text.encode() for path, text in changed.items()}

        return await self.store.amend(edits, message, agent, key or new_id())

    async def history(self, path: str = "") -> list[Change]:
        return await self.store.remote.changes(Sieve(path=path, limit=MOST_CHANGES))

    async def named(self, name: str) -> str:
        """Also a page that has been removed."""
        if name in self.store.snapshot.files:
            return name
        past = [each.path for change in await self.history() for each in change.files]
        return page_named(name, [*self.store.snapshot.files, *past])

    async def version(self, path: str, number: int) -> str | None:
        """As it was after that change."""
        changes = await self.store.remote.changes(Sieve(path=path, before=number + 1, limit=1))
        blob = next((each.after for change in changes for each in change.files if each.path == path), None)
        return await self.text(await self.store.version(blob)) if blob else None

    async def text(self, file: File) -> str:
        return (await self.store.read(file)).decode("utf-8-sig", errors="replace").replace("\r\n", "\n")

    async def _of(self, snapshot: Snapshot) -> tuple[Pages, list[Entry]]:
        if self._read[0] != snapshot.commit:
            pages = {
                path: await self.text(file) for path, file in sorted(snapshot.files.items()) if _is_page(path, file)
            }
            self._read = snapshot.commit, pages, [it for path, text in pages.items() for it in entries_of(path, text)]
        return self._read[1:]


def _is_page(path: str, file: File) -> bool:
    return path.casefold().endswith(".md") and not file.link and file.size <= 4 * LONGEST_PAGE
