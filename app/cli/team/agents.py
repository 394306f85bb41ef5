"""Commands about the team's named agents."""

import argparse
from argparse import SUPPRESS
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from app.base.problem import Problem
from app.cli.command import Commands, Console, Options, absolute
from app.cli.spending import amount
from app.cli.work import project_named

if TYPE_CHECKING:
    from app.protocol.staff import NamedAgent

BEGIN = 'There are no agents yet. Add one: deskhand team agent add NAME --role "WHAT IT DOES"'


def register(team: Commands) -> None:
    group = team.group("agent", "The agents that work on the tracker's items.", list_agents)
    group.add("list", list_agents)
    _fields(group.add("add", add, "name")).add_argument("--paused", action="store_true", help="it starts no run yet")
    _fields(group.add("edit", edit, "agent")).add_argument("--name", default=SUPPRESS)
    for command in (show, pause, resume, remove):
        group.add(command.__name__, command, "agent")


def _fields(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    def option(name: str, metavar: str, words: str, **more: Any) -> None:
        parser.add_argument(name, metavar=metavar, help=words, default=SUPPRESS, **more)

    option("--role", "TEXT", "what it is there for")
    option("--lead", "NAME", "an agent, a person, me or nobody")
    option("--project", "P", "where it works and saves; '' takes it out")
    option("--folder", "DIR", "grant it a folder, or several; '' for none", action="append", dest="folders")
    option("--allow", "TOOL", "approve a tool for it, or several; '' for none", action="append")
    option("--model", "M", "'' for the default one")
    option("--budget", "AMOUNT", "for a month, or none", type=amount)
    option("--currency", "CODE", "of its budget (default: USD)")
    return parser


def list_agents(console: Console, options: Options) -> None:
    """List the agents with their last activity and this month's spending."""
    from app.protocol.staff import ListAgents

    found = console.call(ListAgents())
    rows = ((it.name, it.state, _active(it), _spent(it), it.trouble or _shortened(it.role)) for it in found)
    console.table(found, rows, BEGIN)


def show(console: Console, options: Options) -> None:
    """Show an agent's role, lead, project, grants and budget."""
    _show(console, _named(console, options.agent))


def add(console: Console, options: Options) -> None:
    """Add an agent. It starts on each item that is assigned to it."""
    from app.protocol.staff import Position, SaveAgent

    _show(console, console.call(SaveAgent(position=Position(**_given(options)))))


def edit(console: Console, options: Options) -> None:
    """Change an agent. What is not named stays."""
    _save(console, options.agent, **_given(options))


def pause(console: Console, options: Options) -> None:
    """Stop an agent's runs, and start no more."""
    _save(console, options.agent, paused=True)


def resume(console: Console, options: Options) -> None:
    """Let a paused agent go on with its items."""
    _save(console, options.agent, paused=False)


def remove(console: Console, options: Options) -> None:
    """Remove an agent and its grants. Its open items go to nobody."""
    from app.protocol.staff import RemoveAgent

    console.show(console.call(RemoveAgent(id=options.agent)), "Removed.")


def _named(console: Console, name: str) -> "NamedAgent":
    from app.protocol.staff import ListAgents, folded

    agents = console.call(ListAgents())
    for each in agents:
        if folded(name) in (folded(each.name), each.id):
            return each
    raise Problem(f"There is no agent {name}. There are: {', '.join(it.name for it in agents)}." if agents else BEGIN)


def _given(options: Options) -> dict[str, Any]:
    from app.protocol.items import Assignee
    from app.protocol.staff import Position

    given = {name: getattr(options, name) for name in Position.model_fields if name in options}
    read: dict[str, Callable[[Any], object]] = {
        "lead": lambda name: Assignee(name=name),
        "project": lambda name: name and project_named(name),
        "folders": lambda paths: [absolute(each) for each in paths if each],
        "allow": lambda tools: [each for each in tools if each],
    }
    return given | {name: read[name](value) for name, value in given.items() if name in read}


def _save(console: Console, agent: str, **changes: Any) -> None:
    from app.protocol.staff import Position, SaveAgent

    old = _named(console, agent)
    position = Position(**{name: getattr(old, name) for name in Position.model_fields} | changes)
    _show(console, console.call(SaveAgent(id=old.id, position=position)))


def _show(console: Console, agent: "NamedAgent") -> None:
    from app.protocol.projects import ListProjects

    projects = console.call(ListProjects()) if agent.project and not console.as_json else []
    facts = {
        "Role": agent.role,
        "Lead": agent.lead.name and f"the {agent.lead.kind} {agent.lead.name}",
        "Project": agent.project and next((it.name for it in projects if it.id == agent.project), "(it is gone)"),
        "Folders": ", ".join(agent.folders),
        "Tools": ", ".join(agent.allow),
        "Model": agent.model,
        "This month": _spent(agent),
    }
    lines = [f"{agent.name}: {agent.state}, {_active(agent)}. {agent.trouble}".strip()]
    console.show(agent, "\n".join([*lines, *(f"{name}: {fact}" for name, fact in facts.items() if fact)]))


def _active(agent: "NamedAgent") -> str:
    return f"last active {agent.active.astimezone():%Y-%m-%d %H:%M}" if agent.active else "no activity yet"


def _spent(agent: "NamedAgent") -> str:
    spent = ({} if agent.budget is None else {agent.currency: 0.0}) | agent.spent
    limit = "" if agent.budget is None else f" of {_sum(agent.budget)}"
    sums = [f"{_sum(each)}{limit * (currency == agent.currency)} {currency}" for currency, each in spent.items()]
    cost = f"{', '.join(sums)} spent" if sums else "" if agent.unpriced else "nothing spent"
    return ", ".join(filter(None, [cost, agent.usage]))


def _sum(money: float) -> str:
    return f"{money:,.{4 if 0 < money < 0.01 else 2}f}"


def _shortened(role: str) -> str:
    return role if len(role) <= 60 else f"{role[:59]}…"
