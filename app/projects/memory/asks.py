"""What the tools' calls come to. A result is worded for the person, since a small model's answer is just that."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from app.agent.guard import Refused
from app.agent.likeness import share, words
from app.agent.policy import STAYS_HERE
from app.agent.run import Run
from app.agent.secrecy import NEVER, touches_secret
from app.agent.tools import Action, Result
from app.base.language import tr, tr_count
from app.base.phrases import in_a_row
from app.base.problem import Problem
from app.forge.terms import NotAllowed
from app.projects.ground import Ground
from app.projects.memory.memory import Memory
from app.projects.memory.pages import LONGEST_ENTRY, Entry, one_line, title_of
from app.projects.memory.signs import is_personal, is_shared, topic_of
from app.projects.memory.turns import FORGOT, KIND, REMEMBERED, said_in_turn
from app.projects.memory.writing import Amendment, meant_by, page_for, said_by
from app.protocol.documents import Document
from app.protocol.messages import Marks
from app.protocol.tasks import Effect, Target

EVERYTHING = re.compile(
    r"(?i)\W*(?:(?:everything|all|alles|tout|todo)\b(?!.*\babout (?!me\b))|.{0,6}(?:所有|全部|一切))"
)
OWN_WORDS = "the person's own words"
MOST_SHOWN = 20
SEARCHED = 300_000
"""Characters of a conversation's files, for the page that a proposal comes from."""
IN_HISTORY = "The page's history still holds it. To remove it for good, erase the page on the Memory page."


