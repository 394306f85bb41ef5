"""Holds the instance lock, watches the daemon's heartbeat and restarts it. On the standard library alone.

The daemon writes a byte to its standard output for each beat. A line on its standard input tells it to stop, and
the end of that input tells it that the supervisor died.
"""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from app.base import installed
from app.base.clock import AwakeTimer
from app.base.language import OVERRIDE, system_tag, tr
from app.base.lock import Lock
from app.base.programs import python_command
from app.base.supervision import Supervision

TICK_SECONDS = 0.5
FROZEN_SECONDS = 12
GRACE_SECONDS = 5
STEADY_SECONDS = 30
"""A daemon that lived this long was not in a crash loop."""
FREE_RESTARTS = 5
FIRST_WAIT_SECONDS = 5
LONGEST_WAIT_SECONDS = 300
INHERITED = "--holds-the-lock"


class Supervisor:
    def __init__(self, files: Supervision) -> None:
        self._files = files
        self._signalled = False

    def run(self) -> bool:
        """Says whether it ended to make way for another version."""
        signal.signal(signal.SIGTERM, self._on_signal)
        for leftover in (self._files.start, self._files.stop, self._files.trouble):
            leftover.unlink(missing_ok=True)
        crashes = 0
        while not self._stopping():
            if installed.replaced():
                return True
            crashes = 1 if self._watch_daemon() > STEADY_SECONDS else crashes + 1
            if crashes > FREE_RESTARTS and not self._stopping() and self._back_off(crashes - FREE_RESTARTS):
                crashes = 0
        return False

    def _on_signal(self, *_: object) -> None:
        self._signalled = True

    def _stopping(self) -> bool:
        return self._signalled or self._files.stop.exists() or not self._files.lock.exists() or installed.removed()

    def _watch_daemon(self) -> float:
        """Runs one daemon to its end, and says for how many seconds it was beating."""
        daemon = subprocess.Popen(
            python_command("app.daemon.main"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
            env=os.environ | {OVERRIDE: self._files.trays_language() or system_tag()},
        )
        assert daemon.stdin and daemon.stdout
        beats: queue.SimpleQueue[bool] = queue.SimpleQueue()
        threading.Thread(target=_hear, args=(daemon, beats), daemon=True).start()
        awake = AwakeTimer()
        last_beat = 0.0
        while daemon.poll() is None and awake.seconds() - last_beat < FROZEN_SECONDS:
            if self._stopping():
                with suppress(OSError, subprocess.TimeoutExpired):
                    daemon.stdin.write(b"stop\n")
                    daemon.wait(GRACE_SECONDS)
                break
            with suppress(queue.Empty):
                if not beats.get(timeout=TICK_SECONDS):
                    break
                last_beat = awake.seconds()
        _end_with_children(daemon)
        daemon.stdin.close()
        return last_beat

    def _back_off(self, times: int) -> bool:
        """Waits, and says whether the person ended the wait."""
        seconds = min(FIRST_WAIT_SECONDS * 2 ** min(times - 1, 10), LONGEST_WAIT_SECONDS)
        words = tr(
            "Deskhand keeps stopping, and waits {seconds} seconds before it tries again. Opening Deskhand or "
            "`deskhand start` tries at once. {log} may say why.",
            seconds=seconds,
            log=self._files.log,
        )
        self._files.start.unlink(missing_ok=True)
        with suppress(OSError):  # a full disk may be the very cause
            self._files.trouble.write_text(words, encoding="utf-8")
        if times == 1:
            command = python_command("app.desktop.notifications", tr("Deskhand keeps stopping"), words)
            threading.Thread(target=subprocess.run, args=(command,), daemon=True).start()
        awake = AwakeTimer()
        while awake.seconds() < seconds and not (
            self._stopping() or self._files.start.exists() or installed.replaced()
        ):
            time.sleep(0.1)
        self._files.trouble.unlink(missing_ok=True)
        return self._files.start.exists()


def _hear(daemon: subprocess.Popen[bytes], beats: queue.SimpleQueue[bool]) -> None:
    assert daemon.stdout
    with daemon.stdout:
        while daemon.stdout.read(64):
            beats.put(True)
    beats.put(False)


def _end_with_children(daemon: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        if daemon.poll() is None:
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(daemon.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(daemon.pid, signal.SIGKILL)
    daemon.wait()


def main() -> None:
    files = Supervision(Path(sys.argv[1]), Path(sys.argv[2]))
    lock, inherited = Lock(files.lock), INHERITED in sys.argv[3:]
    if (inherited or lock.wait(0.2)) and Supervisor(files).run():
        if not inherited:
            lock.bequeath()  # so that at no moment does Deskhand look stopped
        installed.hand_over("app.daemon.supervisor", *sys.argv[1:3], INHERITED)


if __name__ == "__main__":
    main()
