"""`project search` on 342 company filings, through the real commands, with default limits and no chat model.

    python -m benchmarks.filings

The questions and their evidence pages are FinanceBench's (Patronus AI), labelled by its annotators. The ranking was
developed on the even-numbered ones, so the two halves are reported apart.
"""

import json
import statistics
import tarfile
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from app.protocol.projects import SearchProject
from tests.support.installation import Installation
from tests.support.samples import SAMPLES

FILINGS = SAMPLES / "filings"
PROGRAMS = {
    "app.daemon.main": "daemon",
    "app.forge.parsing.child": "parser",
    "app.projects.search.indexer": "index",
    "app.projects.search.scribe": "text",
}


class Usage(threading.Thread):
    """The most memory that each program had, and the processor time of all."""

    def __init__(self, daemon: psutil.Process) -> None:
        super().__init__(daemon=True)
        self._daemon = daemon
        self.peaks: dict[str, int] = defaultdict(int)
        self.seconds: dict[int, float] = {}

    def run(self) -> None:
        while self._daemon.is_running():
            with suppress(psutil.Error):
                for process in (self._daemon, *self._daemon.children()):
                    if name := PROGRAMS.get((process.cmdline() or [""])[-1], "daemon" * (process == self._daemon)):
                        self.peaks[name] = max(self.peaks[name], process.memory_info().rss)
                        self.seconds[process.pid] = sum(process.cpu_times()[:2])
            time.sleep(0.25)


def megabytes(folder: Path, pattern: str) -> str:
    return f"{sum(file.stat().st_size for file in folder.glob(pattern) if file.is_file()) / 1e6:.0f} MB"


def scores(questions: list[dict[str, Any]], answers: list[list[dict[str, Any]]]) -> str:
    pairs = list(zip(questions, answers, strict=True))
    first = statistics.mean(bool(found) and found[0]["path"] == asked["document"] for asked, found in pairs)
    page = statistics.mean(
        any(each["path"] == asked["document"] and each["page"] in asked["pages"] for each in found[:10])
        for asked, found in pairs
    )
    return f"right document first {first:.2f}; right page in the first ten {page:.2f}"


def main() -> None:
    questions = [json.loads(line) for line in (FILINGS / "questions.jsonl").read_text().splitlines()]
    with tempfile.TemporaryDirectory() as scratch, Installation(Path(scratch)) as deskhand:
        folder = deskhand.files / "filings"
        deskhand.run("project", "create", "Filings", folder)
        usage = Usage(deskhand.daemon)
        usage.start()
        with tarfile.open(FILINGS / "text.tar.xz") as archive:
            archive.extractall(Path(scratch) / "unpacked", filter="data")
        began = time.perf_counter()
        for file in list((Path(scratch) / "unpacked").rglob("*.txt")):
            file.rename(folder / file.name)
        deskhand.run("project", "save", folder, "-m", "Add the filings", seconds=900)
        print(f"| One save of {len(list(folder.glob('*.txt')))} files | {time.perf_counter() - began:.0f} s |")
        deskhand.run("project", "search", folder, "anything", seconds=1800)
        print(f"| Searchable, from the start of the save | {time.perf_counter() - began:.0f} s |")
        print(f"| Processor time until then, without Git's | {sum(usage.seconds.values()):.0f} s |", flush=True)
        manifest = json.loads((folder / ".deskhand/manifest.json").read_text())["files"]
        parsed = [each for each in manifest if each["state"] == "parsed"]
        print(f"| Parsed | {len(parsed)} files, {sum(each['pages'] for each in parsed):,} pages |")

        answers, times = [], []
        for asked in questions:
            began = time.perf_counter()
            answers.append(deskhand.json("project", "search", folder, asked["question"], "--limit", 10))
            times.append(time.perf_counter() - began)
        for name, part in (("All", slice(None)), ("Even-numbered", slice(1, None, 2)), ("Odd", slice(0, None, 2))):
            print(f"| {name} questions ({len(questions[part])}) | {scores(questions[part], answers[part])} |")
        print(f"| A question, by the command | {statistics.median(times):.2f} s (worst {max(times):.2f}) |")
        began = time.perf_counter()
        deskhand.call(SearchProject(project=str(folder), query="pension obligations"))
        print(f"| Two keywords, by the socket | {time.perf_counter() - began:.2f} s |")

        (folder / "note.txt").write_text("The quartermaster has the spare key.")
        began = time.perf_counter()
        deskhand.run("project", "save", folder, "-m", "Add a note")
        assert deskhand.json("project", "search", folder, "quartermaster spare key")[0]["path"] == "note.txt"
        print(f"| One more file, saved and found | {time.perf_counter() - began:.1f} s |")
        print(f"| Peak memory | {', '.join(f'{name} {peak / 2**20:.0f} MB' for name, peak in usage.peaks.items())} |")
        print(f"| Index | {megabytes(deskhand.paths.projects, '**/index.db')} |")
        print(f"| Parsed text, compressed | {megabytes(deskhand.paths.projects, '**/parsed/*')} |")
        print(f"| Text in the folder | {megabytes(folder, '.deskhand/text/*')} |")


if __name__ == "__main__":
    main()
