"""This computer's copy of what the forge has parsed for one project."""

import asyncio
import json
import os
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from app.base.durable import write_durably
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.forge.parsing.pages import parse_key
from app.forge.terms import NotAllowed
from app.projects.sync.files import File, Files, Snapshot
from app.projects.sync.store import Store

AT_ONCE = 4
MOST_LOST = 4
SECONDS_A_ROUND = 3


class State(NamedTuple):
    state: Literal["waiting", "parsed", "failed", "skipped"] = "waiting"
    reason: str = ""
    pages: int = 0
    text: str = ""
    """The name of its text in `Texts.folder`, which is another when the file has been read again."""


class Texts:
    def __init__(self, folder: Path, store: Store) -> None:
        """It blocks."""
        self.folder = folder / "parsed"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.revision = 0
        """Rises whenever a file's state may have changed."""
        self.bytes_fetched = 0
        self._list, self._store = folder / "parses.json", store
        self._lost: Counter[str] = Counter()
        self._cursor, self._states = 0, dict[str, State]()
        self._doubted: str | None = None
        with suppress(OSError, ValueError, TypeError, KeyError):  # then it is asked for afresh
            stored = json.loads(self._list.read_bytes())
            self._cursor, self._states = stored["cursor"], {key: State(*it) for key, it in stored["states"].items()}
        self._here = set(os.listdir(self.folder))  # noqa: PTH208 - names are what is wanted

    def of(self, path: str, file: File) -> State:
        if file.link:
            return State("skipped", tr("It is a link."))
        state = self._states.get(parse_key(file.blob, path), State())
        return state if not state.text or state.text in self._here else State()

    def parsed(self, files: Files) -> dict[str, str]:
        """The name of each file's text."""
        return {path: text for path, file in files.items() if (text := self.of(path, file).text)}

    def lose(self, names: list[str]) -> None:
        """They were found damaged, and are fetched again."""
        self._here.difference_update(names)
        self._lost.update(names)
        for key, state in self._states.items():
            if self._lost[state.text] >= MOST_LOST:
                self._states[key] = State("failed", tr("Its text is damaged on the forge."))
        self.revision += 1

    async def catch_up(self, head: Snapshot, older: Iterable[Files]) -> bool:
        """Says whether all of the head has been parsed and is here. Text that none of these files has is dropped."""
        done = await self._listen() >= head.number
        current = await asyncio.to_thread(_keys, [head.files])
        if done and not current <= self._states.keys():
            if (await self._store.refresh()).commit != head.commit:
                done = False  # a version that was replaced at once is never parsed
            elif self._doubted != head.commit:
                self._doubted, self._cursor = head.commit, 0  # a forge that was restored from a backup counts anew
                await self._listen()
        keys = current | await asyncio.to_thread(_keys, [files for files in older if files is not head.files])
        wanted = {state.text: key for key in keys if (state := self._states.get(key)) and state.text}
        for name in self._here - wanted.keys():
            self._here.discard(name)
            with suppress(OSError):
                (self.folder / name).unlink()
        return await self._fetch({name: key for name, key in wanted.items() if name not in self._here}) and done

    async def _listen(self) -> int:
        before, heard = self._cursor, False
        while True:
            news = await self._store.remote.parses(self._cursor)
            for each in news.found:
                text = f"{each.key}-{news.cursor}" if each.state == "parsed" else ""
                if Path(text).name == text:
                    self._states[each.key] = State(each.state, each.reason, each.pages, text)
            self._cursor, heard = news.cursor, heard or bool(news.found)
            if news.done_to or not news.found:
                break
        if heard or before != self._cursor:
            self.revision += 1
            stored = {"cursor": self._cursor, "states": dict(self._states)}
            await asyncio.to_thread(lambda: write_durably(self._list, json.dumps(stored).encode()))
        return news.done_to

    async def _fetch(self, missing: dict[str, str]) -> bool:
        """For a few seconds at a time, so that what has come is put to use."""
        until = asyncio.get_running_loop().time() + SECONDS_A_ROUND

        async def fetch() -> None:
            while missing and asyncio.get_running_loop().time() < until:
                name, key = missing.popitem()
                try:
                    await self._store.remote.text(key, self.folder / name)
                except (Passing, NotAllowed):
                    raise
                except Problem as problem:
                    self._states[key] = State("failed", str(problem))
                else:
                    self._here.add(name)
                    self.bytes_fetched += (self.folder / name).stat().st_size
                self.revision += 1

        for ended in await asyncio.gather(*(fetch() for _ in range(AT_ONCE)), return_exceptions=True):
            if ended:
                raise ended
        return not missing


def _keys(versions: Iterable[Files]) -> set[str]:
    return {parse_key(file.blob, path) for files in versions for path, file in files.items() if not file.link}
