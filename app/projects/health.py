"""Whether this computer has the Git that projects need."""

import re
import sys
from pathlib import Path

from app.base.language import tr
from app.base.problem import Problem
from app.forge.git import git
from app.protocol.health import Finding

OLDEST = (2, 34)
HOW = {"win32": tr("Run `winget install Git.Git`."), "darwin": tr("Run `xcode-select --install`.")}


def finding() -> Finding:
    fix = HOW.get(sys.platform, tr("Install the package git, such as with `sudo apt install git`."))
    try:
        version = git(Path(), "--version").decode().removeprefix("git version").strip()
    except Problem:
        return Finding(topic="git", ok=False, detail=tr("Git is missing, so projects and memory do not work."), fix=fix)
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST:
        detail = tr(
            "Git {version} is older than the {oldest}.{oldest2} that projects and memory need.",
            version=version,
            oldest=OLDEST[0],
            oldest2=OLDEST[1],
        )
        return Finding(topic="git", ok=False, detail=detail, fix=fix)
    return Finding(topic="git", ok=True, detail=tr("Git {version} keeps projects and memory.", version=version))
