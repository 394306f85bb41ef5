"""How the facts of an item are put, on every tab."""

from datetime import UTC, datetime

from app.base.language import tr, tr_count
from app.protocol.items import Assignee, Item
from app.ui.widgets import shortened
from app.ui.words import MODELS, dotted, when


def named(assignee: Assignee) -> str:
    return shortened(assignee.name or assignee.id, 60)


def started(item: Item) -> str:
    return tr("Work started: {started}", started=when(item.started)) if item.started else tr("Work has not started")


def since(time: datetime) -> str:
    """How long it has been, roughly."""
    minutes = int((datetime.now(UTC) - time).total_seconds() // 60)
    if minutes >= 24 * 60:
        return tr_count("{count} day", "{count} days", minutes // (24 * 60))
    if minutes >= 60:
        return tr_count("{count} hour", "{count} hours", minutes // 60)
    return tr_count("{count} minute", "{count} minutes", minutes) if minutes > 0 else tr("less than a minute")


def day_or_time(time: datetime) -> str:
    time = time.astimezone()
    return f"{time:%H:%M}" if time.date() == datetime.now().astimezone().date() else f"{time:%Y-%m-%d}"


def read_by(model: str | None, local_only: bool) -> str:
    return dotted(
        model and tr("Model: {model}", model=shortened(MODELS.get(model, model), 24)), tr("Local only") * local_only
    )


def channel(name: str) -> str:
    return f"#{name.lstrip('#')}" if name else ""
