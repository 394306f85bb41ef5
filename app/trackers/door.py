"""What a daemon at rest holds of the trackers. Their code is imported when one is first used."""

from functools import cached_property
from typing import TYPE_CHECKING

from app.agent.kits import Kit
from app.agent.tools import Tool
from app.trackers.ground import Ground
from app.trackers.staff.door import StaffDoor

if TYPE_CHECKING:
    from app.trackers.own.tracker import OwnTracker
    from app.trackers.paperclip.tracker import PaperclipTracker
    from app.trackers.tracker import Tracker


class Trackers:
    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.staff = StaffDoor(ground, lambda: self.own.books)
        self.entering: set[tuple[str, str]] = set()
        """The tasks and steps in which a recipe is writing. No other call may use the recipes' tools."""
        self._paperclips: dict[tuple[str, str, str], PaperclipTracker] = {}

    def current(self) -> "Tracker":
        """The one that the team uses."""
        if not (settings := self.ground.settings.read().team.paperclip):
            return self.own
        if (key := (self.ground.journal.owner(), settings.url, settings.company)) not in self._paperclips:
            from app.trackers.paperclip.tracker import PaperclipTracker

            self._paperclips[key] = PaperclipTracker.of(settings, self.ground.session)
        return self._paperclips[key]

    @cached_property
    def own(self) -> "OwnTracker":
        from app.trackers.own.books import Books
        from app.trackers.own.tracker import OwnTracker

        return OwnTracker(self.ground, Books(self.ground.journal), lambda: self.staff.opened)

    def has_assigned(self) -> bool:
        """Whether there may be an open item that is somebody's. Only asking Paperclip would tell of its own."""
        journal = self.ground.journal
        return bool(
            self.ground.settings.last_good().team.paperclip
            or journal.database.one(
                "SELECT 1 FROM items WHERE owner = ? AND status IN ('todo', 'in_progress', 'in_review', 'blocked')"
                " AND assignee_kind != 'nobody' LIMIT 1",
                journal.owner(),
            )
        )

    def kits(self) -> list[Kit]:
        def for_recipes() -> list[Tool]:
            from app.trackers.entries import Entries

            return Entries(self).tools()

        def for_models() -> list[Tool]:
            from app.trackers.kit.reading import Reading
            from app.trackers.kit.writing import Writing

            return [*Reading(self).tools(), *Writing(self).tools()]

        # The first needs what nobody has, so no search finds it and no request tells of it.
        return [Kit("recipes", for_recipes, needs=list), Kit("team", for_models)]

    async def close(self) -> None:
        for each in self._paperclips.values():
            await each.close()
