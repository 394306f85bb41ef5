"""Reads the reactions to the proposals that wait. Asking, unlike listening, also finds those made while offline."""

from collections import deque
from datetime import datetime, timedelta

from app.agent.run import Run
from app.base.database import StorageProblem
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
WAITING = "state = 'waiting'"
DELETED = "Its message in Slack was deleted, so it can be decided only here."


class Reactions:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._times: deque[datetime] = deque(maxlen=MOST_A_MINUTE)
        self._turns: dict[str, datetime] = {}
        """When each proposal was last looked at. Where more wait than a minute allows, they take turns."""

    async def read(self, run: Run, store: Store) -> None:
        waiting, clock = store.select(f"{WAITING} AND {LINKED}"), self._ground.journal.clock
        self._turns = {each.id: self._turns[each.id] for each in waiting if each.id in self._turns}
        waiting.sort(key=lambda each: (each.id in self._turns, self._turns.get(each.id) or 0))
        recent = sum(timedelta() <= clock() - time < timedelta(minutes=1) for time in self._times)
        for filed in waiting[: MOST_A_MINUTE - recent]:
            try:
                await self._weigh(run, store, filed)
            except StorageProblem:
                raise
            except Passing as problem:
                return self._show(store, waiting, problem)
            except Problem as problem:
                self._show(store, [filed], problem)
            finally:
                self._turns[filed.id] = clock()
                self._times.append(clock())
        return None

    async def _weigh(self, run: Run, store: Store, filed: Filed) -> None:
        slack, step = Directory(self._ground, run, filed.connector), f"{filed.key}/reactions"
        found = (await slack.read(step, "read_reactions", {"channel": filed.channel, "ts": filed.ts}))["reactions"]
        allowed = set(self._ground.settings.last_good().team.proposals.approvers)
        yes, no = ({id for it in found if it["name"] in names for id in it["users"]} & allowed for names in (YES, NO))
        people = await slack.humans(f"{step}/people", sorted(yes | no)) if yes or no else []
        for_it, against = ([each.name for each in people if each.id in ids] for ids in (yes, no))
        if for_it and against:
            words = f"The reactions conflict: yes from {listed(for_it)}, no from {listed(against)}."
            if changed := store.move(filed.id, WAITING, "conflict", conflict=words):
                self._ground.notify("A proposal needs your decision", f"{filed.item.label} {filed.item.title}. {words}")
        elif people:
            source = f"reaction in Slack by {', '.join(f'{each.name} ({each.id})' for each in people)}"
            changed = store.decide(filed.id, WAITING, bool(for_it), listed(for_it or against), source)
        else:
            changed = bool(filed.trouble) and store.advance(filed.id, WAITING)
        if changed:
            self._ground.changed()

    def _show(self, store: Store, proposals: list[Filed], problem: Problem) -> None:
        deleted = "message_not_found" in str(problem)
        columns = {"trouble": DELETED, "ts": ""} if deleted else {"trouble": f"Its reactions cannot be read. {problem}"}
        if news := [each for each in proposals if each.trouble != columns["trouble"]]:
            with store.journal.database.transaction():
                for filed in news:
                    store.set(filed.id, WAITING, **columns)
            self._ground.changed()
