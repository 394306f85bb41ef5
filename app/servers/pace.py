"""Keeping to a service's rate limits. The count is on disk, so it holds across restarts and for several servers."""

import asyncio
import hashlib
import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from app.base.language import tr
from app.base.lock import Lock
from app.base.phrases import system_words
from app.protocol.servers import Failure

VERSION = 1
MOST_WAITED = 5
"""Seconds. A longer wait is the caller's, who can park."""
MARGIN = 1.05
"""A request may be longer on its way than the next."""
LOCK_SECONDS = 5

Turns = list[tuple[float, float]]
"""Each turn that counts: when it was taken, and when it ends."""


@dataclass(frozen=True)
class Limit:
    calls: int
    seconds: float


@dataclass(frozen=True)
class Pace:
    folder: Path
    service: str
    clock: Callable[[], float] = time.time

    async def wait(self, what: str, limit: Limit) -> None:
        """Takes a turn, or raises how long that would take. `what` may be a secret, and only its hash is stored."""
        await asyncio.sleep(await asyncio.to_thread(self._take, what, limit))

    def hold(self, what: str, limit: Limit, seconds: float) -> Failure:
        """The service itself has asked for a pause. Gives the failure to raise."""
        with suppress(Failure), self._turns(what) as (now, turns):
            turns += [(now, now + seconds)] * limit.calls
        return self._too_often(seconds)

    def _take(self, what: str, limit: Limit) -> float:
        with self._turns(what) as (now, turns):
            ends = sorted(end for _, end in turns)
            start = ends[-limit.calls] if len(ends) >= limit.calls else now
            if start - now <= MOST_WAITED:
                turns.append((now, start + limit.seconds * MARGIN))
                return start - now
        raise self._too_often(start - now)

    def _too_often(self, seconds: float) -> Failure:
        return Failure(
            "passing",
            tr(
                "{service} takes no more just now. Try again in {seconds:.0f} s.", service=self.service, seconds=seconds
            ),
            seconds,
        )

    @contextmanager
    def _turns(self, what: str) -> Iterator[tuple[float, Turns]]:
        path, lock = self.folder / "pace.json", Lock(self.folder / "pace.lock")
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not lock.wait(LOCK_SECONDS):
                raise Failure("passing", tr("Another server for {service} is busy. Try again.", service=self.service))
            now = self.clock()
            counted = _counted(path, now)
            yield now, counted.setdefault(hashlib.sha256(what.encode()).hexdigest()[:16], [])
            path.with_suffix(".new").write_text(json.dumps({"version": VERSION, "turns": counted}))
            path.with_suffix(".new").replace(path)
        except OSError as error:
            raise Failure(
                "failed",
                tr(
                    "{folder} cannot be written ({strerror}), so nothing is sent.",
                    folder=self.folder,
                    strerror=system_words(error),
                ),
            ) from None
        finally:
            lock.release()


def _counted(path: Path, now: float) -> dict[str, Turns]:
    """A turn from the future, after the clock was set back, counts from now. A file that is lost costs one minute."""
    try:
        stored = json.loads(path.read_text())["turns"]
        counted = {
            name: [(min(taken, now), end - max(0, taken - now)) for taken, end in turns if end > now]
            for name, turns in stored.items()
        }
    except (FileNotFoundError, ValueError, KeyError):
        return {}
    return {name: turns for name, turns in counted.items() if turns}
