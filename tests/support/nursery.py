"""The real daemon, command and forge server, forked from a process that has done the imports, most of their cost.

The daemon has no supervisor. Tests of starting, stopping and restarting set `Installation.quick` to false.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from functools import cache
from multiprocessing import forkserver
from pathlib import Path
from unittest.mock import patch

from app.base.lock import Lock
from app.base.paths import Paths
from app.base.programs import open_log
from app.cli.main import GROUPS, main
from app.daemon.daemon import Daemon
from app.protocol.launch import supervision
from tests.support import hatchery

LATER = (
    *(f"app.cli.{group}" for group in GROUPS),
    *("app.workflows.team.directives.methods", "app.workflows.team.directives.delivery", "tests.support.directives"),
    *(f"app.workflows.team.proposals.{part}" for part in ("methods", "rounds", "examining.filing")),
    *(f"app.trackers.staff.{each}" for each in ("methods", "work", "ending")),
    *("app.workflows.team.stalls.watcher", "app.trackers.own.tracker", "app.trackers.entries"),
    *("app.trackers.methods", "app.trackers.kit.writing", "tests.support.team"),
    *("app.workflows.meetings.follow.steps", "app.workflows.meetings.methods"),
    *("app.models.provider", "httpcore", "truststore", "tenacity", "anyio._backends._asyncio", "tomlkit"),
    *("app.connectors.sdk.connection", "app.identity.flows", "keyring.backends.SecretService", "jsonschema"),
    *("apscheduler.schedulers.asyncio", "cronsim", "tests.support.mortal", "imapclient", "yaml"),
    *("authlib.oauth2.rfc7636", "authlib.oidc.core", "httpcore2", "app.desktop.notifications"),
    *("app.desktop.notifications.freedesktop", "app.projects.work.saving", "encodings.utf_8_sig"),
    *("app.forge.__main__", "uvicorn.protocols.http.auto", "uvicorn.lifespan.on"),
    *("app.projects.room", "app.projects.sync.watching", "app.forge.embedded", "app.forge.client.forge"),
    *("app.projects.memory.signs", "app.projects.memory.tools", "app.projects.work.kit", "app.systools.skills.kit"),
    *("app.workflows.meetings.tencent.watcher", "app.workflows.meetings.tencent.listener"),
    *(f"app.systools.{kit}.kit" for kit in ("files", "tables", "office", "calendar", "mail", "web", "apps")),
)
"""What they import on first use."""
STREAMS = {"stdin": "r", "stdout": "w", "stderr": "w"}
_forking = threading.Lock()


def start(environment, first=None):
    """Starts a daemon. `first` is called in the new process. Its workers come from the `hatchery`."""
    return _fork(_live, {**environment, **hatchery.environment(hatchery.WORKERS, environment)}, first)


def run(command, env, cwd, input, timeout):
    """Runs `deskhand` as `subprocess.run` would, with its output captured as text."""
    with tempfile.TemporaryDirectory() as folder:
        given, output, errors = (Path(folder, name) for name in STREAMS)
        given.write_text(input)
        process = _fork(_obey, env, cwd, folder, list(map(str, command)))
        try:
            process.join(timeout)
            if process.exitcode is None:
                raise subprocess.TimeoutExpired(command, timeout)
        finally:
            process.kill()
        return subprocess.CompletedProcess(command, process.exitcode, output.read_text(), errors.read_text())


class Forge:
    """`python -m app.forge` in a session of its own, with as much of `subprocess.Popen` as tests use."""

    def __init__(self, command, environment, log):
        log.write_text("")
        environment = {**environment, **hatchery.environment(hatchery.WORKERS, environment)}
        self._process = _fork(_host, environment, Path.cwd(), log, command[command.index("app.forge") :])
        self.pid, self.terminate = self._process.pid, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self.poll()


@cache
def _context():
    # Without xdist, each fork runs pytest's script again up to its main block.
    forkserver.set_forkserver_preload([__name__, *LATER, "pytest", "tests.support.warm"])
    with patch.dict(os.environ):
        os.environ.pop("DESKHAND_HOME", None)  # or the server would be ended with that installation
        forkserver.ensure_running()
    return multiprocessing.get_context("forkserver")


def _fork(target, *arguments):
    with _forking:
        process = _context().Process(target=target, args=arguments, daemon=True)
        process.start()
    return process


def _settle(environment):
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    tempfile.tempdir = None


def _obey(environment, cwd, folder, command):
    _settle(environment)
    os.chdir(cwd)
    for number, (name, mode) in enumerate(STREAMS.items()):
        with Path(folder, name).open(mode) as file:
            os.dup2(file.fileno(), number)
    sys.stdin, sys.argv = os.fdopen(0, encoding="utf-8", errors="surrogateescape"), command
    sys.exit(main())


def _host(environment, cwd, log, words):
    os.setsid()
    _settle(environment)
    os.chdir(cwd)
    with log.open("a") as file:
        os.dup2(file.fileno(), 1), os.dup2(file.fileno(), 2)
    sys.argv = words
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    sys.exit(sys.modules["app.forge.__main__"].main())


def _live(environment, first):
    _settle(environment)
    os.setsid()
    paths = Paths.find()
    paths.create()
    files = supervision(paths)
    os.chdir(paths.logs)
    with open_log(files.log) as log:
        os.dup2(log.fileno(), 1), os.dup2(log.fileno(), 2)
    logging.basicConfig(format="%(asctime)s %(name)s: %(message)s")
    files.stop.unlink(missing_ok=True)
    lock = Lock(files.daemon_lock)
    assert lock.wait(10)
    if first:
        first()
    loop, daemon = asyncio.new_event_loop(), Daemon(paths)

    def heed_stop():
        while not files.stop.exists():
            time.sleep(0.05)
        loop.call_soon_threadsafe(daemon.stopping.set)

    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=heed_stop, daemon=True).start()
    loop.run_until_complete(daemon.run(lambda: None))
    os._exit(0)
