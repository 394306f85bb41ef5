"""Registers the room that counts uses. What makes a report of them is imported when one is asked for."""

from collections.abc import Callable
from functools import cached_property

from app.daemon.server import Methods, methods_of
from app.projects.ground import Ground
from app.protocol.tasks import Task
from app.usage.ledger import Ledger


class UsageWing:
    def __init__(self, ground: Ground, fell_short: Callable[[Task], bool]) -> None:
        self._ground = ground
        self.ledger = Ledger(ground.journal, ground.publish, ground.agent.gate.tools.own, fell_short)
        ground.journal.on_move.append(self.ledger.moved)
        ground.journal.on_retry.append(self.ledger.retried)
        ground.calls.audit.watchers.append(self.ledger.recorded)

    def methods(self, name: str) -> Methods:
        return self._methods if name.startswith("report.") else {}

    @cached_property
    def _methods(self) -> Methods:
        from app.usage.methods import ReportMethods

        return methods_of(ReportMethods(self.ledger, self._ground.settings, self._ground.calls))
