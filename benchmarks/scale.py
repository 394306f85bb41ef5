"""What a step costs, and how start-up, the pages and replay grow with what is stored.

    python -m benchmarks.scale [steps] [replay] [pages]

The data folder lies in the checkout, so that commits go to a real disk and not to a temporary one in memory.
"""

import argparse
import asyncio
import json
import os
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import Any
from unittest.mock import patch

from app.agent.audit import Audit
from app.agent.calls import Call
from app.agent.journal import Kind
from app.agent.rounds import run_round
from app.agent.run import Run
from app.agent.tools import Action, Result, Scope, Tool
from app.base.clock import local_now
from app.base.database import Database, migrations
from app.protocol.audit import Record
from app.protocol.conversations import Ask, ListConversations
from app.protocol.events import TaskChanged
from app.protocol.grants import Grant
from app.protocol.schedules import AddSchedule, Job, Timing
from app.protocol.tasks import ENDED, Answer, AnswerQuestion, Effect, Target
from app.protocol.views import Subscribe
from app.protocol.wire import Data
from tests.agent.conftest import World
from tests.support.installation import Installation
from tests.support.model import ScriptedModel, call

PAGES = ("Conversations", "Tasks", "Schedules", "Activity", "Folders")


@contextmanager
def on_disk() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".scale-", dir=".") as folder:
        yield Path(folder).resolve()


def steps() -> None:
    """An effect that does nothing, through the real journal, gate and audit log; and then whole rounds."""

    async def measure(folder: Path) -> list[float]:
        async def touch(scope: Scope, number: int) -> Action:
            async def run() -> Result:
                return Result(text="x" * 1000)

            return Action("Touch", [Target(kind="destination", name="team")], run)

        async def work(run: Run, _: Data) -> str:
            for number in range(1000):
                began = time.perf_counter()
                await run_round(
                    world.gate,
                    run,
                    [Call(f"step{number}", "touch", json.dumps({"number": number}), "")],
                    lambda *_: None,
                )
                times.append(time.perf_counter() - began)
            return ""

        world, times, kind = World(folder), list[float](), Kind("steps", 1, Data, work)
        world.gate.add(Tool(Effect.SEND, touch))
        world.grants.add(Grant(allows="touch", target="team", source="benchmark"))
        async with world.running(kind):
            await world.reaches(world.add(kind), "done")
        return times

    with on_disk() as folder:
        times = asyncio.run(measure(folder))
    print(f"Journal and gate: {median(times) * 1000:.1f} ms a step, {quantiles(times, n=100)[98] * 1000:.1f} ms at p99")
    with long_task(50) as (_, _, seconds):
        print(f"A whole round with write_file on an instant model: {seconds / 50 * 1000:.1f} ms")


@contextmanager
def long_task(rounds: int) -> Iterator[tuple[Installation, Any, float]]:
    """A task that has written a file in each round, and waits at its limit."""
    model = ScriptedModel()
    with on_disk() as folder, Installation(folder) as deskhand:
        deskhand.configure(f"[limits]\ntask_rounds = {rounds}", model, window=1_000_000)
        deskhand.ask()
        model.otherwise = lambda request: call("write_file", path="a.txt", content=str(len(request["messages"])))
        began = time.perf_counter()
        task = deskhand.wait(deskhand.call(Ask(text="Write", folder=str(deskhand.files))), seconds=900)
        yield deskhand, task, time.perf_counter() - began


def replay() -> None:
    """From the answer at the limit to the task's end, which is all replay."""
    for rounds in (100, 300, 1000):
        with long_task(rounds) as (deskhand, task, _):
            deskhand.call(Subscribe())
            began = time.perf_counter()
            deskhand.call(AnswerQuestion(id=task.id, answer=Answer(choice="no")))
            while not (isinstance(event := deskhand._client.event(), TaskChanged) and event.task.state in ENDED):
                pass
            seconds = time.perf_counter() - began
        print(f"Replay of {rounds} rounds: {seconds * 1000:.0f} ms, {seconds / rounds * 1000:.2f} ms a round")


