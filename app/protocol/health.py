"""How the daemon and this desktop are doing."""

from app.protocol.wire import Data, Request


class Finding(Data):
    """One line of `deskhand doctor`."""

    topic: str
    """In English, since programs read it."""
    ok: bool
    detail: str
    fix: str = ""


class Status(Data):
    running: bool
    pid: int | None = None
    heartbeat_seconds_ago: float | None = None
    memory_mb: float | None = None
    workers: int = 0
    workers_memory_mb: float = 0
    tasks: dict[str, int] = {}
    """How many are queued, running and waiting."""
    problem: str | None = None


class GetStatus(Request[Status]):
    method = "daemon.status"


class Diagnose(Request[list[Finding]]):
    method = "daemon.diagnose"
