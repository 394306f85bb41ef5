"""Large results. The model gets the beginning and the end, and reads the rest back by id."""

from dataclasses import dataclass

from app.agent.calls import stored_result
from app.agent.passages import pieces, tokens
from app.agent.tools import Action, Result, Scope, Tool
from app.base.database import Database
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.tasks import Effect, Target

READ_RESULT = "read_result"
SLACK_TOKENS = 400
"""A tool that fits its own text to the room adds its remarks on top."""


def shortened(result: Result, room: int) -> str:
    text = result.text
    if tokens(text) <= room + SLACK_TOKENS:
        return text
    head = next(pieces(text, room * 2 // 3 + 1))
    tail = next(pieces(text[: -4 * room - 1 : -1], room // 3 + 1))[::-1]
    left = len(text) - len(head) - len(tail)
    return f"{head}\n[{left} characters are left out here. {pointer(result.id, len(head))}]\n{tail}"


def pointer(id: int, start: int = 0) -> str:
    return f"To read them, call {READ_RESULT} with id={id} and start={start}."


@dataclass(frozen=True)
class Results:
    database: Database

    def tools(self) -> list[Tool]:
        return [Tool(Effect.READ, self.read_result)]

    async def read_result(self, scope: Scope, id: int, start: int = 0) -> Action:
        """Read the left-out part of an earlier result, by the id that it names."""
        row = self.database.one(
            "SELECT steps.number, result FROM steps JOIN tasks ON tasks.id = steps.task WHERE steps.number = ?"
            " AND call IS NOT NULL AND result IS NOT NULL AND (root = ? OR conversation = ?)",
            *(min(max(id, 0), 2**62), scope.run.root, scope.run.conversation),
        )
        if row is None:
            raise Problem(f"This conversation has no result with the id {id}.")
        result, begin = stored_result(row), max(start, 0)

        async def run() -> Result:
            shown = next(pieces(result.text, scope.room, begin), "[There is no more.]")
            left = len(result.text) - begin - len(shown)
            more = f"\n[{left} more characters follow. {pointer(id, begin + len(shown))}]" if left > 0 else ""
            return Result(text=shown + more, marks=result.marks)

        return Action(tr("Read more of: {title}", title=result.title), [Target(kind="result", name=str(id))], run)