def fill(deskhand: Installation, model: ScriptedModel, size: int) -> None:
    """One real conversation with a tool call is copied `size` times. All audit records fall on one day."""
    model.script(call("write_file", path="a.txt", content="Some words. " * 20), "It is saved. " * 30)
    task = deskhand.ask("Write the note", folder=str(deskhand.files))
    for number in range(size // 50):
        timing = Timing(when="when a file lands" if number % 10 == 0 else f"{number % 60} 3 1 7 *")
        job = Job(text=f"Job {number}", folder=str(deskhand.files))
        deskhand.call(AddSchedule(timing=timing, job=job, trial=False))
    deskhand.disconnect()
    deskhand.run("stop")
    with closing(sqlite3.connect(deskhand.paths.database)) as database, database:
        schedules = [id for (id,) in database.execute("SELECT id FROM schedules")]
        for table in ("conversations", "tasks", "steps", "messages", "changes", "grants"):
            cursor = database.execute(f"SELECT * FROM {table}" + " WHERE task IS NOT NULL" * (table == "grants"))
            names, rows = [each[0] for each in cursor.description], cursor.fetchall()
            for number in range(size - 1):
                for row in rows:
                    values = [_copied(table, name, value, task, number) for name, value in zip(names, row, strict=True)]
                    database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(names))})", values)
        runs = [(schedules[number // 2 % len(schedules)], number) for number in range(2, size, 2)]
        database.executemany("UPDATE tasks SET schedule = ? WHERE number = ?", runs)
    with closing(Database(deskhand.paths.database, migrations())) as database:
        audit = Audit(database, deskhand.paths.audit, local_now, list)
        record = next(Record(**line) for line in deskhand.audit() if line["task"])
        for _ in range(size // 100):
            with audit.recording(*[record] * 1000):
                pass


def _copied(table: str, name: str, value: Any, task: Any, number: int) -> Any:
    if name == "number" or (table, name) == ("messages", "id"):
        return None
    if (table, name) == ("grants", "id"):
        return f"{value}-{number}"
    for id in (task.id, task.conversation):
        value = value.replace(id, f"{id}-{number}") if isinstance(value, str) else value
    return value


def pages() -> None:
    """A page's time runs from the click until it has its data and is painted, in a window that has not shown it yet."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from PySide6.QtWidgets import QApplication

    from app.ui.daemon import Daemon
    from app.ui.hotkeys import GlobalKeys
    from app.ui.theme import Theme
    from app.ui.window import Window

    application = QApplication([])
    Theme(application)

    def settle(daemon: Daemon) -> None:
        application.processEvents()
        while daemon._sent or not daemon._client:
            time.sleep(0.0005)
            application.processEvents()

    def open_page(deskhand: Installation, name: str) -> float:
        daemon = Daemon(deskhand.paths)
        window = Window(daemon, GlobalKeys(daemon))
        daemon.open()
        window.show()
        settle(daemon)
        began = time.perf_counter()
        window.go_to(name)
        settle(daemon)
        window.grab()
        seconds = time.perf_counter() - began
        daemon.close()
        window.close()
        return seconds

    def start(deskhand: Installation) -> float:
        deskhand.disconnect()
        deskhand.run("stop")
        began = time.perf_counter()
        deskhand.call(ListConversations(limit=1))
        return time.perf_counter() - began

    results: dict[str, list[float]] = {}
    for size in (1000, 10_000):
        model = ScriptedModel()
        with on_disk() as folder, Installation(folder) as deskhand, patch.dict(os.environ, deskhand.environment):
            deskhand.configure(model=model)
            fill(deskhand, model, size)
            measures: dict[str, Callable[[], float]] = {"Start-up": partial(start, deskhand)}
            for name, measure in (measures | {name: partial(open_page, deskhand, name) for name in PAGES}).items():
                results.setdefault(name, []).append(median(measure() for _ in range(9)))
    for name, (small, large) in results.items():
        print(f"{name}: {small * 1000:.0f} ms with a tenth, {large * 1000:.0f} ms with all, {large / small:.2f} times")


def main() -> None:
    parts = {part.__name__: part for part in (steps, replay, pages)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), metavar="PART")
    for name in parser.parse_args().parts:
        parts[name]()


if __name__ == "__main__":
    main()
