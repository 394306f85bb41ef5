"""Whether this computer has the Git that projects need."""

import re
import sys
from pathlib import Path

from app.base.problem import Problem
from app.forge.git import git
from app.protocol.health import Finding

OLDEST = (2, 34)
HOW = {"win32": "Run `winget install Git.Git`.", "darwin": "Run `xcode-select --install`."}


def finding() -> Finding:
    fix = HOW.get(sys.platform, "Install the package git, such as with `sudo apt install git`.")
    try:
        version = git(Path(), "--version").decode().removeprefix("git version").strip()
    except Problem:
        return Finding(topic="git", ok=False, detail="Git is missing, so projects and memory do not work.", fix=fix)
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST:
        detail = f"Git {version} is older than the {OLDEST[0]}.{OLDEST[1]} that projects and memory need."
        return Finding(topic="git", ok=False, detail=detail, fix=fix)
    return Finding(topic="git", ok=True, detail=f"Git {version} keeps projects and memory.")
