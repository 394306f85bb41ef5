"""The explorer: a read-only task that looks through one project's text, and gives only what it has found."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import TYPE_CHECKING, TypeVar

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from app.agent.agent import Agent
from app.agent.calls import Call
from app.agent.errands import Errand
from app.agent.passages import cut, fenced
from app.agent.roaming import Roaming
from app.agent.run import Run
from app.base.language import tr
from app.base.problem import Problem
from app.base.prompts import prompt
from app.projects.work.findings import MOST_FINDINGS, Claim, Findings, Report, checked, cited, distinct
from app.protocol.conversations import Submission
from app.protocol.explorer import Quest
from app.protocol.messages import Message
from app.protocol.projects import Found

if TYPE_CHECKING:
    from app.projects.room import Room

Shape = TypeVar("Shape", bound=BaseModel)

ROUNDS = 6
TOKENS, SECONDS, REPLY_TOKENS, RESULT_TOKENS = 60_000, 120, 1500, 1500
SLOW_TOKENS, SLOW_REPLY_TOKENS, SLOW_PASSAGES, SLOW_PASSAGE_TOKENS = 4000, 60, 8, 130
TOOLS = ("search_project", "list_project", "grep_project", "read_project")
WHY = tr("The explorer asked for it while looking through the project.")
MET = TypeAdapter(list[Found])


class Keywords(BaseModel):
    keywords: str


class Picks(BaseModel):
    passages: list[int] = Field(max_length=3)


async def explore(agent: Agent, room: "Room", run: Run, quest: Quest) -> str:
    route = await agent.route(run, Submission(text=quest.question, model=quest.model))
    guided = run.value("guided", lambda: "yes" * (route.model.slow or not route.model.profile.settings.tools))
    tokens, reply = (SLOW_TOKENS, SLOW_REPLY_TOKENS) if route.model.slow else (TOKENS, REPLY_TOKENS)
    size = int(run.value("room", lambda: str(min(RESULT_TOKENS, route.model.window // 10))))
    explorer = Explorer(Errand(agent, run, route, tokens, SECONDS, reply), quest, size)
    first = await explorer.look("first", "search_project", {"query": quest.question}, needed=True)
    claims = await (explorer.guided() if guided else explorer.free(first))
    chosen = await checked(room.search, quest.project, claims, explorer.met())
    others = distinct([*chosen, *explorer.met(searched=True)])[len(chosen) : MOST_FINDINGS]
    return Findings(chosen=chosen, others=others, ending=explorer.errand.ending).model_dump_json()


@dataclass
class Explorer:
    errand: Errand
    quest: Quest
    room: int
    _met: list[tuple[str, list[Found]]] = field(default_factory=list)

    def met(self, searched: bool = False) -> list[Found]:
        """The best of each call first."""
        lists = [found for tool, found in self._met if not searched or tool == "search_project"]
        return [each for each in chain(*zip_longest(*lists)) if each]

    async def look(self, step: str, tool: str, arguments: dict[str, object], needed: bool = False) -> str:
        """Whatever the model wrote, it is this project that is read."""
        run = self.errand.run
        call = Call(step, tool, json.dumps({**arguments, "project": self.quest.project}), WHY, self.room)
        result = await self.errand.agent.gate.call(run, call)
        if needed and result.outcome != "allowed":
            raise Problem(result.text)
        self._met.append((tool, MET.validate_json(run.recorded(f"{step}/found") or "[]")))
        return cut(result.text, self.room + 100)

    async def free(self, first: str) -> list[Claim]:
        """The model calls the tools itself."""
        asked = prompt("explorer-question", question=self.quest.question, found=fenced(first))
        messages = [Message(role="system", text=prompt("explorer", rounds=ROUNDS)), Message(role="user", text=asked)]
        roaming = Roaming(self.errand, TOOLS, "project", self.look)
        if report := _parsed(await roaming.rounds(messages, ROUNDS), Report):
            return report.findings
        closing = [*messages, Message(role="user", text=prompt("explorer-report"))]
        report = _parsed(await self.errand.ask("report", closing, roaming.schemas, last=True), Report)
        return report.findings if report else []

    async def guided(self) -> list[Claim]:
        """For a model that cannot be left to itself: it words one more search, and then picks among the passages."""
        question = self.quest.question
        if (words := await self._shaped("words", prompt("explorer-words", question=question), Keywords)) and (
            words.keywords.strip()
        ):
            await self.look("second", "search_project", {"query": words.keywords})
        shown = distinct(self.met())[:SLOW_PASSAGES]
        listed = "\n\n".join(f"{at}. {cut(cited(each), SLOW_PASSAGE_TOKENS)}" for at, each in enumerate(shown, 1))
        asked = prompt("explorer-pick", question=question, found=fenced(listed))
        picks = await self._shaped("picks", asked, Picks, last=True) if shown else None
        return [Claim(**dict(shown[at - 1])) for at in (picks.passages if picks else ()) if 0 < at <= len(shown)]

    async def _shaped(self, step: str, text: str, shape: type[Shape], last: bool = False) -> Shape | None:
        messages = [Message(role="user", text=text)]
        return _parsed(await self.errand.ask(step, messages, shape=shape.model_json_schema(), last=last), shape)


def _parsed(reply: Message | None, shape: type[Shape]) -> Shape | None:
    text = reply.text if reply else ""
    with suppress(ValidationError):
        return shape.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
    return None
