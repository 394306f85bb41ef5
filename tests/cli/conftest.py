import pytest


@pytest.fixture
def deskhand(deskhand):
    """Each command is a new process, as people run it."""
    deskhand.quick_commands = False
    return deskhand
