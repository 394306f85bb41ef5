"""Step 3 of a follow-up: the documents that the actions name, and whether their owners may edit them."""

from app.agent.run import Run
from app.protocol.review import Item
from app.workflows.meetings.ground import Ground


async def find(ground: Ground, run: Run, items: list[Item]) -> tuple[list[Item], list[str]]:
    """The items with their links, and notes for the person."""
    return items, []


async def recheck(ground: Ground, run: Run, items: list[Item]) -> tuple[list[Item], list[str]]:
    """For items that may have other owners now."""
    return items, []
