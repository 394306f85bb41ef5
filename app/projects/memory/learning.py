"""The background task that follows a turn: it adds what is new, drops what is outdated, and proposes the rest."""

import asyncio
import json
import logging
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from app.agent.likeness import stands_in
from app.agent.run import Parked, Run
from app.agent.secrecy import touches_secret
from app.agent.teacher import Teacher
from app.base.database import StorageProblem
from app.base.language import tr
from app.base.problem import Problem
from app.projects.ground import Ground
from app.projects.memory import lessons
from app.projects.memory.lessons import Lesson
from app.projects.memory.memory import Memory
from app.projects.memory.pages import LONGEST_ENTRY, PROJECT_PAGES, Entry, mark_of, one_line
from app.projects.memory.signs import Said, is_personal, is_shared, takes_back, topic_of
from app.projects.memory.turns import Turn, said_in_turn
from app.projects.memory.writing import Amendment, meant_by, page_for, said_by, write
from app.projects.search.search import Search
from app.protocol.tasks import Task

log = logging.getLogger(__name__)

MOST_FILES = 3
WHY = tr("It keeps the memory current after the task {}.")


@dataclass
class Learning:
    ground: Ground
    memory: Memory
    search: Search
    stirred: asyncio.Event
    run: Run
    turn: Turn
    source: Task = field(init=False)
    teacher: Teacher = field(init=False)

    async def work(self) -> str:
        try:
            if self._may_learn():
                await self._learn()
        except Parked as parked:
            if not parked.question:  # nobody follows this task, so it asks nothing
                raise
        except Problem as problem:
            if isinstance(problem, StorageProblem):
                raise
            log.warning("Nothing was learned from the task %s: %s", self.turn.task, problem)
        if any(self.memory.erasing.follows(each, self.turn.task) for each in ("", self.turn.project)):
            self.ground.database.erase("DELETE FROM steps WHERE task = ?", self.run.id)
        return ""

    def _may_learn(self) -> bool:
        """The chat may have been deleted or made local only since."""
        found = self.ground.journal.select("id = ?", self.turn.task)
        allowed = self.ground.settings.last_good().memory.learn
        return bool(allowed and found and not self.ground.journal.marks(self.turn.task).local_only)

    async def _learn(self) -> None:
        self.source = self.ground.journal.get(self.turn.task)
        wanted = json.loads(self.ground.journal.input(self.source.id)).get("model")
        self.teacher = Teacher(self.ground.agent, self.ground.journal, self.run, self.source.id, wanted, self.stirred)
        await self.teacher.begin()
        said = said_in_turn(self.ground.database, self.source.id)
        if said.teaches and not self._is_secret(" ".join(said.sentences)):
            for at, amendment in enumerate(await self.run.step("plan", list[Amendment], partial(self._plan, said))):
                if self._is_open(amendment.project):
                    await write(self.ground, self.run, at, WHY.format(self.source.id))
        if self.turn.files and self.teacher.model and (team := self._team()) and self._is_open(team):
            await self._from_files(team)

    def _team(self) -> str:
        """The project, if the person may write to its memory."""
        known = self.memory.books.known(self.turn.project)
        return known.id if known and known.role != "reader" else ""

    def _is_open(self, project: str, entry: Entry | None = None) -> bool:
        return self._may_learn() and not self.memory.erasing.covers(project, self.turn.task, entry)

    def _is_secret(self, text: str) -> bool:
        return touches_secret(text, self.ground.session.known())

    async def _entries(self, project: str) -> list[Entry]:
        with suppress(Problem):  # the write waits for a forge that wants a new sign-in
            await self.memory.books.to_read(project)
        book, local = await self.memory.books.at_hand(project), self.memory.books.kept_here()
        return [each for each in await book.entries() if each.chat not in local] if book else []

    async def _plan(self, said: Said) -> list[Amendment]:
        projects = list(dict.fromkeys(["", self._team()]))
        if not all(map(self._is_open, projects)):
            return []
        found = [] if self.turn.remembered else [Lesson(each, topic_of(each), each) for each in said.to_remember]
        if said.lasting:
            found += [
                each
                for each in await lessons.from_words(self.teacher, said, bool(self._team()))
                if not any(stands_in(it, each.quote) for it in [*said.to_remember, *said.to_forget])
            ]
        known = {each: await self._entries(each) for each in projects}
        source = said_by(self.ground, self.source.conversation, self.source.created)
        plan = {each: Amendment(project=each) for each in projects}
        news = {each: list[str]() for each in projects}
        for lesson in (each for each in found if len(each.text) <= LONGEST_ENTRY and not self._is_secret(each.text)):
            project = self._team() if lesson.topic in PROJECT_PAGES and not is_personal(lesson.quote) else ""
            entry = Entry(page_for(lesson.topic, project), one_line(lesson.text), source)
            if not self._is_open(project, entry):
                continue
            if not said.typed or (project and lesson.guessed and not is_shared(lesson.quote)):
                self._propose(project, entry, lesson.quote, known[project])
            elif entry.mark not in (each.mark for each in [*known[project], *plan[project].add]):
                plan[project].add.append(entry)
                news[project].append(lesson.quote)
        for project, amendment in plan.items() if said.typed else ():
            amendment.drop = [each.mark for each in await self._outdated(project, said, news[project], known[project])]
            amendment.add = [each for each in amendment.add if self._is_open(project, each)]  # the model took its time
        return [each for each in plan.values() if each.add or each.drop]

    async def _outdated(self, project: str, said: Said, news: list[str], known: list[Entry]) -> list[Entry]:
        written = [each for each in known if each.mark in map(mark_of, said.to_remember)]
        old = [each for each in known if each not in written]
        gone: list[Entry] = []
        for about in [] if self.turn.forgot else said.to_forget:
            meant, clear = meant_by(about, old, self.source.conversation)
            gone += meant if clear and not project else []
        taken_back = [it for it in said.lasting if takes_back(it) and is_shared(it) == bool(project)]
        told = list(dict.fromkeys([*news, *(each.text for each in written), *taken_back]))
        if told and old:
            gone += await lessons.outdated(self.teacher, f"outdated/{project}", told, old, own=not project)
        return gone

    def _propose(self, project: str, entry: Entry, quote: str, known: list[Entry]) -> None:
        if self._is_open(project, entry):
            self.memory.proposals.add(project, entry, quote, self.source.conversation, known)

    async def _from_files(self, project: str) -> None:
        """From the project's saved version of each, and never from the chat, which may hold other files and mail."""
        proposals, known = self.memory.proposals, self.memory.books.known(project)
        files = (await self.memory.projects.store(known.forge, known.id)).snapshot.files if known else {}
        marks = {path: mark_of(files[path].blob) for path in self.turn.files if path in files}
        unread = [path for path, mark in marks.items() if not proposals.is_settled(project, mark)]
        for path in json.loads(self.run.value("files", lambda: json.dumps(unread[:MOST_FILES]))):
            if path not in unread or proposals.is_full(project) or not (pages := await self._pages(project, path)):
                continue
            found = await lessons.from_file(self.teacher, f"file/{marks[path]}", pages)
            entries = await self._entries(project)
            for each in found:
                if len(each.text) <= LONGEST_ENTRY and not self._is_secret(f"{each.text} {each.quote}"):
                    entry = Entry(page_for(each.topic, project), each.text, ", ".join(filter(None, [path, each.place])))
                    self._propose(project, entry, each.quote, entries)
            if self.teacher.answered:
                proposals.settle(project, [marks[path]])

    async def _pages(self, project: str, path: str) -> list[tuple[str, str]]:
        with suppress(Problem):
            return [(each.place, each.text) for each in await self.search.pages(project, path)]
        return []
