"""What the parts of the Team page know, and the ways between them."""

from PySide6.QtCore import QObject, Signal

from app.ui.daemon import Daemon
from app.ui.roster import Roster
from app.ui.team.lookout import Lookout


class Team(QObject):
    sheet_wanted = Signal(str, object)
    """A name, by which one that was left half filled in is found again, and how to make the `Sheet`."""
    item_wanted = Signal(str)
    conversation_wanted = Signal(str)
    page_wanted = Signal(str)

    def __init__(self, daemon: Daemon, roster: Roster, lookout: Lookout, parent: QObject) -> None:
        super().__init__(parent)
        self.daemon, self.roster, self._lookout = daemon, roster, lookout

    @property
    def company(self) -> str:
        """Its id in Paperclip, while that is in use."""
        return self._lookout.glance.paperclip.rpartition(" ")[2]

    @property
    def own(self) -> bool:
        """Whether Deskhand's own tracker is in use."""
        return not self._lookout.glance.paperclip
