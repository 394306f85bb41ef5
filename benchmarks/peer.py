"""Deskhand beside PyGPT, taking turns on one private X11 desktop, and `ask` beside a bare Python.

    python -m benchmarks.peer DESKHAND PYGPT

Each is a virtual environment that holds that program alone. Run it as an ordinary user with no network but loopback,
as `docs/measurements.md` shows: PyGPT's browser engine refuses root, and it calls home.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from Xlib import X
from Xlib.display import Display
from Xlib.error import XError

from benchmarks.lightness import cold_start, quit_all, timed, watching
from tests.support.installation import Installation
from tests.support.model import ScriptedModel, call
from tests.support.person import Person
from tests.support.waiting import until
from tests.support.x11 import virtual_desktop

TURNS, ASKS, REST_SECONDS = 3, 30, 20
NARROWEST = 600
"""Its main window is wider, and its splash screen is not."""


class PyGPT:
    def __init__(self, folder: Path, home: Path, environment: dict[str, str]) -> None:
        packages = next(folder.glob("lib/python*/site-packages"))
        settings = json.loads((packages / "pygpt_net/data/config/config.json").read_bytes())
        off = ("updater.check.launch", "updater.check.bg", "remote_tools.global.web_search")
        calls_home = [key for key in settings if key.endswith(("banners_api_url", ".catalog.url", ".registry.url"))]
        settings |= dict.fromkeys(off, False) | dict.fromkeys(calls_home, "") | {"license.accepted": True}
        encodings = shutil.copytree(packages / "llama_index/core/_static/tiktoken_cache", home / "encodings")
        (home / "config.json").write_text(json.dumps(settings))
        self._command, self._home = folder / "bin/pygpt", str(home)
        own = {"HOME": str(home), "PYGPT_WORKDIR": str(home), "TIKTOKEN_CACHE_DIR": str(encodings)}
        self._environment = environment | own

    def start(self) -> float:
        """Until its main window is mapped, which comes before it is painted."""
        with closing(Display()) as display:
            root, listed = display.screen().root, display.intern_atom("_NET_CLIENT_LIST")

            def shown() -> bool:
                time.sleep(0.02)
                with suppress(XError):
                    ids = root.get_full_property(listed, X.AnyPropertyType).value
                    windows = [display.create_resource_object("window", each) for each in ids]
                    return any(each.get_geometry().width > NARROWEST for each in windows)
                return False

            until(lambda: not shown())
            quiet: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": self._home}
            return timed(lambda: subprocess.Popen([self._command], env=self._environment, **quiet), shown)

    def processes(self) -> list[psutil.Process]:
        """By descent, since its browser engine overwrites its environment."""
        mains = [each for each in psutil.Process().children() if str(self._command) in _words(each)]
        return [*mains, *(child for each in mains for child in each.children(recursive=True))]

    def close(self) -> None:
        for process in (running := self.processes()):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(running, 5)


def _words(process: psutil.Process) -> list[str]:
    with suppress(psutil.Error):
        return list(process.cmdline())
    return []


def memory(processes: Iterable[psutil.Process]) -> float:
    return float(sum(each.memory_full_info().pss for each in processes) / 1e6)


def size(folder: Path) -> float:
    return sum(Path(top, name).lstat().st_size for top, _, names in os.walk(folder) for name in names) / 1e6


def row(figure: str, ours: list[float], theirs: list[float], unit: str) -> None:
    def cell(values: list[float]) -> str:
        spread = f" ({min(values):.4g} to {max(values):.4g})" if len(values) > 1 else ""
        return f"{median(values):.4g} {unit}{spread}"

    low, high = sorted((median(ours), median(theirs)))
    ratio = f"1 to {high / low:.1f}" if low == median(ours) else f"{high / low:.1f} to 1"
    print(f"| {figure} | {cell(ours)} | {cell(theirs)} | {ratio} |", flush=True)


def windows(deskhand: Installation, person: Person, peer: PyGPT) -> None:
    starts: tuple[list[float], list[float]] = [], []
    rests: tuple[list[float], list[float]] = [], []
    peer.start()  # a first start sets things up, and fills the disk's cache
    time.sleep(REST_SECONDS)
    peer.close()
    with watching(deskhand, person) as painted:
        for _ in range(TURNS):
            for _ in range(3):
                starts[0].append(cold_start(deskhand, painted))
                time.sleep(2)
            time.sleep(REST_SECONDS - 2)
            rests[0].append(memory(deskhand.processes()))
            quit_all(deskhand)
            starts[1].append(peer.start())
            time.sleep(REST_SECONDS)
            rests[1].append(memory(peer.processes()))
            peer.close()
    row("Cold start to window", *starts, "s")
    row("Memory at rest, PSS", *rests, "MB")


def asking(deskhand: Installation, model: ScriptedModel) -> None:
    def milliseconds(*command: str | Path) -> float:
        return 1000 * timed(lambda: subprocess.run(command, env=deskhand.environment, capture_output=True, check=True))

    def reply(request: dict[str, Any]) -> object:
        return "Done." if "Room 12" in request["messages"][-1]["content"] else call("read_file", path=str(file))

    file, model.otherwise = deskhand.file("notes.txt", "Room 12"), reply
    ask = (deskhand.command, "ask", "Which room?", "--folder", deskhand.files)
    bare = (deskhand.command.with_name("python"), "-c", "import asyncio")
    first = milliseconds(*ask)
    times = [(milliseconds(*ask), milliseconds(*bare)) for _ in range(ASKS)]
    assert len(model.requests) == 2 * (ASKS + 1)
    ours, theirs = (list(each) for each in zip(*times, strict=True))
    row("`ask` with one tool call, beside `import asyncio`", ours, theirs, "ms")
    row("The same where it has to start the daemon", [first], theirs, "ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deskhand", type=Path)
    parser.add_argument("pygpt", type=Path)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(ScriptedModel()) as model,
        virtual_desktop() as environment,
        Installation(Path(folder), environment, options.deskhand.absolute() / "bin/deskhand") as deskhand,
        Person(deskhand.environment) as person,
        closing(PyGPT(options.pygpt.absolute(), Path(folder, "peer"), environment)) as peer,
    ):
        os.environ.update(environment)
        deskhand.configure(model=model)
        print("| Figure | Deskhand | Beside it | Ratio |\n|---|---|---|---|")
        row("Installed size", [size(options.deskhand)], [size(options.pygpt)], "MB")
        windows(deskhand, person, peer)
        asking(deskhand, model)


if __name__ == "__main__":
    main()
