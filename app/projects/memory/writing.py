"""What an agent changes in one memory, in one commit."""

import json
from collections.abc import Sequence
from datetime import datetime

from app.agent.calls import Call
from app.agent.likeness import share, words
from app.agent.run import Run
from app.base.language import tr_count
from app.base.phrases import in_a_row
from app.base.retry import long_waits
from app.projects.ground import Ground
from app.projects.memory.book import Book, Pages
from app.projects.memory.pages import OWN_PAGES, PROJECT_PAGES, Entry, amended, entries_of, page_named
from app.protocol.forge import Change
from app.protocol.wire import Data

AGENT = "Memory"
PATIENCE = 14 * 24 * 3600
"""Seconds, while a team's forge does not answer."""


class Amendment(Data):
    project: str = ""
    add: list[Entry] = []
    drop: list[str] = []
    """Marks of entries."""

    @property
    def words(self) -> str:
        added = tr_count("add {count} entry", "add {count} entries", len(self.add)) * bool(self.add)
        dropped = tr_count("drop {count} entry", "drop {count} entries", len(self.drop)) * bool(self.drop)
        return in_a_row(filter(None, [added, dropped])).capitalize()

    async def make(self, book: Book, key: str, agent: str = AGENT) -> Change | None:
        return await book.change(self._pages, self.words, agent, key)

    def _pages(self, pages: Pages) -> dict[str, str]:
        present = {each.mark for path, text in pages.items() for each in entries_of(path, text)}
        new = [(page_named(each.page, pages), each) for each in self.add if each.mark not in present]
        return {
            path: amended(path, pages.get(path), [entry for page, entry in new if page == path], self.drop)
            for path in {*pages, *(page for page, _ in new)}
        }


async def write(ground: Ground, run: Run, part: int, why: str) -> None:
    """One amendment of a background task's plan. All tries push under one key, so the forge takes it once."""
    for attempt, seconds in enumerate(long_waits(PATIENCE)):
        call = Call(f"write{part}/{attempt}", "update_memory", json.dumps({"part": part}), why)
        if (await ground.agent.gate.call(run, call)).outcome != "failed":
            return
        run.sleep(f"{call.step}/later", seconds)


def page_for(topic: str, project: str) -> str:
    return PROJECT_PAGES.get(topic, PROJECT_PAGES["fact"]) if project else OWN_PAGES.get(topic, OWN_PAGES["work"])


def person(ground: Ground) -> str:
    return ground.session.name() or ground.journal.owner()


def said_by(ground: Ground, conversation: str | None, time: datetime) -> str:
    """A chat goes by its id. Its title is the person's first words, which are not for the team and outlast erasing."""
    return f"{person(ground)}, {time.astimezone():%Y-%m-%d}, chat {conversation}"


def meant_by(about: str, entries: Sequence[Entry], conversation: str | None) -> tuple[list[Entry], bool]:
    """The entries that "forget …" may mean, and whether that is beyond doubt. "Forget that" means this chat's."""
    if not words(about):
        meant = [each for each in entries if each.chat and each.chat == conversation]
        return meant, len(meant) == 1
    shares = [share(about, each.text) for each in entries]
    best = max([0.5, *shares])
    meant = [each for each, found in zip(entries, shares, strict=True) if found == best]
    return meant, len(meant) == 1 and best >= 0.75 and not meant[0].is_prose
