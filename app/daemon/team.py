"""Registers the trackers and team operations, whose code is imported when it is first needed."""

from functools import cached_property

from app.daemon.server import Methods, methods_of
from app.workflows.team.directives.door import Door as Directives
from app.workflows.team.glance import TeamGlanceMethods
from app.workflows.team.ground import Ground
from app.workflows.team.proposals.door import Proposals
from app.workflows.team.signals.door import SignalsDoor
from app.workflows.team.stalls.door import Stalls


class TeamWing:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self.glance = TeamGlanceMethods(ground)
        self.directives = Directives(ground)
        self.proposals = Proposals(ground)
        self.signals = SignalsDoor(ground)
        self.stalls = Stalls(ground)
        self.listeners = [self.stalls.hear, self.directives.hear, self.proposals.hear]
        self.services = [self.stalls.serve, self.directives.patrol.serve, self.proposals.patrol.serve]

    def methods(self, name: str) -> Methods:
        return self._methods if name.startswith("team.") else {}

    @cached_property
    def _methods(self) -> Methods:
        from app.trackers.methods import ItemMethods
        from app.trackers.paperclip.methods import PaperclipMethods
        from app.trackers.staff.methods import StaffMethods
        from app.workflows.team.directives.methods import WaysMethods
        from app.workflows.team.proposals.methods import ProposalMethods

        trackers = self._ground.trackers
        return methods_of(
            ItemMethods(trackers),
            PaperclipMethods(trackers.ground),
            StaffMethods(trackers),
            WaysMethods(self.directives),
            ProposalMethods(self.proposals),
            self.signals.methods,
            self.signals.sources,
            self.stalls.watcher,
        )
