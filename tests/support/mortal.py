"""The real daemon, which kills itself just before or just after its Nth commit."""

import asyncio
import multiprocessing
import os
import signal
from itertools import count

from app.base.database import Database
from app.base.lock import Lock
from app.base.paths import Paths
from app.daemon.daemon import Daemon
from app.protocol.launch import supervision

LATER = ("app.models.provider", "httpcore", "truststore", "tenacity", "anyio._backends._asyncio")
"""What the daemon imports with its first call to a model."""


def start(environment, boundary=None):
    """Forked from a process that has done the imports, so that a hundred lives take seconds."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, *LATER])
    process = context.Process(target=_live, args=(environment, boundary), daemon=True)
    process.start()
    return process


def _live(environment, boundary):
    os.environ.clear()
    os.environ.update(environment)
    passed = count()

    def reach_boundary():
        if next(passed) == boundary:
            os.kill(os.getpid(), signal.SIGKILL)

    def dying(method):
        def execute(database, sql, *values):
            alone = sql.startswith(("INSERT", "UPDATE", "DELETE")) and not database._connection.in_transaction
            if not (alone or sql == "COMMIT"):
                return method(database, sql, *values)
            reach_boundary()
            result = method(database, sql, *values)
            reach_boundary()
            return result

        return execute

    Database.run, Database.all = dying(Database.run), dying(Database.all)
    paths = Paths.find()
    paths.create()
    lock = Lock(supervision(paths).daemon_lock)
    assert lock.wait(10)
    asyncio.run(Daemon(paths).run(lambda: None))
