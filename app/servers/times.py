"""The moment from which a post or to-do is looked for."""

from datetime import datetime, timedelta

from app.base.problem import Problem

SKEW = timedelta(minutes=10)
"""This computer's clock may be ahead of the service's."""


def earliest(since: str) -> datetime:
    """A time without an offset is this computer's."""
    try:
        return datetime.fromisoformat(since.strip()).astimezone() - SKEW
    except (ValueError, OverflowError):
        raise Problem("Give `since` as an ISO time, such as 2027-01-08T09:30:00+08:00.") from None
