"""What never leaves a folder, and what is never written into one."""

import fnmatch
import re
from pathlib import Path

from app.agent.guard import KEY_STORES, Guard, Unseen, matches
from app.base.language import tr
from app.forge import contract
from app.projects.sync.files import ATTRIBUTES
from app.protocol.forge import RESERVED, Violation

LITTER = (
    "~$*", ".~lock.*", ".ds_store", "._*", ".appledouble", ".spotlight-v100", ".fseventsd", ".temporaryitems", "icon\r",
    "thumbs.db", "ehthumbs.db", "desktop.ini", "$recycle.bin", "system volume information", ".trash", ".trash-*",
    ".trashes", ".directory", "lost+found", "*.tmp", "*.laccdb", "*.crdownload", "*.part", "*.partial", "*.download",
    "*.opdownload", ".*.sw[op]", ".#*", "*~", ".goutputstream-*", ".fuse_hidden*", ".nfs0*", ".*.icloud", "__pycache__",
    ".git", ".hg", ".svn", ".lfsconfig", ATTRIBUTES, RESERVED,
)  # fmt: skip
"""Names that programs and systems make for themselves."""
STARTS_ITSELF = (
    "autorun.inf", "*.lnk", "*.url", "*.scf", "*.library-ms", "*.searchconnector-ms", "*.desktop", "*.git", ".envrc",
    ".vscode", ".idea", ".claude", ".agents", "sitecustomize.py", "usercustomize.py",
)  # fmt: skip
"""What a file manager, shell or editor acts on as soon as it shows the folder, or shows as something that it is not."""
PRIVATE = ("keys", "local-only", "policy")
"""The rules of what stays here on purpose. It is no reason for a save to fail."""

is_litter = re.compile("|".join(map(fnmatch.translate, LITTER)), re.IGNORECASE).match


class Rules:
    def __init__(self, root: Path, guard: Guard, unseen: Unseen) -> None:
        self._root = root
        self._guard = guard
        self._unseen = unseen

    def stays(self, path: str) -> Violation | None:
        if self._unseen.holds(self._root / path):
            return Violation(path=path, rule="local-only", words=tr("It is marked local only, so it stays here."))
        if self._guard.protects(self._root / path):
            return Violation(path=path, rule="keys", words=tr("It holds keys or passwords, so it stays here."))
        return None

    def forbidden(self, path: str) -> Violation | None:
        """It is neither sent nor received."""
        if self._guard.off_limits().holds(self._root / path):
            return Violation(path=path, rule="policy", words=tr("Your company's policy keeps Deskhand out of it."))
        return None


def never_written(path: str) -> bool:
    """A forge checks names too, but this computer does not depend on that."""
    return any(map(is_litter, path.split("/"))) or bool(contract.name_violation(path)) or matches(path, KEY_STORES)


def held_back(path: str) -> Violation | None:
    """From a person's folder."""
    if matches(path, STARTS_ITSELF):
        words = tr("A file of this kind can start a program by itself, so it is not put in your folder.")
        return Violation(path=path, rule="starts-itself", words=words)
    return None
