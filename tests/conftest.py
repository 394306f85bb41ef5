import gc
import os
import re

import pytest

from tests.support import hatchery
from tests.support.company import Company, provider
from tests.support.installation import Installation
from tests.support.model import ScriptedModel
from tests.support.plain_server import PlainServer
from tests.support.sound import NO_SOUND
from tests.support.x11 import virtual_desktop

# No test may touch the desktop, keyring or installation of whoever runs it.
for name in (
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "SWAYSOCK",
    "XDG_SESSION_TYPE",
    "XDG_CURRENT_DESKTOP",
    "DESKHAND_HOME",
    "BROWSER",
):
    os.environ.pop(name, None)
os.environ["DBUS_SESSION_BUS_ADDRESS"] = "unix:path=/nonexistent"
os.environ.update(NO_SOUND)
os.environ["QT_QPA_PLATFORM"] = "offscreen"


def pytest_configure(config):
    config.addinivalue_line("markers", "long: an exhaustive or repeated run, left out unless `-m` names it")
    if "long" not in (chosen := config.option.markexpr):
        config.option.markexpr = f"({chosen}) and not long" if chosen else "not long"
        # Paperclip's pass over stranded work would cut into any test, twice a minute. Only long ones wait for it.
        os.environ["PAPERCLIP_PASS_SECONDS"] = "3600"
    if config.getoption("numprocesses", None):
        os.environ["HATCHERY"] = hatchery.address()


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What the tests import stays to the end, so looking through it for garbage is wasted, then and later."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_collection_modifyitems(items):
    """Folders with long tests begin and one with short tests ends, so that no worker is left to finish alone."""
    places = {"workflows": -2, "e2e": -1, "models": 1}
    items.sort(key=lambda item: places.get(item.nodeid.removeprefix("tests/").partition("/")[0], 0))
    for item in items:  # any of Paperclip's may be the one that waits for the server to start
        if "paperclip" in (*item.fixturenames, *re.split(r"\W", item.name)) and not item.get_closest_marker("timeout"):
            item.add_marker(pytest.mark.timeout(400))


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
    with Installation(tmp_path, quick=True) as installation:
        installation.configure(model=model)
        yield installation


@pytest.fixture
def on_desktop(tmp_path, model):
    """The same on an X11 desktop of its own."""
    with virtual_desktop() as environment, Installation(tmp_path, environment, quick=True) as installation:
        installation.configure(model=model)
        yield installation


@pytest.fixture(scope="session")
def keyring_environment():
    """Tests can share a keyring, since each installation has entries of its own."""
    with virtual_desktop(VD_TRAY="none") as environment:
        yield {name: value for name, value in environment.items() if name != "DISPLAY"}


@pytest.fixture
def with_keyring(tmp_path, model, keyring_environment):
    with Installation(tmp_path, keyring_environment, quick=True) as installation:
        installation.configure(model=model)
        yield installation


@pytest.fixture(scope="session")
def issuer():
    with provider() as address:
        yield address


@pytest.fixture
def company(issuer):
    made = Company(issuer)
    made.state(seconds=600, issued=[], refreshes=0)
    return made


@pytest.fixture
def team_forge(tmp_path_factory, issuer):
    """A team's server on SQLite and a folder, which takes the sign-ins of `company`."""
    from tests.support.forge_server import TeamForge

    with TeamForge(tmp_path_factory.mktemp("forge"), issuer, quick=True) as forge:
        yield forge.start()


@pytest.fixture(scope="session")
def stores(tmp_path_factory):
    """PostgreSQL and SeaweedFS, for `TeamForge(..., stores)`."""
    from tests.support.forge_server_stores import shared

    return shared(*_whole_run(tmp_path_factory))


@pytest.fixture(scope="session")
def paperclip_server(tmp_path_factory):
    from tests.support.paperclip_server import shared

    return shared(*_whole_run(tmp_path_factory))


@pytest.fixture
def paperclip(paperclip_server):
    """A new company on the real Paperclip server."""
    from tests.support.paperclip import Paperclip

    with Paperclip(*paperclip_server) as made:
        yield made


def _whole_run(tmp_path_factory):
    """The folder that all workers share, and the process that outlives them."""
    in_a_worker, folder = "PYTEST_XDIST_WORKER" in os.environ, tmp_path_factory.getbasetemp()
    return (folder.parent, os.getppid()) if in_a_worker else (folder, os.getpid())


@pytest.fixture
def documents(issuer):
    from tests.support.documents_server import DocumentServer

    with DocumentServer(issuer) as server:
        yield server


@pytest.fixture
def serve():
    """Starts a plain server with these tools."""
    servers = []
    yield lambda *tools, **options: servers.append(PlainServer(*tools, **options)) or servers[-1]
    for server in servers:
        server.close()
