import os

import pytest

from tests.support.installation import Installation
from tests.support.model import ScriptedModel
from tests.support.x11 import virtual_desktop

# No test may touch the desktop, keyring or installation of whoever runs it.
for name in ("DISPLAY", "WAYLAND_DISPLAY", "SWAYSOCK", "XDG_SESSION_TYPE", "XDG_CURRENT_DESKTOP", "DESKHAND_HOME"):
    os.environ.pop(name, None)
os.environ["DBUS_SESSION_BUS_ADDRESS"] = "unix:path=/nonexistent"
os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def model():
    scripted = ScriptedModel()
    yield scripted
    scripted.close()


@pytest.fixture
def deskhand(tmp_path, model):
    """An installation without a display, on the scripted model. Its daemon starts on first use."""
    with Installation(tmp_path) as installation:
        installation.configure(model=model)
        yield installation


@pytest.fixture
def on_desktop(tmp_path, model):
    """The same on an X11 desktop of its own."""
    with virtual_desktop() as environment, Installation(tmp_path, environment) as installation:
        installation.configure(model=model)
        yield installation
