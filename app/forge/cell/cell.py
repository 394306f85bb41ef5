"""A cell's parts, put together. It keeps nothing in memory, so any number of replicas may serve the same one."""

from collections.abc import Callable, Generator, Iterable, Iterator
from pathlib import Path

from app.base.clock import Clock, local_now
from app.base.language import tr
from app.forge.cell import ledger, reading
from app.forge.cell.erasing import Erasing
from app.forge.cell.ground import Ground, State
from app.forge.cell.large import Large
from app.forge.cell.outbox import Follower, Outbox
from app.forge.cell.pushes import Push, Pushes
from app.forge.cell.smart import Smart
from app.forge.cell.tables import OF_A_REPOSITORY, STEPS, WITH_WORDS
from app.forge.cell.turns import Pace, Turns
from app.forge.cell.upkeep import Upkeep
from app.forge.schema import migrate
from app.forge.storage import Objects, Sql
from app.forge.terms import Access, Head, Limits, Missing, Parses
from app.protocol.forge import Change, Sieve


class Cell:
    """All of it blocks, and may be used from many threads. Whoever made `sql` closes it."""

    def __init__(
        self,
        sql: Sql,
        objects: Objects,
        folder: Path,
        limits: Limits | None = None,
        clock: Clock = local_now,
        follower: Callable[[Outbox], Follower] | None = None,
        pace: Pace | None = None,
    ) -> None:
        migrate(sql, "cell", STEPS)
        self._ground = ground = Ground(sql, objects, folder.absolute(), limits or Limits(), clock)
        self.large = Large(ground)
        self.outbox = Outbox(ground, self.large)
        self._follower = follower(self.outbox) if follower else None
        self._erasing = Erasing(ground, self.large, self._follower)
        self.upkeep = Upkeep(ground, self.large, self._erasing)
        turns = Turns(sql, pace or Pace())
        self._pushes = Pushes(ground, self.large, turns, self._pushed)
        self.smart = Smart(ground, self._pushes, turns)
        self.upkeep.resume()
        if self._follower:
            self._follower.wake()

    def head(self, access: Access) -> Head:
        return self._head(self._ground.state(access.repository))

    def snapshot(self, access: Access, have: str | None) -> tuple[Head, Generator[bytes, None, None]]:
        """A pack of the head's commit and of the files that `have` lacks. It is empty where there is nothing new."""
        state = self._ground.state(access.repository)
        return self._head(state), reading.snapshot(self._ground, state, have)

    def push(self, access: Access, base: str | None, commit: str, pack: Iterable[bytes], key: str = "") -> Change:
        """Raises `Breach`, or `StaleBase` once it is this writer's turn. They then try again at once, with that key."""
        return self._pushes.push(Push(access, base or "", commit, key), pack)

    def accepted(self, access: Access, key: str) -> Change | None:
        return ledger.accepted(self._ground.sql, access, key)

    def changes(self, access: Access, sieve: Sieve) -> list[Change]:
        return ledger.sift(self._ground.sql, access.repository, sieve)

    def blob(self, access: Access, id: str) -> bytes:
        return reading.blob(self._ground, access.repository, id)

    def erase(self, access: Access, path: str) -> None:
        """Raises `Missing` for a path that was never there. Erasing one a second time does no harm."""
        self._erasing.erase(access, path)
        self._wake(access)

    def parses(self, access: Access, cursor: int) -> Parses:
        if self._follower and access.kind == "files":
            return self._follower.parses(access.repository, cursor)
        return Parses(found=[], cursor=cursor, done_to=self.head(access).number)

    def text(self, access: Access, key: str) -> Iterator[bytes]:
        if not self._follower:
            raise Missing(tr("This forge parses no documents."))
        return self._follower.text(access.repository, key)

    def drop(self, repository: str) -> None:
        """Clears all its data. Its id stays, so that a push which is under way cannot bring it back."""
        ground = self._ground
        with ground.upkeep(repository, wait=True):
            with ground.sql.transaction() as statements:
                statements.run(
                    "INSERT INTO repositories (id, kind, dropped) VALUES (?, '', 1) "
                    "ON CONFLICT (id) DO UPDATE SET dropped = 1, head = ''",
                    repository,
                )
                for table in OF_A_REPOSITORY:
                    statements.run(f"DELETE FROM {table} WHERE repository = ?", repository)
            if self._follower:
                self._follower.drop(repository)
            ground.shelf(State(repository)).clear()
            ground.objects.delete(f"{repository}/")
            if ground.sql.all("SELECT 1 FROM repositories WHERE id = ? AND number > 0", repository):
                ground.sql.scrub(*WITH_WORDS)

    def close(self) -> None:
        self.upkeep.close()
        if self._follower:
            self._follower.close()

    def _head(self, state: State) -> Head:
        return Head(commit=state.head or None, number=state.number, erasures=state.erasures, limits=self._ground.limits)

    def _pushed(self, access: Access, before: State, number: int) -> None:
        self.upkeep.after_push(before, number)
        self._wake(access)

    def _wake(self, access: Access) -> None:
        if self._follower and access.kind == "files":
            self._follower.wake(access.repository)
