"""The background task that follows when a project's chat is made local only: its entries leave the project's pages."""

from app.agent.run import Run
from app.base.language import tr
from app.projects.ground import Ground
from app.projects.memory.memory import Memory
from app.projects.memory.turns import Turn
from app.projects.memory.writing import Amendment, write

WHY = tr("The chat that taught this has been made local only.")


async def withdraw(ground: Ground, memory: Memory, run: Run, turn: Turn) -> str:
    async def plan() -> list[Amendment]:
        """This computer wrote them, so its copy has them."""
        book = await memory.books.at_hand(turn.project)
        marks = [each.mark for each in await book.entries() if each.chat == turn.withdraws] if book else []
        return [Amendment(project=turn.project, drop=marks)] if marks else []

    if await run.step("plan", list[Amendment], plan):
        await write(ground, run, 0, WHY)
    return ""
