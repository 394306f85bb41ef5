"""Recording from the default microphone, into memory only."""

import math
import sys
import threading
import time
from array import array

from app.base.language import tr
from app.base.problem import Problem
from app.base.programs import python_command
from app.desktop import deadline, sound
from app.desktop.sound.recorder import RATE

RECORDER = "app.desktop.sound.recorder"
MOST_SECONDS = 300
BLOCK = 2 * RATE // 20
PATIENCE_SECONDS = 10
QUIETEST_DECIBELS = -50
ALLOW = {
    "win32": tr(" Desktop apps must be allowed under Settings, Privacy, Microphone."),
    "darwin": tr(" Deskhand must be allowed under System Settings, Privacy & Security, Microphone."),
}.get(sys.platform, "")
MISSING = tr(
    "No microphone was found. Connect one, and choose it as the input in your sound settings.{allow}", allow=ALLOW
)
SILENT = tr(
    "The microphone does not answer. Connect it again, or choose another in your sound settings.{allow}", allow=ALLOW
)


class Recording:
    """Begins at once, and never blocks."""

    def __init__(self) -> None:
        self.level = 0.0
        """How loud it is just now, from 0 to 1."""
        self._sound = bytearray()
        self._heard_at = time.monotonic()
        self._process = sound.start(python_command(RECORDER))
        self._reader = threading.Thread(target=self._read, name="microphone", daemon=True)
        self._reader.start()

    @property
    def seconds(self) -> float:
        return len(self._sound) / 2 / RATE

    @property
    def over(self) -> bool:
        """Whether it has reached its limit or lost the microphone."""
        return not self._reader.is_alive() or time.monotonic() - self._heard_at > PATIENCE_SECONDS

    def finish(self) -> bytes:
        """Closes the microphone, and gives one channel of 16-bit samples at 16 kHz."""
        over = self.over
        self._process.kill()
        if over and not self._sound:
            raise Problem(MISSING if self._process.returncode == 1 else SILENT)
        return bytes(self._sound)

    def discard(self) -> None:
        self._process.kill()

    def _read(self) -> None:
        with self._process as process:
            assert process.stdout
            while self.seconds < MOST_SECONDS and len(block := process.stdout.read(BLOCK)) == BLOCK:
                self._sound += block
                self._heard_at = time.monotonic()
                peak = max(1, *map(abs, array("h", block))) / 2**15
                self.level = max(0, 1 - 20 * math.log10(peak) / QUIETEST_DECIBELS)


def describe() -> str:
    done = deadline.run(python_command(RECORDER, "--check"), PATIENCE_SECONDS, SILENT)
    if done.returncode:
        raise Problem(MISSING)
    return tr("Dictation uses the default input of {stdout}.", stdout=done.stdout.decode().strip())
