"""`deskhand team stall`."""

import argparse
from typing import TYPE_CHECKING

from app.base.language import tr, tr_count
from app.cli.command import FAILED, Commands, Console, Options, explained
from app.cli.words import state_words

if TYPE_CHECKING:
    from app.protocol.stalls import Stall, Stalls

STATES = {"escalated": tr("needs you")} | {state: state_words(state) for state in ("calling", "slow", "over")}
OFF = tr("The watcher is off. Switch it on with: deskhand team stall rules --watch on")
SWITCHES = {"on": True, "off": False}


def register(team: Commands) -> None:
    stall = team.group("stall", tr("Assigned work that has stopped, and what the watcher did about it."), list_stalls)
    stall.add("list", list_stalls).add_argument("--limit", type=int, default=argparse.SUPPRESS, metavar="N")
    stall.add("show", show, "item")
    stall.add("sweep", sweep)
    add = stall.add("rules", rules).add_argument
    add("--watch", choices=SWITCHES)
    add("--heartbeat-minutes", type=float, metavar="N", help=tr("without activity, before each call"))
    add("--misses", type=int, metavar="N", help=tr("calls in vain, before the one escalation"))
    add("--reassign", choices=SWITCHES, help=tr("whether that gives the item to the agent's lead, or notifies you"))
    add("--cooldown-hours", type=float, metavar="N", help=tr("after that, before the calls begin anew"))
    add("--stage-hours", type=float, metavar="N", help=tr("in one status, before a warning"))


@explained(tr("List the stalls: those that need you first, and those that are over last."))
def list_stalls(console: Console, options: Options) -> None:
    from app.protocol.stalls import GetStalls

    _list(console, console.call(GetStalls(most=options.limit) if "limit" in options else GetStalls()))


@explained(tr("Look at the assigned items now, and call the agents that are due."))
def sweep(console: Console, options: Options) -> int:
    from app.protocol.stalls import GetStalls

    _list(console, found := console.call(GetStalls(sweep=True)))
    return FAILED if found.problem or not found.rules.on else 0


@explained(tr("Show the history of an item's stalls."))
def show(console: Console, options: Options) -> None:
    from app.protocol.items import GetItem
    from app.protocol.stalls import GetStalls

    stalls = console.call(GetStalls(item=options.item)).stalls if options.item.strip() else []
    if not stalls:  # it may be named in another way, or not be there at all
        stalls = console.call(GetStalls(item=console.call(GetItem(id=options.item)).item.id)).stalls
    console.show(stalls, "\n\n".join(map(_history, stalls)) or tr("No stall of it is on record."))


@explained(tr("Show or change when an agent is called, and what follows."))
def rules(console: Console, options: Options) -> None:
    from app.protocol.stalls import GetStalls, SetRules

    given = vars(options) | {"on": SWITCHES.get(options.watch), "reassign": SWITCHES.get(options.reassign)}
    now = console.call(GetStalls(most=0)).rules
    if changes := {name: given[name] for name in type(now).model_fields if given[name] is not None}:
        now = console.call(SetRules(rules=now.model_copy(update=changes))).rules
    then = tr("the item goes to the agent's lead, or else you are notified") if now.reassign else tr("you are notified")
    lines = [
        tr("The watcher is on.") if now.on else OFF,
        tr(
            "An agent is called after {heartbeat_minutes} without activity.",
            heartbeat_minutes=_so_many(now.heartbeat_minutes, "minute"),
        ),
        tr("After {misses} in vain {then}.", misses=_so_many(now.misses, "call"), then=then),
        tr("Then the calls rest for {cooldown_hours}.", cooldown_hours=_so_many(now.cooldown_hours, "hour")),
        tr(
            "An item that keeps one status for {stage_hours} gets a warning.",
            stage_hours=_so_many(now.stage_hours, "hour"),
        ),
    ]
    console.show(now, "\n".join(lines))


def _so_many(number: float, unit: str) -> str:
    count, shown = 1 if number == 1 else 2, f"{number:g}"
    return {
        "minute": tr_count("{number} minute", "{number} minutes", count, number=shown),
        "hour": tr_count("{number} hour", "{number} hours", count, number=shown),
        "call": tr_count("{number} call", "{number} calls", count, number=shown),
    }[unit]


def _list(console: Console, found: "Stalls") -> None:
    rows = [(it.label, STATES[it.state], it.assignee.name, it.title[:40], _latest(it)) for it in found.stalls]
    total = sum(found.counts.values())
    console.table(found, rows, "" if found.problem or total else tr("Nothing has stalled."))
    if total > len(rows):
        console.tell(
            tr(
                "These are {count:,} of {total:,}. For all: deskhand team stall list --limit {total}",
                count=len(rows),
                total=total,
            )
        )
    if trouble := found.problem if found.rules.on else OFF:
        console.tell(trouble)


def _latest(stall: "Stall") -> str:
    waits = stall.state == "calling" and (
        not stall.history or stall.history[-1].kind in ("recovered", "escalated", "warned")
    )
    return tr("Its call is due.") if waits or not stall.history else stall.history[-1].words


def _history(stall: "Stall") -> str:
    lines = [f"{stall.label}  {stall.title}", f"{stall.assignee.name}: {STATES[stall.state]}"]
    lines += [f"{each.time.astimezone():%Y-%m-%d %H:%M}  {each.words}" for each in stall.history]
    return "\n".join(line.replace("\n", " ") for line in lines)
