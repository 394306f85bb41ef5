"""A change in a synced folder reaches other people, so it is a send, whichever tool makes it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from app.agent.calls import Prepared
from app.agent.guard import Refused, inside, matches
from app.agent.policy import PATHS, leaves
from app.agent.sites import Synced
from app.base.language import tr
from app.protocol.forge import RESERVED
from app.protocol.tasks import Effect, Target


def judged(prepared: Prepared, synced: Sequence[Synced], own: Path | None) -> Prepared:
    """The call with each project that would get its change as a destination, which the policy treats like any other.

    `own` is the task's own folder. To the rest of the gate the call stays what it was, and so it can still be undone.
    """
    action, places = prepared.action, changed_by(prepared)
    for place in places:
        if matches(place, (RESERVED,)) and any(it and inside(place, it) for it in (own, *(it.folder for it in synced))):
            raise Refused(
                tr("Deskhand keeps {reserved} up to date by itself, so nothing is changed there.", reserved=RESERVED)
            )
        if own and prepared.effect is Effect.WRITE and inside(own, place):
            raise Refused(tr("This is the whole project. Name the files or folders in it."))
    reached = reached_by(places, synced)
    if not reached:
        return prepared
    words = [
        tr(
            "All members of {destination} get what this changes in {folder}.",
            destination=it.destination,
            folder=it.folder,
        )
        for it in reached
    ]
    destinations = [Target(kind="destination", name=name) for name in dict.fromkeys(it.destination for it in reached)]
    cautions = [action.about or next((each.caution for each in action.targets if each.caution), "")]
    cautions += [tr("Other programs run this file.")] * any(each.runs_code for each in action.targets)
    action = replace(
        action,
        targets=[*action.targets, *destinations],
        about=" ".join(filter(None, [*words, *cautions])),
        harmless_twice=action.harmless_twice or not leaves(prepared.effect, action.targets),
    )
    return replace(prepared, action=action, shares=True)


def reached_by(places: Sequence[Path], synced: Sequence[Synced]) -> list[Synced]:
    return [each for each in synced if any(inside(it, each.folder) or inside(each.folder, it) for it in places)]


def refuse_to_mark(folder: Path, synced: Sequence[Synced]) -> None:
    """Syncing would go on sending what the mark promises to keep here."""
    for each in reached_by([folder], synced):
        raise Refused(
            tr(
                "{folder} is synced with {destination}, so its files do not stay on this computer. Stop syncing "
                "it first, or mark another folder.",
                folder=each.folder,
                destination=each.destination,
            )
        )


def changed_by(prepared: Prepared) -> Sequence[Path]:
    if prepared.action.writes is not None:
        return prepared.action.writes
    if prepared.effect not in (Effect.WRITE, Effect.CONFIGURE):
        return []
    return [Path(each.name) for each in prepared.action.targets if each.kind in PATHS and not each.only_read]
