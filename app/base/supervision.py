"""The files through which views and the supervisor talk. They work even while the daemon is frozen or keeps failing.

On the standard library alone, as the supervisor uses it.
"""

from pathlib import Path

from app.base.lock import Lock
from app.base.programs import python_command, start_detached


class Supervision:
    def __init__(self, run: Path, logs: Path) -> None:
        self.lock = run / "supervisor.lock"
        self.daemon_lock = run / "daemon.lock"
        self.start = run / "start"
        """Ends the wait after a crash loop."""
        self.stop = run / "stop"
        self.trouble = run / "trouble"
        """Holds a sentence for the person while the supervisor waits."""
        self.language = run / "language"
        """Holds the language of the last tray, which each daemon is then started in."""
        self.log = logs / "daemon.log"

    def active(self) -> bool:
        return Lock(self.lock).taken() or Lock(self.daemon_lock).taken()

    def launch(self) -> None:
        """Of several supervisors that are launched at once, one gets the lock and the others leave."""
        command = python_command("app.daemon.supervisor", str(self.lock.parent), str(self.log.parent))
        start_detached(command, self.log)

    def problem(self) -> str | None:
        return _read(self.trouble)

    def trays_language(self) -> str | None:
        return _read(self.language)


def _read(file: Path) -> str | None:
    try:
        return file.read_text(encoding="utf-8") or None
    except FileNotFoundError:
        return None
