"""The tools that find files and work on many at once."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from app.agent.tools import Action, Scope, Texts, Tool
from app.base.language import tr
from app.protocol.tasks import Effect, Target
from app.systools.bench import Bench
from app.systools.files import arranging
from app.systools.files.batch import Batches
from app.systools.files.finding import Wanted, find
from app.systools.files.selection import Period
from app.systools.writing import Writing

Order = Literal["type", "month", "year", "type and month", "type and year"]


def tools(bench: Bench) -> list[Tool]:
    batches = Batches(bench.tracking)
    kit = Files(bench, batches)
    changing = (kit.sort_folder, kit.move_files, kit.copy_files, kit.rename_files, kit.trash_files)
    return [
        Tool(Effect.READ, kit.find_files),
        Tool(Effect.WRITE, Writing(bench.tracking).add_to_file, bench.tracking.check),
        *(Tool(Effect.WRITE, each, batches.check) for each in (*changing, kit.zip_files, kit.unzip_file)),
    ]


@dataclass(frozen=True)
class Files:
    bench: Bench
    batches: Batches

    async def find_files(
        self,
        scope: Scope,
        name: str = "",
        folder: str = "",
        containing: str = "",
        type: str = "",
        since: str = "",
        before: str = "",
        min_mb: float = 0,
    ) -> Action:
        """Find files by name, text, type, date or size."""
        roots = scope.folders(folder)
        wanted = Wanted(name, type, Period.of(since, before), min_mb * 10**6)
        return Action(
            tr("Find files in {name}", name=", ".join(root.name or str(root) for root in roots)),
            [Target(kind="folder", name=str(root)) for root in roots],
            partial(find, scope, self.bench.reader, roots, wanted, containing),
            seconds=self.bench.saving.seconds(),
        )

    async def sort_folder(self, scope: Scope, folder: str = "", by: Order = "type") -> Action:
        """Sort a folder's files into subfolders."""
        return await self.batches.action(scope, partial(arranging.sorting, scope, folder, by))

    async def move_files(self, scope: Scope, paths: Texts, to: str, since: str = "", before: str = "") -> Action:
        """Move many files. Any `paths` may be like Downloads/*.pdf or **/*.jpg"""
        return await self.batches.action(scope, partial(arranging.moving, scope, paths, to, Period.of(since, before)))

    async def copy_files(self, scope: Scope, paths: Texts, to: str) -> Action:
        """Copy files or folders."""
        return await self.batches.action(scope, partial(arranging.copying, scope, paths, to))

    async def rename_files(self, scope: Scope, paths: Texts, names: Texts, replace: str = "") -> Action:
        """Rename many files: a name each, or one with {name}, {n}, {date} or for the part `replace`."""
        return await self.batches.action(scope, partial(arranging.renaming, scope, paths, names, replace))

    async def trash_files(self, scope: Scope, paths: Texts, before: str = "") -> Action:
        """Delete many files."""
        return await self.batches.action(scope, partial(arranging.trashing, scope, paths, Period.of("", before)))

    async def zip_files(self, scope: Scope, paths: Texts, to: str = "") -> Action:
        """Zip files or folders."""
        return await self.batches.action(scope, partial(arranging.zipping, scope, paths, to))

    async def unzip_file(self, scope: Scope, path: str, to: str = "") -> Action:
        """Unzip an archive."""
        return await self.batches.action(scope, partial(arranging.unzipping, scope, path, to))
