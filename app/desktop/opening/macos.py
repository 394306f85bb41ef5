"""Opening on macOS."""

from pathlib import Path

from app.base.language import tr
from app.base.problem import Problem
from app.desktop.deadline import complaint, run

SECONDS = 20
LATE = tr("The application does not answer. Look whether it shows a question.")


def hand_over(what: str) -> None:
    if (finished := run(["/usr/bin/open", what], SECONDS, LATE)).returncode:
        raise Problem(
            tr(
                "No application could open {what} ({finished}). Choose one in the Finder.",
                what=what,
                finished=complaint(finished),
            )
        )


def reveal(path: Path) -> bool:
    return not run(["/usr/bin/open", "-R", str(path)], SECONDS, LATE).returncode
