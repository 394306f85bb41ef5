"""Notifications on macOS, through osascript, since the notification frameworks serve only bundled applications."""

from app.base.language import tr
from app.base.problem import Problem
from app.desktop.deadline import complaint, run

# The text comes as arguments, so it is never read as script.
SCRIPT = "on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run"


def show(title: str, body: str) -> None:
    advice = tr("Allow Script Editor in System Settings, under Notifications.")
    late = tr("macOS did not show the notification in time. {advice}", advice=advice)
    finished = run(["osascript", "-e", SCRIPT, "--", title, body], 10, late)
    if finished.returncode:
        raise Problem(
            tr(
                "macOS did not show the notification ({finished}). {advice}",
                finished=complaint(finished),
                advice=advice,
            )
        )
