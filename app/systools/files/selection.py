"""Which files a call means: names, patterns and dates."""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime
from fnmatch import translate
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from app.agent.guard import KEY_STORES, Guard, matches
from app.agent.tools import Scope
from app.agent.versions import FOLDER, MISSING, standing_at, standing_of
from app.base.language import tr
from app.base.problem import Problem
from app.desktop.cloud import stands_for
from app.protocol.tasks import Target
from app.systools.files.kinds import kind_of
from app.systools.moving import absence, target_for
from app.systools.reading import is_work
from app.systools.saving import is_open
from app.systools.survey import MOST_ITEMS

MOST_IN_BATCH = 20_000
MOST_NAMED = 500
JUNCTION = 0xA0000003
"""A link to a folder on Windows."""
UNFINISHED = (".crdownload", ".part", ".partial", ".download", ".opdownload", ".aria2", ".!ut", ".!qb", ".tmp")
PACKAGES = (".app", ".photoslibrary", ".pages", ".numbers", ".key", ".rtfd", ".download")
"""Folders that a Mac shows as one file."""


class Entry(NamedTuple):
    path: Path
    found: os.stat_result
    base: Path | None = None
    """Where the pattern that matched it starts. An entry that was named has none."""

    @property
    def version(self) -> str:
        return standing_of(self.path, self.found)

    @property
    def is_folder(self) -> bool:
        return stat.S_ISDIR(self.found.st_mode)

    @property
    def name(self) -> str:
        """As the person knows it."""
        return normalize("NFC", stands_for(self.path.name) or self.path.name)

    @property
    def day(self) -> date:
        """When it last changed, on the person's clock."""
        try:
            return datetime.fromtimestamp(self.found.st_mtime).date()  # noqa: DTZ006
        except (OSError, ValueError, OverflowError):
            return date(1970, 1, 1)


@dataclass(frozen=True)
class Period:
    since: date | None = None
    before: date | None = None

    @classmethod
    def of(cls, since: str, before: str) -> "Period":
        return cls(_day(since), _day(before))

    def __bool__(self) -> bool:
        return bool(self.since or self.before)

    def holds(self, entry: Entry) -> bool:
        return not self or (self.since or date.min) <= entry.day < (self.before or date.max)


@dataclass
class Selection:
    entries: list[Entry] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    folders: list[Path] = field(default_factory=list)
    """Where its patterns looked."""
    left: list[tuple[Path, str]] = field(default_factory=list)
    """What matched and is left alone, and why."""
    missing: list[str] = field(default_factory=list)
    """In words, what was asked for and is not there."""


def select(scope: Scope, paths: Sequence[str], period: Period, only_read: bool = False) -> Selection:
    """A link that is named means itself, or its target if it is only read."""
    if not 0 < len(paths) <= MOST_NAMED:
        raise Problem(f"Name between 1 and {MOST_NAMED} files, or give a pattern such as Downloads/*.pdf.")
    chosen = Selection()
    for text in dict.fromkeys(paths):
        if not text.strip():
            raise Problem("One of the paths is empty.")
        text = scope.spelt_out(text)
        parts = Path(text).parts
        start = next((at for at, part in enumerate(parts) if "*" in part or "?" in part), None)
        if start is not None and (start < len(parts) - 1 or not os.path.lexists(scope.path(text))):
            for folder in scope.folders(str(Path(*parts[:start]))):
                add_matches(chosen, scope.guard, folder, parts[start:], period)
            continue
        path = scope.path(text) if only_read else scope.entry(text)
        now = standing_at(path)
        if now == FOLDER and period:
            add_matches(chosen, scope.guard, path, ["*"], period)
            continue
        chosen.targets.append(target_for(scope, path, now))
        if now == MISSING:
            chosen.missing.append(absence(path))
        elif period.holds(entry := Entry(path, path.lstat())):
            chosen.entries.append(entry)
    for target in chosen.targets if only_read else ():
        target.only_read, target.runs_code, target.caution = True, False, ""
    folders = {each.path for each in chosen.entries if each.is_folder}
    distinct = {each.path: each for each in chosen.entries}.values()
    chosen.entries = [each for each in distinct if not folders or folders.isdisjoint(each.path.parents)]
    return chosen


def add_matches(chosen: Selection, guard: Guard, folder: Path, pattern: Sequence[str], period: Period) -> None:
    chosen.targets.append(within(folder))
    chosen.folders.append(folder)
    count = len(chosen.entries) + len(chosen.left)
    files_only = bool(period) or "**" in pattern
    for entry in matching(guard, folder, pattern):
        if (files_only and entry.is_folder) or not period.holds(entry):
            continue
        if why := _in_flux(entry, pattern[-1]):
            chosen.left.append((entry.path, why))
        else:
            chosen.entries.append(entry)
        if len(chosen.entries) > MOST_IN_BATCH:
            raise Problem(
                tr(
                    "One batch takes at most {most_in_batch:,} files. Narrow it by pattern or date.",
                    most_in_batch=MOST_IN_BATCH,
                )
            )
    if count == len(chosen.entries) + len(chosen.left):
        wanted = folder.joinpath(*pattern)
        chosen.missing.append(
            tr("Nothing matches {pattern} in that period.", pattern=wanted)
            if period
            else tr("Nothing matches {pattern}.", pattern=wanted)
        )


