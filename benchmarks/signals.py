"""`deskhand team signals --export` against the labelled chats in `benchmarks/chats`.

    python -m benchmarks.signals [NAME...] [--show] [--config config.toml --model NAME [--key-from VARIABLE]]

Without a model it is the built-in one. Each chat becomes a Slack export, four messages a day.
"""

import argparse
import re
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from app.protocol.profile import SORTS
from benchmarks import any_model
from tests.support.patterns import export

CHATS = Path(__file__).with_name("chats")
COLUMNS = ("labelled", "found", "in the right sort", "listed", "without a label", "forbidden")


def read(chat: Path) -> tuple[list[tuple[str, str]], set[tuple[str, str]]]:
    """Its messages by author, and its labels by sort."""
    lines = [line.partition(" ## ") for line in chat.read_text(encoding="utf-8").splitlines()]
    labels = {label.partition(": ")[::2] for _, _, label in lines if label}
    return [line.partition(": ")[::2] for line, _, _ in lines], labels


def score(profile: dict[str, Any], labels: set[tuple[str, str]], show: bool) -> Counter[str]:
    listed = [(sort, each["text"]) for sort in SORTS for each in profile[sort]]
    count, unlabelled = Counter({"listed": len(listed)}), set(listed)
    for wanted, expression in sorted(labels):
        found = [each for each in listed if re.search(expression, each[1], re.IGNORECASE)]
        if wanted == "never":
            count["forbidden"] += len(found)
        else:
            unlabelled -= set(found)
            count.update({"labelled": 1, "found": int(bool(found)), "in the right sort": int(wanted in dict(found))})
        if show and (found or wanted != "never"):
            print(f"  {wanted}, {expression}: {found or 'missed'}")
    if show:
        print(f"  without a label: {sorted(unlabelled)}")
    count["without a label"] = len(unlabelled)
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these chats")
    parser.add_argument("--show", action="store_true", help="prints every label with its patterns")
    any_model.add_options(parser)
    options = parser.parse_args()
    print(f"| Chat | Messages | {' | '.join(map(str.capitalize, COLUMNS))} | Time |")
    for chat in sorted(CHATS.glob("*.txt")):
        if options.names and chat.stem not in options.names:
            continue
        messages, labels = read(chat)
        with any_model.installed(options) as deskhand, tempfile.TemporaryDirectory() as folder:
            export(messages, Path(folder))
            began, model = time.perf_counter(), ["--model", options.model] if options.model else []
            signals = deskhand.json("team", "signals", "--export", folder, *model, seconds=7200)
            seconds = time.perf_counter() - began
        count = score(signals["profile"], labels, options.show)
        cells = " | ".join(str(count[each]) for each in COLUMNS)
        print(f"| {chat.stem} | {signals['messages_used']} | {cells} | {seconds:.0f} s |", flush=True)


if __name__ == "__main__":
    main()
