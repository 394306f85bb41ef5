"""Reads the reactions to the proposals that wait. Asking, unlike listening, also finds those made while offline."""

from collections import defaultdict, deque
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from app.agent.run import Run
from app.base.database import StorageProblem
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.workflows.team.ground import Ground
from app.workflows.team.proposals.people import Directory
from app.workflows.team.proposals.store import LINKED, Filed, Store
from app.workflows.team.proposals.texts import listed

YES = {"white_check_mark", "heavy_check_mark", "ballot_box_with_check", "+1", "thumbsup"}
NO = {"x", "heavy_multiplication_x", "negative_squared_cross_mark", "no_entry", "no_entry_sign", "-1", "thumbsdown"}
MOST_A_MINUTE = 40
"""Slack allows an app 50."""
MOST_A_CALL = 20
SLOWER = ((timedelta(weeks=1), 60), (timedelta(hours=2), 15), (timedelta(minutes=15), 5))
"""After so long without a post or a decision, the pause is so many times as long. Each look is a line of the audit
log, and keeps Slack's server in memory for a while."""
LONGEST_PAUSE = 3600
WAITING = "state = 'waiting'"
DELETED = tr("Its message in Slack was deleted, so it can be decided only here.")


def pause(poll_seconds: float, quiet: timedelta) -> timedelta:
    times = next((times for after, times in SLOWER if quiet >= after), 1)
    return timedelta(seconds=max(poll_seconds, min(poll_seconds * times, LONGEST_PAUSE)))


class Reactions:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._times: deque[datetime] = deque(maxlen=MOST_A_MINUTE)
        self._turns: dict[str, datetime] = {}
        """When each proposal was last looked at. Where more wait than a minute allows, they take turns."""

    def due(self, store: Store, last: datetime) -> datetime:
        """Those that the `last` look had no room for do not wait for a long pause."""
        poll, waiting = self._ground.settings.last_good().team.proposals.poll_seconds, self._waiting(store)
        soonest = last + timedelta(seconds=poll)
        if not all(each.id in self._turns for each in waiting):
            return soonest
        longest_ago = min([last, *(self._turns[each.id] for each in waiting)])
        return max(soonest, longest_ago + pause(poll, last - store.last_news()))

    async def read(self, run: Run, store: Store) -> None:
        waiting, clock = self._waiting(store), self._ground.journal.clock
        self._turns = {each.id: self._turns[each.id] for each in waiting if each.id in self._turns}
        waiting.sort(key=lambda each: (each.id in self._turns, self._turns.get(each.id) or 0))
        recent = sum(timedelta() <= clock() - time < timedelta(minutes=1) for time in self._times)
        for batch in _batches(waiting[: max(0, MOST_A_MINUTE - recent)]):
            try:
                await self._read(Directory(self._ground, run, batch[0].connector), store, batch)
            except StorageProblem:
                raise
            except Problem as problem:
                trouble = tr("Its reactions cannot be read. {problem}", problem=problem)
                if isinstance(problem, Passing):
                    self._turns |= {each.id: clock() for each in waiting if not problem.after}
                    return self._show(store, waiting, trouble=trouble)
                self._show(store, batch, trouble=trouble)
            finally:
                self._turns |= {each.id: clock() for each in batch}
                self._times += [clock()] * len(batch)
        return None

    def _waiting(self, store: Store) -> list[Filed]:
        anybody = self._ground.settings.last_good().team.proposals.approvers
        return store.select(f"{WAITING} AND {LINKED}") if anybody else []

    async def _read(self, slack: Directory, store: Store, batch: Sequence[Filed]) -> None:
        run, first = slack.run, batch[0]
        step = f"{first.key}/reactions"
        # After a kill, some of those that were asked for may be decided already.
        asked = run.value(f"{step}/messages", lambda: " ".join(each.ts for each in batch)).split()
        found = await slack.read(step, "read_reactions", {"channel": first.channel, "ts": asked})
        self._show(store, [each for each in batch if each.ts in found["deleted"]], trouble=DELETED, ts="")
        for filed in batch:
            if filed.ts in found["reactions"]:
                await self._weigh(slack, store, filed, found["reactions"][filed.ts])

    async def _weigh(self, slack: Directory, store: Store, filed: Filed, found: list[dict[str, Any]]) -> None:
        allowed = set(self._ground.settings.last_good().team.proposals.approvers)
        yes, no = ({id for it in found if it["name"] in names for id in it["users"]} & allowed for names in (YES, NO))
        ids = sorted(yes | no)
        people = await slack.humans(f"people/{'+'.join(ids)}", ids) if ids else []
        for_it, against = ([each.name for each in people if each.id in side] for side in (yes, no))
        if for_it and against:
            words = tr(
                "The reactions conflict: yes from {for_it}, no from {against}.",
                for_it=listed(for_it),
                against=listed(against),
            )
            if changed := store.move(filed.id, WAITING, "conflict", conflict=words):
                self._ground.notify(
                    tr("A proposal needs your decision"), f"{filed.item.label} {filed.item.title}. {words}"
                )
        elif people:
            source = f"reaction in Slack by {', '.join(f'{each.name} ({each.id})' for each in people)}"
            changed = store.decide(filed.id, WAITING, bool(for_it), listed(for_it or against), source)
        else:
            changed = bool(filed.trouble) and store.advance(filed.id, WAITING)
        if changed:
            self._ground.changed()

    def _show(self, store: Store, proposals: Sequence[Filed], **columns: str) -> None:
        if news := [each for each in proposals if each.trouble != columns["trouble"]]:
            with store.journal.database.transaction():
                for filed in news:
                    store.set(filed.id, WAITING, **columns)
            self._ground.changed()


def _batches(proposals: Sequence[Filed]) -> list[list[Filed]]:
    places: defaultdict[tuple[str, str], list[Filed]] = defaultdict(list)
    for each in proposals:
        places[each.connector, each.channel].append(each)
    return [here[at : at + MOST_A_CALL] for here in places.values() for at in range(0, len(here), MOST_A_CALL)]
