"""What the agents need of the items. Each call joins the open transaction, and none starts or stops a run."""

from typing import Literal, Protocol

from app.protocol.items import Comment, Item, Status


class Books(Protocol):
    def get(self, id: str) -> Item: ...

    def comments(self, id: str) -> list[Comment]:
        """Oldest first."""

    def assigned(self, agent: str) -> list[Item]:
        """The open ones."""

    def begin(self, id: str) -> None:
        """Puts it in progress and notes when work first began. That is no activity."""

    def report(
        self, id: str, author: str, by: Literal["agent", "tracker"], text: str, status: Status | None, active: bool
    ) -> None:
        """A comment, perhaps with a new status. `active` says whether it counts as activity."""

    def keep_local(self, id: str) -> None: ...

    def rename(self, agent: str, name: str) -> None: ...

    def release(self, agent: str) -> None:
        """Its open items go to nobody."""
