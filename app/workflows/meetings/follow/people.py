"""Whom an owner's name means where the tasks go. A search is fuzzy, so only one hit of just that name is plain."""

from dataclasses import dataclass

from app.agent.calls import Cover, digest
from app.agent.failures import for_the_person
from app.base.language import spellings, tr, tr_later
from app.base.phrases import sentences
from app.base.sections.destinations import PersonSearch, Search
from app.documents.transcripts.names import bare
from app.protocol.forms import Field, Form
from app.protocol.review import LONGEST_NAME, Item, Person
from app.protocol.staff import folded
from app.protocol.tasks import Question
from app.trackers.door import Trackers
from app.workflows.meetings.follow.mapping import filled, hits, text_at
from app.workflows.meetings.follow.plan import Tracker
from app.workflows.meetings.tools import Caller

WHY = tr("The owner of a meeting's action is looked up.")
MOST_CANDIDATES = 20
LONGEST_ABOUT = 200
NOT_LOOKED_UP = tr_later("The owner could not be looked up.")
NOBODY = "-"


def as_listed(name: str) -> str:
    """A transcript's "Baker, Tom (Guest)" is "Tom Baker" in a directory."""
    family, _, given = bare(name).partition(", ")
    return f"{given} {family}".strip()


def is_unchecked(item: Item) -> bool:
    """Its task is not made meanwhile, or it would stay without its owner for good."""
    return item.doubt.startswith(spellings(NOT_LOOKED_UP))


async def search(
    caller: Caller, step: str, tracker: Tracker, use: Search, why: str, doing: str, **values: str
) -> list[object] | str:
    """The hits, or why there are none to be had."""
    cover = Cover(tr_later("named in the settings"), None, only_reads=True) if tracker.own else None
    result = await caller.call(step, use.tool, filled(use, **values), why, optional=True, doing=doing, cover=cover)
    if result.outcome != "allowed":
        return for_the_person(result)
    found = hits(result.text, use.hits)
    return (
        tr("The reply of {tool} has no list where `hits` in the settings says.", tool=use.tool)
        if found is None
        else found
    )


@dataclass(frozen=True)
class People:
    caller: Caller
    tracker: Tracker | None
    trackers: Trackers

    async def look_up(self, step: str, items: list[Item], trouble: str = "") -> list[Item]:
        """After the first `trouble`, no more names are tried."""
        if self.tracker and not self.tracker.mapping:
            agents = await self.caller.run.step(f"{step}/agents", list[Person], self._agents)
            return [_on_the_board(each, agents) for each in items]
        if not (self.tracker and self.tracker.mapping and (use := self.tracker.mapping.find_person)):
            return [unassigned(each) for each in items]
        found: dict[str, Item] = {}
        for name in dict.fromkeys(each.owner for each in items if each.owner):
            got = trouble or await search(
                self.caller,
                f"{step}/{digest(name)[:16]}",
                self.tracker,
                use,
                WHY,
                tr("Looking {name} up", name=name),
                name=as_listed(name),
            )
            trouble = got if isinstance(got, str) else ""
            people = [] if isinstance(got, str) else _people(got, use)
            found[name] = _meant(name, people, trouble)
        fields = {"assignee", "candidates", "doubt"}
        return [
            each.model_copy(update={it: getattr(found[each.owner], it) for it in fields}) if each.owner else each
            for each in items
        ]

    async def settle(self, step: str, items: list[Item]) -> list[Item]:
        """After the card. Names that turn out ambiguous are asked about, all in one question."""
        items = await self.look_up(step, items)
        unclear = {each.owner: each.candidates for each in items if each.candidates and not each.assignee}
        if not unclear:
            return items
        assert self.tracker
        fields = {
            name: Field(
                name=f"owner{number}", title=tr("“{name}” is", name=name), options=_options(people), default=NOBODY
            )
            for number, (name, people) in enumerate(unclear.items(), 1)
        }
        form = Form(connector="Deskhand", fields=list(fields.values()))
        reason = tr(
            "Whom do you mean in {title}? Without a choice, the task has no assignee.", title=self.tracker.title
        )
        answer = self.caller.run.ask(
            f"{step}/who", Question(kind="form", reason=reason, form=form, choices=["once", "no"])
        )
        for item in items:
            if (field := fields.get(item.owner)) and answer.choice != "no":
                item.assignee = next((it for it in item.candidates if it.id == answer.values.get(field.name)), None)
                item.doubt = "" if item.assignee else item.doubt
        return items

    async def _agents(self) -> list[Person]:
        agents = await self.trackers.own.agents()
        return [
            Person(id=f"agent:{each.id}", name=each.name, about=tr("the agent, which starts on it")) for each in agents
        ]


def unassigned(item: Item) -> Item:
    return item.model_copy(update={"assignee": None, "candidates": [], "doubt": ""})


def _on_the_board(item: Item, agents: list[Person]) -> Item:
    """Any name is a person there. Words from a transcript start no agent unless the organiser picks it."""
    if not item.owner:
        return item
    name, item = (
        (as_listed(item.owner) if bare(item.owner) == item.owner else item.owner)[:LONGEST_NAME],
        unassigned(item),
    )
    person = Person(id=f"person:{name}", name=name)
    if namesakes := [each for each in agents if folded(each.name) == folded(name)]:
        item.candidates = [*namesakes, person.model_copy(update={"about": tr("a person")})]
        item.doubt = tr("An agent is called {name}. Say whether you mean it or a person.", name=name)
    else:
        item.assignee = person
    return item


def _people(found: list[object], use: PersonSearch) -> list[Person]:
    people = {
        id: Person(id=id, name=text_at(each, use.name)[:LONGEST_ABOUT], about=text_at(each, use.about)[:LONGEST_ABOUT])
        for each in found
        if (id := text_at(each, use.id))
    }
    return list(people.values())


def _meant(name: str, people: list[Person], trouble: str) -> Item:
    item = Item(text="", quote="")
    # What stands in brackets may say that it is somebody else, such as a guest, so then the organiser is asked.
    spellings = {folded(name), folded(as_listed(name) if bare(name) == name else name)}
    exact = [each for each in people if folded(each.name) in spellings]
    if trouble:
        item.doubt = sentences(tr(NOT_LOOKED_UP), trouble)
    elif len(exact) == 1:
        item.assignee = exact[0]
    elif people:
        item.candidates = sorted(people, key=lambda each: each not in exact)[:MOST_CANDIDATES]
        item.doubt = (
            tr("Several people are called {name}.", name=name)
            if exact
            else tr("Nobody is called exactly {name}.", name=name)
        )
    else:
        item.doubt = tr("Nobody called {name} was found.", name=name)
    return item


def _options(people: list[Person]) -> dict[str, str]:
    return {NOBODY: tr("None of these")} | {it.id: ", ".join(filter(None, [it.name, it.about])) for it in people}
