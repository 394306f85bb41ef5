"""The folder of downloaded models, which all of a person's installations share."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from app.base.durable import sync_folder, write_durably
from app.base.language import tr
from app.base.lock import Lock
from app.base.problem import Problem
from app.base.worker import Caps, Worker
from app.models.builtin.catalogue import Entry
from app.models.builtin.disk import disk_problems, gigabytes, require_room
from app.models.model import Progress

if TYPE_CHECKING:
    from app.models.builtin.hub import Hub

LAYOUT = "v1"
"""Goes up when the folder's layout or the result of a conversion changes."""
LOCK_POLL_SECONDS = 0.25


@dataclass(frozen=True)
class Kind:
    words: str
    suffix: str
    converter: str
    """The module of the child that converts the publisher's files."""


LANGUAGE = Kind(tr("the built-in model"), ".gguf", "app.models.builtin.convert")


class Store:
    def __init__(self, folder: Path, caps: Callable[[], Caps], kind: Kind = LANGUAGE) -> None:
        self._folder = folder / LAYOUT
        self._kind = kind
        self._converter = Worker(kind.converter, tr("Preparing {words}", words=kind.words), caps)

    def path(self, entry: Entry) -> Path:
        """A file of this name is always whole."""
        return self._folder / f"{entry.name}-{entry.revision[:12]}{self._kind.suffix}"

    def installed(self, entries: Sequence[Entry]) -> Entry | None:
        return next((entry for entry in entries if self.path(entry).is_file()), None)

    def reason(self, entry: Entry) -> str:
        try:
            return self.path(entry).with_suffix(".txt").read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return tr("The built-in model is {name}.", name=entry.name)

    async def install(self, entries: Sequence[Entry], address: str, pinned: bool, on_progress: Progress) -> Entry:
        """Gets the first entry that the hub gives."""
        from app.models.builtin.hub import Refused, open_hub

        with disk_problems(self._folder):
            async with self._turn(on_progress):
                if entry := self.installed(entries):
                    return entry
                on_progress(tr("Looking for the built-in model"), None)
                refused: list[str] = []
                async with open_hub(address) as hub:
                    for entry in entries:
                        try:
                            await hub.check(entry)
                            await self._get(entry, hub, _reason(entry, hub.name, refused, pinned), on_progress)
                            return entry
                        except Refused as refusal:
                            refused.append(f"{entry.name} (HTTP {refusal})")
        advice = (
            tr("Remove the setting builtin.model") if pinned else tr("Set builtin.mirror to a hub that has one of them")
        )
        raise Problem(
            tr(
                "The model hub {name} refused {refused}. {advice}, or set up a provider's model.",
                name=hub.name,
                refused=", ".join(refused),
                advice=advice,
            )
        )

    async def fetch(self, entry: Entry, address: str, on_progress: Progress) -> None:
        """Gets this very entry, or raises `Refused`."""
        from app.models.builtin.hub import open_hub

        with disk_problems(self._folder):
            async with self._turn(on_progress):
                if not self.installed([entry]):
                    async with open_hub(address) as hub:
                        await self._get(entry, hub, tr("Getting {words}", words=self._kind.words), on_progress)

    async def close(self) -> None:
        await self._converter.close()

    @asynccontextmanager
    async def _turn(self, on_progress: Progress) -> AsyncIterator[None]:
        self._folder.mkdir(parents=True, exist_ok=True)
        lock = Lock(self._folder / "lock")
        if not lock.take():
            on_progress(tr("Waiting for {words}, which another task is downloading", words=self._kind.words), None)
            while not lock.take():  # noqa: ASYNC110  # the holder may be another process
                await asyncio.sleep(LOCK_POLL_SECONDS)
        try:
            yield
        finally:
            lock.release()

    async def _get(self, entry: Entry, hub: "Hub", reason: str, on_progress: Progress) -> None:
        target = self.path(entry)
        work = target.with_suffix(".download")
        work.mkdir(exist_ok=True)
        present = sum(file.stat().st_size for file in work.iterdir())
        require_room(work, entry.download_bytes + (entry.conversion.size if entry.conversion else 0) - present)
        on_progress(reason, None)
        await _download(entry, hub, work, on_progress)
        model = await self._convert(entry, work, on_progress)
        await asyncio.to_thread(_publish, model, target, reason)

    async def _convert(self, entry: Entry, work: Path, on_progress: Progress) -> Path:
        if entry.conversion is None:
            return work / entry.files[0].name
        target = work / "converted"
        request = {"source": str(work), "target": str(target), **entry.conversion.model_dump()}
        show = _in_percents(on_progress, lambda share: tr("Preparing {name} for this computer", name=entry.name))
        show(0)
        try:
            await self._converter.call(request, show)
        finally:
            await self._converter.close()
        return target


async def _download(entry: Entry, hub: "Hub", folder: Path, on_progress: Progress) -> None:
    total = entry.download_bytes
    show = _in_percents(
        on_progress,
        lambda share: tr(
            "Downloading {name}: {share} of {total}",
            name=entry.name,
            share=gigabytes(round(share * total)),
            total=gigabytes(total),
        ),
    )
    done = 0

    def on_bytes(size: int) -> None:
        show((done + size) / total)

    for file in entry.files:
        await hub.fetch(entry, file, folder, on_bytes)
        done += file.size


def _publish(model: Path, target: Path, reason: str) -> None:
    write_durably(target.with_suffix(".txt"), reason.encode())
    model.replace(target)
    sync_folder(target.parent)
    shutil.rmtree(model.parent, ignore_errors=True)


def _reason(entry: Entry, hub: str, refused: list[str], pinned: bool) -> str:
    if pinned:
        why = tr("as the setting builtin.model asked")
    elif refused:
        why = tr("because {hub} refused {refused}", hub=hub, refused=", ".join(refused))
    else:
        why = tr("Deskhand's first choice")
    return tr("The built-in model is {name}, {why}.", name=entry.name, why=why)


def _in_percents(on_progress: Progress, words: Callable[[float], str]) -> Callable[[float], None]:
    """Passes on a share only when it reaches another percent."""
    last = -1

    def show(share: float) -> None:
        nonlocal last
        if int(share * 100) != last:
            last = int(share * 100)
            on_progress(words(share), share)

    return show
