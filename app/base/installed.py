"""Following the package's upgrade or removal. On the standard library alone, as the supervisor uses it.

The Debian package runs each version from a folder of its own, `deskhand/running/ID`, beside a link `current`. An
upgrade only moves that link, so a running program keeps all its files and hands over when that disturbs nobody.
"""

import os
import sys
from pathlib import Path
from typing import NoReturn

from app.base.programs import python_command


def replaced() -> bool:
    """Whether another version than this one is installed now."""
    link = _link()
    return link is not None and link.exists() and link.resolve() != _folder()


def removed() -> bool:
    link = _link()
    return link is not None and not link.exists()


def lasting_command(module: str, *arguments: str) -> list[str]:
    """As `python_command`, but of whichever version is installed when it is run."""
    program, *rest = python_command(module, *arguments)
    return [str(link / Path(program).name) if (link := _link()) else program, *rest]


def hand_over(module: str, *arguments: str) -> NoReturn:
    """This process becomes the installed version's. So every later version must take the same arguments."""
    program, *rest = lasting_command(module, *arguments)
    program = str(Path(program).parent.resolve() / Path(program).name)
    os.execv(program, [program, *rest])


def _folder() -> Path:
    return Path(sys.executable).parent.resolve()


def _link() -> Path | None:
    """None where no package put this program in its place."""
    running = _folder().parent
    return running / "current" if running.parts[-2:] == ("deskhand", "running") else None
