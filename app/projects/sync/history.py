"""A repository's history, which its forge keeps, as people are shown it."""

from collections.abc import AsyncIterator

from app.base.language import tr
from app.base.problem import Problem
from app.forge.remote import Remote
from app.projects.sync.clashes import clashes_in
from app.projects.sync.files import ATTRIBUTES, Snapshot, name_of, within
from app.protocol.forge import Change, Sieve
from app.protocol.projects import Saved

PAGE = 100

Version = tuple[str | None, str]
"""A blob and its mode. A file that was not there has no blob."""


class History:
    def __init__(self, remote: Remote) -> None:
        self._remote = remote

    async def changes(self, sieve: Sieve) -> list[Change]:
        return [shown(change) for change in await self._remote.changes(sieve)]

    async def since(self, number: int, path: str = "") -> AsyncIterator[Change]:
        """Newest first."""
        sieve = Sieve(after=number, path=path, limit=PAGE)
        while page := await self.changes(sieve):
            for change in page:
                yield change
            if len(page) < PAGE:
                break
            sieve.before = page[-1].number

    async def find(self, number: int) -> Change | None:
        return next(iter(await self.changes(Sieve(after=number - 1, before=number + 1, limit=1))), None)

    async def change(self, number: int) -> Change:
        if found := await self.find(number):
            return found
        raise Problem(tr("This project has no change number {number}.", number=number))

    async def last_change(self, path: str, up_to: int | None = None) -> Change | None:
        """Of this very file, and not of a folder that once had its name."""
        sieve = Sieve(path=path, limit=1, before=None if up_to is None else up_to + 1)
        while found := await self.changes(sieve):
            if any(each.path == path for each in found[0].files):
                return found[0]
            sieve.before = found[0].number
        return None

    async def blob_at(self, path: str, number: int | None) -> str | None:
        change = await self.last_change(path, number)
        return next((each.after for each in change.files if each.path == path), None) if change else None

    async def versions_at(self, number: int, places: list[str]) -> dict[str, Version]:
        """Of those files in the places that have changed since."""
        return {
            each.path: (each.before, each.before_mode)
            async for change in self.since(number, places[0] if len(places) == 1 else "")
            for each in change.files
            if within(each.path, places)
        }


def shown(change: Change) -> Change:
    return change.model_copy(update={"files": [each for each in change.files if name_of(each.path) != ATTRIBUTES]})


def saved(change: Change, snapshot: Snapshot) -> Saved:
    new = {each.path for each in change.files if not each.before and "(conflict " in each.path}
    clashes = [each for each in clashes_in(snapshot.files) if each.other in new] if new else []
    return Saved(change=shown(change), clashes=clashes)
