"""What this computer's processor can give the model."""

import math
import platform
import sys
from importlib import import_module
from pathlib import Path

import psutil

from app.base.language import tr
from app.base.problem import Problem

QUOTA = Path("/sys/fs/cgroup/cpu.max")
MOST_THREADS = 16  # beyond this, memory is the limit and threads only wait for each other


def require_avx2() -> None:
    """llama.cpp's wheels for x86 are built with AVX2, and would die of an illegal instruction without it."""
    features = import_module("numpy._core._multiarray_umath").__cpu_features__  # what `numpy.show_runtime` prints
    if platform.machine().lower() in ("x86_64", "amd64") and not features["AVX2"]:
        raise Problem(
            tr(
                "The built-in model needs a processor with AVX2, which this computer or virtual machine lacks. "
                "Set up a provider's model in Settings."
            )
        )


def usable_cores(quota: Path = QUOTA) -> int:
    """Physical cores, within this process's affinity and its container's quota. One thread more slows all others."""
    counts = [MOST_THREADS, psutil.cpu_count(logical=False) or psutil.cpu_count() or 1]
    if sys.platform != "darwin":
        counts.append(len(psutil.Process().cpu_affinity()))
    if quota.exists():
        allowed, period = quota.read_text().split()
        if allowed != "max":
            counts.append(math.ceil(int(allowed) / int(period)))
    return min(counts)
