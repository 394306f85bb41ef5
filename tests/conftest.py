import os

import pytest

# No test may touch the desktop, keyring or installation of whoever runs it.
for name in ("DISPLAY", "WAYLAND_DISPLAY", "SWAYSOCK", "XDG_SESSION_TYPE", "XDG_CURRENT_DESKTOP", "DESKHAND_HOME"):
    os.environ.pop(name, None)
os.environ["DBUS_SESSION_BUS_ADDRESS"] = "unix:path=/nonexistent"
os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture
def anyio_backend():
    return "asyncio"
