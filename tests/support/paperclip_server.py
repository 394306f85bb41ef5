"""The real Paperclip server, on this machine alone.

`python -m tests.support.paperclip_server` keeps one running until it is ended. Tests use that one, and so start at
once, when PAPERCLIP_FOR_TESTS holds what it printed.
"""

import os
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil
import pytest

from app.base.lock import Lock
from tests.support.forge_server_stores import POSTGRESQL, Database
from tests.support.node import NODE
from tests.support.paperclip_agents import Agents
from tests.support.ports import free_port
from tests.support.waiting import until

PACKAGES = Path(sys.prefix, "paperclip/node_modules")
MAIN = "@paperclipai/server/dist/index.js"
QUIET = {
    "PAPERCLIP_TELEMETRY_DISABLED": "1",
    "PAPERCLIP_UPDATE_CHECK": "0",
    "PAPERCLIP_ANNOUNCEMENTS_ENABLED": "false",
    "PAPERCLIP_DB_BACKUP_ENABLED": "false",
    "PAPERCLIP_LOG_LEVEL": "warn",
    "SERVE_UI": "false",
}


def skip_unless_installed():
    if not (NODE and POSTGRESQL.exists() and (PACKAGES / MAIN).exists()):
        pytest.skip("Paperclip is not installed")


@contextmanager
def _started(mode):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    agents = Agents(url)
    with Database() as database:
        folder, node, packages = database.folder, NODE, PACKAGES
        if subprocess.run(["test", "-x", node, "-a", "-r", packages / MAIN], **database.user).returncode:
            node = _copy(Path(node).resolve().parents[1], folder / "node") / "bin/node"  # as under /root
            packages = _copy(packages, folder / "node_modules")
        environment = QUIET | {
            "HOME": str(folder),
            "TMPDIR": str(folder),
            "PATH": os.defpath,
            "HOST": "127.0.0.1",
            "PORT": str(port),
            "DATABASE_URL": database.url(database.new()).replace("@", f":{database.password}@"),
            "BETTER_AUTH_SECRET": secrets.token_hex(32),
            "HEARTBEAT_SCHEDULER_INTERVAL_MS": str(1000 * int(os.environ.get("PAPERCLIP_PASS_SECONDS", 30))),
            "PAPERCLIP_DEPLOYMENT_MODE": mode,
            "PAPERCLIP_HTTP_ADAPTER_PRIVATE_ENDPOINT_ALLOWLIST": agents.url,
        }
        with (folder / "paperclip.log").open("w") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            server = subprocess.Popen([node, (packages / MAIN).resolve()], env=environment, **streams, **database.user)

        def ready():
            assert server.poll() is None, (folder / "paperclip.log").read_text()
            with suppress(httpx.TransportError):
                return agents.paperclip.get("/health").json().get("status") == "ok"

        try:
            until(ready, 300, "Paperclip")
            yield url, agents.url
        finally:
            server.kill()
            server.wait()
            agents.shutdown()


def _copy(source, target):
    linked = ["--link"] if source.stat().st_dev == target.parent.stat().st_dev else []
    subprocess.run(["cp", "--archive", *linked, f"{source}/.", target], check=True)
    return target


def _kept(run, mode):
    """A keeper, which ends the server once the process `run` has gone, however that went. And the addresses."""
    with tempfile.TemporaryFile("w+") as log:
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": log, "text": True}
        command = [sys.executable, "-m", __name__, str(run), mode]
        keeper = subprocess.Popen(command, cwd=Path(__file__).parents[2], start_new_session=True, **quiet)
        with keeper.stdout:
            said = keeper.stdout.readline().strip()
        log.seek(0)
        assert said, log.read()
    return keeper, said


@contextmanager
def running(mode="local_trusted"):
    """One of its own. It gives its address and that of its agents."""
    keeper, addresses = _kept(os.getpid(), mode)
    try:
        yield addresses.split(",")
    finally:
        keeper.terminate()
        keeper.wait()


def shared(folder, run):
    """One for all workers of a run."""
    if named := os.environ.get("PAPERCLIP_FOR_TESTS"):
        return named.split(",")
    skip_unless_installed()
    note, lock = folder / "paperclip.addresses", Lock(folder / "paperclip.lock")
    assert lock.wait(300)
    try:
        if not note.exists():
            note.write_text(_kept(run, "local_trusted")[1])
        return note.read_text().split(",")
    finally:
        lock.release()


def keep(run=None, mode="local_trusted"):
    process = psutil.Process(run and int(run))
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), _started(mode) as addresses, suppress(psutil.NoSuchProcess):
        print(",".join(addresses), flush=True)
        while process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)


if __name__ == "__main__":
    keep(*sys.argv[1:])
