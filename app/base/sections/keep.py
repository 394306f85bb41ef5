"""`[keep]`: how long data is kept. The company's policy has the same section, and the shorter time holds."""

from typing import Annotated

from pydantic import Field

from app.base.sections import Section

Days = Annotated[int, Field(ge=1, le=36500)]


class Keep(Section):
    """Unset, a thing is kept until the person erases it."""

    conversations_days: Days | None = None
    """From a conversation's last message. Its tasks, pictures and undo copies go with it."""
    runs_days: Days | None = None
    """The same for the runs of schedules and of named agents, which may go sooner."""
    undo_days: Days | None = None
    """`limits.undo_days` holds too."""
    backups_days: Days | None = None
    usage_days: Days | None = None
    """Counts and costs. This month's costs stay, since budgets rest on them."""
    audit_days: Days | None = None
    audit_least_days: Days | None = None
    """Younger audit lines neither expire nor are erased. Here the longer time holds."""
