"""A task's checkout, as its tools meet it: relative paths, pointers that are fetched, and no trace of where it lies."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from app.agent.calls import Prepared
from app.agent.changes import first_few
from app.agent.guard import inside
from app.agent.run import Run
from app.agent.sharing import changed_by
from app.agent.sites import Site
from app.agent.tools import Result, Tool, WrongTool
from app.agent.versions import LARGEST_HASHED, version
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.forge import contract
from app.forge.terms import Breach
from app.projects.ground import Ground
from app.projects.known import Known
from app.projects.sync.checkout import Checkout
from app.projects.sync.files import within
from app.projects.sync.rules import never_written
from app.projects.sync.survey import Survey
from app.projects.work import stubs
from app.projects.work.copies import copy_aside
from app.projects.work.door import aside_folder, called
from app.protocol.documents import Document, Section
from app.protocol.forge import RESERVED
from app.protocol.grants import FOLDER, READ, Grant
from app.protocol.tasks import CallCard

if TYPE_CHECKING:
    from app.projects.room import Room

SAVE = "save_project"
FETCHED_FOR_A_COMMAND = 20 * 2**20
"""Where all that is missing is less, a command gets it all."""
MOST_NAMED = 5
PAGED: dict[str, Literal["page", "slide"]] = {".pdf": "page", ".pptx": "slide", ".ppt": "slide", ".odp": "slide"}
GAPS = "[Not fetched, so a command finds only a pointer there: {}. To use them, call fetch_files first.]"
PUT_BACK = "[It wrote over pointers, so these files are as before: {}. What it wrote there is in {}.]"
INSTEAD = "Call read_project(path, page) for its text."
NOT_FETCHED = tr(
    "{} is not on this computer, and a conversation that is local only asks the project's server for nothing."
)


def unsaved(found: Survey) -> list[str]:
    """Also the files that no save would take."""
    return sorted({*found.edits, *(each.path for each in found.left_out)})


class OwnTool(Tool):
    """It is of use only to a task in a project."""

    def fits(self, run: Run) -> bool:
        return bool(run.project) and super().fits(run)


class Workplace(Site):
    folder: Path

    def __init__(self, ground: Ground, room: "Room", known: Known, checkout: Checkout, run: Run) -> None:
        self._ground = ground
        self._room = room
        self.known = known
        self.checkout = checkout
        self.task = run.root
        self._with_text: set[str] | None = None
        self.folder = checkout.path.resolve()
        self.name = called(known.id, known.name)
        self.aside = aside_folder(ground, run.conversation or run.root, run.root)

    def folders(self) -> list[Path]:
        """The person's own, of this project."""
        sql = "SELECT path FROM project_folders WHERE owner = ? AND project = ? ORDER BY rowid"
        return [Path(path) for (path,) in self._ground.database.all(sql, self._ground.journal.owner(), self.known.id)]

    def relative(self, path: Path) -> str:
        return "/".join(path.parts[len(self.folder.parts) :])

    def may_save(self, run: Run) -> bool:
        return self.known.role != "reader" and not run.marks.local_only

    def grants(self, given: list[Grant]) -> list[Grant]:
        """A granted folder of this very project is read where it is, and changed in the checkout."""
        source, own = f"belongs to {self.name}", self.folders()
        return [
            Grant(allows=FOLDER, target=str(self.folder), source=source, task=self.task),
            Grant(allows=SAVE, target=self.name, source=source, task=self.task),
            *(
                each.model_copy(update={"allows": READ})
                if each.allows == FOLDER and any(inside(Path(each.target or ""), it) for it in own)
                else each
                for each in given
            ),
        ]

    def place(self, path: Path) -> Path:
        for folder in self.folders():
            if inside(path, folder):
                own = self.folder.joinpath(*path.parts[len(folder.parts) :])
                known = os.path.lexists(own) or self.relative(own) in self.checkout.store.snapshot.files
                return own if known or not path.is_file() else path  # one that is not synced is only there
        return path

    def lasting(self, path: Path) -> Path:
        if not inside(path, self.folder):
            return path
        for folder in self.folders():
            return folder / self.relative(path)
        raise Problem(tr("This computer has no folder of the project. The person can add one on the Projects page."))

    async def for_the_person(self, run: Run, path: Path) -> Path:
        if not inside(path, self.folder) or not path.exists():
            return path
        new = self.relative(path) in unsaved(await self.checkout.survey())
        if new and self.may_save(run):
            raise WrongTool(f"{path.name} is not saved yet. Call {SAVE}(message) first.", [SAVE])
        if not new and (self.folders() or path.is_dir()):
            return self.lasting(path)
        await self.fetch(run, [path])
        return await asyncio.to_thread(copy_aside, self.folder, self.relative(path), self.aside)

    def unfetched(self, file: Path) -> int | None:
        pointer = stubs.pointer_at(file) if inside(file, self.folder) else None
        return pointer.size if pointer else None

    async def version(self, file: Path) -> str | None:
        if pointer := stubs.pointer_at(file):
            return pointer.oid if pointer.size <= LARGEST_HASHED else None
        return await version(file) if file.is_file() and file.resolve() == file else None

    async def text(self, file: Path) -> Document:
        """From the reserved folder, unless that has yet to be filled: asking the search costs a request a file."""
        path, search = self.relative(file), self._room.search
        with suppress(OSError, ValueError):
            return await asyncio.to_thread(_parsed, self.folder / RESERVED / "text" / f"{path}.txt", file)
        if self._with_text is None:
            self._with_text = {each.path for each in await search.files(self.known.id) if each.parse == "parsed"}
        if path not in self._with_text:
            raise Problem(f"{path} is not fetched, and has no text yet. read_file fetches it.")
        pages = await search.pages(self.known.id, path)
        return _document(file, ((each.number, each.text) for each in pages))

    async def fetch(self, run: Run, paths: Sequence[Path]) -> bool:
        def sort() -> tuple[list[str], list[str]]:
            files = [self.relative(each) for each in paths if self.unfetched(each)]
            return files, [self.relative(each) for each in paths if inside(each, self.folder) and each.is_dir()]

        wanted, folders = await asyncio.to_thread(sort) if paths else ([], [])
        wanted += [path for path in (await self.checkout.pointers() if folders else ()) if within(path, folders)]
        if not wanted:
            return False
        names = ", ".join(first_few(wanted, MOST_NAMED))
        if run.marks.local_only and self.known.forge:  # which file it wants says something of the conversation
            raise WrongTool(f"{NOT_FETCHED.format(names)} {INSTEAD}", ["read_project"])
        run.progress(tr("Fetching {names}", names=names))
        try:
            await self.checkout.fetch(wanted)
        except Passing as problem:
            raise WrongTool(f"{names} could not be fetched. {problem} {INSTEAD}", ["read_project"]) from None
        return True

    async def supply(self, run: Run, prepared: Prepared) -> bool:
        action = prepared.action
        await asyncio.to_thread(self._check_names, prepared)
        if any(each.kind == "command" for each in action.targets):
            absent = await self.checkout.pointers()
            few = sum(absent.values()) <= FETCHED_FOR_A_COMMAND
            with suppress(WrongTool):  # its result says what is missing
                named = [self.folder / it for it in absent if few or it.rpartition("/")[2] in action.preview]
                return await self.fetch(run, named)
            return False
        files = [Path(each.name) for each in action.targets if each.kind == "file"]
        return await self.fetch(run, files if action.takes is None else action.takes)

    @asynccontextmanager
    async def commanded(self) -> AsyncIterator[list[str]]:
        before, notes = await asyncio.to_thread(stubs.of, self.folder, await self.checkout.pointers()), list[str]()
        try:
            yield notes
        finally:
            rewritten = await asyncio.shield(asyncio.to_thread(stubs.put_back, self.folder, before, self.aside))
        absent = [f"{path} ({size:,} bytes)" for path, size in sorted((await self.checkout.pointers()).items())]
        for words, paths in ((PUT_BACK, rewritten), (GAPS, absent)):
            notes += [words.format(", ".join(first_few(paths, MOST_NAMED)), self.aside)] * bool(paths)

    def shown(self, result: Result) -> Result:
        """Paths within the project mean the same in the next turn. A file gets its card once it is saved."""
        files = [each for each in result.files if not inside(Path(each.path), self.folder)]
        title = result.title.replace(self.folder.name, self.known.name)
        return result.model_copy(update={"text": self.plain(result.text), "title": title, "files": files})

    def card(self, card: CallCard) -> CallCard:
        def named(text: str) -> str:
            return text.replace(str(self.folder), self.known.name).replace(self.folder.name, self.known.name)

        targets = [each.model_copy(update={"shown": named(each.name)}) for each in card.targets]
        return card.model_copy(update={"title": named(card.title), "preview": named(card.preview), "targets": targets})

    def plain(self, text: str) -> str:
        text = text.replace(f"{self.folder}{os.sep}", "").replace(f"{self.folder}.", "the project.")
        return text.replace(str(self.folder), ".")

    def _check_names(self, prepared: Prepared) -> None:
        """Now the model can still choose another, which at the end of its task it could not."""
        new = [it for it in changed_by(prepared) if self.folder in it.parents and not os.path.lexists(it)]
        if violations := [*filter(None, (contract.name_violation(self.relative(each)) for each in new))]:
            raise Breach(violations)
        if litter := [*filter(never_written, map(self.relative, new))]:
            raise Problem(
                f"{litter[0]} is a name that programs use for themselves, and is never saved. Choose another."
            )


def _parsed(text: Path, file: Path) -> Document:
    if text.resolve() != text:
        raise ValueError("a link may lead anywhere")
    return _document(file, enumerate(text.read_text(encoding="utf-8").split("\f"), 1))


def _document(file: Path, pages: Iterable[tuple[int, str]]) -> Document:
    kind = PAGED.get(file.suffix.lower())
    sections = [Section(kind=kind or "text", label=str(number), text=text) for number, text in pages]
    return Document(name=file.name, sections=sections)
