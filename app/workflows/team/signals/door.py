"""What a daemon at rest holds of signals: the kinds of task. Their code is imported when one runs."""

import asyncio
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from app.agent.journal import Kind
from app.agent.run import Run
from app.base.database import StorageProblem
from app.protocol.conversations import Submission
from app.protocol.tasks import CHANNEL_LIST, SIGNALS, SIGNALS_EXPORT, Task
from app.protocol.wire import Data
from app.schedules.provenance import Order
from app.workflows.team.ground import Ground

if TYPE_CHECKING:
    from app.workflows.team.signals.methods import SignalMethods
    from app.workflows.team.signals.sources import SourceMethods

RESULT = "signals"
"""The step that holds what came of a reading."""


class SignalsDoor:
    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.channels = Kind[Submission](SIGNALS, 1, Order, self._channels, self._again, self._ended)
        self.export = Kind(SIGNALS_EXPORT, 1, Submission, self._export, self._again, self._ended)
        self.channel_list = Kind(CHANNEL_LIST, 1, Data, self._channel_list)
        ground.intake.runner.add(self.channels, self.export, self.channel_list)

    @cached_property
    def methods(self) -> "SignalMethods":
        from app.workflows.team.signals.methods import SignalMethods

        return SignalMethods(self)

    @cached_property
    def sources(self) -> "SourceMethods":
        from app.workflows.team.signals.sources import SourceMethods

        return SourceMethods(self)

    async def _channels(self, run: Run, order: Submission) -> str:
        from app.workflows.team.signals.steps import from_channels

        return await from_channels(self.ground, run, order)

    async def _export(self, run: Run, order: Submission) -> str:
        from app.workflows.team.signals.steps import from_export

        return await from_export(self.ground, run, order)

    async def _channel_list(self, run: Run, _: Data) -> str:
        return await self.sources.look(run)

    async def _again(self, task: Task, model: str | None) -> Task:
        return self.methods.again(task, model)

    def _ended(self, task: Task) -> None:
        asyncio.get_running_loop().call_soon(self._tidy)  # the write-ahead log is not emptied within a transaction

    def _tidy(self) -> None:
        from app.workflows.team.signals.steps import erase_traces

        with suppress(StorageProblem):  # the next reading erases them too
            erase_traces(self.ground)
        self.ground.changed()
