"""What a maintenance agent proposes, and what people decide."""

from datetime import datetime
from typing import Literal

from app.protocol.items import Item
from app.protocol.schedules import Schedule
from app.protocol.wire import Data, Request


class Proposal(Data):
    item: Item
    """Its assignee and its start are facts of their own, which approving does not set."""
    project: str
    paths: list[str] = []
    state: Literal["waiting", "conflict", "approving", "rejecting", "approved", "rejected", "overtaken"]
    """It is `approved` or `rejected` once the tracker has confirmed that, and `overtaken` if it was moved there."""
    by: str = ""
    decided: datetime | None = None
    posted: str = ""
    """The Slack channel, once it is there."""
    trouble: str = ""
    """What has failed and is being tried again, or which reactions conflict."""


class Approver(Data):
    id: str
    name: str


class Proposing(Data):
    schedules: list[Schedule] = []
    """Each examines one project."""
    connector: str | None = None
    channel: str = ""
    approvers: list[Approver] = []
    problem: str = ""


class ListProposals(Request[list[Proposal]]):
    """Those that need a person first, and then the newest."""

    method = "team.proposal.list"
    most: int = 200


class Decide(Request[Proposal]):
    """Returns once the tracker has confirmed it, or the first try has failed."""

    method = "team.proposal.decide"
    item: str
    approve: bool


class GetProposing(Request[Proposing]):
    method = "team.proposal.set_up"


class Examine(Request[Proposing]):
    """Adds the project's schedule, or changes it. It is run, paused and removed as any other."""

    method = "team.proposal.examine"
    project: str
    when: str
    focus: str = ""
    """What to look for, in the person's words."""
    model: str | None = None


class PostProposals(Request[Proposing]):
    """With no channel, they are decided in the window alone."""

    method = "team.proposal.post"
    channel: str = ""
    approvers: list[str] = []
    """Slack names or ids."""
