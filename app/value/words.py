"""What the report calls things, and how it writes its numbers."""

from datetime import date

from app.base.language import tr, tr_as
from app.protocol.report import Sort

NOTHING = "–"
SORTS: dict[Sort, str] = {
    "answer": tr("Answering a question"),
    "action": tr("Changing or sending something"),
    "plan": tr("A job in several steps"),
    "summary": tr("Summarising files"),
    "minutes": tr("Writing minutes"),
    "follow_up": tr("Following up a meeting"),
    "scheduled": tr("A schedule's run"),
    "agent": tr("An agent's run"),
    "team": tr("Reading for the team"),
    "background": tr("Housekeeping"),
}
OUTCOMES = {
    "accepted": tr_as("outcome of work", "Accepted"),
    "corrected": tr_as("outcome of work", "Corrected"),
    "undone": tr_as("outcome of work", "Undone"),
    "failed": tr_as("outcome of work", "Failed"),
    "stopped": tr_as("outcome of work", "Stopped"),
}
STARTERS = {
    "by_person": tr("Started by a person"),
    "by_schedule": tr("By a schedule"),
    "by_watcher": tr("By a watcher"),
    "by_agent": tr("By an agent"),
}
COSTS = {
    "hour": tr("An hour of work"),
    "upkeep": tr("Upkeep, a person and month"),
    "connectors": tr("Connectors, a person and month"),
    "connector_call": tr("One call to a connector"),
}
USES, PEOPLE, ACTIVE_DAYS = tr("Uses"), tr("Active people"), tr("Active days")
TAKEN, WAITED = tr("Time taken"), tr("Waiting for a person's answer")
BY_HAND, SAVED = tr("By hand (estimate)"), tr("Time saved (estimate)")
WORTH, NET = tr("Worth of the time saved (estimate)"), tr("Net return (estimate)")
MODELS, CONNECTORS, UPKEEP = tr_as("cost of", "Models"), tr_as("cost of", "Connectors"), tr("Upkeep")


def duration(seconds: float | None) -> str:
    if seconds is None:
        return NOTHING
    if abs(seconds) < 59.5:
        return tr("{number} s", number=number(seconds, 1 if abs(seconds) < 10 else 0))
    if abs(seconds) < 3570:
        return tr("{number} min", number=number(seconds / 60, 1 if abs(seconds) < 600 else 0))
    return tr("{number} h", number=number(seconds / 3600, 1))


def money(amount: float | None, currency: str) -> str:
    """A model's call can cost less than a cent, which is not nothing."""
    if amount is None:
        return NOTHING
    return f"{amount:z,.{4 if 0 < abs(amount) < 0.01 else 2}f} {currency}"


def number(value: float, places: int = 6) -> str:
    text = f"{value:z,.{places}f}"
    return text.rstrip("0").rstrip(".") if places else text


def share(part: float, whole: float) -> str:
    """It says all or none only where that is so."""
    if not whole:
        return NOTHING
    return f"{min(max(part / whole, 0.01), 0.99) if 0 < part < whole else part / whole:.0%}"


def days(since: date, until: date) -> str:
    return since.isoformat() if since == until else tr("{since} to {until}", since=since, until=until)


def rate(currency: str, own: str) -> str:
    return tr("One {currency} in {own}", currency=currency, own=own)
