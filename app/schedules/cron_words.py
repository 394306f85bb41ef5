"""A cron expression in words."""

from datetime import UTC, datetime

from cronsim import CronSim

from app.base.language import ENGLISH, spoken, tr
from app.base.phrases import in_a_row, weekday_name

MOST_TIMES = 6


def explained(cron: str) -> str:
    """cronsim explains in English only. Other languages have words for the usual forms, and show the rest as it is."""
    parsed = CronSim(cron, datetime.now(UTC))
    if spoken() == ENGLISH:
        return parsed.explain()
    days, times = _days(parsed), _times(parsed)
    if days and times and len(cron.split()) == 5 and len(parsed.months) == 12:
        return tr("{days} at {times}", days=days, times=times)
    return tr("By the cron expression “{cron}”", cron=cron)


def _days(parsed: CronSim) -> str:
    if not all(isinstance(each, int) for each in parsed.weekdays):
        return ""
    weekdays = sorted({(each - 1) % 7 for each in parsed.weekdays if isinstance(each, int)})
    dates = sorted(each for each in parsed.days if isinstance(each, int) and each > 0)
    if len(dates) == 31 and parsed.day_and:
        if len(weekdays) == 7:
            return tr("Every day")
        if weekdays == [0, 1, 2, 3, 4]:
            return tr("Every weekday")
        return tr("Every {weekdays}", weekdays=in_a_row(weekday_name(each, short=True) for each in weekdays))
    if len(weekdays) < 7 or not parsed.day_and:
        return ""
    if parsed.days == {CronSim.LAST}:
        return tr("On the last day of every month")
    plain = len(dates) == len(parsed.days)
    return tr("On day {dates} of every month", dates=in_a_row(map(str, dates))) if plain else ""


def _times(parsed: CronSim) -> str:
    times = sorted(f"{hour:02}:{minute:02}" for hour in parsed.hours for minute in parsed.minutes)
    return in_a_row(times) if len(times) <= MOST_TIMES else ""
