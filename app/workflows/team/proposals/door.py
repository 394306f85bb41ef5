"""What a daemon at rest holds of proposals: the kinds of task. With none that waits, it loads nothing more."""

import asyncio
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from app.agent.journal import Kind, stamp
from app.agent.patrol import Patrol
from app.agent.run import Run
from app.base.language import tr
from app.protocol.events import Event, TaskChanged
from app.protocol.proposals import PostProposals
from app.protocol.tasks import APPROVERS, ENDED, EXAMINATION, EXAMINER, REACTIONS, REPOST, Task
from app.protocol.wire import Data
from app.schedules.provenance import Order
from app.workflows.team.ground import Ground

if TYPE_CHECKING:
    from app.workflows.team.proposals.rounds import Rounds


class Proposals:
    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.patrol = Patrol(
            ground.journal, ground.intake, REACTIONS, tr("Looking after proposals"), self._due, self._look
        )
        self.examiner = Kind(EXAMINER, 1, Order, self._read)
        self.look_up = Kind(APPROVERS, 1, PostProposals, self._look_up)
        self.looked_up = asyncio.Event()
        ground.intake.runner.add(Kind(EXAMINATION, 1, Order, self._examine), self.examiner, self.look_up)
        ground.intake.runner.add(Kind(REPOST, 1, Data, self._repost, ended=self._answered))

    @cached_property
    def rounds(self) -> "Rounds":
        from app.workflows.team.proposals.rounds import Rounds

        return Rounds(self.ground)

    def hear(self, event: Event) -> None:
        self.patrol.hear(event)
        if isinstance(event, TaskChanged) and event.task.kind == APPROVERS and event.task.state in ENDED:
            self.looked_up.set()

    async def _due(self, last: datetime | None) -> datetime | None:
        journal, posts = self.ground.journal, bool(self.ground.settings.last_good().team.proposals.channel)
        unfinished = journal.database.one(
            "SELECT 1 FROM proposals WHERE owner = ? AND (state IN ('approving', 'rejecting') OR ? AND"
            " (state IN ('waiting', 'conflict') OR ts != '' AND told != state"
            " OR 'proposal/' || id IN (SELECT key FROM unsure_posts))) LIMIT 1",
            *(journal.owner(), posts),
        )
        return self.rounds.due(last) if unfinished and not self.ground.signed_out() else None

    async def _look(self, run: Run) -> None:
        await self.rounds.look(run)

    async def _repost(self, run: Run, _: Data) -> str:
        from app.workflows.team.unsure_posts import answer_of

        return answer_of(run)

    def _answered(self, task: Task) -> None:
        from app.workflows.team.unsure_posts import UnsurePosts

        UnsurePosts(self.ground).note(task)
        sql = (
            "UPDATE proposals SET due = ? WHERE EXISTS (SELECT 1 FROM unsure_posts WHERE question = ?"
            " AND key IN ('proposal/' || id, 'proposal/' || id || '/' || state))"
        )
        self.ground.journal.database.run(sql, stamp(self.ground.journal.clock()), task.id)
        self.patrol.stir()

    async def _examine(self, run: Run, order: Order) -> str:
        from app.workflows.team.proposals.examining.filing import examine

        return await examine(self.ground, run, order, self.examiner)

    async def _read(self, run: Run, order: Order) -> str:
        from app.workflows.team.proposals.examining.examiner import read

        return (await read(self.ground, run, order)).model_dump_json()

    async def _look_up(self, run: Run, request: PostProposals) -> str:
        from app.workflows.team.proposals.people import look_up

        return (await look_up(self.ground, run, request)).model_dump_json()
