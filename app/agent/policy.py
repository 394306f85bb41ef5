"""The effects table: which calls need no question, and why."""

from collections.abc import Sequence
from pathlib import Path

from app.agent.guard import Refused, inside
from app.base.language import tr
from app.protocol.grants import FOLDER, READ, Grant
from app.protocol.messages import Marks
from app.protocol.tasks import CallCard, Choice, Effect, Target, Task

PATHS = ("file", "folder")
STAYS_HERE = tr("This conversation is marked local only, so nothing from it is sent anywhere.")
OUTSIDE = tr("This is outside the folders that you granted.")
OWN_THINGS = {
    "clipboard": tr("clipboard"),
    "screen": tr("screen"),
    "account": tr("account"),
    "project": tr("project"),
    "tracker": tr("tracker"),
    "result": tr("result"),
}


def allowed_by(
    tool: str, effect: Effect, targets: Sequence[Target], grants: Sequence[Grant], marks: Marks, accounts: bool = True
) -> str | None:
    """The source of the approval that covers every target, or None if the person must be asked.

    Without `accounts`, a connected account needs a grant like anything else.
    """
    if marks.local_only and leaves(effect, targets):
        raise Refused(STAYS_HERE)
    if asked_every_time(effect, targets):
        return None
    if all(target.kind == "result" for target in targets):
        return "own conversation"
    sources = []
    for target in targets:
        done = Effect.READ if target.only_read else effect
        if accounts and target.kind == "account" and done in (Effect.READ, Effect.WRITE):
            sources.append("connected account")
            continue
        grant = next((grant for grant in grants if _covers(grant, tool, done, target, marks)), None)
        if grant is None:
            return None
        sources.append(grant.source)
    return ", ".join(dict.fromkeys(sources))


def leaves(effect: Effect, targets: Sequence[Target]) -> bool:
    return effect is Effect.SEND or any(each.network or each.kind in ("account", "destination") for each in targets)


def asked_every_time(effect: Effect | None, targets: Sequence[Target]) -> bool:
    return effect is Effect.CONFIGURE or not targets or any(each.runs_code or each.caution for each in targets)


def _covers(grant: Grant, tool: str, effect: Effect, target: Target, marks: Marks) -> bool:
    if grant.allows in (FOLDER, READ):
        effects = (Effect.READ, Effect.WRITE) if grant.allows == FOLDER else (Effect.READ,)
        return effect in effects and target.kind in PATHS and inside(Path(target.name), Path(grant.target or ""))
    if grant.allows != tool:
        return False
    if grant.target is not None:
        return grant.target == target.name
    if target.network:
        return False
    # Outside text may have chosen the destination or the command, so a grant that names none does not reach them.
    if not marks.outside_text or target.kind == "account":  # a connector's tool has its account in its name
        return True
    if target.kind == "destination":
        return False
    return effect in (Effect.READ, Effect.WRITE) or (effect is Effect.RUN and target.sandboxed)


def reason_to_ask(effect: Effect, targets: Sequence[Target]) -> str:
    if any(target.runs_code for target in targets):
        return tr("Other programs run this file, so a change to it is always asked.")
    if caution := next((target.caution for target in targets if target.caution), None):
        return caution
    if effect in (Effect.READ, Effect.WRITE) and targets:
        if targets[0].kind in PATHS:
            return OUTSIDE
        what = OWN_THINGS.get(targets[0].kind, targets[0].kind)
        return (
            tr("This reads your {what}.", what=what)
            if effect is Effect.READ
            else tr("This changes your {what}.", what=what)
        )
    return {
        Effect.SEND: tr("This leaves your computer."),
        Effect.RUN: tr("This runs a program."),
        Effect.CONFIGURE: tr("This changes how Deskhand is set up."),
    }.get(effect, tr("This tool does not say what it touches."))


def choices(cards: Sequence[CallCard], scheduled: bool, trial: bool) -> list[Choice]:
    if any(card.again or asked_every_time(card.effect, card.targets) for card in cards):
        return ["once", "no"]
    if scheduled:
        return ["schedule", "no"] if trial else ["once", "schedule", "no"]
    if all(card.for_the_task for card in cards):
        return ["once", "always", "no"]
    return ["once", "task", "always", "no"]


def standing_grants(card: CallCard, choice: Choice, task: Task) -> list[Grant]:
    """What an answer that outlasts the call gives: the targets on the card and nothing beside them."""
    span = Grant(allows="", source="approved for this task", task=task.id)
    if choice == "always" and task.staff:
        span = Grant(allows="", source=f"approved for the agent {task.agent}", staff=task.staff)
    elif choice == "always":
        span = Grant(allows="", source="approved always")
    elif choice == "schedule" and task.schedule:
        span = Grant(allows="", source="approved for this schedule", schedule=task.schedule)
    return [
        span.model_copy(
            update={
                "allows": READ
                if target.kind in PATHS and (card.effect is Effect.READ or target.only_read)
                else card.tool,
                "target": target.name,
            }
        )
        for target in card.targets
    ]
