"""The clipboard, and the text that is selected."""

import shutil
import sys
from collections.abc import Callable

from app.base.language import tr
from app.base.problem import Problem
from app.base.programs import python_command
from app.desktop import session
from app.desktop.deadline import complaint, run, within

SELECTION_NEEDS_FOCUS: bool = sys.platform in ("win32", "darwin")
"""Whether `selection` asks the focused application, and so must finish before Deskhand's window takes the focus."""
SECONDS = 8
SELECTION_SECONDS = 2
FROZEN = tr(
    "The application that holds the text does not answer. Copy or select the text again, or close that application."
)
PROGRAMS = {"x11": ("xclip", "xclip"), "wayland": ("wl-paste", "wl-clipboard")}
"""The program that each desktop needs, and its package."""


def read() -> str:
    """Gives "" when the clipboard holds no text."""
    return _in_child("read", b"").decode()


def write(text: str) -> None:
    """The text stays on the clipboard after this process has gone."""
    _in_child("write", text.encode(errors="replace"))


def borrow() -> Callable[[], None]:
    """Gives what puts back the clipboard's text or, on Linux, its files or picture."""
    check()
    if session.kind() in PROGRAMS:
        from app.desktop.clipboard import forms

        if kept := forms.held():
            return lambda: forms.offer(*kept)
    text = read()
    return lambda: write(text)


def selection() -> str:
    """The selected text, or "". The clipboard stays as it is."""
    if sys.platform == "win32":
        from app.desktop.clipboard.win32 import selected_text

        return within(SELECTION_SECONDS, FROZEN, selected_text)
    if sys.platform == "darwin":
        from app.desktop.clipboard.macos import selected_text

        return within(SELECTION_SECONDS, FROZEN, selected_text)
    check()
    # Not through pyperclip, because a second Python would compete with the window that is just opening.
    command = ["xclip", "-selection", "primary", "-out"]
    if session.kind() == "wayland":
        command = ["wl-paste", "--primary", "--no-newline", "--type", "text"]
    return run(command, SELECTION_SECONDS, FROZEN).stdout.decode(errors="replace")


def check() -> None:
    """Fails if there is no desktop, or if the program that reaches its clipboard is missing."""
    if session.kind() == "none":
        raise session.NoDesktop
    if needed := PROGRAMS.get(session.kind()):
        program, package = needed
        if not shutil.which(program):
            raise Problem(
                tr(
                    "The clipboard needs the program {program}. Run `sudo apt install {package}`.",
                    program=program,
                    package=package,
                )
            )


def _in_child(action: str, given: bytes) -> bytes:
    """pyperclip has no deadline and chooses its desktop only once, so each use gets a process of its own."""
    check()
    variables = {"LC_ALL": "en_US.UTF-8"} if sys.platform == "darwin" else {}  # pbcopy follows the locale
    finished = run(python_command("app.desktop.clipboard.child", action), SECONDS, FROZEN, given, variables)
    if finished.returncode:
        raise Problem(complaint(finished))
    return finished.stdout
