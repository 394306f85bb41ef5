"""How a command is started: in bubblewrap where that works, and else under a keeper that ends all that it starts."""

import asyncio
import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from app.base.language import tr, tr_later
from app.base.problem import Problem
from app.base.programs import python_command
from app.protocol.health import Finding
from app.systools.survey import Survey

APART = ("--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL")
SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
SETTINGS = (
    "alternatives", "ld.so.cache", "localtime", "fonts", "passwd", "group", "nsswitch.conf", "mime.types", "magic",
    "ssl/certs", "ssl/openssl.cnf", "pki/tls/certs", "pki/ca-trust", "libreoffice", "ImageMagick-6", "ImageMagick-7",
)  # fmt: skip
NETWORK = ("resolv.conf", "hosts", "services", "protocols")
PATH = "/usr/local/bin:/usr/bin:/bin"
PASSED_ON = ("LANG", "LC_ALL", "TZ", "SYSTEMROOT", "COMSPEC", "PATHEXT", "USERPROFILE", "TEMP", "TMP")
MOST_MOUNTS = 2000
PROBE_SECONDS = 10


@dataclass(frozen=True)
class Room:
    """What a command gets of the person's files."""

    start: Path
    writable: Sequence[Path]
    readable: Sequence[Path]
    own: Path | None = None
    """The task's own folder. It is there although the folder that holds it is hidden."""
    forbidden: Sequence[str] = ()
    """What is hidden among the system's own folders."""


class Sandbox:
    def __init__(self) -> None:
        self._program: str | None = None

    async def works(self) -> bool:
        """Some systems have bubblewrap and forbid the namespaces that it needs, so it is tried."""
        if not self._program and (program := shutil.which("bwrap")):
            quiet = asyncio.subprocess.DEVNULL
            process = await asyncio.create_subprocess_exec(
                program, *_system(network=False), "/bin/sh", "-c", ":", stdin=quiet, stdout=quiet, stderr=quiet
            )
            try:
                self._program = program if await asyncio.wait_for(process.wait(), PROBE_SECONDS) == 0 else None
            except TimeoutError:  # a busy moment must not leave a command without its sandbox
                process.kill()
                raise Problem(tr("The sandbox for commands does not answer. Try again.")) from None
        return bool(self._program)

    async def finding(self) -> Finding:
        try:
            if await self.works():
                return Finding(topic=tr_later("sandbox"), ok=True, detail=tr("Commands run in bubblewrap."))
        except Problem as problem:
            return Finding(topic=tr_later("sandbox"), ok=False, detail=str(problem))
        fix = (
            tr("Install bubblewrap, and have your administrator allow it user namespaces.")
            if sys.platform == "linux"
            else ""
        )
        return Finding(
            topic=tr_later("sandbox"),
            ok=False,
            detail=tr("Commands run without a sandbox, and their card says so."),
            fix=fix,
        )

    def around(self, command: str, room: Room, found: Survey, network: bool) -> list[str]:
        """Paths are the same inside as outside. What is mounted later lies over what was mounted before."""
        assert self._program
        seen = [*room.writable, *room.readable]
        frozen = {Path(os.path.realpath(path)) for path in found.frozen}
        frozen = {path for path in frozen if path.exists() and any(map(path.is_relative_to, room.writable))}
        # A mount point cannot be renamed. So no key store gets a name that no pattern knows, and no hook is swapped.
        pinned = {
            parent
            for path in (*found.hidden, *found.frozen, *map(str, frozen))
            for parent in Path(path).parents
            if any(folder in parent.parents for folder in room.writable)
        }
        mounts = dict.fromkeys(room.readable, "--ro-bind") | dict.fromkeys(room.writable, "--bind")
        mounts |= {path: "--bind" for path in pinned if not any(map(path.is_relative_to, frozen))}
        mounts |= dict.fromkeys(frozen, "--ro-bind")
        if len(mounts) + 2 * len(found.hidden) > MOST_MOUNTS:
            raise Problem(tr("These folders hold too many hooks and key stores to shield. Work in a smaller folder."))
        layers = [(path, [mounts[path], str(path), str(path)]) for path in sorted(mounts)]
        sealing = []
        for hidden in (*room.forbidden, *(it for it in found.hidden if any(map(Path(it).is_relative_to, seen)))):
            is_folder = Path(hidden).is_dir()
            layers.append((Path(hidden), ["--tmpfs", hidden] if is_folder else ["--ro-bind", os.devnull, hidden]))
            sealing += ["--remount-ro", hidden] * is_folder
        layers.sort(key=lambda layer: bool(room.own and layer[0].is_relative_to(room.own)))
        arguments = [*_system(network), *(word for _, words in layers for word in words), *sealing]
        # With the root read-only, a write outside the folders fails instead of vanishing.
        return [self._program, *arguments, "--remount-ro", "/", "--chdir", str(room.start), "/bin/sh", "-c", command]


def unsandboxed(command: str) -> list[str]:
    return python_command("app.desktop.keeper", command)


def environment(sandboxed: bool) -> dict[str, str]:
    clean = {"LANG": "C.UTF-8", **{name: os.environ[name] for name in PASSED_ON if os.environ.get(name)}}
    clean |= {"HOME": str(Path.home()), "PATH": PATH if sandboxed else os.environ.get("PATH", PATH)}
    return clean | ({"XDG_CACHE_HOME": "/tmp/cache", "XDG_CONFIG_HOME": "/tmp/config"} if sandboxed else {})


def _system(network: bool) -> list[str]:
    arguments = [*APART, *(["--share-net"] if network else [])]
    for path in (*SYSTEM, *(f"/etc/{name}" for name in (*SETTINGS, *(NETWORK if network else ())))):
        arguments += ["--ro-bind-try", path, path]
    return [*arguments, "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