def within(folder: Path) -> Target:
    """Stands for some of what is in a folder. Unlike the folder, it does not take in what is local only there."""
    return Target(kind="file", name=str(folder / "*"))


def matching(guard: Guard, base: Path, pattern: Sequence[str]) -> Iterator[Entry]:
    """`**` stands for any folders. No link is followed, and a hidden name matches only a pattern for one."""
    pattern = [*pattern, "*"] if pattern[-1] == "**" else pattern
    waiting, visited, looked_at = [(base, 0)], set[tuple[Path, int]](), 0
    while waiting:
        folder, at = step = waiting.pop()
        if step in visited:
            continue
        visited.add(step)
        part, fits, further = pattern[at], wildcard(pattern[at]), []
        for entry in _listing(guard, folder, base, part.startswith(".")):
            looked_at += part != "**"
            if looked_at > MOST_ITEMS:
                raise Problem(
                    tr(
                        "{base} holds more than {most_items:,} files. Name a smaller folder.",
                        base=base,
                        most_items=MOST_ITEMS,
                    )
                )
            if part == "**":
                further += [(entry.path, at)] * (entry.is_folder and not entry.name.lower().endswith(PACKAGES))
            elif fits.fullmatch(entry.name) and at == len(pattern) - 1:
                yield entry
            elif fits.fullmatch(entry.name) and entry.is_folder:
                further.append((entry.path, at + 1))
        waiting += [*reversed(further), *[(folder, at + 1)] * (part == "**")]


def wildcard(pattern: str) -> re.Pattern[str]:
    """Brackets are plain text, as they are in people's file names. An ending may be a choice: `*.{jpg,png}`."""
    choice = re.fullmatch(r"(.*\.)\{(\w+(?:, ?\w+)+)\}", pattern)
    patterns = [choice[1] + each.strip() for each in choice[2].split(",")] if choice else [pattern]
    return re.compile("|".join(translate(normalize("NFC", it).replace("[", "[[]")) for it in patterns), re.IGNORECASE)


def is_closed(guard: Guard, path: Path, twinned: bool = False) -> bool:
    """`Guard.protects`, made quick for a path whose folder is known to be open."""
    if twinned or any(path.name.casefold() == each.name.casefold() for each in guard.closed):
        return guard.protects(path)
    return matches(path, KEY_STORES) or guard.unseen.holds(path) or guard.off_limits().holds(path)


def _listing(guard: Guard, folder: Path, base: Path, hidden_too: bool) -> Iterator[Entry]:
    names: Sequence[str] = []
    with suppress(FileNotFoundError, NotADirectoryError, *([] if folder == base else [PermissionError])):
        names = sorted(os.listdir(folder), key=_naturally)  # noqa: PTH208
    for name in names:
        with suppress(FileNotFoundError):
            entry = Entry(path := folder / name, path.lstat(), base)
            twinned = entry.found.st_nlink > 1 and not entry.is_folder
            if (hidden_too or not _is_hidden(entry)) and not is_closed(guard, path, twinned):
                yield entry


def _is_hidden(entry: Entry) -> bool:
    on_windows = getattr(entry.found, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    return not is_work(entry.name) or bool(on_windows or getattr(entry.found, "st_flags", 0) & stat.UF_HIDDEN)


def _naturally(name: str) -> tuple[list[str], str]:
    """So that scan 2 comes before scan 10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.casefold())], name


def _in_flux(entry: Entry, pattern: str) -> str:
    """Why a pattern passes it over."""
    path, name = entry.path, entry.path.name
    if stat.S_ISLNK(entry.found.st_mode) or getattr(entry.found, "st_reparse_tag", 0) == JUNCTION:
        return tr("is a link")
    if name.lower().endswith(UNFINISHED):
        return "" if pattern.lower().endswith(UNFINISHED) else tr("is not finished")
    if os.path.lexists(f"{path}.part") or os.path.lexists(f"{path}.aria2"):  # it holds the name for a download
        return tr("is not finished")
    if kind_of(name) in ("Docs", "Spreadsheets", "Presentations"):
        return tr("is open in another program") * is_open(path)
    return ""


def _day(text: str) -> date | None:
    """A month or a year means its first day."""
    if not (text := text.strip()):
        return None
    with suppress(ValueError):
        if found := re.fullmatch(r"(\d{4})(?:[-/.](\d\d?))?(?:[-/.](\d\d?))?(?:[T ].*)?", text):
            return date(*(int(part or 1) for part in found.groups()))
    raise Problem(f"“{text}” is not a date. Write it as YYYY-MM-DD.")
