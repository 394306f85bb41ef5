"""The process in which pyperclip reads or writes once. Text passes through standard input and output as UTF-8."""

import os
import sys
import time

import pyperclip

from app.base.language import tr
from app.base.problem import Problem
from app.desktop import display

SETTLE_SECONDS = 3


def paste() -> str:
    try:
        text: str = pyperclip.paste()
    except UnicodeDecodeError:  # some owners hand out their picture whatever is asked for
        return ""
    if not text:
        display.check()  # pyperclip gives "" for a display that is gone, too
    return text


def copy(text: str) -> None:
    """Reads the text back, because pyperclip reports no failure and returns before its helper owns the clipboard."""
    pyperclip.copy(text)
    deadline = time.monotonic() + SETTLE_SECONDS
    while paste() != text:
        if time.monotonic() > deadline:
            raise Problem(
                tr("The clipboard did not keep the text. A clipboard manager may have changed it; try again.")
            )
        time.sleep(0.02)


def main(action: str) -> int:
    # xclip and wl-copy stay behind to serve the text, and must not hold the caller's pipes.
    with os.fdopen(os.dup(1), "wb") as output, os.fdopen(os.dup(2), "wb") as errors:
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, 1)
        os.dup2(nowhere, 2)
        try:
            if action == "write":
                copy(sys.stdin.buffer.read().decode())
            else:
                output.write(paste().encode(errors="replace"))
        except Problem as problem:
            errors.write(str(problem).encode())
        except Exception as error:
            errors.write(tr("The clipboard could not be used ({error}). Try again.", error=error).encode())
        else:
            return 0
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
