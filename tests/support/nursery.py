"""The real daemon, forked from a process that has done the imports, which are most of what a short test costs.

It has no supervisor. Tests of starting, stopping and restarting set `Installation.quick` to false.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import tempfile
import threading
import time
from unittest.mock import patch

from app.base.lock import Lock
from app.base.paths import Paths
from app.base.programs import open_log
from app.daemon.daemon import Daemon
from app.protocol.launch import supervision

LATER = (
    *("app.models.provider", "httpcore", "truststore", "tenacity", "anyio._backends._asyncio", "tomlkit"),
    *("app.connectors.sdk.connection", "app.identity.flows", "keyring.backends.SecretService", "jsonschema"),
    *("apscheduler.schedulers.asyncio", "cronsim", "tests.support.mortal", "imapclient", "yaml"),
    *("app.projects.room", "app.projects.sync.watching", "app.forge.embedded", "app.forge.client.forge"),
    *("app.projects.memory.signs", "app.projects.memory.tools", "app.projects.work.kit", "app.systools.skills.kit"),
    *(f"app.systools.{kit}.kit" for kit in ("files", "tables", "office", "calendar", "mail", "web", "apps")),
)
"""What the daemon imports on first use."""


def start(environment, first=None):
    """`first` is called in the new process."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, *LATER, "tests.support.validators"])
    process = context.Process(target=_live, args=(environment, first), daemon=True)
    with patch.dict(os.environ):
        os.environ.pop("DESKHAND_HOME", None)  # or the server would be ended with that installation
        process.start()
    return process


def _live(environment, first):
    os.environ.clear()
    os.environ.update(environment)
    os.setsid()
    time.tzset()
    tempfile.tempdir = None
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
