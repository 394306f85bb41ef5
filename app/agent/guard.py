"""The path guard: what a path really names, and the places that no path may reach."""

import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from itertools import accumulate
from pathlib import Path
from unicodedata import normalize

from app.agent.offlimits import OffLimits, folded
from app.base.language import tr
from app.base.paths import printable
from app.base.problem import Problem
from app.base.problem import Refused as Refused

# Each is a run of names that may stand anywhere in a path, so copies of a home folder are covered too.
KEY_STORES = (
    ".ssh", ".gnupg", ".aws", ".azure", ".kube", ".docker", ".pki", ".password-store", ".netrc", "_netrc", ".pgpass",
    ".git-credentials", ".npmrc", ".pypirc", ".vault-token", ".mozilla", ".thunderbird", ".gnome2/keyrings",
    "keyrings/*.keyring", "share/keyrings", "share/kwalletd", "share/python_keyring", ".local/share/deskhand",
    ".config/deskhand", ".config/gcloud", ".config/gh", ".config/rclone", ".config/google-chrome*",
    ".config/chromium", ".config/microsoft-edge*", ".config/bravesoftware", "library/keychains", "library/cookies",
    "application support/google/chrome", "application support/firefox", "application support/deskhand",
    "appdata/*/microsoft/credentials", "appdata/*/microsoft/protect", "appdata/*/microsoft/vault",
    "appdata/*/microsoft/edge", "appdata/*/google/chrome", "appdata/*/mozilla", "appdata/local/deskhand",
    "etc/shadow*", "etc/gshadow*", "etc/ssh", "etc/ssl/private", "*.kdbx", "id_rsa", "id_ecdsa", "id_ed25519",
    ".config/mozilla", ".config/vivaldi*", ".config/opera*", "snap/chromium/*/chromium", ".var/app/*/config",
    "login data*", "default/cookies*", "network/cookies*", "logins.json", "key4.db", "cookies.sqlite*",
    ".config/git/credentials", "huggingface/*token*",
)  # fmt: skip
STARTS_BY_ITSELF = (
    "*.git", ".githooks", ".husky", ".hg", ".gitconfig", ".gitattributes", ".pre-commit-config.yaml",
    ".github/workflows", ".vscode", ".idea", ".envrc", ".*rc", ".*profile", ".bash*", ".z*env", ".zlog*", ".login",
    ".xsession*", ".pam_environment", ".config", ".local/bin", ".local/share/applications", "autostart", "systemd",
    "cron*.d", "crontab*", "launchagents", "launchdaemons", "start menu", "xlstart", "word/startup", "*powershell",
    ".local/lib/python*", "sitecustomize.py", "usercustomize.py", "*.desktop", "deskhand/skills",
    ".agents/skills", ".claude",
)  # fmt: skip
RUNS_CODE = (
    *STARTS_BY_ITSELF, "site-packages", "*.pth", "*.lnk", "*.url", "*.scf", "*.bat", "*.cmd", "*.ps1", "*.vbs", "*.hta",
    "*.reg", "*.command", "autorun.inf", "desktop.ini",
)  # fmt: skip
OWN_CODE = Path(__file__).resolve().parents[1]
NOT_FILES = () if sys.platform == "win32" else (Path("/proc"), Path("/sys"), Path("/dev"))


class Unseen:
    """Files and folders, with all that they hold. Letter case is ignored, which at worst hides one too many."""

    def __init__(self, paths: Iterable[str] = ()) -> None:
        self._paths = {folded(path).rstrip("/"): path for path in paths}

    def __bool__(self) -> bool:
        return bool(self._paths)

    def exists(self) -> bool:
        return any(map(os.path.lexists, self._paths.values()))

    def holds(self, path: Path | str) -> bool:
        return bool(self) and any(each in self._paths for each in accumulate(folded(path).split("/"), "{}/{}".format))

    def lies_in(self, folder: Path | str) -> bool:
        start = f"{folded(folder).rstrip('/')}/"
        return any(each.startswith(start) and os.path.lexists(path) for each, path in self._paths.items())


