"""A Slack post that can be found again. Slack has no idempotency key, so after an unknown outcome a recipe looks."""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta

from app.agent.tools import Result
from app.base.settings import Settings
from app.workflows.meetings.tools import Caller, connectors_of

CLOCKS_DIFFER = timedelta(hours=1)


def slack_of(settings: Settings) -> str | None:
    """Of several Slack connectors, the team's recipes use the first."""
    return next(iter(connectors_of(settings, "slack")), None)


@dataclass(frozen=True)
class SlackPost:
    connector: str
    channel: str
    key: str
    thread: str = ""

    @property
    def tool(self) -> str:
        return f"{self.connector}__post_message"

    @property
    def where(self) -> dict[str, str]:
        return {"channel": self.channel, "key": self.key} | ({"thread_ts": self.thread} if self.thread else {})

    async def look(self, caller: Caller, step: str, sent: datetime, why: str, doing: str = "") -> tuple[Result, str]:
        """With the post's `ts`, if it is there. It was not sent before `sent`."""
        arguments = {**self.where, "since": (sent - CLOCKS_DIFFER).isoformat(timespec="seconds")}
        found = await caller.call(step, f"{self.connector}__find_message", arguments, why, optional=True, doing=doing)
        messages = json.loads(found.text)["messages"] if found.outcome == "allowed" else []
        return found, messages[0]["ts"] if messages else ""
