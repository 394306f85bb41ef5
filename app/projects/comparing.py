"""Two versions of a file side by side, by the text that Deskhand reads in them."""

import asyncio
from pathlib import Path

from app.base.language import tr
from app.base.problem import Problem
from app.documents.reader import Reader
from app.forge.terms import MB
from app.projects.sync.files import File, name_of, same
from app.projects.sync.store import Store
from app.projects.sync.texts import differences
from app.protocol.projects import Comparison

LARGEST, MOST_SHOWN = 200 * MB, 200_000


async def compared(store: Store, reader: Reader, path: str, old: File | None, new: File | None) -> Comparison:
    """A version that is not there reads as an empty text."""
    if same(old, new):
        return Comparison(path=path, diff="", note=tr("The two versions are the same."))
    sizes = tr(
        "One has {size:,} bytes and the other {size2:,}.", size=old.size if old else 0, size2=new.size if new else 0
    )
    if any(file and file.size > LARGEST for file in (old, new)):
        return Comparison(path=path, diff="", note=tr("They are too large to compare. {sizes}", sizes=sizes))
    with store.contents.scratch() as folder:
        for side, file in (("old", old), ("new", new)):
            copy, text = folder / side / name_of(path), ""
            if file and file.size:
                copy.parent.mkdir()
                await store.copy(file, copy)
                try:
                    text = (await reader.read(copy, ocr=False)).text
                except Problem as problem:
                    return Comparison(path=path, diff="", note=f"{problem} {sizes}")
            await asyncio.to_thread((folder / f"{side}.txt").write_bytes, (text and f"{text.rstrip()}\n").encode())
        diff = await asyncio.to_thread(_diff, folder / "old.txt", folder / "new.txt")
    if not diff:
        return Comparison(
            path=path, diff="", note=tr("Their text is the same, so something else differs. {sizes}", sizes=sizes)
        )
    if len(diff) > MOST_SHOWN:
        return Comparison(path=path, diff=diff.rpartition("\n")[0], note=tr("Only the first differences are shown."))
    return Comparison(path=path, diff=diff)


def _diff(old: Path, new: Path) -> str:
    with differences(old, new, context=3).open(encoding="utf-8", errors="replace", newline="\n") as listing:
        start = next((line for line in iter(listing.readline, "") if line.startswith("@@")), "")
        return start + listing.read(MOST_SHOWN)
