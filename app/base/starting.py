"""What makes the start of a view or of the daemon quicker."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def briskly() -> Iterator[None]:
    """For imports. They make little garbage, yet looking for it takes a tenth of their time, and again at the exit."""
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"  # it would read every package's entry points
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
