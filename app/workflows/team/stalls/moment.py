"""The time of a sweep, and how much of the time before it counts against an agent."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from app.base.language import tr

Gap = tuple[datetime, datetime]

LATE_SECONDS = 5
"""A sweep that is later than this leaves a gap."""
MOST_GAPS = 100


@dataclass(frozen=True)
class Moment:
    now: datetime
    gaps: tuple[Gap, ...] = ()
    """When the watcher saw nothing: the computer slept, Deskhand was off, or the tracker did not answer. The agents
    may have been just as unable to work."""

    def next(self, now: datetime, interval: float) -> "Moment":
        """That of the next sweep that reached the tracker."""
        gaps = tuple(gap for gap in self.gaps if gap[1] <= now)  # the clock may have been put back
        if (now - self.now).total_seconds() > interval + LATE_SECONDS:
            gaps = (*gaps, (self.now + timedelta(seconds=interval), now))
        return Moment(now, gaps[-MOST_GAPS:])

    def has_watched(self, since: datetime, seconds: float) -> bool:
        spare = (self.now - since).total_seconds() - seconds
        for began, ended in reversed(self.gaps):
            if spare < 0 or ended <= since:
                break
            spare -= (ended - max(began, since)).total_seconds()
        return spare >= 0

    def span(self, since: datetime) -> str:
        seconds = max(0.0, (self.now - since).total_seconds())
        units = (tr("{count} days"), 86400), (tr("{count} hours"), 3600), (tr("{count} minutes"), 60)
        for words, length in units:
            if seconds >= 2 * length:
                return words.format(count=int(seconds // length))
        return tr("{seconds:.0f} seconds", seconds=seconds) if round(seconds) != 1 else tr("a second")
