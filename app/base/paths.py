"""Where one installation keeps its things."""

import hashlib
import os
import stat
import sys
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from app.base.language import tr
from app.base.problem import Problem

RESOURCES = Path(__file__).parents[2] / "resources"
LONGEST_SOCKET_PATH = 100  # macOS allows 103 bytes, Linux 107


@dataclass(frozen=True)
class Paths:
    config: Path
    data: Path

    @classmethod
    def find(cls) -> "Paths":
        if home := os.environ.get("DESKHAND_HOME"):
            folder = Path(home).expanduser().resolve()
            return cls(folder, folder)
        return cls(
            platformdirs.user_config_path("deskhand", appauthor=False).resolve(),
            platformdirs.user_data_path("deskhand", appauthor=False).resolve(),
        )

    def create(self) -> None:
        """Makes the folders, closed to other accounts."""
        for folder in (self.config, self.data, self.run, self.logs):
            make_private(folder)
        if sys.platform != "win32":
            make_private(Path(self.socket).parent)

    @property
    def scope(self) -> str:
        """Tells this installation from others, in names that are global: keyring entries and pipes."""
        return hashlib.sha256(os.fsencode(self.data)).hexdigest()[:12]

    @property
    def settings(self) -> Path:
        return self.config / "config.toml"

    @property
    def database(self) -> Path:
        return self.data / "deskhand.db"

    @property
    def backups(self) -> Path:
        """The database as it was before each migration."""
        return self.data / "backups"

    @property
    def erasing(self) -> Path:
        """There while a person's data is being erased."""
        return self.data / "erasing.json"

    @property
    def audit(self) -> Path:
        return self.data / "audit"

    @property
    def kept(self) -> Path:
        """The old bytes of overwritten files, in one folder a conversation."""
        return self.data / "kept"

    @property
    def vaults(self) -> Path:
        """Each person's tokens, encrypted under a key in the keyring."""
        return self.data / "vaults"

    @property
    def forge(self) -> Path:
        """All that the embedded forge stores."""
        return self.data / "forge"

    @property
    def projects(self) -> Path:
        """This computer's copies of repositories, with their large files, parsed text and indexes."""
        return self.data / "projects"

    @property
    def checkouts(self) -> Path:
        """Where agents work on projects. No path argument reaches `data`, so they lie apart from it."""
        return platformdirs.user_data_path("deskhand-checkouts", appauthor=False) / self.scope

    @property
    def aside(self) -> Path:
        """Agents' unsaved work, in one folder a conversation. Not under Documents, which may be synced itself."""
        checkouts = self.checkouts.resolve()
        return checkouts.with_name(f"{checkouts.name}-copies")

    @property
    def logs(self) -> Path:
        return self.data / "logs"

    @property
    def run(self) -> Path:
        """Locks and the socket. Not the session's runtime folder, which differs between a desktop and ssh."""
        return self.data / "run"

    @property
    def tray_lock(self) -> Path:
        return self.run / "tray.lock"

    @property
    def socket(self) -> str:
        if sys.platform == "win32":
            return rf"\\.\pipe\deskhand-{self.scope}"
        path = self.run / "socket"
        if len(os.fsencode(path)) > LONGEST_SOCKET_PATH:
            return f"/tmp/deskhand-{os.getuid()}-{self.scope}/socket"
        return str(path)

    @property
    def models(self) -> Path:
        """Downloaded models, which all of the person's installations share."""
        return platformdirs.user_cache_path("deskhand", appauthor=False) / "models"

    @property
    def output(self) -> Path:
        """Where Deskhand may write without a grant."""
        return platformdirs.user_documents_path() / "Deskhand"

    @property
    def skills(self) -> Path:
        """Where the person can find and edit them, and where a skill's other files can be read."""
        return self.output / "Skills"


def temporary_prefix() -> str:
    """Of this installation's temporary files, so that an erasing finds those that a kill has left."""
    return f"deskhand-{Paths.find().scope}-"


def printable(name: str) -> str:
    """Names from old archives can hold bytes that are no text."""
    return name.encode(errors="replace").decode()


def make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if sys.platform != "win32":
        found = folder.lstat()
        if found.st_uid != os.getuid():
            raise Problem(
                tr(
                    "{folder} belongs to another account. Remove it, or set DESKHAND_HOME to your own folder.",
                    folder=folder,
                )
            )
        if stat.S_IMODE(found.st_mode) != 0o700:
            folder.chmod(0o700)
