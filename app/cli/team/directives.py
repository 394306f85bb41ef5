"""`deskhand team directives`."""

from typing import TYPE_CHECKING

from app.base.language import tr
from app.base.problem import Problem
from app.cli.command import FAILED, Commands, Console, Options, explained
from app.cli.team.profile import add_review, chosen, report, standing, which
from app.cli.words import state_words

if TYPE_CHECKING:
    from app.protocol.directives import Directives, Ways


def register(team: Commands) -> None:
    group = team.group("directives", tr("Show, review and edit what each agent is told of the team."), default=list_all)
    group.add("list", list_all)
    which(group.add("show", show, "agent"))
    add_review(group)
    group.add("edit", edit, "agent").add_argument("--file", help=tr("in place of your editor or standard input"))
    group.add("versions", versions, "agent")
    group.add("restore", restore, "agent").add_argument("version", metavar="VERSION", type=int)
    group.add("reset", reset, "agent")
    group.add("deliver", deliver)


@explained(tr("List each agent's version, and whether the tracker has it."))
def list_all(console: Console, options: Options) -> None:
    _list(console, chosen(console, proposed=False))


@explained(tr("Print an agent's directives."))
def show(console: Console, options: Options) -> None:
    from app.cli.team.editing import agent_in

    agent = agent_in(chosen(console, options.proposed), options.agent)
    agent = agent if options.version is None else _version(console, agent, options.version)
    if agent.trouble or not agent.text:
        console.tell(
            tr("Not delivered: {trouble}", trouble=agent.trouble)
            if agent.trouble
            else tr("{name} has no directives.", name=agent.name)
        )
    console.show(agent, agent.text)


@explained(tr("Edit one agent's directives. The lines that you add, change or remove stay so in later versions."))
def edit(console: Console, options: Options) -> None:
    from app.cli.team.editing import agent_in, edit_of

    now = standing(console).now
    agent = agent_in(now, options.agent)
    with edit_of(agent.text, options.file) as text:
        _save(console, now, agent, text)


@explained(tr("List the versions of an agent's directives, newest first."))
def versions(console: Console, options: Options) -> None:
    from app.cli.team.editing import agent_in
    from app.protocol.directives import ListVersions

    agent = agent_in(standing(console).now, options.agent)
    found = console.call(ListVersions(agent=agent.agent))
    rows = (
        (it.version, _time(it), it.by, _state(it) if it.delivered or it is found[0] else tr("never delivered"))
        for it in found
    )
    console.table(found, rows, tr("{name} has no directives yet.", name=agent.name))


@explained(tr("Make an agent's directives as they were in an earlier version. This counts as your edit."))
def restore(console: Console, options: Options) -> None:
    from app.cli.team.editing import agent_in

    now = standing(console).now
    agent = agent_in(now, options.agent)
    _save(console, now, agent, _version(console, agent, options.version).text)


@explained(tr("Give up your edits of an agent's directives, so that they follow the profile alone."))
def reset(console: Console, options: Options) -> None:
    from app.cli.team.editing import agent_in
    from app.protocol.directives import ResetDirectives

    now = standing(console).now
    report(console, now, console.call(ResetDirectives(agent=agent_in(now, options.agent).agent)))


@explained(tr("Give the tracker now what it does not have yet. It fails if something is left."))
def deliver(console: Console, options: Options) -> int:
    from app.protocol.directives import RetryDelivery

    after = console.call(RetryDelivery())
    _list(console, after.now)
    if after.problem:
        console.tell(after.problem)
    return FAILED if after.problem or any(it.version and not it.delivered for it in after.now.directives) else 0


def _list(console: Console, ways: "Ways") -> None:
    rows = (
        (
            it.name,
            tr("version {version}", version=it.version) if it.version else tr("none yet"),
            _time(it),
            state_words("edited") * it.edited,
            _state(it),
        )
        for it in ways.directives
    )
    console.table(ways.directives, rows, tr("The team has no agents yet."))


def _time(it: "Directives") -> str:
    return f"{it.time.astimezone():%Y-%m-%d %H:%M}" if it.time else ""


def _state(it: "Directives") -> str:
    if it.trouble:
        return tr("not delivered: {trouble}", trouble=it.trouble)
    return state_words("delivered") if it.delivered else tr("on its way") * bool(it.version)


def _version(console: Console, agent: "Directives", number: int) -> "Directives":
    from app.protocol.directives import ListVersions

    for each in console.call(ListVersions(agent=agent.agent)):
        if each.version == number:
            return each
    raise Problem(
        tr(
            "{name} has no version {number}. `deskhand team directives versions` lists them.",
            name=agent.name,
            number=number,
        )
    )


def _save(console: Console, now: "Ways", agent: "Directives", text: str) -> None:
    from app.cli.team.editing import with_text
    from app.protocol.directives import SaveWays

    report(console, now, console.call(SaveWays(edited=with_text(now, agent, text))))
