"""`deskhand team directives`."""

from typing import TYPE_CHECKING

from app.base.problem import Problem
from app.cli.command import FAILED, Commands, Console, Options
from app.cli.team.profile import add_review, chosen, report, standing, which

if TYPE_CHECKING:
    from app.protocol.directives import Directives, Ways


def register(team: Commands) -> None:
    group = team.group("directives", "Show, review and edit what each agent is told of the team.", default=list_all)
    group.add("list", list_all)
    which(group.add("show", show, "agent"))
    add_review(group)
    group.add("edit", edit, "agent").add_argument("--file", help="in place of your editor or standard input")
    group.add("versions", versions, "agent")
    group.add("restore", restore, "agent").add_argument("version", metavar="VERSION", type=int)
    group.add("reset", reset, "agent")
    group.add("deliver", deliver)


def list_all(console: Console, options: Options) -> None:
    """List each agent's version, and whether the tracker has it."""
    _list(console, chosen(console, proposed=False))


def show(console: Console, options: Options) -> None:
    """Print an agent's directives."""
    from app.cli.team.editing import agent_in

    agent = agent_in(chosen(console, options.proposed), options.agent)
    agent = agent if options.version is None else _version(console, agent, options.version)
    if agent.trouble or not agent.text:
        console.tell(f"Not delivered: {agent.trouble}" if agent.trouble else f"{agent.name} has no directives.")
    console.show(agent, agent.text)


def edit(console: Console, options: Options) -> None:
    """Edit one agent's directives. The lines that you add, change or remove stay so in later versions."""
    from app.cli.team.editing import agent_in, edit_of

    now = standing(console).now
    agent = agent_in(now, options.agent)
    with edit_of(agent.text, options.file) as text:
        _save(console, now, agent, text)


def versions(console: Console, options: Options) -> None:
    """List the versions of an agent's directives, newest first."""
    from app.cli.team.editing import agent_in
    from app.protocol.directives import ListVersions

    agent = agent_in(standing(console).now, options.agent)
    found = console.call(ListVersions(agent=agent.agent))
    rows = (
        (it.version, _time(it), it.by, _state(it) if it.delivered or it is found[0] else "never delivered")
        for it in found
    )
    console.table(found, rows, f"{agent.name} has no directives yet.")


def restore(console: Console, options: Options) -> None:
    """Make an agent's directives as they were in an earlier version. This counts as your edit."""
    from app.cli.team.editing import agent_in

    now = standing(console).now
    agent = agent_in(now, options.agent)
    _save(console, now, agent, _version(console, agent, options.version).text)


def reset(console: Console, options: Options) -> None:
    """Give up your edits of an agent's directives, so that they follow the profile alone."""
    from app.cli.team.editing import agent_in
    from app.protocol.directives import ResetDirectives

    now = standing(console).now
    report(console, now, console.call(ResetDirectives(agent=agent_in(now, options.agent).agent)))


def deliver(console: Console, options: Options) -> int:
    """Give the tracker now what it does not have yet. It fails if something is left."""
    from app.protocol.directives import RetryDelivery

    after = console.call(RetryDelivery())
    _list(console, after.now)
    if after.problem:
        console.tell(after.problem)
    return FAILED if after.problem or any(it.version and not it.delivered for it in after.now.directives) else 0


def _list(console: Console, ways: "Ways") -> None:
    rows = (
        (it.name, f"version {it.version}" if it.version else "none yet", _time(it), "edited" * it.edited, _state(it))
        for it in ways.directives
    )
    console.table(ways.directives, rows, "The team has no agents yet.")


def _time(it: "Directives") -> str:
    return f"{it.time.astimezone():%Y-%m-%d %H:%M}" if it.time else ""


def _state(it: "Directives") -> str:
    if it.trouble:
        return f"not delivered: {it.trouble}"
    return "delivered" if it.delivered else "on its way" * bool(it.version)


def _version(console: Console, agent: "Directives", number: int) -> "Directives":
    from app.protocol.directives import ListVersions

    for each in console.call(ListVersions(agent=agent.agent)):
        if each.version == number:
            return each
    raise Problem(f"{agent.name} has no version {number}. `deskhand team directives versions` lists them.")


def _save(console: Console, now: "Ways", agent: "Directives", text: str) -> None:
    from app.cli.team.editing import with_text
    from app.protocol.directives import SaveWays

    report(console, now, console.call(SaveWays(edited=with_text(now, agent, text))))
