"""Reads an unpacked Slack export, newest day first. Nothing of it is stored, and memory does not grow with it."""

import asyncio
import json
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from app.agent.changes import first_few
from app.agent.run import Run
from app.base.language import tr
from app.base.paths import printable
from app.base.phrases import system_words
from app.base.problem import Problem
from app.protocol.slack import Raw, is_no_person, line_of, names_of, plain, stamp_of
from app.workflows.team.signals.folder import DayFile, Folder
from app.workflows.team.signals.heard import LONGEST_KEPT, MOST_KEPT, Heard, Said, said

STRETCH_SECONDS = 0.3
"""Between two chances to show progress and to stop."""
REMEMBERED = 200_000
"""A message that stands twice does so on one day or the next, so only so many need be known again."""
BULK = ("blocks", "attachments", "files", "reactions", "replies", "elements", "fields")
"""Members that are dropped as soon as they are parsed."""
MOST_NAMED = 5


async def read_export(run: Run, folder: Folder) -> Heard:
    run.progress(tr("Reading the export"))
    await asyncio.to_thread(folder.survey)
    reading = _Reading(folder)
    stretches = reading.stretches()
    while (share := await asyncio.to_thread(next, stretches, None)) is not None:
        run.progress(tr("Reading the export"), share)
    return reading.heard


class _Reading:
    def __init__(self, folder: Folder) -> None:
        self.heard = Heard(notes=[*folder.notes])
        self._folder = folder
        self._bots: set[str] = set()
        self._broken: list[str] = []
        self._seen: tuple[set[int], set[int]] = set(), set()
        self._revised: dict[tuple[str, str], tuple[str, str]] = {}
        """By channel and `ts`: when a message was last edited or deleted, and its text since."""

    def stretches(self) -> Iterator[float]:
        for path in self._folder.users:
            self._meet(path)
        days, pause = self._folder.days, time.monotonic() + STRETCH_SECONDS
        for at, file in enumerate(days):
            for message in self._messages(file):
                self._take(printable(file.path.parent.name), message)
            if time.monotonic() > pause:
                yield at / len(days)
                pause = time.monotonic() + STRETCH_SECONDS
        if days and not (self.heard.count or self._folder.users or days[0].day):  # some other program's JSON
            raise self._folder.no_export()
        if self._broken:
            named = "; ".join(first_few(self._broken[:MOST_NAMED], MOST_NAMED, len(self._broken)))
            if len(self._broken) == len(days):
                raise Problem(tr("None of the export's days can be read: {named}. Unpack it again.", named=named))
            self.heard.notes.append(tr("Left out: {named}. Unpack the export again to have it all read.", named=named))
        self.heard.messages = [*map(self._as_revised, self.heard.messages)]

    def _meet(self, path: Path) -> None:
        """Without this file bots would pass for people, so a broken one is not gone past."""
        try:
            users = _entries(path)
        except Problem as problem:
            raise Problem(
                tr("{path} {problem}. Unpack the export again.", path=self._folder.shown(path), problem=problem)
            ) from None
        for user in users:
            if is_no_person(user):
                self._bots.add(str(user.get("id")))
            else:
                self.heard.names.update(names_of(user))

    def _messages(self, file: DayFile) -> list[Raw]:
        try:
            return _entries(file.path)[::-1]
        except Problem as problem:
            self._broken.append(f"{self._folder.shown(file.path)} {problem}")
            return []

    def _take(self, channel: str, message: Raw) -> None:
        heard = self.heard
        kept = len(heard.messages) < MOST_KEPT
        if not (line := line_of(message if kept else {**message, "text": ""}, self._bots.__contains__)):
            if kept and message.get("subtype") in ("message_changed", "message_deleted"):
                self._revise(channel, message)
        elif self._is_new(hash((channel, line["ts"]))):
            heard.count += 1
            if kept:
                heard.messages.append(said(channel, line))
                heard.names.update(names_of(_member(message, "user_profile")))

    def _is_new(self, key: int) -> bool:
        if any(key in each for each in self._seen):
            return False
        if len(self._seen[0]) >= REMEMBERED:
            self._seen = set(), self._seen[0]
        self._seen[0].add(key)
        return True

    def _revise(self, channel: str, notice: Raw) -> None:
        """Where a workspace keeps edits, each is a line of its own. Slack has written those in several ways."""
        inner = (_member(notice, name).get("ts") for name in ("message", "original", "previous_message"))
        about = stamp_of(notice.get("original_ts") or notice.get("deleted_ts") or next(filter(None, inner), None))
        now = _member(notice, "message") or notice
        deleted = notice["subtype"] == "message_deleted" or now.get("subtype") == "tombstone"
        if about and isinstance(text := "" if deleted else now.get("text"), str) and len(self._revised) < MOST_KEPT:
            revision = stamp_of(notice.get("ts")), plain(text)[:LONGEST_KEPT]
            self._revised[channel, about] = max(revision, self._revised.get((channel, about), revision))

    def _as_revised(self, message: Said) -> Said:
        revision = self._revised.get((message.channel, message.ts))
        return replace(message, text=revision[1]) if revision else message


def _entries(path: Path) -> list[Raw]:
    """The problem's words go on from the file's name."""
    try:
        found = json.loads(path.read_bytes(), object_hook=_lean, parse_float=str)
    except OSError as error:
        raise Problem(tr("cannot be opened ({strerror})", strerror=system_words(error))) from None
    except json.JSONDecodeError as error:
        raise Problem(tr("is broken at line {lineno}", lineno=error.lineno)) from None
    except (ValueError, RecursionError):
        raise Problem(tr("is not JSON in UTF-8")) from None
    if not isinstance(found, list):
        raise Problem(tr("holds no list, as Slack's files do"))
    return [each for each in found if isinstance(each, dict)]


def _lean(entry: dict[str, Any]) -> dict[str, Any]:
    """As Python code, this also lets the event loop run while a large file is parsed."""
    for name in BULK:
        entry.pop(name, None)
    return entry


def _member(message: Raw, name: str) -> Raw:
    return found if isinstance(found := message.get(name), dict) else {}
