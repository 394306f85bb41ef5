"""Stands between the daemon and a stdio server: `keeper MEGABYTES PROGRAM ARGUMENT...`.

It ends the server and all that it started when the daemon's pipe closes, so they die with the daemon. It holds them
to their memory, and passes on only whole messages of a bearable size. What the server prints besides may hold its
secrets, so that goes to no log: its end is the keeper's last message, which the daemon masks.
"""

import json
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO

import psutil

from app.base.encoding import guess
from app.base.family import adopt_orphans, end_all
from app.base.language import tr
from app.base.phrases import system_words

ENDED = "deskhand/ended"
LONGEST_MESSAGE = 16 * 2**20
MOST_NOISE = 64 * 2**20
"""Bytes that are no message, between two that are."""
NOISE_A_LINE = 500
LAST_WORDS = 8000
GRACE_SECONDS = 1
WATCH_SECONDS = 2
TOO_LARGE = tr(
    "It sent more than the {longest_message} MB that one reply may hold.", longest_message=LONGEST_MESSAGE // 2**20
)
FLOODED = tr("It sent far more than was asked for.")


class Keeper:
    def __init__(self, server: "subprocess.Popen[bytes]", megabytes: int) -> None:
        self._server = server
        self._megabytes = megabytes
        self._ends: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._orders: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._noise = 0
        self._printed = b""

    def run(self) -> None:
        signal.signal(signal.SIGTERM, lambda *_: self._ends.put(""))
        readers = [_thread(self._relay), _thread(self._drain)]
        for work in (self._listen, self._feed, self._watch):
            _thread(work)
        why = self._ends.get()
        end_all(self._server.pid)
        for reader in readers:
            reader.join(GRACE_SECONDS / 2)
        if not readers[0].is_alive():
            _say_last(why, _text(self._printed))

    def _listen(self) -> None:
        """Apart from `_feed`, so that a server which reads nothing cannot hide the daemon's death."""
        with suppress(OSError):
            while data := os.read(0, 2**16):
                self._orders.put(data)
        self._orders.put(b"")
        time.sleep(GRACE_SECONDS)
        self._ends.put("")

    def _feed(self) -> None:
        with suppress(OSError), _pipe(self._server.stdin) as pipe:
            while data := self._orders.get():
                pipe.write(data)
                pipe.flush()

    def _relay(self) -> None:
        with suppress(OSError):
            while self._noise <= MOST_NOISE and (line := _pipe(self._server.stdout).readline(LONGEST_MESSAGE + 1)):
                if len(line) > LONGEST_MESSAGE:
                    return self._ends.put(TOO_LARGE)
                if (line := line.removeprefix(b"\xef\xbb\xbf").strip()).startswith(b"{"):
                    self._noise = 0
                    sys.stdout.buffer.write(line + b"\n")
                    sys.stdout.buffer.flush()
                else:
                    self._keep(line + b"\n")
        return None

    def _drain(self) -> None:
        while self._noise <= MOST_NOISE and (data := os.read(_pipe(self._server.stderr).fileno(), 2**16)):
            self._keep(data)

    def _keep(self, data: bytes) -> None:
        self._printed = (self._printed + data)[-LAST_WORDS:]
        self._noise += len(data) + NOISE_A_LINE
        if self._noise > MOST_NOISE:
            self._ends.put(FLOODED)

    def _watch(self) -> None:
        _thread(lambda: self._ends.put(tr("Its program ended with the status {server}.", server=self._server.wait())))
        while True:
            time.sleep(WATCH_SECONDS)
            with suppress(psutil.Error):
                if sum(each.memory_info().rss for each in psutil.Process().children(True)) > self._megabytes * 2**20:
                    self._ends.put(
                        tr("It needed more than limits.connector_memory_mb = {megabytes}.", megabytes=self._megabytes)
                    )


def _pipe(pipe: IO[bytes] | None) -> IO[bytes]:
    assert pipe
    return pipe


def _thread(work: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def _text(printed: bytes) -> str:
    return printed.decode((None if printed.isascii() else guess(printed)[0]) or "utf-8", errors="replace")


def _say_last(why: str, printed: str) -> None:
    with suppress(OSError):
        print(json.dumps({"jsonrpc": "2.0", "method": ENDED, "params": {"why": why, "printed": printed}}), flush=True)


def main() -> None:
    megabytes, program, *arguments = sys.argv[1:]
    adopt_orphans()
    try:
        server = subprocess.Popen(
            [shutil.which(program) or program, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
    except OSError as error:
        _say_last(
            tr(
                "Its program {program} cannot be started ({strerror}). Install it, or correct the command.",
                program=program,
                strerror=system_words(error),
            ),
            "",
        )
    else:
        Keeper(server, int(megabytes)).run()
    os._exit(0)


if __name__ == "__main__":
    main()
