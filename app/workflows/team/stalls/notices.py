"""Notifying the person: once for all that is new, however much that is."""

import asyncio
from collections.abc import Collection
from dataclasses import replace

from app.base.language import tr, tr_count
from app.workflows.team.ground import Ground
from app.workflows.team.stalls.record import Record
from app.workflows.team.stalls.store import AT_A_TIME, Store

BETWEEN_SECONDS = 3600
"""Before the next one, while the person has yet to see to what the last one said, and before a mere warning."""
MOST_NAMED = 3


async def tell(ground: Ground, store: Store, records: Collection[Record]) -> None:
    """It is owed until it has been shown, so a crash can repeat a notification but not lose it."""
    untold = [each for each in records if each.untold]
    if not untold:
        return
    escalated, slow = ([it for it in untold if it.untold == what] for what in ("escalated", "slow"))
    watch, now = store.watch(), ground.journal.clock()
    urgent = escalated and not any(each.escalated and not each.untold for each in records)
    if not urgent and watch.notified and 0 <= (now - watch.notified).total_seconds() < BETWEEN_SECONDS:
        return
    await ground.show(*_words(escalated, slow))
    for first in range(0, len(untold), AT_A_TIME):
        await asyncio.sleep(0)
        with ground.journal.database.transaction():
            store.keep(replace(watch, notified=now))
            store.save(replace(each, untold=None) for each in untold[first : first + AT_A_TIME])


def _words(escalated: list[Record], slow: list[Record]) -> tuple[str, str]:
    named = escalated or slow
    if len(named) == 1:
        title = (
            tr("{label} has stalled and needs you", label=named[0].label)
            if escalated
            else tr("{label} is taking long", label=named[0].label)
        )
    elif escalated:
        title = tr("{count:,} items have stalled and need you", count=len(named))
    else:
        title = tr("{count:,} items are taking long", count=len(named))
    lines = [f"{each.label} ({each.assignee.name}): {each.title[:80]}" for each in named[:MOST_NAMED]]
    if escalated and slow:
        lines.append(tr_count("{count} more is taking long.", "{count} more are taking long.", len(slow)))
    return title, "\n".join([*lines, tr("The Team page has the details.")])
