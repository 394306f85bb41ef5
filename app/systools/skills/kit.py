"""The tools with which the model takes up a skill, and saves one."""

from dataclasses import dataclass, replace
from functools import partial

from app.agent.changes import Change, first_few
from app.agent.guard import Refused
from app.agent.skills import FILE, Skills, as_file, name_of, told
from app.agent.tools import Action, Result, Scope, Tool, ToolSchema
from app.agent.versions import MISSING, version, version_of_bytes
from app.base.language import tr
from app.protocol.events import Changed
from app.protocol.messages import Marks
from app.protocol.skills import Skill
from app.protocol.tasks import Effect, Target
from app.systools.bench import Bench
from app.systools.saving import replace_with

MOST_DESCRIBED = 30
LONGEST_ABOUT = 160


def tools(bench: Bench, skills: Skills) -> list[Tool]:
    using = Using(bench, skills)
    return [
        Tool(Effect.READ, using.use_skill, described=using.described),
        Tool(Effect.CONFIGURE, using.save_skill, bench.tracking.check),
    ]


@dataclass(frozen=True)
class Using:
    bench: Bench
    skills: Skills

    def described(self, schema: ToolSchema) -> ToolSchema:
        usable = [it for it in self.skills.listed() if not (it.problem or it.by_name_only or self.skills.is_local(it))]
        lines = first_few([f"{it.name}: {it.description[:LONGEST_ABOUT]}" for it in usable], MOST_DESCRIBED)
        return replace(schema, description="\n".join([schema.description, *lines]))

    async def use_skill(self, scope: Scope, name: str) -> Action:
        """Get the instructions of a skill, to follow them."""
        skill = self.skills.get(name)
        if skill.by_name_only or self.skills.is_local(skill):
            raise Refused(f"Only the person starts this skill, by writing /{skill.name}.")

        async def run() -> Result:
            return Result(text=told(skill), marks=Marks(outside_text=not skill.shipped))

        return Action(tr("Use the skill {name}", name=skill.name), [Target(kind="result")], run)

    async def save_skill(self, scope: Scope, name: str, description: str, instructions: str) -> Action:
        """Save a way of working as a new skill, when the person asks for that."""
        skill = Skill(name=name_of(name), description=description, instructions=instructions)
        content, file = as_file(skill), self.skills.folder.resolve() / skill.name / FILE
        now, after = await version(file), version_of_bytes(content)

        async def run() -> Result:
            write = partial(replace_with, file, MISSING, lambda out: out.write(content))
            await self.bench.tracking.make(scope, Change(str(file), MISSING, after), write)
            self.bench.publish(Changed(what="skills"))
            return Result(text=f"Saved. The person starts it with /{skill.name}.", marks=Marks(), state=after)

        return Action(
            tr("Save the skill {name}", name=skill.name),
            [Target(kind="file", name=str(file))],
            run,
            preview=content.decode(),
            state=now,
            obstacle=self.skills.obstacle(skill.name),
            undoable=True,
        )
