"""The `[team]` section."""

from typing import Annotated

from pydantic import Field

from app.base.sections import PrivateAddress, Section

Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class PaperclipSettings(Section):
    url: PrivateAddress
    company: str
    """Its id."""


class SignalSettings(Section):
    channels: tuple[str, ...] = ()
    """In Slack, by name or id."""
    days: Annotated[int, Field(ge=1, le=3650)] = 90
    """How far a first reading goes back, and for how long a quiet thread is watched for replies."""


class ProposalSettings(Section):
    channel: str = ""
    """In Slack. Without one, proposals are decided in the window alone."""
    approvers: tuple[str, ...] = ()
    """The Slack ids of those whose reaction decides."""
    poll_seconds: Positive = 60
    """Between two looks at the reactions, while a proposal waits. The pause grows while nothing happens."""


class StallSettings(Section):
    on: bool = True
    heartbeat_minutes: Positive = 30
    """For how long an agent's item may be without activity."""
    misses: Annotated[int, Field(ge=1)] = 3
    """Calls in vain, before the one escalation."""
    reassign: bool = False
    """Whether that gives the item to the agent's lead, rather than notifying you."""
    cooldown_hours: Positive = 24
    stage_hours: Positive = 72
    """For how long an item may keep one status before a warning."""
    sweep_seconds: Annotated[float, Field(gt=0, le=86400)] = 60


class TeamSettings(Section):
    paperclip: PaperclipSettings | None = None
    """Unset, Deskhand's own tracker is used."""
    signals: SignalSettings = SignalSettings()
    proposals: ProposalSettings = ProposalSettings()
    stalls: StallSettings = StallSettings()
