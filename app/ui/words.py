"""How states and times are put, on every page."""

from datetime import datetime

from app.base.language import tr

STATES = {
    "queued": tr("Working"),
    "running": tr("Working"),
    "waiting": tr("Needs your answer"),
    "done": tr("Done"),
    "failed": tr("Failed"),
    "cancelled": tr("Stopped"),
}
MODELS = {"builtin": tr("Built-in model"), "auto": tr("Auto")}

PICTURES = {"done": "allowed", "failed": "failed", "cancelled": "skipped", "waiting": "unknown"}


def when(time: datetime) -> str:
    time = time.astimezone()
    if time.date() == datetime.now().astimezone().date():
        return tr("Today, {time}", time=f"{time:%H:%M}")
    return tr("{day}, {time}", day=f"{time:%Y-%m-%d}", time=f"{time:%H:%M}")


def captioned(name: str, value: str) -> str:
    return tr("{name}: {value}", name=name, value=value)


def dotted(*facts: str | None) -> str:
    return " · ".join(filter(None, facts))
