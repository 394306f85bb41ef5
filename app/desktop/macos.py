"""macOS system libraries."""

import ctypes
from typing import Any


def function(framework: str, name: str, result: Any, *arguments: Any) -> Any:
    found = getattr(ctypes.CDLL(f"/System/Library/Frameworks/{framework}.framework/{framework}"), name)
    found.restype, found.argtypes = result, arguments
    return found
