"""Socket methods for skills."""

from dataclasses import dataclass

from app.agent.conversations import Conversations, title_of
from app.agent.journal import Journal
from app.agent.skills import FILE, Skills, as_file, name_of
from app.agent.tools import FINDER
from app.base.durable import write_durably
from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem
from app.base.prompts import prompt
from app.base.shipped import in_words
from app.protocol.events import Changed
from app.protocol.skills import DraftSkill, ListSkills, SaveSkill, Skill, SkillList
from app.protocol.tasks import Effect
from app.systools.bench import Bench

NAME_WORDS = 3
MOST_STEPS = 20


@dataclass(frozen=True)
class SkillMethods:
    bench: Bench
    skills: Skills
    journal: Journal
    conversations: Conversations

    async def list_skills(self, request: ListSkills) -> SkillList:
        found = [Skill(name=it) for it in self.skills.every_file()] if request.names_only else self.skills.listed()
        for skill in found:
            skill.description = in_words(skill.description)
        brief = [each.model_copy(update={"instructions": ""}) for each in found]
        return SkillList(skills=brief, folder=str(self.skills.folder))

    async def draft(self, request: DraftSkill) -> Skill:
        """Of the person's own words and the tools that worked, so that nothing that was read gets in."""
        task = self.journal.get(request.task)
        if task.state != "done" or not task.conversation or task.parent:
            raise Problem(tr("Only a request of yours that is done can be saved as a skill."))
        if self.journal.marks(task.id).local_only:
            raise Problem(tr("This conversation is local only, and a skill could go to any model."))
        entries = [each for each in self.conversations.entries(task.conversation) if each.task == task.id]
        said = "\n".join(each.asked for each in entries if each.message.role == "user") or tr("Summarise this.")
        worked = {each.step for each in entries if each.outcome == "allowed"}
        used = [
            call.name
            for each in entries
            for at, call in enumerate(each.message.calls, 1)
            if f"{each.step}/call{at}" in worked and call.name != FINDER
        ]
        steps = prompt("skill-steps", tools=", ".join([*dict.fromkeys(used)][:MOST_STEPS])) if used else ""
        name = name_of(" ".join(task.title.split()[:NAME_WORDS])[:24])
        return Skill(name=name, description=title_of(task.title), instructions=f"{said}\n\n{steps}".strip())

    async def save(self, request: SaveSkill) -> Skill:
        skill = request.skill.model_copy(update={"name": name_of(request.skill.name)})
        with self.bench.calls.own_command("save_skill", Effect.CONFIGURE, name=skill.name):
            content, folder = as_file(skill), self.skills.folder / skill.name
            if obstacle := self.skills.obstacle(skill.name):
                raise Problem(obstacle)
            try:
                folder.mkdir(parents=True, exist_ok=True)
                write_durably(folder / FILE, content)
            except OSError as error:
                raise Problem(
                    tr(
                        "The skill could not be saved in {folder}: {strerror}.",
                        folder=folder,
                        strerror=system_words(error),
                    )
                ) from None
        self.bench.publish(Changed(what="skills"))
        return self.skills.get(skill.name)
