"""A finished turn, as the memory's tasks refer to it. They keep no copy of its words."""

from typing import TYPE_CHECKING

from app.agent.conversations import ADDED
from app.base.database import Database
from app.protocol.wire import Data

if TYPE_CHECKING:
    from app.projects.memory.signs import Said

KIND = "memory"
REMEMBERED, FORGOT = "/remembered", "/forgot"
"""End the steps by which the chat's tools note that they have dealt with what the person asked."""


class Turn(Data):
    task: str = ""
    project: str = ""
    files: list[str] = []
    """Of the project, which it read or wrote."""
    remembered: bool = False
    forgot: bool = False
    withdraws: str = ""
    """In place of a task, a conversation that has been made local only."""


def typed_in_turn(database: Database, task: str) -> list[str]:
    """Neither attachments, nor a skill's text, nor a schedule's task or an item, which a model may have worded."""
    rows = database.all(
        "SELECT json_extract(body, '$.message.text') FROM tasks JOIN messages ON messages.task = tasks.id"
        f" WHERE tasks.id = ? AND (step GLOB '{ADDED}*' OR (step = 'request' AND kind != 'scheduled'))"
        " AND staff IS NULL ORDER BY messages.id",
        task,
    )
    return [text for (text,) in rows]


def said_in_turn(database: Database, task: str) -> "Said":
    from app.projects.memory.signs import said_in

    in_project = database.one("SELECT 1 FROM tasks WHERE id = ? AND project IS NOT NULL", task)
    return said_in(*typed_in_turn(database, task), in_project=bool(in_project))
