"""Whose work this is."""

import psutil


def os_account() -> str:
    """From the system and not from the environment, which anything can set."""
    return psutil.Process().username()
