"""How the facts of an item are put, on every tab."""

from datetime import UTC, datetime

from app.protocol.items import Assignee, Item
from app.ui.widgets import shortened
from app.ui.words import MODELS, counted, dotted, when

UNITS = {"day": 86400, "hour": 3600, "minute": 60}


def named(assignee: Assignee) -> str:
    return shortened(assignee.name or assignee.id, 60)


def started(item: Item) -> str:
    return f"Work started: {when(item.started)}" if item.started else "Work has not started"


def since(time: datetime) -> str:
    """How long it has been, roughly."""
    seconds = (datetime.now(UTC) - time).total_seconds()
    spans = (counted(int(seconds // size), unit) for unit, size in UNITS.items() if seconds >= size)
    return next(spans, "less than a minute")


def day_or_time(time: datetime) -> str:
    time = time.astimezone()
    return f"{time:%H:%M}" if time.date() == datetime.now().astimezone().date() else f"{time:%Y-%m-%d}"


def money(amount: float, currency: str) -> str:
    return f"{amount:,.{4 if 0 < amount < 0.01 else 2}f} {currency}"


def read_by(model: str | None, local_only: bool) -> str:
    return dotted(model and f"Model: {shortened(MODELS.get(model, model), 24)}", "Local only" * local_only)


def channel(name: str) -> str:
    return f"#{name.lstrip('#')}" if name else ""
