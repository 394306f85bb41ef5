import os
from unittest.mock import patch

import pytest

from tests.support.sway import sway_desktop
from tests.support.x11 import virtual_desktop


@pytest.fixture(scope="module")
def x11_environment():
    with virtual_desktop(VD_KEYRING="none") as environment:
        yield environment


@pytest.fixture(scope="module")
def sway_environment():
    with sway_desktop(
        outputs=["resolution 800x600 position 0 0", "resolution 1200x1000 scale 2 position 800 0"]
    ) as found:
        yield found


@pytest.fixture
def x11(x11_environment):
    """Moves this process to an X11 desktop, which the tests of one file share."""
    with patch.dict(os.environ, x11_environment):
        yield x11_environment


@pytest.fixture
def sway(sway_environment):
    """Moves this process to a Wayland desktop with a plain monitor and, to its right, one at scale 2."""
    with patch.dict(os.environ, sway_environment):
        yield sway_environment


@pytest.fixture(params=["x11", "sway"])
def desktop(request):
    return request.getfixturevalue(request.param)
