"""Work that a push makes due but does not wait for. Its thread runs only while there is some."""

import logging
import threading
from contextlib import suppress

from app.forge.cell import compaction
from app.forge.cell.erasing import Erasing
from app.forge.cell.ground import Ground, State
from app.forge.cell.large import Large
from app.forge.terms import NotAllowed

REPACK_EVERY = 24
"""Changes. Each push adds a pack, and Git opens them all."""

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, ground: Ground, large: Large, erasing: Erasing) -> None:
        self._ground = ground
        self._large = large
        self._erasing = erasing
        self._due: dict[str, None] = {}
        self._thread: threading.Thread | None = None
        self._closed = False
        self._lock = threading.Lock()

    def after_push(self, before: State, number: int) -> None:
        repack = number // REPACK_EVERY > before.number // REPACK_EVERY
        if repack or before.erasing or compaction.due(before.folded, number, self._ground.limits):
            self._start(before.id)

    def resume(self) -> None:
        """Takes up what a crash has cut off."""
        query = (
            "SELECT id FROM repositories WHERE dropped = 0 AND (erasing = 1 OR number - folded > ?) "
            "UNION SELECT repository FROM large_files WHERE state = 'doomed'"
        )
        for row in self._ground.sql.all(query, self._ground.limits.compact_after):
            self._start(row["id"])

    def settle(self) -> None:
        """Returns once nothing is due."""
        while thread := self._thread:
            thread.join()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._due.clear()
        self.settle()

    def _start(self, repository: str) -> None:
        with self._lock:
            if self._closed:
                return
            self._due[repository] = None
            if not self._thread:
                thread = threading.Thread(target=self._work, name="forge upkeep", daemon=True)
                thread.start()
                self._thread = thread

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._due:
                    self._thread = None
                    return
                del self._due[repository := next(iter(self._due))]
            try:
                with suppress(NotAllowed), self._ground.upkeep(repository, wait=False) as mine:
                    if mine:
                        self._tend(repository)
            except Exception:
                log.exception("The upkeep of repository %s failed, and is tried again after a later push", repository)

    def _tend(self, repository: str) -> None:
        ground = self._ground
        self._erasing.finish(repository)
        self._large.clear_doomed(repository)
        shelf = ground.shelf(state := ground.state(repository))
        # With a database from another backup than the folder, a sweep would take the only copy.
        shelf.need(state.live)
        shelf.sweep({state.live, state.archive})
        if compaction.due(state.folded, state.number, ground.limits):
            compaction.compact(ground, self._large, state)
        else:
            shelf.repack(state.live)
