"""Lists, days and sentences, put together and taken apart as the person's language does."""

import errno
import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date, datetime

from app.base.language import tr, tr_as


def in_a_row(names: Iterable[str]) -> str:
    return tr_as("between the names of a list", ", ").join(names)


def and_joined(names: Iterable[str]) -> str:
    return tr(" and ").join(names)


def weekday_name(number: int, short: bool = False) -> str:
    """Monday is 0."""
    if short:
        return (tr("Mon"), tr("Tue"), tr("Wed"), tr("Thu"), tr("Fri"), tr("Sat"), tr("Sun"))[number]
    return (tr("Monday"), tr("Tuesday"), tr("Wednesday"), tr("Thursday"), tr("Friday"), tr("Saturday"), tr("Sunday"))[
        number
    ]


def day_in_words(day: date, short: bool = False) -> str:
    return tr("{weekday} {day:%Y-%m-%d}", weekday=weekday_name(day.weekday(), short), day=day)


def time_in_words(time: datetime, short: bool = False) -> str:
    return f"{day_in_words(time, short)} {time:%H:%M}"


def system_words(error: OSError) -> str:
    """Python has the system's reasons in English only. The rare ones stay so."""
    usual = {
        errno.EACCES: tr("Permission denied"),
        errno.EPERM: tr("Operation not permitted"),
        errno.ENOENT: tr("No such file or directory"),
        errno.ENOSPC: tr("No space left on device"),
        errno.EROFS: tr("Read-only file system"),
        errno.EEXIST: tr("File exists"),
        errno.EISDIR: tr("Is a directory"),
        errno.ENOTDIR: tr("Not a directory"),
        errno.ENAMETOOLONG: tr("File name too long"),
        errno.EIO: tr("Input/output error"),
    }
    own = error.strerror or str(error)
    return usual.get(error.errno, own) if error.errno and own == os.strerror(error.errno) else own


def system_failure(error: OSError) -> str:
    """With the file that it is about, if there is one."""
    return system_words(error) + f": {error.filename}" * bool(error.filename)


def sentences(*parts: str) -> str:
    """Those that are not empty. A full-width stop brings its own space."""
    kept = [part for part in parts if part]
    return "".join(part if part[-1] in "。？！" else f"{part} " for part in kept[:-1]) + "".join(kept[-1:])


def in_columns(rows: Iterable[Sequence[str]]) -> list[str]:
    """Lines for a terminal, in which a Chinese character takes two places."""
    cells = [
        [(cell, sum(1 + (unicodedata.east_asian_width(it) in "WF") for it in cell)) for cell in row] for row in rows
    ]
    widths = [max(width for _, width in column) for column in zip(*cells, strict=True)]
    return [
        "  ".join(cell + " " * (widest - width) for (cell, width), widest in zip(row, widths, strict=True)).rstrip()
        for row in cells
    ]


def clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def first_and_rest(words: str) -> tuple[str, str]:
    """The first sentence, with its stop, and what follows it."""
    first, *rest = re.split(r"(?<=\.) |(?<=。) ?", words, maxsplit=1)
    return first, "".join(rest)
