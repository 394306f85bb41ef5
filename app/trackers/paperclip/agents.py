"""Paperclip's agents and their runs, in Deskhand's words."""

from typing import Any

from app.base.language import tr
from app.protocol.items import Assignee, Attempt
from app.protocol.staff import NamedAgent
from app.trackers.paperclip.rows import Agent, Run

STATES: dict[str, Any] = {"running": "working", "error": "failed", "paused": "paused", "pending_approval": "waiting"}
RUN_STATES: dict[str, Any] = {
    "queued": "queued",
    "scheduled_retry": "queued",
    "running": "running",
    "succeeded": "done",
    "cancelled": "cancelled",
}
CAUSES: dict[str | None, Any] = {
    "issue_assigned": "assigned",
    "issue_status_changed": "assigned",
    "issue_commented": "comment",
    "issue_reopened_via_comment": "comment",
    "issue_comment_mentioned": "comment",
}
"""Any other reason is Paperclip's own."""


def is_assignable(agent: Agent | None) -> bool:
    return agent is not None and agent.status != "pending_approval" and agent.chain in (None, "healthy")


def trouble(agent: Agent | None) -> str:
    """Why it starts no run."""
    if agent is None:
        return tr("Its agent has been terminated. Give it to another.")
    if agent.status == "pending_approval":
        return tr("The hiring of {name} waits for approval in Paperclip.", name=agent.name)
    if agent.status == "paused" and agent.pause_reason == "budget":
        return tr("{name} has used up its budget. Raise it in Paperclip.", name=agent.name)
    if agent.status == "paused":
        return tr("{name} is paused. Resume it in Paperclip.", name=agent.name)
    return (
        ""
        if is_assignable(agent)
        else tr("{name} reports to an agent that is gone. Change that in Paperclip.", name=agent.name)
    )


def named(agent: Agent, lead: Agent | None) -> NamedAgent:
    return NamedAgent(
        id=agent.id,
        name=agent.name,
        role=agent.title or agent.role,
        lead=Assignee(kind="agent", id=lead.id, name=lead.name) if lead else Assignee(),
        budget=agent.budget_monthly_cents / 100 or None,
        paused=agent.status == "paused",
        state=STATES.get(agent.status, "idle"),
        active=agent.last_heartbeat_at,
        spent={"USD": agent.spent_monthly_cents / 100} if agent.spent_monthly_cents else {},
        trouble=trouble(agent),
    )


def attempt(run: Run, agent: str) -> Attempt:
    return Attempt(
        id=run.id,
        agent=agent,
        state=RUN_STATES.get(run.status, "failed"),
        cause=CAUSES.get(run.reason, "tracker"),
        created=run.created_at,
        started=run.started_at,
        ended=run.finished_at,
        error=run.error or "",
    )
