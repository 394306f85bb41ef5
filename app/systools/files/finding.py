"""Finding files by name, type, date, size and what they say."""

import asyncio
import os
import stat
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from app.agent.passages import pieces
from app.agent.tools import Result, Scope
from app.base.language import tr
from app.base.problem import Problem
from app.desktop.cloud import is_placeholder
from app.documents.reader import Reader
from app.systools.files.kinds import kind_of, suffixes_for
from app.systools.files.plan import one_line, section, size_in_words
from app.systools.files.selection import Entry, Period, matching, wildcard
from app.systools.reading import MOST_FILES

WORDLESS = ("Images", "Audio", "Video", "Archives", "Installers")
AROUND = 50
MOST_NOTES = 5


@dataclass(frozen=True)
class Wanted:
    name: str
    type: str
    period: Period
    least_bytes: float

    def among(self, scope: Scope, roots: list[Path]) -> list[Entry]:
        """The newest first, or the largest where a size was asked for."""
        for root in roots:
            os.scandir(root).close()  # a walk would pass over a missing folder in silence
        name = self.name.strip().removeprefix("**/")
        words = [name] if "*" in name or "?" in name else [f"*{word}*" for word in name.split()]
        patterns, endings = [wildcard(each) for each in words], suffixes_for(self.type)
        only_files = bool(endings or self.period or self.least_bytes or not name)
        found = {
            entry.path: entry
            for root in roots
            for entry in matching(scope.guard, root, ["**"])
            if all(pattern.fullmatch(entry.name) for pattern in patterns)
            and not (only_files and entry.is_folder)
            and entry.name.lower().endswith(endings or "")
            and (not self.least_bytes or scope.size(entry.path, entry.found) >= self.least_bytes)
            and self.period.holds(entry)
        }
        return sorted(
            found.values(), key=lambda it: -(scope.size(it.path, it.found) if self.least_bytes else it.found.st_mtime)
        )


async def find(scope: Scope, reader: Reader, roots: list[Path], wanted: Wanted, containing: str) -> Result:
    entries = await asyncio.to_thread(wanted.among, scope, roots)
    notes = ["What is marked local only."] * any(map(scope.guard.unseen.lies_in, roots))
    quotes: dict[Path, str] = {}
    if containing.strip():
        quotes = await _quotes(scope, reader, entries, containing, notes)
        entries = [each for each in entries if each.path in quotes]
    size = size_in_words(sum(scope.size(each.path, each.found) for each in entries if not each.is_folder))
    order = "largest" if wanted.least_bytes else "newest"
    head = f"Found {len(entries):,} ({size}), the {order} first:" if entries else "Nothing matches."
    gaps = "\n".join(section("Not searched:", notes, MOST_NOTES))
    listed = await asyncio.to_thread(lambda: [_line(scope, it, quotes.get(it.path)) for it in entries[: scope.room]])
    shown = next(pieces("\n".join(listed), max(scope.room - len(gaps) // 3 - 60, scope.room // 2)), "").splitlines()
    shown = [line for line, whole in zip(shown, listed, strict=False) if line == whole] or shown
    more = len(entries) - len(shown)
    rest = f"[{more:,} more are not shown. Narrow the search, or give other tools a pattern.]" * (more > 0)
    return Result(text="\n".join(filter(None, [head, *shown, rest, gaps])))


async def _quotes(scope: Scope, reader: Reader, entries: list[Entry], words: str, notes: list[str]) -> dict[Path, str]:
    """The files that hold every word, each with the text around the first."""
    files = [each for each in entries if stat.S_ISREG(each.found.st_mode) and kind_of(each.name) not in WORDLESS]
    if len(files) > MOST_FILES:
        notes.append(f"All but the first {MOST_FILES:,} files. Narrow the search by name, type or date.")
    quotes = {}
    for number, entry in enumerate(files[:MOST_FILES]):
        name = one_line(scope.shown(entry.path))
        scope.run.progress(tr("Searching {name}", name=one_line(entry.name)), number / min(len(files), MOST_FILES))
        try:
            if is_placeholder(entry.path, entry.found):
                raise Problem(tr("{name} is online only.", name=name))
            absent = scope.site.unfetched(entry.path)
            document = await (scope.site.text(entry.path) if absent else reader.read(entry.path, ocr=False))
        except (Problem, OSError) as problem:
            notes.append(one_line(str(problem)))
            continue
        notes += [f"{name}: {note}" for note in document.notes]
        if quote := await asyncio.to_thread(_quote, document.text, words):
            quotes[entry.path] = quote
    return quotes


def _quote(text: str, words: str) -> str:
    text = " ".join(normalize("NFKC", text).split())
    lower, wanted = text.lower(), normalize("NFKC", words).lower().replace('"', " ").split()
    if not wanted or not all(word in lower for word in wanted):
        return ""
    at = lower.find(" ".join(wanted)) if " ".join(wanted) in lower else lower.find(wanted[0])
    return text[max(at - AROUND, 0) : at + len(words) + AROUND]


def _line(scope: Scope, entry: Entry, quote: str | None) -> str:
    name = one_line(scope.shown(entry.path))
    if entry.is_folder:
        return f"{name}/"
    size = "online only" if is_placeholder(entry.path, entry.found) else size_in_words(entry.found.st_size)
    if whole := scope.site.unfetched(entry.path):
        size = f"{size_in_words(whole)}, not fetched yet"
    return f"{name} ({size}, {entry.day})" + (f": …{one_line(quote)}…" if quote else "")
