"""The daemon's own limits. Its workers inherit the priority, and `app.base.worker` holds them to their caps."""

import sys
from contextlib import suppress

import psutil

from app.base.settings import Limits

if sys.platform == "win32":
    PRIORITIES = {
        "normal": psutil.NORMAL_PRIORITY_CLASS,
        "low": psutil.BELOW_NORMAL_PRIORITY_CLASS,
        "lowest": psutil.IDLE_PRIORITY_CLASS,
    }
else:
    PRIORITIES = {"normal": 0, "low": 5, "lowest": 19}


def set_priority(process: psutil.Process, limits: Limits) -> None:
    with suppress(psutil.AccessDenied):  # only an administrator can raise it again, so that takes a restart
        process.nice(PRIORITIES[limits.cpu_priority])


def memory_mb(process: psutil.Process) -> float:
    return round(process.memory_info().rss / 2**20, 1)