@dataclass(frozen=True)
class Asks:
    ground: Ground
    memory: Memory
    run: Run
    step: str

    async def remember(self, fact: str, whose: str | None) -> Action:
        said, fact = said_in_turn(self.ground.database, self.run.root), one_line(fact)
        if self.run.marks.local_only:
            return _nothing(tr("Not remembered: this chat is local only"), f"Nothing was remembered. {STAYS_HERE}")
        if touches_secret(" ".join([fact, *said.sentences]), self.ground.session.known()):
            return _nothing(tr("Not remembered: it may be a secret"), f"Nothing was remembered. {NEVER}")
        if not (said.mentions or self.ground.settings.last_good().memory.learn):
            return _nothing(tr("Not remembered"), "Nothing was remembered. Learning is switched off.")
        trusted = said.mentions or not self.run.marks.outside_text
        own = said.to_remember or [each for each in said.sentences if trusted and share(fact, each) >= 0.7][:1]
        if any(not 0 < len(each) <= LONGEST_ENTRY for each in own or [fact]):
            raise Problem(f"Nothing was remembered. An entry takes 1 to {LONGEST_ENTRY} characters.")
        return self._keep(own, whose) if own and said.typed else self._propose(fact)

    def _keep(self, sentences: Sequence[str], whose: str | None) -> Action:
        known, source = self.memory.books.known(self.run.project), self._source()
        plan: dict[str, Amendment] = {}
        for text in map(one_line, sentences):
            shared = whose != "person" and (is_shared(text) or (whose == "project" and not is_personal(text)))
            project = known.id if known and known.role != "reader" and shared else ""
            entry = Entry(page_for(topic_of(text), project), text, source)
            plan.setdefault(project, Amendment(project=project)).add.append(entry)

        async def run() -> Result:
            lines = []
            for project, amendment in plan.items():
                await amendment.make(await self.memory.books.to_write(project), self._key(project))
                place = "the project's memory, which all members see" if project else "your personal memory"
                lines += [f"Saved in {place}: {each.text}" for each in amendment.add]
            self.run.value(self.step + REMEMBERED, str)
            return Result(text="\n".join(lines), marks=Marks())

        pages = dict.fromkeys(title_of(entry.page, "") for each in plan.values() for entry in each.add)
        title = (
            tr("Remember under {pages}, for the project", pages=in_a_row(pages))
            if any(plan)
            else tr("Remember under {pages}", pages=in_a_row(pages))
        )
        return self._action(title, list(plan), _explained(run, tr("It is not remembered yet.")))

    def _propose(self, fact: str) -> Action:
        """Always to the person's own memory, since the model may have seen more than the project's files."""

        async def run() -> Result:
            rows = self.ground.database.all(
                "SELECT document FROM files WHERE conversation = ? AND length(document) < ?"
                " ORDER BY rowid DESC LIMIT 10",
                *(self.run.conversation, SEARCHED),
            )
            place = await asyncio.to_thread(_place_of, fact, [document for (document,) in rows])
            entry = Entry(page_for(topic_of(fact), ""), fact, f"{place}, chat {self.run.conversation}")
            book = await self.memory.books.at_hand("")
            why = self.memory.proposals.add("", entry, "", self.run.conversation, await book.entries() if book else [])
            self.run.value(self.step + REMEMBERED, str)
            waits = "It may come from outside text, so it waits for a yes on the Memory page."
            title = tr("Not remembered anew") if why else tr("Proposed for the memory: confirm it on the Memory page")
            return Result(text=f"It was not saved now. {why or waits}", title=title, marks=Marks())

        return Action(tr("Propose an entry for the memory"), [Target(kind="result")], run, effect=Effect.WRITE)

    async def forget(self, about: str) -> Action:
        said = said_in_turn(self.ground.database, self.run.root)
        known = self.memory.books.known(self.run.project)
        all_of_it = bool(EVERYTHING.match(about))
        found: dict[str, list[Entry]] = {}
        for project in ["", *([known.id] if known and known.role != "reader" and not all_of_it else [])]:
            book = await self.memory.books.to_read(project)
            found[project] = await book.entries() if book else []
        entries = [each for some in found.values() for each in some]
        meant, clear = (entries, False) if all_of_it else meant_by(about, entries, self.run.conversation)
        if not meant:
            return _nothing(tr("Nothing to forget"), "Nothing was forgotten: the memory holds no entry like that.")
        self.run.value(self.step + FORGOT, str)
        plan = [Amendment(project=it, drop=[each.mark for each in found[it] if each in meant]) for it in found]
        plan = [each for each in plan if each.drop]

        async def run() -> Result:
            for each in plan:
                await each.make(await self.memory.books.to_write(each.project), self._key(each.project))
            local = self.memory.books.kept_here()
            lines = [f"Forgotten: {each.text}" for each in meant[:MOST_SHOWN] if each.chat not in local]
            text = "\n".join([*([f"All {len(meant)} entries are forgotten."] if all_of_it else lines), IN_HISTORY])
            return Result(text=text, marks=Marks(outside_text=any(each.project for each in plan)))

        typed = words(" ".join(said.sentences))
        named = all(typed & words(each.text) or each.chat == self.run.conversation for each in meant)
        sure = said.unsays and said.typed and (named or not self.run.marks.outside_text)
        asked = not (clear and sure)
        preview = "\n".join(each.text for each in meant[:MOST_SHOWN]) if asked and not all_of_it else ""
        title = tr_count("Forget {count} entry", "Forget {count} entries", len(meant))
        work = _explained(run, tr("Nothing was forgotten."))
        return self._action(title, [each.project for each in plan], work, asked, preview)

    async def update(self, part: int) -> Action:
        if self.run.kind != KIND or not (recorded := self.run.recorded("plan")):
            raise Refused("Only the memory's own background task can do this.")
        amendment = TypeAdapter(list[Amendment]).validate_json(recorded)[part]

        async def run() -> Result:
            try:
                await amendment.make(await self.memory.books.to_write(amendment.project), f"{self.run.id}-{part}")
            except NotAllowed as problem:
                raise Refused(str(problem)) from None
            return Result(text=amendment.words, marks=Marks())

        return self._action(amendment.words, [amendment.project], run)

    def _action(
        self,
        title: str,
        projects: Sequence[str],
        run: Callable[[], Awaitable[Result]],
        asked: bool = False,
        preview: str = "",
    ) -> Action:
        """A destination, so that the gate itself keeps a local-only conversation out."""
        known = [self.memory.books.known(id) for id in projects]
        names = [
            (f"the memory of {it.name}", tr("the memory of {name}", name=it.name))
            if it
            else ("your memory", tr("your memory"))
            for it in known
        ]
        caution = tr("This takes entries out of the memory.") if asked else ""
        targets = [Target(kind="destination", name=name, shown=shown, caution=caution) for name, shown in names]
        effect = Effect.SEND if any(projects) else Effect.WRITE
        return Action(title, targets, run, preview, effect=effect, follows=OWN_WORDS, harmless_twice=True)

    def _source(self) -> str:
        return said_by(self.ground, self.run.conversation, self.ground.clock())

    def _key(self, project: str) -> str:
        return re.sub(r"\W", "-", f"{self.run.id}-{self.step}-{project}")


def _nothing(title: str, text: str) -> Action:
    async def run() -> Result:
        return Result(text=text, outcome="skipped", marks=Marks())

    return Action(title, [Target(kind="result")], run, effect=Effect.READ)


def _explained(run: Callable[[], Awaitable[Result]], failed: str) -> Callable[[], Awaitable[Result]]:
    async def explained() -> Result:
        try:
            return await run()
        except Problem as problem:
            return Result(text=f"{failed} {problem}", outcome="failed", title=failed.rstrip(".。"), marks=Marks())

    return explained


def _place_of(fact: str, documents: Sequence[str]) -> str:
    read = [Document.model_validate_json(each) for each in documents]
    places = [
        (share(fact, it.text), ", ".join(filter(None, [each.name, it.place]))) for each in read for it in each.sections
    ]
    score, place = max(places, key=lambda each: each[0], default=(0, ""))
    return place if score >= 0.6 else "an answer"
