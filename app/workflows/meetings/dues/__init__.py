"""Deadlines as people say them, counted from the day of the meeting."""

import re
from datetime import date, timedelta

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
PHRASE = re.compile(rf"(?:by )?(?:({'|'.join(DAYS)})|tomorrow)|(?:周([一二三四五六日])|明天)前?", re.IGNORECASE)


def find(text: str) -> list[str]:
    """The phrases that may name a deadline, letter for letter."""
    return [found[0] for found in PHRASE.finditer(text)]


def count(words: str, held: date | None) -> date | None:
    found = PHRASE.search(words)
    if not found or not held:
        return None
    if not found[1] and not found[2]:
        return held + timedelta(1)
    day = DAYS.index(found[1].lower()) if found[1] else "一二三四五六日".index(found[2])
    return held + timedelta((day - held.weekday()) % 7)
