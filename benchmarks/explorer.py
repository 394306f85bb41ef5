"""The explorer on 342 company filings, beside plain search on the same questions.

    python -m benchmarks.explorer [--limit N] [--config config.toml --model NAME [--key-from VARIABLE]]

Without a model it is the built-in one. The questions and scores are those of `benchmarks.filings`. The explorer's
list is what it chose, and then the best of what else its searches gave.
"""

import argparse
import json
import statistics
import tarfile
import time
from pathlib import Path
from typing import Any

from app.projects.work.findings import Findings
from app.protocol.explorer import Explore
from app.protocol.projects import Found, SearchProject
from benchmarks import any_model
from benchmarks.filings import FILINGS, scores
from tests.support.installation import Installation

SECONDS = 1800


def spread(questions: list[dict[str, Any]], limit: int | None) -> list[dict[str, Any]]:
    count = min(limit or len(questions), len(questions))
    return [questions[(2 * at + 1) * len(questions) // (2 * count)] for at in range(count)]


def fill(deskhand: Installation, scratch: Path) -> None:
    folder = deskhand.files / "filings"
    folder.mkdir()
    with tarfile.open(FILINGS / "text.tar.xz") as archive:
        archive.extractall(scratch / "unpacked", filter="data")
    for file in list((scratch / "unpacked").rglob("*.txt")):
        file.rename(folder / file.name)
    deskhand.run("project", "create", "Filings", folder, seconds=SECONDS)
    deskhand.run("project", "search", folder, "anything", seconds=SECONDS)


def report(name: str, questions: list[dict[str, Any]], answers: list[list[Found]], times: list[float]) -> None:
    found = [[each.model_dump() for each in answer] for answer in answers]
    print(f"| {name} | {scores(questions, found)} | {statistics.median(times):.1f} s (worst {max(times):.1f}) |")


def compare(deskhand: Installation, questions: list[dict[str, Any]], model: str | None) -> None:
    searched, explored, search_times, explorer_times = [], [], [], []
    for asked in questions:
        began = time.perf_counter()
        searched.append(deskhand.call(SearchProject(project="Filings", query=asked["question"])))
        search_times.append(time.perf_counter() - began)
        began = time.perf_counter()
        task = deskhand.call(Explore(project="Filings", question=asked["question"], model=model))
        explored.append(Findings.model_validate_json(deskhand.json("task", "wait", task.id, seconds=SECONDS)["answer"]))
        explorer_times.append(time.perf_counter() - began)
        chosen = ", ".join(f"{each.path} {each.page}" for each in explored[-1].chosen)
        print(
            f"{asked['document']} {asked['pages']}: {chosen} ({explorer_times[-1]:.0f} s) {explored[-1].ending}",
            flush=True,
        )
    print(
        f"{len(questions)} questions; the explorer ran out of its budget on {sum(bool(it.ending) for it in explored)}"
    )
    report("Search", questions, searched, search_times)
    report("Explorer", questions, [[*each.chosen, *each.others] for each in explored], explorer_times)
    report("Only what it chose", questions, [each.chosen for each in explored], explorer_times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=int, metavar="N", help="so many questions, spread evenly")
    any_model.add_options(parser)
    options = parser.parse_args()
    questions = [json.loads(line) for line in (FILINGS / "questions.jsonl").read_text().splitlines()]
    with any_model.installed(options) as deskhand:
        fill(deskhand, deskhand.files.parent)
        compare(deskhand, spread(questions, options.limit), options.model)


if __name__ == "__main__":
    main()
