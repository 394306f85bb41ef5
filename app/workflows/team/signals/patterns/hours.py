"""When the team works, counted from the times of its messages. No count is any one person's."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from app.base.language import tr, tr_as
from app.base.phrases import in_a_row, weekday_name
from app.protocol.profile import Hours
from app.workflows.team.signals.heard import Said

DAYS = [weekday_name(day) for day in range(7)]
FEWEST = 10
WITHIN = 0.9
"""The share of all messages that the hours hold."""
QUIET = 0.25
"""A day with less than this share of a usual one's messages is no working day."""
FEWEST_FOR_DAYS = 30
REMEMBERED = 5000
"""Older counts are scaled down to so many messages, so that a change of habit shows."""


def counted(hours: Hours, messages: Sequence[Said], zone: ZoneInfo) -> Hours:
    """Messages that were counted before are left out. A laptop that travels keeps the zone that it began with."""
    zone = ZoneInfo(hours.zone) if hours.zone else zone
    new = [each.time for each in messages if not hours.until or each.time > hours.until]
    if not new:
        return hours
    scale = min(1, REMEMBERED / max(1, sum(hours.counts)))
    counts = [round(each * scale) for each in hours.counts] or [0] * 7 * 24
    for time in (each.astimezone(zone) for each in new):
        counts[time.weekday() * 24 + time.hour] += 1
    text = hours.text if hours.own else _words(counts, zone.key)
    return Hours(text=text, own=hours.own, zone=zone.key, counts=counts, until=max(new))


def _words(counts: list[int], zone: str) -> str:
    if (total := sum(counts)) < FEWEST:
        return ""
    by_hour = [sum(counts[hour::24]) for hour in range(24)] * 2
    length, _, start = min(
        (length, -held, start)
        for start in range(24)
        for length in range(1, 25)
        if (held := sum(by_hour[start : start + length])) >= WITHIN * total
    )
    span = _between(f"{start:02}:00", f"{(start + length - 1) % 24 + 1:02}:00") if length < 20 else tr("all hours")
    # Each day begins amid the quiet hours, so that a shift across midnight is one day's.
    dawn = start - (24 - length) // 2
    by_day = [sum(counts[(day * 24 + dawn + hour) % len(counts)] for hour in range(24)) for day in range(7)]
    usual = sorted(by_day)[-4]
    days = _days([count >= QUIET * usual for count in by_day]) if usual and total >= FEWEST_FOR_DAYS else ""
    return f"{days}, {span} ({zone})" if days else f"{span.capitalize()} ({zone})"


def _days(working: list[bool]) -> str:
    firsts = [day for day in range(7) if working[day] and not working[day - 1]]
    if len(firsts) > 1:
        return in_a_row(name for name, works in zip(DAYS, working, strict=True) if works)
    return _between(DAYS[firsts[0]], DAYS[(firsts[0] + sum(working) - 1) % 7]) if firsts else tr("Every day")


def _between(first: str, last: str) -> str:
    return tr_as("hours or days", "{first} to {last}", first=first, last=last)
