"""When a schedule falls due. Times are compared in UTC, since on a wall clock one hour a year comes twice."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

from app.base.language import tr
from app.base.phrases import day_in_words
from app.base.problem import Problem
from app.protocol.schedules import Preview, When, without_quotes

UNITS = {"week": 604800, "day": 86400, "hour": 3600, "minute": 60, "second": 1}
MOST_PREVIEWED = 1000


def times_after(when: When, after: datetime) -> Iterator[datetime]:
    zone, last = ZoneInfo(when.zone), after.astimezone(UTC)
    if when.kind == "once" and when.at and when.at > last:
        yield when.at.astimezone(zone)
    elif when.kind == "interval" and when.at:
        step, start = timedelta(seconds=when.seconds), when.at.astimezone(UTC)
        last = start + max(0, (last - start) // step) * step
        while True:
            last += step
            yield last.astimezone(zone)
    elif when.kind == "cron":
        from cronsim import CronSim

        for time in CronSim(when.cron, last.astimezone(zone)):
            if time.astimezone(UTC) > last:  # several times in a skipped hour all become its end
                last = time.astimezone(UTC)
                yield time


def next_after(when: When, after: datetime) -> datetime | None:
    return next(times_after(when, after), None)


def preview(when: When, after: datetime, count: int) -> Preview:
    if not 0 < count <= MOST_PREVIEWED:
        raise Problem(tr("Ask for 1 to {most_previewed} times.", most_previewed=MOST_PREVIEWED))
    return Preview(
        kind=when.kind, words=in_words(when), times=list(islice(times_after(when, after), count)), zone=when.zone
    )


def in_words(when: When) -> str:
    if when.kind == "file":
        return tr("When a file lands in its folder")
    if when.kind == "mail":
        return _on_mail(when.sender, when.about)
    if when.kind == "interval":
        unit, size = next((unit, size) for unit, size in UNITS.items() if when.seconds % size == 0)
        return _every(unit, when.seconds // size)
    if when.local:
        return tr(
            "Once, on {day} at {time:%H:%M} ({zone})", day=day_in_words(when.local), time=when.local, zone=when.zone
        )
    from app.schedules.cron_words import explained

    return tr("{times} ({zone})", times=explained(when.cron), zone=when.zone)


def _on_mail(sender: str, about: str) -> str:
    sender, about = without_quotes(sender), without_quotes(about)
    if sender and about:
        return tr("When mail arrives from “{sender}” about “{about}”", sender=sender, about=about)
    if sender:
        return tr("When mail arrives from “{sender}”", sender=sender)
    return tr("When mail arrives about “{about}”", about=about) if about else tr("When mail arrives")


def _every(unit: str, count: int) -> str:
    one, several = {
        "week": (tr("Every week"), tr("Every {count} weeks", count=count)),
        "day": (tr("Every day"), tr("Every {count} days", count=count)),
        "hour": (tr("Every hour"), tr("Every {count} hours", count=count)),
        "minute": (tr("Every minute"), tr("Every {count} minutes", count=count)),
        "second": (tr("Every second"), tr("Every {count} seconds", count=count)),
    }[unit]
    return one if count == 1 else several
