"""Memory that goes back to the system."""

import ctypes
import sys

M_MMAP_THRESHOLD = -3
LARGE = 2**20


def return_large_blocks() -> None:
    """From now on, this process gives each large block back as it is freed.

    Left alone, glibc takes a freed screenshot as the size to keep in stock, for each thread and for good.
    """
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(M_MMAP_THRESHOLD, LARGE)
