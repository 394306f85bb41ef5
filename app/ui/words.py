"""How states and times are put, on every page."""

from datetime import datetime

from app.base.language import tr, tr_later

STATES = {
    "queued": tr("Working"),
    "running": tr("Working"),
    "waiting": tr("Needs your answer"),
    "done": tr("Done"),
    "failed": tr("Failed"),
    "cancelled": tr("Stopped"),
}
MODELS = {"builtin": tr("Built-in model"), "auto": tr("Auto")}
WEEKDAYS = (tr_later("Monday"), tr_later("Tuesday"), tr_later("Wednesday"), tr_later("Thursday"),
    tr_later("Friday"), tr_later("Saturday"), tr_later("Sunday"),
)  # fmt: skip
PICTURES = {"done": "allowed", "failed": "failed", "cancelled": "skipped", "waiting": "unknown"}


def when(time: datetime) -> str:
    time = time.astimezone()
    if time.date() == datetime.now().astimezone().date():
        return tr("Today, {time}", time=f"{time:%H:%M}")
    return tr("{day}, {time}", day=f"{time:%Y-%m-%d}", time=f"{time:%H:%M}")


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or f'{one}s'}" if count else ""


def day_and_time(time: datetime) -> str:
    return f"{tr(WEEKDAYS[time.weekday()])} {time:%Y-%m-%d %H:%M}"


def named(name: str, value: str) -> str:
    return tr("{name}: {value}", name=name, value=value)


def dotted(*facts: str | None) -> str:
    return " · ".join(filter(None, facts))
