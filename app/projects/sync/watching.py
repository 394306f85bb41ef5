"""Hearing from the system that something in a folder has changed."""

import os
from collections.abc import Callable
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer

from app.projects.sync.rules import is_litter
from app.protocol.forge import RESERVED

HEEDED = [
    *(events.FileCreatedEvent, events.FileDeletedEvent, events.FileModifiedEvent, events.FileMovedEvent),
    *(events.DirCreatedEvent, events.DirDeletedEvent, events.DirMovedEvent),
]


class Watch(events.FileSystemEventHandler):
    def __init__(self, root: Path, on_work: Callable[[bool], None], on_litter: Callable[[], None]) -> None:
        """It blocks, and raises `OSError` where the system has no watch to spare. Both are called in its own thread.

        `on_work` hears whether it was a file: a folder also comes and goes with others' work.
        """
        self._root = str(root)
        self._on_work = on_work
        self._on_litter = on_litter
        self._observer = Observer()
        self._observer.schedule(self, self._root, recursive=True, event_filter=HEEDED)
        self._observer.start()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        paths = [os.fsdecode(path).removeprefix(self._root) for path in (event.src_path, event.dest_path) if path]
        names = [path.split(os.sep) for path in paths]  # noqa: PTH206 - there can be thousands a second
        if any(RESERVED in each for each in names):  # what Deskhand writes comes from there
            return
        if all(any(map(is_litter, each)) for each in names):
            self._on_litter()
        else:
            self._on_work(not event.is_directory)

    def stop(self) -> None:
        self._observer.stop()