class Guard:
    def __init__(
        self,
        own: Iterable[Path],
        unseen: Unseen | None = None,
        sites: Path | None = None,
        site: Path | None = None,
        off_limits: Callable[[], OffLimits] = OffLimits,
    ) -> None:
        """`own` are the folders of Deskhand's data and settings. What is `unseen` is found only by name.

        `sites` holds the tasks' own folders, and is closed but for the one `site`.
        """
        self.own = list(own)
        self.unseen = unseen or Unseen()
        self.sites, self.site = sites, site
        self.off_limits = off_limits

    def now(self, unseen: Unseen | None = None, sites: Path | None = None, site: Path | None = None) -> "Guard":
        """For one piece of work, which reads the company's policy once."""
        off_limits = self.off_limits()
        return Guard(self.own, unseen, sites, site, lambda: off_limits)

    @property
    def closed(self) -> list[Path]:
        """The folders that no search enters."""
        return [*self.own, *NOT_FILES, *filter(None, [self.sites])]

    def seeing(self) -> "Guard":
        """The same, for a call that may meet what is local only."""
        return Guard(self.own, None, self.sites, self.site, self.off_limits)

    def resolve(self, text: str, base: Path | None = None) -> Path:
        """Follows `~`, links and `..`. A relative path starts at `base`."""
        path = Path(os.path.expanduser(text))  # noqa: PTH111 - pathlib's raises on `~$report.docx`
        if base is None and not path.is_absolute():
            raise Problem(tr("Give the full path of {text}.", text=text))
        if base and path.drive.startswith("\\\\") and path.drive != base.drive:
            # Even looking at a share sends the person's Windows credentials to the host that it names.
            raise Refused(tr("{text} is on another computer. Attach its folder first.", text=text))
        try:
            named = _as_spelt_on_disk(base / path if base else path)
            resolved = Path(os.path.realpath(named))
        except (ValueError, OSError):
            raise Problem(tr("{text} is not a valid path.", text=f"{text!r}")) from None
        if any(inside(resolved, folder) for folder in NOT_FILES):
            raise Refused(
                tr("{text} is a part of the system, not a file. Save its content as a file first.", text=text)
            )
        self.off_limits().check(os.path.normpath(named), resolved)
        if self._closes(resolved) or matches(Path(os.path.normpath(named)), KEY_STORES):
            raise Refused(tr("{text} holds keys or Deskhand's own data, so Deskhand never opens it.", text=text))
        return resolved

    def protects(self, path: Path) -> bool:
        """For a path that is resolved already."""
        return self._closes(path) or self.unseen.holds(path) or self.off_limits().holds(path)

    def _closes(self, path: Path) -> bool:
        closed = self.own if self.site and inside(path, self.site) else self.closed
        return matches(path, KEY_STORES) or any(inside(path, folder) for folder in closed) or self._twinned(path)

    def _twinned(self, path: Path) -> bool:
        """Whether this is a second name, a hard link, of a protected file."""
        found = _stat(path)
        if found is None or found.st_nlink < 2 or not os.path.isfile(path):  # noqa: PTH113 - never raises
            return False
        return (found.st_dev, found.st_ino) in self.inodes()

    def inodes(self) -> set[tuple[int, int]]:
        """Of the protected files that have a second name somewhere."""
        stores = [Path.home() / name for name in (".ssh", ".gnupg", ".aws", ".local/share/keyrings")]
        stats = (_stat(file) for folder in (*self.own, *stores) for file in folder.rglob("*"))
        return {(each.st_dev, each.st_ino) for each in stats if each and each.st_nlink > 1}


def _as_spelt_on_disk(path: Path) -> Path:
    """A Mac writes é as two characters, and a model gives it back as one."""

    def spelling(name: str) -> str:
        return normalize("NFC", printable(name)).replace("\ufffd", "?")

    if os.path.lexists(path) or path == path.parent or (str(path).isascii() and "?" not in str(path)):
        return path
    folder = _as_spelt_on_disk(path.parent)
    with suppress(OSError):
        for other in folder.iterdir():
            if spelling(other.name) == spelling(path.name):
                if printable(other.name) != other.name:
                    raise Refused(tr("The name of {name} is not valid Unicode. Rename it.", name=spelling(other.name)))
                return other
    return folder / path.name


def inside(path: Path, folder: Path) -> bool:
    """Whether a resolved path is the folder or lies in it. Letter case counts exactly where it does on that disk."""
    depth = len(folder.parts)
    head = Path(*path.parts[:depth])
    if head.parts == folder.parts:
        return True
    if folded(head) != folded(folder):
        return False
    one, other = _stat(head), _stat(folder)
    return bool(one and other and os.path.samestat(one, other))


def runs_code(path: Path) -> bool:
    """Whether some program would execute what is written here: a hook, a start-up file or a program."""
    if matches(path, RUNS_CODE) or inside(path, OWN_CODE):
        return True
    if str(path.parent) in os.get_exec_path():
        return True
    try:
        if path.is_file():
            with path.open("rb") as file:
                return file.read(2) == b"#!"
    except OSError:
        pass
    return False


def matches(path: Path | str, patterns: tuple[str, ...]) -> bool:
    return bool(_expression(patterns).search(f"/{folded(path)}/"))


@cache
def _expression(patterns: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("/(?:" + "|".join(re.escape(each).replace(r"\*", "[^/]*") for each in patterns) + ")/")


def _stat(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except OSError:
        return None
