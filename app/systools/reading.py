"""Tools that read files and folders."""

import asyncio
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path

from app.agent.guard import Guard, inside
from app.agent.passages import Ranking, passages, pieces, tokens
from app.agent.pictures import Pictures
from app.agent.seen import SeenFiles
from app.agent.tools import Action, Result, Scope, Tool
from app.agent.versions import LARGEST_HASHED, MISSING, version
from app.base.language import tr
from app.base.paths import printable
from app.base.problem import Problem
from app.base.settings import Limits
from app.desktop.cloud import is_placeholder
from app.documents.reader import Reader
from app.protocol.documents import Document
from app.protocol.tasks import Effect, Target

MOST_FILES = 5000
MOST_NOTES = 8
NOT_WORK = ("node_modules", "__pycache__", "Thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Reading:
    reader: Reader
    seen: SeenFiles
    pictures: Pictures
    limits: Callable[[], Limits]

    @property
    def _seconds(self) -> float:
        """A scan takes long, and the worker's own limit says more about it."""
        return self.limits().worker_seconds + self.limits().call_seconds

    def tools(self) -> list[Tool]:
        return [Tool(Effect.READ, each) for each in (self.search_files, self.read_file, self.list_files)]

    async def read_file(self, scope: Scope, path: str, start: int = 0) -> Action:
        """Read the text of one file: PDF, Office, mail, image or plain text."""
        file = scope.path(path)

        async def run() -> Result:
            document = await self._document(scope, file)
            text, begin = document.text, max(start, 0)
            shown = next(pieces(text, scope.room, begin), "")
            more = [f"[This is a part. For more, call read_file with start={begin + len(shown)}.]"]
            notes = [*document.notes, *(more if begin + len(shown) < len(text) else [])]
            return Result(
                text="\n".join([shown or "[There is no text here.]", *notes]),
                pictures=[document.picture] if document.picture else [],
            )

        return Action(
            tr("Read {name}", name=file.name), [Target(kind="file", name=str(file))], run, seconds=self._seconds
        )

    async def list_files(self, scope: Scope, folder: str = "") -> Action:
        """List the names in a folder. Leave folder out for the person's current folder."""
        roots = scope.folders(folder)

        async def run() -> Result:
            lines = await asyncio.to_thread(lambda: [line for root in roots for line in _listing(scope, root)])
            shown = next(pieces("\n".join(lines), scope.room), "The folder is empty.").rstrip()
            left = len(lines) - len(shown.splitlines())
            return Result(text=shown + (f"\n[{left} more are not shown. Use search_files.]" if left > 0 else ""))

        return Action(tr("List {scope}", scope=_names(scope, roots)), _targets(roots), run)

    async def search_files(self, scope: Scope, query: str, folder: str = "") -> Action:
        """Find what the files of a folder say about some keywords. Leave folder out for the person's current folder."""
        roots = scope.folders(folder)

        async def run() -> Result:
            ranking, notes = Ranking(query), list[str]()
            found = (file for root in roots for file in _files(scope.guard, root, notes))
            files = await asyncio.to_thread(lambda: list(dict.fromkeys(islice(found, MOST_FILES + 1))))
            if len(files) > MOST_FILES:
                notes.insert(0, f"Only the first {MOST_FILES} files were searched. Name a smaller folder.")
            notes += ["What is marked local only was left out."] * any(map(scope.guard.unseen.lies_in, roots))
            versions: dict[str, tuple[Path, str]] = {}
            for number, file in enumerate(files[:MOST_FILES]):
                scope.run.progress(tr("Searching {name}", name=printable(file.name)), number / len(files))
                name = printable(scope.shown(file))
                try:
                    if is_placeholder(file):  # a search must not download a whole drive
                        raise Problem(tr("{name} is online only.", name=name))
                    if scope.site.unfetched(file):
                        document = await scope.site.text(file)
                        if now := await scope.site.version(file):
                            versions[name] = file, now
                    else:
                        versions[name] = file, await version(file)
                        document = await self._searched(scope, *versions[name])
                except (Problem, OSError) as problem:
                    notes.append(printable(str(problem)))
                    continue
                notes += [f"{name}: {note}" for note in document.notes]
                await asyncio.to_thread(ranking.add, passages(name, document))
            shown, text = _findings(ranking, len(files), notes, scope.room)
            for file, now in (versions[name] for name in shown if name in versions):
                if printable(str(file)) == str(file):
                    self.seen.glimpse(scope.run, file, now)
            return Result(text=text)

        return Action(
            tr("Search {scope} for “{query}”", scope=_names(scope, roots), query=query[:60]),
            _targets(roots),
            run,
            seconds=self._seconds,
        )

    async def _document(self, scope: Scope, file: Path) -> Document:
        """The version is taken first, so a change during the reading counts as a change since."""
        run, now = scope.run, await version(file)
        if self.seen.version(run, file) == now and (document := self.seen.document(run, file)):
            return document
        try:
            document = self.seen.document_of(run, file, now) or await self.reader.read(file, run.progress, picture=True)
        except Problem:
            if now != MISSING:  # that it was empty is something that the model has seen
                self.seen.note(run, file, now, Document(name=file.name, sections=[]))
            raise
        document.picture = document.picture and self.pictures.keep(run.conversation, document.picture)
        self.seen.note(run, file, now, document)
        if scope.as_named and (own := scope.site.place(file)) != file and file.stat().st_size <= LARGEST_HASHED:
            self.seen.note(run, own, now, document)  # a write of this attachment goes there
        return document

    async def _searched(self, scope: Scope, file: Path, now: str) -> Document:
        """Scans are too slow for a search, unless this conversation has read them already."""
        return self.seen.document_of(scope.run, file, now) or await self.reader.read(file, ocr=False)


def _findings(ranking: Ranking, files: int, notes: list[str], room: int) -> tuple[set[str], str]:
    """The files that are quoted, and the result."""
    more_notes = [f"There are {len(notes) - MOST_NOTES} more such notes."] if len(notes) > MOST_NOTES else []
    gaps = "\n".join(["Not everything could be searched:", *notes[:MOST_NOTES], *more_notes]) if notes else ""
    best, more = ranking.best(max(room // 2, room - tokens(gaps)))
    parts = [str(passage) for passage in best] or [f"Nothing in these {files} files matches. Try other words."]
    parts += [f"[{more} weaker matches are not shown.]" if more else "", gaps]
    return {passage.source for passage in best}, "\n\n".join(filter(None, parts))


def _files(guard: Guard, root: Path, notes: list[str]) -> Iterator[Path]:
    """The files under a folder, without hidden ones, protected ones and links that lead out of it."""
    if root.is_file():
        yield root
        return
    os.scandir(root).close()  # a walk would pass over a missing folder in silence
    for folder, subfolders, names in os.walk(root, onerror=lambda error: notes.append(printable(str(error)))):
        subfolders[:] = sorted(name for name in subfolders if is_work(name) and not guard.protects(Path(folder, name)))
        for name in [*subfolders, *sorted(filter(is_work, names))]:
            file = Path(os.path.realpath(Path(folder, name)))
            if not inside(file, root):
                notes.append(f"{printable(name)} is a link that leads out of the folder.")
            elif not file.is_dir() and not guard.protects(file):
                yield file


def is_work(name: str) -> bool:
    return not name.startswith((".", "~$")) and name not in NOT_WORK


def _listing(scope: Scope, root: Path) -> Iterator[str]:
    for path in sorted(root.iterdir(), key=lambda path: path.name.casefold()):
        if is_work(path.name) and not scope.guard.protects(path):
            found, name = path.lstat(), printable(scope.shown(path))
            day = datetime.fromtimestamp(found.st_mtime).astimezone().date().isoformat()
            size, day = (whole, "not fetched yet") if (whole := scope.site.unfetched(path)) else (found.st_size, day)
            yield f"{name}/" if path.is_dir() else f"{name} ({size:,} bytes, {day})"


def _names(scope: Scope, roots: list[Path]) -> str:
    return ", ".join(tr("the project") if root == scope.site.folder else root.name or str(root) for root in roots)


def _targets(roots: list[Path]) -> list[Target]:
    return [Target(kind="folder", name=str(root)) for root in roots]
