"""One daemon works through mixed tasks and faults. Does it grow, or leave a process or a file handle behind?

    python -m benchmarks.soak [--tasks N] [--seed S]

The tasks are those of `tests/support/workday.py`. The first and the last row are taken once the workers have left.
"""

import argparse
import os
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil

from app.protocol.audit import VerifyAudit
from tests.support.installation import Installation
from tests.support.model import ScriptedModel
from tests.support.workday import Workday
from tests.support.x11 import virtual_desktop

IDLE_SECONDS = 150
"""Longer than any worker or connection outlives its last use."""


def row(when: str, deskhand: Installation, daemon: psutil.Process) -> int:
    """Memory is the daemon's RSS, which other processes do not sway as they do PSS."""
    zombies = 0
    for child in daemon.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            zombies += child.status() == psutil.STATUS_ZOMBIE
    memory, processes = daemon.memory_info().rss, len(deskhand.processes()) + zombies
    print(f"| {when} | {memory / 1e6:.1f} MB | {processes} | {daemon.num_fds()} | {daemon.num_threads()} |", flush=True)
    return int(memory)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(ScriptedModel()) as model,
        virtual_desktop() as environment,
        Installation(Path(folder), environment) as deskhand,
        closing(Workday(deskhand, model, options.seed)) as day,
    ):
        daemon = deskhand.daemon
        print("| After | Daemon | Processes | File handles | Threads |\n|---|---|---|---|---|")
        day.work()
        time.sleep(IDLE_SECONDS)
        first, began = row("100, idle", deskhand, daemon), time.monotonic()
        for done in range(200, options.tasks + 1, 100):
            day.work()
            if done % (options.tasks // 10) == 0:
                row(f"{done:,}", deskhand, daemon)
        seconds = time.monotonic() - began
        time.sleep(IDLE_SECONDS)
        last = row(f"{options.tasks:,}, idle", deskhand, daemon)
        verdict = deskhand.call(VerifyAudit())
        print(f"\nMemory {last / first - 1:+.1%}, in {seconds:.0f} s on {os.cpu_count()} cores.")
        print(f"{len(verdict.faults)} faults in {verdict.records:,} audit records.\n{deskhand.logs()[-2000:]}")


if __name__ == "__main__":
    main()
