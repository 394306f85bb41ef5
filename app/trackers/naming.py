"""Who is meant by a name that somebody typed."""

import re
from difflib import get_close_matches

from app.agent.changes import first_few
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.items import Assignee
from app.protocol.staff import folded
from app.trackers.limits import checked_name
from app.trackers.tracker import OWN, Tracker

NOBODY = ("", "nobody", "no one", "none", "unassigned", "无", "无人")
MYSELF = ("me", "myself", "我")
WITH_KIND = re.compile(r"(?P<name>.+) \((?P<kind>agent|person)\)")
MOST_NAMED = 30
NEAR = 0.8


def whom(assignee: Assignee) -> str:
    """In a form that `resolved` takes back."""
    return "nobody" if assignee.kind == "nobody" else f"{assignee.name} ({assignee.kind})"


async def assignees(tracker: Tracker) -> list[Assignee]:
    agents = [Assignee(kind="agent", id=each.id, name=each.name) for each in await tracker.agents()]
    return [*agents, *await tracker.people()]


async def resolved(tracker: Tracker, given: Assignee, speaker: Assignee | None = None) -> Assignee:
    """One with an id stands. A name alone is looked up, and in the own tracker an unknown one is a new person."""
    if given.id:
        return given
    name, kind = checked_name(given.name).removeprefix("@"), given.kind
    if kind == "nobody" and (told := WITH_KIND.fullmatch(name)):
        name, kind = told["name"], "agent" if told["kind"] == "agent" else "person"
    if kind == "nobody" and folded(name) in NOBODY:
        return Assignee()
    if kind == "nobody" and folded(name) in MYSELF and tracker.key == OWN:
        return speaker or (await tracker.people())[0]
    known = [each for each in await assignees(tracker) if kind in ("nobody", each.kind)]
    found = [each for each in known if folded(name) in (folded(each.name), each.id)]
    found = found or (_by_part(name, known) if kind == "nobody" else [])
    if len(found) == 1:
        return found[0]
    if found:
        raise Problem(tr("{name} can mean: {found}. Say which.", name=name, found=_listed(found)))
    if tracker.key != OWN or kind == "agent":
        raise Problem(
            tr(
                "Nobody is called {name} in {name2}. There are: {known}.",
                name=name,
                name2=tracker.name,
                known=_listed(known) or tr("none"),
            )
        )
    # A slip in an agent's name must not quietly give its work to a new person.
    agents = {part: each for each in known if each.kind == "agent" for part in (*_words(each.name), folded(each.name))}
    for near in get_close_matches(folded(name), agents, 1, NEAR):
        raise Problem(
            tr(
                "Nobody is called {name}. Do you mean {agents}? If not, write “{name} (person)”.",
                name=name,
                agents=whom(agents[near]),
            )
        )
    return Assignee(kind="person", id=name, name=name)


def _by_part(name: str, known: list[Assignee]) -> list[Assignee]:
    """A first name is enough for a person. An agent, which would start work, needs its whole name."""
    return [each for each in known if each.kind == "person" and {*_words(name)} <= {*_words(each.name)}]


def _listed(found: list[Assignee]) -> str:
    """Namesakes of one kind differ only in their ids."""
    names = [*map(whom, found[:MOST_NAMED])]
    told = [
        tr("{name} with the id {id}", name=name, id=each.id) if names.count(name) > 1 else name
        for name, each in zip(names, found, strict=False)
    ]
    return ", ".join(first_few(told, MOST_NAMED, len(found)))


def _words(name: str) -> list[str]:
    return folded(name).split()
