"""The values in Tencent Meeting's replies, which its servers have written in several ways."""

import base64
import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from typing import Any

Row = dict[str, Any]

BEIJING = timezone(timedelta(hours=8))
"""The service means it where it names no offset."""


def rows(row: Row, *names: str) -> list[Row]:
    """The list under the first of these names that has one."""
    found: list[Any] = next((row[name] for name in names if isinstance(row.get(name), list)), [])
    return [each for each in found if isinstance(each, dict)]


def part(row: Row, *names: str) -> Row:
    return next((row[name] for name in names if isinstance(row.get(name), dict)), {})


def text(row: Row, *names: str) -> str:
    """Ids come as numbers too."""
    values = (" ".join(str(row[name]).split()) for name in names if isinstance(row.get(name), str | int))
    return next(filter(None, values), "").encode(errors="replace").decode()


def moment(row: Row, *names: str) -> datetime | None:
    """From seconds, milliseconds or ISO 8601."""
    for name in names:
        with suppress(ValueError, OverflowError, OSError):
            if not (written := text(row, name)).isdigit():
                time = datetime.fromisoformat(written)
                time = time if time.tzinfo else time.replace(tzinfo=BEIJING)
            else:
                time = datetime.fromtimestamp(int(written) / (1000 if len(written) > 11 else 1), UTC)
            if 2000 < time.year < 3000:  # zero stands for a time that is not known
                return time
    return None


def seconds(row: Row, name: str) -> float | None:
    """A length, from milliseconds or from `1:02:03`."""
    if (written := text(row, name)).isdecimal():
        return int(written) / 1000
    if not re.fullmatch(r"\d+(:\d\d){1,2}(\.\d+)?", written):
        return None
    return float(sum(float(each) * 60**place for place, each in enumerate(reversed(written.split(":")))))


def from_base64(written: str) -> str | None:
    with suppress(ValueError):
        if (decoded := base64.b64decode(written, validate=True).decode()) and not any(
            unicodedata.category(each) == "Cc" for each in decoded
        ):
            return " ".join(decoded.split())
    return None


def code_of(typed: str) -> str:
    """As people copy it from an invitation: `#腾讯会议：123-456-789`."""
    return re.sub(r"\D", "", unicodedata.normalize("NFKC", typed))
