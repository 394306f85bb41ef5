"""What Deskhand reads of Paperclip's answers, under Paperclip's names."""

from datetime import datetime
from typing import Any

from pydantic import AliasChoices, AliasPath, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from app.protocol.items import Status


class Row(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)


def _at(*path: str, default: Any = None) -> Any:
    return Field(default, validation_alias=AliasPath(*path))


class Health(Row):
    status: str
    deployment_mode: str


class Firm(Row):
    id: str
    name: str
    status: str
    issue_prefix: str


class State(Row):
    status: str


class Blocker(Row):
    recovery_action_id: str | None = None
    """Without one, it only waits for the last run's process to end."""
    run_id: str | None = None


class Issue(Row):
    id: str
    company_id: str
    identifier: str
    title: str
    description: str | None = None
    status: Status
    assignee_agent_id: str | None = None
    assignee_user_id: str | None = None
    parent_id: str | None = None
    created_by_agent_id: str | None = None
    created_by_user_id: str | None = None
    created_at: datetime
    updated_at: datetime
    started_at: datetime | None = None
    monitor_next_check_at: datetime | None = None
    blocked_by: list[State] = []
    last_activity_at: datetime | None = None
    """Only in a list. Paperclip's own comments move it too, so it tells only that something has happened."""
    execution_blocker: Blocker | None = None
    """Never in a list."""
    replaced: Status | None = _at("changes", "status", "from")
    """In the answer to a change, the status that it had."""

    @property
    def is_assigned(self) -> bool:
        return bool(self.assignee_agent_id or self.assignee_user_id)

    @property
    def touched(self) -> datetime:
        return max(self.updated_at, self.last_activity_at or self.updated_at)

    @property
    def version(self) -> object:
        """While this stays, nothing has happened to it."""
        return self.id, self.updated_at, self.last_activity_at, self.status

    @property
    def waits_for_others(self) -> bool:
        return any(each.status != "done" for each in self.blocked_by)


class Remark(Row):
    id: str
    body: str
    author_agent_id: str | None = None
    author_user_id: str | None = None
    client_request_id: str | None = None
    authority: str | None = _at("metadata", "authorizationReason")
    created_at: datetime
    deleted_at: datetime | None = None


class Entry(Row):
    """Of an issue's log."""

    action: str
    actor_type: str
    details: dict[str, Any] | None = None
    created_at: datetime


class Mark(Row):
    """Of the company's log."""

    entity_id: str


class Tree(Row):
    active_pause_hold: dict[str, Any] | None = None
    """Of the issue, or of one that it is part of."""


class Run(Row):
    """Each of the routes for runs gives other parts of it."""

    id: str = Field(validation_alias=AliasChoices("runId", "id"))
    agent_id: str
    issue_id: str | None = Field(
        None, validation_alias=AliasChoices("issueId", "contextIssueId", AliasPath("contextSnapshot", "issueId"))
    )
    status: str
    reason: str | None = _at("contextSnapshot", "wakeReason")
    created_at: datetime
    started_at: datetime | None = None
    finished_at: datetime | None = None
    last_output_at: datetime | None = None
    error: str | None = None
    error_code: str | None = None


class Agent(Row):
    id: str
    company_id: str
    name: str
    role: str
    title: str | None = None
    status: str
    reports_to: str | None = None
    chain: str | None = _at("orgChainHealth", "status")
    adapter_type: str
    adapter_config: dict[str, Any] = {}
    budget_monthly_cents: int = 0
    spent_monthly_cents: int = 0
    last_heartbeat_at: datetime | None = None
    pause_reason: str | None = None
    paused_at: datetime | None = None


class User(Row):
    principal_id: str
    name: str | None = _at("user", "name")
    email: str | None = _at("user", "email")


class Directory(Row):
    users: list[User]


class Adapter(Row):
    type: str
    reads_bundle: bool = _at("capabilities", "supportsInstructionsBundle", default=False)


class File(Row):
    path: str
    content: str = ""


class Bundle(Row):
    entry_file: str
    files: list[File]
