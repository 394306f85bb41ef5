"""The child's side of a worker. `app.base.worker` describes the exchange."""

import json
import os
import queue
import shutil
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from app.base.problem import Problem

Report = Callable[[Any], None]


def serve(handle: Callable[[Any, Report], Any]) -> None:
    """Answers requests until the daemon is gone. `handle` gets a request and a way to report progress."""
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a library that prints must not break the exchange
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()

    def reply(**message: Any) -> None:
        replies.write(json.dumps(message) + "\n")
        replies.flush()

    while True:
        request = json.loads(requests.get())
        try:
            reply(result=handle(request, lambda progress: reply(progress=progress)))
        except Problem as problem:
            reply(problem=str(problem))


def _listen(requests: queue.SimpleQueue[bytes]) -> None:
    """Reads even while a request is worked on, because the end of input is how a child learns that the daemon died."""
    for line in os.fdopen(os.dup(sys.stdin.fileno()), "rb"):
        requests.put(line)
    import psutil

    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            child.kill()
    shutil.rmtree(os.environ["DESKHAND_SCRATCH"], ignore_errors=True)
    os._exit(0)
