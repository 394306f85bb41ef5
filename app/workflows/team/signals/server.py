"""Our Slack server's reading tools, through the gate."""

import json
from dataclasses import dataclass
from itertools import count
from typing import Any

from app.agent.calls import Call
from app.agent.failures import for_the_person
from app.agent.gate import NOT_SIGNED_IN
from app.agent.run import Run
from app.base import retry
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.signals import Channel
from app.workflows.team.ground import Ground

STEP = "slack"
WHY = tr("The team's profile is learnt from the channels that the person chose.")
MOST_PAGES_OF_PEOPLE = 10
PATIENCE_SECONDS = 3600
NO_TOKEN = tr("Slack needs a token, and none was given.")
NOT_CONNECTED = tr("Slack is not connected. Add it on the Connectors page, or read an unpacked export instead.")


class Unreached(Problem):
    """No other channel would fare better."""


def named(channels: list[Channel], given: str) -> Channel | None:
    name = given.strip().lstrip("#＃").casefold()
    return next((each for each in channels if each.id == given.strip() or each.name.casefold() == name), None)


@dataclass(frozen=True)
class Server:
    ground: Ground
    run: Run
    connector: str
    brief: bool = False
    """Somebody waits for the answer, and would rather hear why there is none."""

    async def channels(self) -> list[Channel]:
        listed = await self.read("channels", "list_channels", {}, tr("Listing the channels"))
        return [Channel(**each) for each in listed["channels"]]

    async def names(self) -> set[str]:
        """Messages also name people who have written none. Of a large company, these are only some."""
        names, cursor = set[str](), ""
        for number in range(MOST_PAGES_OF_PEOPLE):
            page = await self.read(
                f"people{number}", "list_people", {"cursor": cursor}, tr("Finding the names to leave out")
            )
            names |= {name for each in page["people"] if not each["bot"] for name in (each["name"], *each["also"])}
            if not (cursor := page["cursor"]):
                break
        return names

    async def read(self, step: str, tool: str, arguments: dict[str, str], doing: str) -> dict[str, Any]:
        """The gate tries three times. Past that, a pause that Slack names is kept, and a schedule waits on."""
        given = json.dumps({name: value for name, value in arguments.items() if value})
        waits = retry.long_waits(0 if self.brief else PATIENCE_SECONDS)
        for name in (f"{STEP}/{step}/try{each}" for each in count(1)):
            call = Call(name, f"{self.connector}__{tool}", given, WHY, doing=doing, optional=self.brief)
            result = await self.ground.agent.gate.call(self.run, call)
            worth_waiting = result.trouble == "passing" and (result.after or self.run.schedule)
            if not (worth_waiting and (wait := next(waits, 0))):
                break
            self.run.sleep(f"{name}/pause", result.after or wait)
        if result.outcome != "allowed":
            of_all = result.trouble or (result.outcome == "denied" and not result.refused)
            raise (Unreached if of_all else Problem)(
                NO_TOKEN if result.text == NOT_SIGNED_IN else for_the_person(result)
            )
        return dict(json.loads(result.text))

    def forget(self, step: str) -> None:
        """Takes a call's result out of the journal. Its line in the audit log has no message."""
        self.ground.journal.database.run(
            "DELETE FROM steps WHERE task = ? AND name GLOB ?", self.run.id, f"{STEP}/{step}/*"
        )
