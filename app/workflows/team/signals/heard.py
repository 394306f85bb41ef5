"""What a reading gives, of an export or of the channels."""

import hashlib
from dataclasses import dataclass, field
from datetime import UTC, datetime

from app.base.language import tr
from app.protocol.slack import Line

MOST_KEPT = 50_000
"""The newest messages, which are learnt from. Older ones are only counted."""
LONGEST_KEPT = 3200
"""Characters of one message. No model is shown more."""
ONLY_THE_NEWEST = tr("Of the {:,} messages, the newest {:,} were looked through for patterns.")


@dataclass(frozen=True, slots=True)
class Said:
    """A message by a person, without its author."""

    channel: str
    ts: str
    time: datetime
    text: str
    """Plain, without Slack's markup. Whoever is mentioned stands as `@someone`."""


@dataclass
class Heard:
    count: int = 0
    """Of the messages by people."""
    messages: list[Said] = field(default_factory=list)
    names: set[str] = field(default_factory=set)
    """Of the people, so that no model is shown one."""
    notes: list[str] = field(default_factory=list)

    def digest(self) -> str:
        found = hashlib.sha256()
        for each in (*self.messages, *sorted(self.names)):
            found.update(repr(each).encode())
        return found.hexdigest()

    @property
    def all_notes(self) -> list[str]:
        return self.notes + [ONLY_THE_NEWEST.format(self.count, len(self.messages))] * (self.count > len(self.messages))


def time_of(ts: str) -> datetime:
    return datetime.fromtimestamp(int(ts.partition(".")[0]), UTC).replace(microsecond=int(ts[-6:]))


def ts_of(time: datetime) -> str:
    return f"{max(0, int(time.timestamp())):010}.{time.microsecond:06}"


def said(channel: str, line: Line) -> Said:
    return Said(channel, line["ts"], time_of(line["ts"]), line["text"][:LONGEST_KEPT])
