"""The limits, and the reasons for which a file is refused. `Reader` puts the file's name before each."""

from app.base.language import tr
from app.base.problem import Problem

MB = 10**6
MOST_BYTES = 500 * MB
MOST_TEXT_BYTES = 100 * MB
MOST_UNPACKED_BYTES = 2000 * MB
MOST_CHARACTERS = 50_000_000
MOST_PAGES = 20_000
MOST_SCANNED_PAGES = 1000
MOST_PIXELS = 250_000_000


class NoText(Problem):
    """Nothing is wrong with the file, but it has no text that Deskhand could read."""


def limit(amount: int, most: int, unit: str, per: int = 1) -> None:
    """`per` is how many of what is counted make one `unit`."""
    if amount > most:
        shown = most // per
        raise Problem(
            tr("It is too large: the limit is {shown:,} {unit}. Split it into smaller files.", shown=shown, unit=unit)
        )


def locked() -> Problem:
    return Problem(tr("It is protected by a password. Open it in its own program and save a copy without one."))


def damaged() -> Problem:
    return Problem(tr("It is damaged or incomplete. Get a new copy, or open it in its own program and save it again."))


def unsupported(what: str = tr("This kind of file")) -> Problem:
    return NoText(tr("{what} is not supported. Save it as PDF, text or an Office file.", what=what))
