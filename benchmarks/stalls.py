"""How quick the stall watcher is: python -m benchmarks.stalls [sweep] [call]

`sweep` is 5,000 items in Deskhand's own tracker, and `call` the way from a stall to a new run on a real Paperclip.
"""

import os
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path

from app.protocol import launch
from app.protocol.account import WhoAmI
from app.protocol.staff import Position, SaveAgent
from app.protocol.stalls import Stalls
from tests.support import paperclip_server
from tests.support.installation import Installation
from tests.support.model import ScriptedModel
from tests.support.paperclip import Paperclip
from tests.support.stalls import Watched
from tests.support.waiting import until

ITEMS, SWEEP_SECONDS = 5000, 2
CALLS, CALL_SECONDS = 10, 5


@contextmanager
def watched(paperclip: Paperclip | None = None) -> Iterator[Watched]:
    model = ScriptedModel()
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder), quick=True) as deskhand:
        yield Watched(deskhand, model, paperclip)
    model.close()


def timed_sweep(team: Watched, **rules: object) -> tuple[float, float, float, Stalls]:
    """Its seconds, those of the daemon's CPU, and the longest that another view had to wait for an answer."""
    daemon, other, over, waits = team.deskhand.daemon, launch.connect(team.deskhand.paths), threading.Event(), [0.0]

    def keep_asking() -> None:
        while not over.wait(0.02):
            asked = time.monotonic()
            other.call(WhoAmI())
            waits.append(time.monotonic() - asked)

    (asking := threading.Thread(target=keep_asking)).start()
    began, spent = time.monotonic(), sum(daemon.cpu_times()[:2])
    team.watch(heartbeat=1800, **rules)
    found = team.stalls(sweep=True, most=0)
    seconds, cpu = time.monotonic() - began, sum(daemon.cpu_times()[:2]) - spent
    over.set(), asking.join(), other.close()
    assert not found.problem, found.problem
    return seconds, cpu, max(waits), found


def sweep() -> bool:
    slowest = 0.0
    for case, hours, expected in (
        ("none stalled", 0, None),
        ("all stalled", 2, "calling"),
        ("all on hold", 2, "escalated"),
    ):
        with watched() as team:
            ada = team.agent("Ada", "nothing")
            if expected == "escalated":
                team.deskhand.call(SaveAgent(id=ada.id, position=Position(name="Ada", paused=True)))
                team.deskhand.alter("UPDATE staff SET paused = '2020-01-01T00:00:00+00:00'")
            team.pile_up(ITEMS, ada, hours)
            sweeps = [timed_sweep(team) for _ in range(6)]
            assert sweeps[-1][3].counts == ({expected: ITEMS} if expected else {})
            slowest = max(slowest, *(each[0] for each in sweeps))
            first, later = sweeps[0], max(sweeps[1:], key=lambda each: each[0])
            print(
                f"{ITEMS:,} items, {case}: first sweep {first[0]:.2f} s ({first[1]:.2f} of CPU), slowest of five more "
                f"{later[0]:.2f} s ({later[1]:.2f}), longest wait of a view {max(each[2] for each in sweeps):.2f} s, "
                f"{team.deskhand.daemon.memory_info().rss // 2**20} MB, {len(team.told())} notifications",
                flush=True,
            )
    return slowest <= SWEEP_SECONDS


def call() -> bool:
    """From just before the sweep that finds the stall, to the start that Paperclip records for the call's run."""
    with ExitStack() as stack:
        named = os.environ.get("PAPERCLIP_FOR_TESTS")
        addresses = named.split(",") if named else stack.enter_context(paperclip_server.running())
        paperclip = stack.enter_context(Paperclip(*addresses))
        team = stack.enter_context(watched(paperclip))
        ada, spans = team.agent("Ada", "finish"), []
        team.watch()
        team.sweep()
        while len(spans) < CALLS:
            item = team.stranded(f"Report {len(spans)}", ada)
            began = datetime.now().astimezone()
            team.sweep()
            run = team.reaches(item, "done").attempts[0]
            if run.cause == "comment":  # and not Paperclip's own recovery
                spans.append((run.started - began).total_seconds())
                until(lambda: team.sweep() and "began" in team.history(item))  # noqa: B023
    print(
        f"From a stall to a new run, {CALLS} times: median {statistics.median(spans):.2f} s, at most {max(spans):.2f} s"
    )
    return max(spans) <= CALL_SECONDS


if __name__ == "__main__":
    parts = {"sweep": sweep, "call": call}
    met = [parts[name]() for name in sys.argv[1:] or parts]
    sys.exit(not all(met))
