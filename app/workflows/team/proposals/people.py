"""Who in Slack may decide, and in which channel. The settings keep ids, since anybody can take another's name."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from app.agent.journal import Journal
from app.agent.run import Run
from app.base.language import tr
from app.base.phrases import sentences
from app.base.problem import Problem
from app.protocol.proposals import Approver, PostProposals, Proposing
from app.workflows.meetings.tools import Caller
from app.workflows.posts import slack_of
from app.workflows.team.ground import Ground
from app.workflows.team.posting import problem_of

ID = re.compile(r"[UW](?=[A-Z]*\d)[A-Z0-9]{2,}")
NOT_CONNECTED = tr("Slack is not connected. Add it on the Connectors page.")
WHY = tr("Proposals are decided by the reactions of the listed approvers.")


def approvers(journal: Journal, ids: Sequence[str]) -> list[Approver]:
    """By the names that Slack last gave."""
    names = dict(map(tuple, journal.database.all("SELECT id, name FROM approvers WHERE owner = ?", journal.owner())))
    return [Approver(id=id, name=names.get(id, id)) for id in ids]


async def look_up(ground: Ground, run: Run, request: PostProposals) -> Proposing:
    if not (connector := slack_of(ground.settings.read())):
        raise Problem(NOT_CONNECTED)
    slack, wanted = Directory(ground, run, connector), request.channel.strip().removeprefix("#")
    channels = (await slack.read("channels", "list_channels", {}))["channels"]
    channel = next((it for it in channels if wanted.casefold() in (it["id"].casefold(), it["name"].casefold())), None)
    if channel is None:
        raise Problem(
            tr("You are in no Slack channel called {wanted}. Join it, or invite the app to it.", wanted=wanted)
        )
    people = {
        each.id: each for each in [await slack.one(f"approver{at}", it) for at, it in enumerate(request.approvers)]
    }
    return Proposing(connector=connector, channel=channel["name"], approvers=list(people.values()))


@dataclass(frozen=True)
class Directory:
    ground: Ground
    run: Run
    connector: str

    async def read(self, step: str, tool: str, arguments: dict[str, Any]) -> Any:
        caller = Caller(self.ground.agent, self.run)
        result = await caller.call(step, f"{self.connector}__{tool}", arguments, WHY, optional=True)
        if result.outcome != "allowed":
            raise problem_of(result)
        return json.loads(result.text)

    async def humans(self, step: str, ids: Sequence[str]) -> list[Approver]:
        """The settings can be written by hand, so Slack is asked who is a bot."""
        found = (await self.read(step, "find_people", {"ids": list(ids)}))["people"]
        return [self._known(each) for each in found if not each["bot"]]

    async def one(self, step: str, typed: str) -> Approver:
        """Only a whole name will do: a part of one could give the right to somebody else."""
        name = " ".join(typed.strip().removeprefix("@").split())
        asked: dict[str, Any] = {"ids": [name]} if ID.fullmatch(name) else {"name": name}
        near = (await self.read(step, "find_people", asked))["people"]
        found = [it for it in near if name.casefold() in map(str.casefold, [it["id"], it["name"], *it["also"]])]
        people = [each for each in found if not each["bot"]]
        if len(people) == 1:
            return self._known(people[0])
        if found and not people:
            raise Problem(tr("{name} is a bot, and only people approve.", name=name))
        others = ", ".join(f"{it['name']} ({it['id']})" for it in (people or near)[:8] if not it["bot"])
        trouble = (
            tr("Several people in Slack are called {name}.", name=name)
            if people
            else tr("Nobody in Slack is called {name}.", name=name)
        )
        choose = tr("Give the whole name or the id of one of these: {others}.", others=others)
        raise Problem(sentences(trouble, choose if others else tr("Give the whole name or the id.")))

    def _known(self, person: dict[str, Any]) -> Approver:
        sql = "INSERT OR REPLACE INTO approvers VALUES (?, ?, ?)"
        self.ground.journal.database.run(sql, self.run.owner, person["id"], person["name"])
        return Approver(id=person["id"], name=person["name"])
