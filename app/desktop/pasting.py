"""Pasting text into another application's window, by way of the clipboard."""

import re
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from app.base.language import tr
from app.base.phrases import sentences
from app.base.problem import Problem
from app.desktop import clipboard
from app.desktop.windows import others
from app.desktop.windows.window import Window

TERMINALS = re.compile(
    r"terminal|termin(ator|ology)|termi(us|te)|term\d*(-gui)?$|console|konsole|(ki|alacri|pu|min|ghos)tty|rxvt|tilix"
    r"|guake|yakuake|ptyxis|warp|^(hyper|tabby|kgx|foot|footclient|st|st-256color)$"
    r"|^(cmd|conhost|conemu64|powershell|powershell_ise|pwsh|wsl|xshell|securecrt)$",
    re.IGNORECASE,
)
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
READING_SECONDS = 1
"""What an application is given to fetch the text, after it has had the keys."""
BY_HAND = tr("The text is on the clipboard, so you can paste it yourself.")


def cleaned(text: str) -> str:
    """Without a last line end or control characters, which some programs take for Enter or a command."""
    return CONTROLS.sub("", text).rstrip()


def paste(text: str, key: str) -> Window:
    """Into the window with that key, after which the clipboard holds what it held before.

    Where that cannot be done, the text stays on the clipboard, and the `Problem` says so.
    """
    text = cleaned(text).replace("\n", "\r\n" if sys.platform == "win32" else "\n")
    put_back = clipboard.borrow()
    clipboard.write(text)
    try:
        window = others.find(key) if key else others.last_used()
        if is_terminal(window):
            raise Problem(tr("“{words}” is or holds a terminal, where a pasted line could run.", words=window.words))
        others.focus(window)
        if not others.soon(partial(others.desktop().press_paste, window)):
            raise Problem(
                tr("Nothing was pasted, since “{words}” lost the keyboard or a key was held down.", words=window.words)
            )
    except Problem as problem:
        raise Problem(sentences(str(problem), BY_HAND)) from None
    with suppress(Problem):
        if others.desktop().answers(window):  # one that is busy would paste the old text later
            time.sleep(READING_SECONDS)
            if clipboard.read() == text:
                put_back()
    return window


def is_terminal(window: Window) -> bool:
    """By its name, or since a program under it has a terminal of its own, as in an editor with one built in."""
    if TERMINALS.search(window.application):
        return True
    if sys.platform == "linux" and window.pid:
        with suppress(psutil.Error):
            inherited = {"0", _terminal(window.pid)}
            return any(_terminal(each.pid) not in inherited for each in psutil.Process(window.pid).children(True))
    return False


def _terminal(pid: int) -> str:
    """psutil knows only the terminals that were open when it was first asked."""
    try:
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[4].decode()
    except (OSError, IndexError):
        return "0"
