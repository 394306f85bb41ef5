"""One repository's place on disk: stores of packs, which only ever hold whole histories, and no refs."""

import os
import secrets
import tempfile
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from app.base.durable import sync_folder
from app.base.language import tr
from app.forge.disk import make_durably, remove
from app.forge.git import git
from app.forge.terms import BRANCH, NotAllowed, StaleBase, Unreachable

GRACE_SECONDS = 3600
"""For so long a store stays after compaction, for those who are reading it."""
SCRATCH_SECONDS = 24 * 3600
SCRATCH = "scratch-"
ERASING = tr("Something is being erased from this project. Try again in a moment.")


class Shelf:
    def __init__(self, folder: Path, erasures: int = 0) -> None:
        self.folder = folder
        self._prefix = f"{SCRATCH}{erasures}-"

    def packs(self, store: str) -> Path:
        return self.folder / store / "pack"

    def has(self, store: str) -> bool:
        return bool(store) and self.packs(store).is_dir()

    def need(self, store: str) -> None:
        if not self.has(store):
            raise Unreachable(
                tr(
                    "The forge cannot find this project's history on its disk. The disk may not be mounted, or "
                    "the database and the repositories come from different backups."
                )
            )

    def new_store(self, kind: str) -> str:
        name = f"{kind}-{secrets.token_hex(6)}"
        make_durably(self.packs(name))
        return name

    @contextmanager
    def room(self) -> Iterator[Path]:
        """An empty folder for one request. It lies here, so that erasing also finds what a crash left in it."""
        make_durably(self.folder)
        path = Path(tempfile.mkdtemp(prefix=self._prefix, dir=self.folder))
        try:
            yield path
        except (StaleBase, NotAllowed):
            raise
        except Exception as error:
            if path.exists():
                raise
            raise Unreachable(ERASING) from error
        finally:
            with suppress(OSError):
                remove(path)

    @contextmanager
    def scratch(self, *stores: str, head: str = "") -> Iterator[Path]:
        """A throwaway bare repository that reads those stores. What Git writes there is in quarantine."""
        with self.room() as path:
            for name in ("objects", "objects/info", "objects/pack", "refs"):
                (path / name).mkdir()
            (path / "HEAD").write_bytes(f"ref: {BRANCH}\n".encode())
            borrowed = "".join(f"../../{store}\n" for store in stores if self.has(store))
            (path / "objects/info/alternates").write_bytes(borrowed.encode())
            if head:
                (path / "packed-refs").write_bytes(f"{head} {BRANCH}\n".encode())
            yield path

    def admit(self, packs: Path, store: str) -> set[str]:
        """Moves in the packs of a folder, which Git has flushed. Readers see one once its index is there."""
        if not (indexes := list(packs.glob("pack-*.idx"))):
            raise Unreachable(ERASING)
        for index in indexes:
            parts = {part: self.packs(store) / part.name for part in (index.with_suffix(".pack"), index)}
            if not all(target.exists() for target in parts.values()):
                for part, target in parts.items():
                    part.replace(target)
        sync_folder(self.packs(store))
        return {index.stem for index in indexes}

    def keep(self, scratch: Path, revisions: Iterable[str], store: str, how: str = "--revs") -> set[str]:
        """Packs what the revisions reach into a store."""
        out = Path(tempfile.mkdtemp(dir=scratch))
        given = "".join(f"{each}\n" for each in revisions).encode()
        options = ("-q", "--delta-base-offset", "--threads=1", "--window-memory=64m")
        git(scratch, "pack-objects", how, *options, str(out / "pack"), given=given)
        return self.admit(out, store)

    def repack(self, store: str) -> None:
        """Joins the small packs until each is twice the size of all smaller ones, so that few bytes are copied often.

        It drops no object, so it needs to know no head and is safe beside pushes. Git looks again for a pack that went.
        """
        packs = [index.with_suffix(".pack") for index in self.packs(store).glob("pack-*.idx")]
        sized = sorted((pack.stat().st_size, pack) for pack in packs if pack.exists())
        total = count = 0
        for at, (size, _) in enumerate(sized):
            if size < 2 * total:
                count = at + 1
            total += size
        if not (small := [pack for _, pack in sized[:count]]):
            return
        with self.scratch(store) as scratch:
            made = self.keep(scratch, [pack.name for pack in small], store, "--stdin-packs")
        for pack in small:
            if pack.stem not in made:
                # Windows keeps a file that a reader has open. The next round joins it again.
                with suppress(PermissionError):
                    remove(pack.with_suffix(".idx"))
                    remove(pack)

    def retire(self, store: str) -> None:
        os.utime(self.folder / store)

    def sweep(self, keep: Collection[str], *, erased: bool = False) -> None:
        """Removes old stores and what crashes left. Only whoever holds the repository's upkeep may call it.

        After an erasure it waits for nobody, and spares only the requests that began since.
        """
        for path in list(self.folder.iterdir()):
            patience = SCRATCH_SECONDS if path.name.startswith(SCRATCH) else GRACE_SECONDS
            at_once = erased and not path.name.startswith(self._prefix)
            with suppress(FileNotFoundError):
                if path.name not in keep and (at_once or time.time() - path.stat().st_mtime > patience):
                    self._discard(path)
        sync_folder(self.folder)

    def _discard(self, path: Path) -> None:
        """Under another name, a request that still works there can add nothing to it."""
        aside = path.with_name(f"gone-{secrets.token_hex(6)}")
        path.rename(aside)
        remove(aside)

    def clear(self) -> None:
        if self.folder.exists():
            for path in list(self.folder.iterdir()):
                with suppress(FileNotFoundError):
                    self._discard(path)
            sync_folder(self.folder)
            with suppress(OSError):
                self.folder.rmdir()
