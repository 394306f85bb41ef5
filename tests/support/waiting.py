import time


def until(condition, seconds=30, what=None):
    """Waits for the condition to give something true, and returns that."""
    began = time.monotonic()
    while not (found := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, f"gave up waiting for {what or condition}"
        time.sleep(min(0.02 + waited / 10, 0.1))  # each look takes time from the work that is waited for
    return found
