"""What the model is told of the memory."""

import asyncio
import json
import re
import time
from collections.abc import Sequence

from app.agent.likeness import nearest
from app.agent.passages import cut, fenced, tokens
from app.agent.run import Run
from app.agent.secrecy import shows_secret, touches_secret
from app.base.background import Background
from app.base.problem import Problem
from app.base.prompts import prompt
from app.projects.ground import Ground
from app.projects.memory.books import Books
from app.projects.memory.erasing import Erasing
from app.projects.memory.pages import OWN_PAGES, Entry
from app.projects.memory.signs import is_shared
from app.projects.memory.turns import KIND, Turn, said_in_turn
from app.protocol.messages import Marks

MOST_TOKENS = 2000
ENTRY_TOKENS = 200
FRAME_TOKENS = 100
FRESH_SECONDS = 60
ALWAYS_WANTED = (OWN_PAGES["preference"], OWN_PAGES["person"])
"""How the person likes things bears on a request that shares no word with it."""


class Recall:
    def __init__(self, ground: Ground, books: Books, erasing: Erasing) -> None:
        self._ground = ground
        self._books = books
        self._erasing = erasing
        self._background = Background()
        self._looks: dict[tuple[str, str], tuple[float, asyncio.Task[object]]] = {}

    async def told(self, run: Run, request: str, room: int, inquires: bool) -> str:
        local = set() if run.marks.local_only else self._books.kept_here()
        own = [*await self._entries(run, ""), *self._on_their_way(run)]
        own = [each for each in own if each.chat not in local]
        team = [each for each in await self._entries(run, run.project) if each.chat not in local] if run.project else []
        if not (own or team):
            return _fence("Your memory", prompt("memory-empty")) if inquires else ""
        left = min(room, MOST_TOKENS) - FRAME_TOKENS * (bool(own) + bool(team))
        chosen = await asyncio.to_thread(_fitting, request[-2000:], own, team, left, self._ground.session.known())
        parts = []
        for title, words, entries in (
            ("This project's memory", "memory-project", team),
            ("Your memory", "memory-own", own),
        ):
            if lines := [chosen[each] for each in entries if each in chosen]:
                more = [f"({len(entries) - len(lines)} more are left out.)"] * (len(lines) < len(entries))
                parts.append(_fence(title, "\n".join([prompt(words), *lines, *more])))
        if any(each in chosen for each in team):
            run.mark(Marks(outside_text=True))
        return "\n".join(parts)

    async def close(self) -> None:
        for _, look in self._looks.values():
            look.cancel()
        await self._background.finish()

    async def _entries(self, run: Run, project: str) -> list[Entry]:
        """From this computer's copy. What the forge has newer is there for a later request."""
        last = self._looks.get((run.owner, project))
        if last is None or (last[1].done() and time.monotonic() - last[0] > FRESH_SECONDS):
            self._looks[run.owner, project] = time.monotonic(), self._background.start(self._books.to_read(project))
        try:
            book = await self._books.at_hand(project)
            return await book.entries() if book else []
        except Problem:  # a chat works without its memory, and the Memory page says what is wrong
            return []

    def _on_their_way(self, run: Run) -> list[Entry]:
        """What the person has asked to be remembered, and a background task has yet to write."""
        database, found = self._ground.database, list[Entry]()
        for (given,) in database.all(
            "SELECT input FROM tasks WHERE state IN ('queued', 'running') AND kind = ? AND owner = ? ORDER BY number",
            *(KIND, run.owner),
        ):
            turn = Turn.model_validate_json(given)
            if turn.withdraws:
                continue
            said = said_in_turn(database, turn.task)
            if (
                turn.remembered
                or not (said.typed and said.to_remember)
                or self._ground.journal.marks(turn.task).local_only
            ):
                continue
            if any(self._erasing.follows(each, turn.task) for each in ("", turn.project)):
                continue
            if not touches_secret(" ".join(said.sentences), self._ground.session.known()):
                here = [it for it in said.to_remember if turn.project in ("", run.project) or not is_shared(it)]
                found += [Entry(OWN_PAGES["person"], each) for each in here]
        return found


def _fitting(request: str, own: list[Entry], team: list[Entry], room: int, secrets: Sequence[str]) -> dict[Entry, str]:
    shared, chosen = set(team), dict[Entry, str]()
    ranked = nearest(request, [*own, *team], Entry.in_full)
    for _, entry in sorted(ranked, key=lambda it: -it[0] - 0.4 * (it[1].page in ALWAYS_WANTED and it[1] not in shared)):
        if room < 10:
            break
        line = _line(entry, entry in shared)
        if tokens(line) < room and not shows_secret(entry.text, secrets):
            chosen[entry] = line
            room -= tokens(line) + 1
    return chosen


def _line(entry: Entry, shared: bool) -> str:
    """In a team "I" could be anybody, so there the source is told too."""
    heading = "" if entry.source or not entry.heading else f"{cut(entry.heading, 20)}: "
    source = f" ({cut(re.sub(r', chat [0-9a-f]+', '', entry.source), 40)})" if shared and entry.source else ""
    return f"- {heading}{cut(entry.text, ENTRY_TOKENS)}{source}"


def _fence(title: str, text: str) -> str:
    return f"<notes on={json.dumps(title)}>\n{fenced(text)}\n</notes>"
