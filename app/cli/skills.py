"""`deskhand skill`. One is started with `deskhand ask /NAME`."""

from app.base.language import tr
from app.cli.command import Commands, Console, Options, explained


def register(commands: Commands) -> None:
    group = commands.group("skill", tr("List skills, and save a finished task as one."), list_skills)
    group.add("list", list_skills)
    group.add("save", save, "task", "name")


@explained(tr("List the skills."))
def list_skills(console: Console, options: Options) -> None:
    from app.protocol.skills import ListSkills

    found = console.call(ListSkills())
    console.table(found.skills, ((f"/{it.name}", it.problem or it.description[:100]) for it in found.skills), "")
    console.tell(tr("Your own are the folders in {folder}.", folder=found.folder))


@explained(tr("Save a finished task as a skill."))
def save(console: Console, options: Options) -> None:
    from app.protocol.skills import DraftSkill, SaveSkill

    draft = console.call(DraftSkill(task=options.task))
    skill = console.call(SaveSkill(skill=draft.model_copy(update={"name": options.name})))
    console.show(skill, tr("Saved in {folder}. Start it with /{name}.", folder=skill.folder, name=skill.name))
