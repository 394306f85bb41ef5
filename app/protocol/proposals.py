"""What a maintenance agent proposes, and what people decide."""

from datetime import datetime
from typing import Literal

from app.base.language import tr
from app.protocol.items import Item, status_words
from app.protocol.schedules import Schedule
from app.protocol.wire import Data, Request

ProposalState = Literal["waiting", "conflict", "approving", "rejecting", "approved", "rejected", "overtaken"]
ANYTHING = "Look for what is wrong, unfinished or out of date."
"""The text of an examination's schedule where the person has given no focus."""


class Proposal(Data):
    item: Item
    """Its assignee and its start are facts of their own, which approving does not set."""
    project: str
    """Its name."""
    paths: list[str] = []
    state: ProposalState
    """It is `approved` or `rejected` once the tracker has confirmed that, and `overtaken` if it was moved there."""
    by: str = ""
    decided: datetime | None = None
    posted: str = ""
    """The Slack channel, once it is there."""
    trouble: str = ""
    """What has failed and is being tried again, or which reactions conflict."""

    @property
    def standing(self) -> str:
        return {
            "waiting": tr("Waits for a decision"),
            "conflict": tr("Reactions conflict"),
            "approving": tr("Approval by {by} not confirmed yet", by=self.by),
            "rejecting": tr("Rejection by {by} not confirmed yet", by=self.by),
            "overtaken": tr("Moved in the tracker, to {status}", status=status_words(self.item.status)),
            "approved": tr("Approved by {by}", by=self.by),
            "rejected": tr("Rejected by {by}", by=self.by),
        }[self.state]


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


class CheckProposals(Request[list[Proposal]]):
    """Reads the reactions now and tries again what has failed, and then lists them."""

    method = "team.proposal.check"


class Decide(Request[Proposal]):
    """Returns once the tracker has confirmed it, or the first try has failed."""

    method = "team.proposal.decide"
    item: str
    """Its id or label."""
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
    local_only: bool = False
    """Only local models read, and nothing goes to Slack or Paperclip. The schedule stays so."""


class PostProposals(Request[Proposing]):
    """With no channel, they are decided in the window alone."""

    method = "team.proposal.post"
    channel: str = ""
    approvers: list[str] = []
    """Slack names or ids."""
