"""Who is meant by a name that somebody typed."""

from difflib import get_close_matches
from unicodedata import normalize

from app.agent.changes import first_few
from app.base.problem import Problem
from app.protocol.items import Assignee
from app.trackers.limits import checked_name
from app.trackers.tracker import OWN, Tracker

NOBODY = ("", "nobody", "no one", "none", "unassigned", "无", "无人")
MOST_NAMED = 30
NEAR = 0.8
MYSELF = ("me", "myself", "我")


async def assignees(tracker: Tracker) -> list[Assignee]:
    agents = [Assignee(kind="agent", id=each.id, name=each.name) for each in await tracker.agents()]
    return [*agents, *await tracker.people()]


async def resolved(tracker: Tracker, given: Assignee) -> Assignee:
    """One with an id stands. A name alone is looked up, and in the own tracker an unknown one is a new person."""
    if given.id or (given.kind == "nobody" and _folded(given.name) in NOBODY):
        return given if given.id else Assignee()
    name = checked_name(given.name).removeprefix("@")
    known = [each for each in await assignees(tracker) if given.kind in ("nobody", each.kind)]
    found = [each for each in known if _folded(name) in (_folded(each.name), each.id)]
    if not found and tracker.key == OWN and _folded(name) in MYSELF:
        found = (await tracker.people())[:1]
    if len(found) == 1:
        return found[0]
    if found:
        choices = ", ".join(f"the {each.kind} {each.id}" for each in found)
        raise Problem(f"Several are called {name}: {choices}. Say which you mean.")
    if tracker.key != OWN or given.kind == "agent":
        names = ", ".join(first_few([each.name for each in known], MOST_NAMED)) or "none"
        raise Problem(f"Nobody is called {name} in {tracker.name}. There are: {names}.")
    # A slip in an agent's name must not quietly give its work to a new person.
    agents = {_folded(each.name): each.name for each in known if each.kind == "agent"}
    for near in get_close_matches(_folded(name), agents, 1, NEAR):
        raise Problem(
            f"Nobody is called {name}. Do you mean the agent {agents[near]}? If not, say that it is a person."
        )
    return Assignee(kind="person", id=name, name=name)


def _folded(name: str) -> str:
    return " ".join(normalize("NFKC", name).casefold().split())
