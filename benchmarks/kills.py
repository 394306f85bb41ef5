"""Kills the real daemon at random moments while it works, and counts its effects from outside.

    python -m benchmarks.kills [--kills N] [--seed S]

Each task writes two files, moves one, trashes one and runs two commands that append to a file. Renames are counted by
inotify, and the commands by their lines. A question about a cut-off step is answered by looking, as a person would.
"""

import argparse
import random
import subprocess
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from app.base.programs import python_command
from app.protocol.audit import VerifyAudit
from app.protocol.client import Client, Disconnected
from app.protocol.tasks import ENDED, ListTasks
from tests.support.installation import Installation
from tests.support.model import ScriptedModel
from tests.support.ordeal import Ordeal
from tests.support.waiting import until

LONGEST_LIFE = 0.6
"""Seconds after its socket opens. A daemon first recovers, then loads its model client, and then takes a few tasks."""


class Trial:
    def __init__(self, deskhand: Installation, model: ScriptedModel) -> None:
        self.deskhand = deskhand
        self.tally: Counter[str] = Counter()
        self.ordeal = Ordeal(deskhand.files / "0", 0)
        model.otherwise = lambda request: self.ordeal.reply(request)
        self._model = model

    def live(self, seconds: float | None) -> None:
        """Without a supervisor, whose wait after a crash loop would only make this slow."""
        with (self.deskhand.home / "errors.log").open("ab") as log:
            daemon = subprocess.Popen(
                python_command("app.daemon.main"),
                env=self.deskhand.environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=log,
            )
        client = until(self._connect)
        if seconds is not None:
            threading.Timer(seconds, daemon.kill).start()
        with daemon, client, suppress(Disconnected):
            while not self._advance(client) or seconds is not None:
                time.sleep(0.005)
            self.tally["audit records"] = (verdict := client.call(VerifyAudit())).records
            self.tally["faults in the audit chain"] = len(verdict.faults)
            daemon.kill()
        self._model.requests.clear()

    def _connect(self) -> Client | None:
        with suppress(Disconnected):
            return Client(self.deskhand.paths.socket)
        return None

    def _advance(self, client: Client) -> bool:
        """Says whether a task has just ended."""
        ordeal = self.ordeal
        task = next((each for each in client.call(ListTasks(limit=1)) if each.title == ordeal.request.text), None)
        task = task or client.call(ordeal.request)
        if task.question:
            client.call(ordeal.answer(task.question))
        if task.state not in ENDED:
            return False
        counts = ordeal.counts().values()
        gave_up = "times in a row" in (task.error or "")
        self.tally["tasks failed after five crashes at one step" if gave_up else f"tasks {task.state}"] += 1
        self.tally["effects"] += sum(counts)
        self.tally["effects doubled"] += sum(count > 1 for count in counts)
        self.tally["effects lost without a word"] += 0 if gave_up else sum(count == 0 for count in counts)
        self.tally["questions about a cut-off command"] += ordeal.questions
        self.tally["stray files"] += sum(name.startswith(".") for name in ordeal.contents())
        number = int(ordeal.folder.name) + 1
        self.ordeal = Ordeal(self.deskhand.files / str(number), number)
        return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance, model = random.Random(options.seed), ScriptedModel()
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as deskhand:
        deskhand.configure(model=model)
        trial = Trial(deskhand, model)
        for _ in range(options.kills):
            trial.live(chance.uniform(0, LONGEST_LIFE))
        trial.live(None)
        lines = deskhand.audit()
        trial.tally["calls cut off"] = sum(line["detail"] == "It was cut off." for line in lines)
        trial.tally["of these, found done by a check"] = sum("A check found" in line["detail"] for line in lines)
        print(f"{options.kills} kills", *(f"{count:7} {name}" for name, count in trial.tally.items()), sep="\n")
        print((deskhand.home / "errors.log").read_text()[-2000:])


if __name__ == "__main__":
    main()
