"""How states and times are put, on every page."""

from datetime import datetime

STATES = {
    "queued": "Working",
    "running": "Working",
    "waiting": "Needs your answer",
    "done": "Done",
    "failed": "Failed",
    "cancelled": "Stopped",
}
MODELS = {"builtin": "Built-in model", "auto": "Auto"}
PICTURES = {"done": "allowed", "failed": "failed", "cancelled": "skipped", "waiting": "unknown"}


def when(time: datetime) -> str:
    time = time.astimezone()
    return f"Today, {time:%H:%M}" if time.date() == datetime.now().astimezone().date() else f"{time:%Y-%m-%d, %H:%M}"


def counted(count: int, one: str, many: str = "") -> str:
    """Nothing is said of none."""
    return f"{count:,} {one if count == 1 else many or f'{one}s'}" if count else ""


def dotted(*facts: str | None) -> str:
    return " · ".join(filter(None, facts))
