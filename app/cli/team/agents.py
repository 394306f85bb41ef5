"""Commands about the team's named agents."""

import argparse
from argparse import SUPPRESS
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from app.base.language import tr
from app.base.phrases import clipped
from app.base.problem import Problem
from app.cli.command import Commands, Console, Options, absolute, explained
from app.cli.spending import amount
from app.cli.team.items import assignee_words
from app.cli.words import state_words
from app.cli.work import project_named

if TYPE_CHECKING:
    from app.protocol.staff import NamedAgent

BEGIN = tr('There are no agents yet. Add one: deskhand team agent add NAME --role "WHAT IT DOES"')


def register(team: Commands) -> None:
    group = team.group("agent", tr("The agents that work on the tracker's items."), list_agents)
    group.add("list", list_agents)
    _fields(group.add("add", add, "name")).add_argument(
        "--paused", action="store_true", help=tr("it starts no run yet")
    )
    _fields(group.add("edit", edit, "agent")).add_argument("--name", default=SUPPRESS)
    for command in (show, pause, resume, remove):
        group.add(command.__name__, command, "agent")


def _fields(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    def option(name: str, metavar: str, words: str, **more: Any) -> None:
        parser.add_argument(name, metavar=metavar, help=words, default=SUPPRESS, **more)

    option("--role", "TEXT", tr("what it is there for"))
    option("--lead", "NAME", tr("an agent, a person, me or nobody"))
    option("--project", "P", tr("where it works and saves; '' takes it out"))
    option("--folder", "DIR", tr("grant it a folder, or several; '' for none"), action="append", dest="folders")
    option("--allow", "TOOL", tr("approve a tool for it, or several; '' for none"), action="append")
    option("--model", "M", tr("'' for the default one"))
    option("--budget", "AMOUNT", tr("for a month, or none"), type=amount)
    option("--currency", "CODE", tr("of its budget (default: USD)"))
    return parser


@explained(tr("List the agents with their last activity and this month's spending."))
def list_agents(console: Console, options: Options) -> None:
    from app.protocol.staff import ListAgents

    found = console.call(ListAgents())
    rows = (
        (it.name, state_words(it.state), _active(it), _spent(it), it.trouble or clipped(it.role, 60)) for it in found
    )
    console.table(found, rows, BEGIN)


@explained(tr("Show an agent's role, lead, project, grants and budget."))
def show(console: Console, options: Options) -> None:
    _show(console, _named(console, options.agent))


@explained(tr("Add an agent. It starts on each item that is assigned to it."))
def add(console: Console, options: Options) -> None:
    from app.protocol.staff import Position, SaveAgent

    _show(console, console.call(SaveAgent(position=Position(**_given(options)))))


@explained(tr("Change an agent. What is not named stays."))
def edit(console: Console, options: Options) -> None:
    _save(console, options.agent, **_given(options))


@explained(tr("Stop an agent's runs, and start no more."))
def pause(console: Console, options: Options) -> None:
    _save(console, options.agent, paused=True)


@explained(tr("Let a paused agent go on with its items."))
def resume(console: Console, options: Options) -> None:
    _save(console, options.agent, paused=False)


@explained(tr("Remove an agent and its grants. Its open items go to nobody."))
def remove(console: Console, options: Options) -> None:
    from app.protocol.staff import RemoveAgent

    console.show(console.call(RemoveAgent(id=options.agent)), tr("Removed."))


def _named(console: Console, name: str) -> "NamedAgent":
    from app.protocol.staff import ListAgents, folded

    agents = console.call(ListAgents())
    for each in agents:
        if folded(name) in (folded(each.name), each.id):
            return each
    raise Problem(
        tr("There is no agent {name}. There are: {names}.", name=name, names=", ".join(it.name for it in agents))
        if agents
        else BEGIN
    )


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
        tr("Role"): agent.role,
        tr("Lead"): agent.lead.name and assignee_words(agent.lead),
        tr("Project"): agent.project
        and next((it.name for it in projects if it.id == agent.project), tr("(it is gone)")),
        tr("Folders"): ", ".join(agent.folders),
        tr("Tools"): ", ".join(agent.allow),
        tr("Model"): agent.model,
        tr("This month"): _spent(agent),
    }
    lines = [f"{agent.name}: {state_words(agent.state)}, {_active(agent)}. {agent.trouble}".strip()]
    console.show(agent, "\n".join([*lines, *(f"{name}: {fact}" for name, fact in facts.items() if fact)]))


def _active(agent: "NamedAgent") -> str:
    return (
        tr("last active {astimezone:%Y-%m-%d %H:%M}", astimezone=agent.active.astimezone())
        if agent.active
        else tr("no activity yet")
    )


def _spent(agent: "NamedAgent") -> str:
    spent = ({} if agent.budget is None else {agent.currency: 0.0}) | agent.spent
    limit = "" if agent.budget is None else tr(" of {budget}", budget=_sum(agent.budget))
    sums = [f"{_sum(each)}{limit * (currency == agent.currency)} {currency}" for currency, each in spent.items()]
    cost = tr("{names} spent", names=", ".join(sums)) if sums else "" if agent.unpriced else tr("nothing spent")
    return ", ".join(filter(None, [cost, agent.usage]))


def _sum(money: float) -> str:
    return f"{money:,.{4 if 0 < money < 0.01 else 2}f}"
