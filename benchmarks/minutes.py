"""`deskhand meeting minutes` against labelled meetings: AMI's, and our own in `benchmarks/meetings`.

    python -m benchmarks.minutes [NAME...] [--own] [--show] [--config config.toml --model NAME [--key-from VARIABLE]]

Without a model it is the built-in one. Items and labels are paired one to one, as many as can be. A pair needs one of:

- the item's text holds half of the label's content words;
- it holds one of them, and its quote overlaps an utterance that the annotators linked to the label.

Content words are stems, or pairs of Chinese characters, without common words and the participants' names.
A quote is invented unless the file holds it, and an owner unless the file holds that name.
"""

import argparse
import json
import re
import time
from collections import Counter
from pathlib import Path
from typing import Any

from app.agent.passages import terms
from app.base.paths import RESOURCES
from benchmarks import any_model
from tests.support.installation import Installation
from tests.support.samples import SAMPLES

Item = dict[str, Any]
CUE = re.compile(r"(?m)^(?:.+\n)?.*-->.*\n(?:[^\n:<]{1,40}: )?|<[^>]*>")
"""What subtitles put between the words."""
KINDS = ("actions", "decisions")


def content(text: str, names: list[str]) -> set[str]:
    for name in names:
        text = re.sub(re.escape(name), " ", text, flags=re.IGNORECASE)
    lines = (RESOURCES / "common-words.txt").read_text(encoding="utf-8").splitlines()
    return set(terms(text)) - set(terms(" ".join(line for line in lines if not line.startswith("#"))))


def bare(text: str) -> str:
    return re.sub(r"\W", "", text.casefold())


def matches(item: Item, label: Item, names: list[str]) -> bool:
    wanted, quote = content(label["text"], names), bare(item["quote"])
    shared = len(wanted & content(item["text"], names))
    linked = any(quote in bare(it["quote"]) or bare(it["quote"]) in quote for it in label.get("evidence", ()))
    return shared > 0 and (linked or shared >= len(wanted) / 2)


def pairs(items: list[Item], labels: list[Item], names: list[str]) -> dict[int, int]:
    """By item, its label. Of the items that fit a label, the closest in words is tried first."""
    paired: dict[int, int] = {}

    def place(label: int, tried: set[int]) -> bool:
        wanted = content(labels[label]["text"], names)
        for at in sorted(range(len(items)), key=lambda at: -len(wanted & content(items[at]["text"], names))):
            if at not in tried and matches(items[at], labels[label], names):
                tried.add(at)
                if at not in paired or place(paired[at], tried):
                    paired[at] = label
                    return True
        return False

    for label in range(len(labels)):
        place(label, set())
    return paired


def owner_of(label: Item, names: list[str]) -> str | None:
    """AMI's labels name the owner in their text."""
    named = [name for name in names if name.casefold() in label["text"].casefold()]
    return label.get("owner", named[0] if len(named) == 1 else None)


def score(minutes: dict[str, list[Item]], labels: dict[str, Any], text: str, show: bool) -> Counter[str]:
    names = sorted(
        {*re.findall(r"(?m)^\[[\d:]+\] ([^:]+):", text), *(it.get("owner") or "" for it in labels["actions"])}
    )
    names = [name for name in names if name]
    count: Counter[str] = Counter()
    for kind in KINDS:
        items, paired = minutes[kind], pairs(minutes[kind], labels[kind], names)
        count.update({f"{kind} listed": len(items), f"{kind} labelled": len(labels[kind]), kind: len(paired)})
        for at, item in enumerate(items):
            label, owner = labels[kind][paired[at]] if at in paired else None, item.get("owner")
            count["invented quotes"] += bare(item["quote"]) not in bare(CUE.sub("", text))
            count["invented owners"] += bool(owner and owner not in text)
            if label and kind == "actions":
                right = owner_of(label, names)
                count["owners " + ("right" if owner == right else "open" if not owner else "wrong")] += 1
                if "due" in label:
                    count[
                        "dates " + ("right" if item["due"] == label["due"] else "wrong" if item["due"] else "open")
                    ] += 1
            if show:
                facts = f" ({owner}, {item['due']})" if kind == "actions" else ""
                print(
                    f"  {kind}: {item['text']}{facts} = {label['text'] if label else 'no label'}\n      {item['quote']}"
                )
        for at, label in enumerate(labels[kind]):
            if show and at not in paired.values():
                print(f"  {kind}, missed: {label['text']}")
    return count


def row(name: str, count: Counter[str], seconds: float) -> str:
    cells = [
        f"{count[kind]} of {count[f'{kind} labelled']} in {count[f'{kind} listed']}:"
        f" {count[kind] / max(1, count[f'{kind} listed']):.2f}, {count[kind] / max(1, count[f'{kind} labelled']):.2f}"
        for kind in KINDS
    ]
    rest = ", ".join(f"{key} {count[key]}" for key in sorted(count) if key.startswith(("owners", "dates", "invented")))
    return f"| {name} | {' | '.join(cells)} | {rest} | {seconds:.0f} s |"


def run(deskhand: Installation, folder: Path, options: argparse.Namespace) -> None:
    print("| Meeting | Actions found, listed: precision, recall | Decisions | Checks | Time |")
    total: Counter[str] = Counter()
    all_seconds = 0.0
    for name, labels in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items():
        if "actions" not in labels or (options.names and Path(name).stem not in options.names):
            continue
        began, model = time.perf_counter(), ["--model", options.model] if options.model else []
        minutes = deskhand.json("meeting", "minutes", folder / name, *model, seconds=7200)
        seconds = time.perf_counter() - began
        count = score(minutes, labels, (folder / name).read_text(encoding="utf-8"), options.show)
        print(row(Path(name).stem, count, seconds), flush=True)
        total.update(count)
        all_seconds += seconds
    print(row("All", total, all_seconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these meetings")
    parser.add_argument("--own", action="store_true", help="our own meetings, in place of AMI's")
    parser.add_argument("--show", action="store_true", help="prints every item with its label")
    any_model.add_options(parser)
    options = parser.parse_args()
    with any_model.installed(options) as deskhand:
        run(deskhand, Path(__file__).with_name("meetings") if options.own else SAMPLES / "meetings", options)


if __name__ == "__main__":
    main()
