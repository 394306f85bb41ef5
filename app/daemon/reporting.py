"""Registers the room that reports to the company's server, whose code is imported when it is first needed."""

from functools import cached_property

from app.daemon.server import Methods, methods_of
from app.projects.ground import Ground
from app.reporting.door import Door


class ReportingWing:
    def __init__(self, ground: Ground) -> None:
        self.door = Door(ground)

    def methods(self, name: str) -> Methods:
        return self._methods if name.startswith("reporting.") else {}

    @cached_property
    def _methods(self) -> Methods:
        from app.reporting.methods import ReportingMethods

        return methods_of(ReportingMethods(self.door))
