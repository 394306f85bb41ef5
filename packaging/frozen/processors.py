"""Keeps out a build of ggml that needs more of a processor than Deskhand checks for before it loads a model.

ggml is by default compiled for the processor at hand, so a new wheel could work here and crash on a person's computer.
"""

import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from terms import Unshippable

BEYOND_AVX2 = ("avx_vnni", "avx512", "amx_int8", "matmul_int8", "sve")
ASK = "import ctypes, sys; c = ctypes.CDLL(sys.argv[1]); print(*(n for n in sys.argv[2:] if c['ggml_cpu_has_' + n]()))"


def check(native: Iterable[Path]) -> None:
    """Each is asked in a process of its own, as several have the same name."""
    for file in native:
        # On Windows llama.cpp's module keeps these functions to itself.
        if "ggml-cpu" in file.name or (file.name.startswith("xllamacpp.") and sys.platform != "win32"):
            asked = subprocess.run([sys.executable, "-c", ASK, file, *BEYOND_AVX2], check=True, stdout=subprocess.PIPE)
            if needs := asked.stdout.decode().strip():
                raise Unshippable(f"{file} needs {needs}, which many processors lack. Pin another version.")
