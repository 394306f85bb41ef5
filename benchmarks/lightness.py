"""Start, hotkey, memory, rest, recovery and reading speed, of the real program on a private X11 desktop.

    python -m benchmarks.lightness

A window counts as painted when the screen shows the colour of its Send button. Times are medians, with the worst.
"""

import os
import signal
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import mss
import psutil
from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext.xtest import fake_input

from app.protocol.projects import AddForge, SearchProject
from tests.support.company import Company, provider
from tests.support.forge_server import TeamForge
from tests.support.installation import Installation
from tests.support.model import ScriptedModel
from tests.support.pdf import OFFICE_MOVE
from tests.support.person import Person
from tests.support.projects import Folder
from tests.support.samples import SAMPLES
from tests.support.waiting import until
from tests.support.x11 import virtual_desktop

REST_SECONDS, SETTLING_SECONDS = 60, 30
ACCENT = (0x35, 0x63, 0xE9)
"""Not imported from the theme: Qt in this process would take a share of the memory that is measured."""


def timed(begin: Callable[[], object], done: Callable[[], object] = lambda: True) -> float:
    began = time.perf_counter()
    begin()
    while not done():
        assert time.perf_counter() - began < 60
        time.sleep(0.001)
    return time.perf_counter() - began


def report(figure: str, values: list[float], unit: str) -> None:
    print(
        f"| {figure} | {statistics.median(values):.3g} {unit} (worst {max(values):.3g} of {len(values)}) |", flush=True
    )


def quit_all(deskhand: Installation) -> None:
    deskhand.disconnect()
    for tray in deskhand.processes("app.ui.main"):
        tray.kill()
    deskhand.run("stop")
    until(lambda: not deskhand.processes())


@contextmanager
def watching(deskhand: Installation, person: Person) -> Iterator[Callable[[], bool]]:
    """Opens the window, and gives the check of whether it is painted."""
    deskhand.run()
    person.see("How can I help?")
    left, top, width, height = area = person.area()
    picture = person.look(area)
    x, y = next((x, y) for y in reversed(range(height)) for x in range(width) if picture.getpixel((x, y)) == ACCENT)
    with mss.MSS() as screen:
        yield lambda: screen.grab({"left": left + x, "top": top + y, "width": 1, "height": 1}).pixel(0, 0) == ACCENT


def cold_start(deskhand: Installation, painted: Callable[[], bool]) -> float:
    quit_all(deskhand)
    until(lambda: not painted())
    return timed(lambda: subprocess.Popen([deskhand.command], env=deskhand.environment), painted)


def window(deskhand: Installation, person: Person) -> None:
    with watching(deskhand, person) as painted, closing(Display()) as display:

        def press() -> None:
            keys = [display.keysym_to_keycode(XK.string_to_keysym(name)) for name in ("Control_L", "Alt_L", "space")]
            for kind in (X.KeyPress, X.KeyRelease):
                for key in keys:
                    fake_input(display, kind, key)
            display.flush()

        starts, presses = [], []
        for _ in range(10):
            starts.append(cold_start(deskhand, painted))
            time.sleep(2)
        report("Cold start to window", starts, "s")
        for _ in range(20):
            person.wait_for_focus()
            person.press("Escape")
            until(lambda: not painted())
            time.sleep(0.5)
            presses.append(1000 * timed(press, painted))
        report("Hotkey to painted window", presses, "ms")


def rest(deskhand: Installation, model: ScriptedModel, when: str) -> None:
    time.sleep(15)
    processes, calls = deskhand.processes(), len(model.requests)

    def spent() -> float:
        tasks = (task for each in processes for task in Path(f"/proc/{each.pid}/task").iterdir())
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9

    before = spent()
    time.sleep(REST_SECONDS)
    share = (spent() - before) / REST_SECONDS
    memory = [round(each.memory_full_info().pss / 1e6) for each in processes]
    print(f"| Memory at rest, {when} | {sum(memory)} MB PSS {memory} |")
    print(
        f"| CPU and model calls at rest, {when} | {share:.2%} of one core; {len(model.requests) - calls} |", flush=True
    )


def with_a_team(deskhand: Installation, model: ScriptedModel, folder: Path) -> None:
    with provider() as issuer, TeamForge(folder, (company := Company(issuer)).issuer) as team:
        deskhand.call(AddForge(forge=team.start().url))
        company.sign_in(deskhand, "alice")
        files = {f"Minutes/{n}.txt": f"Week {n}\n" * 200 for n in range(1000)}
        Folder.create(deskhand, "Plans", files, team.url).call(SearchProject, query="week")
        quit_all(deskhand)
        subprocess.Popen([deskhand.command], env=deskhand.environment)
        time.sleep(SETTLING_SECONDS)
        rest(deskhand, model, "restarted, with a team's folder of 1,000 files")


def recovery(deskhand: Installation, figure: str, blow: int) -> None:
    def back(old: psutil.Process) -> bool:
        return not old.is_running() and deskhand.json("status", status=None)["running"]

    times = []
    for _ in range(3):
        quit_all(deskhand)
        daemon = deskhand.daemon
        time.sleep(1)
        times.append(timed(lambda daemon=daemon: daemon.send_signal(blow), lambda daemon=daemon: back(daemon)))
    report(figure, times, "s")


def reading(deskhand: Installation) -> None:
    file = SAMPLES / "filings" / "3M_2018_10K.pdf"
    ratios, seconds = [], []
    for _ in range(5):
        quit_all(deskhand)
        deskhand.run("start")
        seconds.append(timed(lambda: deskhand.run("extract", file)))
        ratios.append(seconds[-1] / timed(lambda: subprocess.check_output(["pdftotext", file, "-"])))
    report("`deskhand extract` of the 160-page PDF", seconds, "s")
    report("The same against `pdftotext`", ratios, "times")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(ScriptedModel()) as model,
        virtual_desktop() as environment,
        Installation(Path(folder), environment) as deskhand,
        Person(deskhand.environment) as person,
    ):
        os.environ.update(environment)
        deskhand.configure(model=model)
        print("| Figure | Measured |\n|---|---|")
        window(deskhand, person)
        rest(deskhand, model, "window open")
        person.type("Hello\n")
        deskhand.run("summarize", deskhand.file("move.pdf", OFFICE_MOVE))
        deskhand.run("capture", "--region", "200,100,600,300")
        rest(deskhand, model, "after a chat, a summary and a capture")
        for when in ("0 3 1 7 *", "when a file lands"):
            deskhand.run("schedule", "add", "Look", "--when", when, "--folder", deskhand.files, "--no-trial")
        rest(deskhand, model, "with a timed schedule and a watcher as well")
        recovery(deskhand, "A killed daemon answers again", signal.SIGKILL)
        recovery(deskhand, "A frozen daemon answers again", signal.SIGSTOP)
        if SAMPLES.is_dir():
            reading(deskhand)
        with_a_team(deskhand, model, Path(folder))


if __name__ == "__main__":
    main()
