import pytest

from tests.support.person import Person


@pytest.fixture
def on_desktop(on_desktop):
    """Each program is a new process, as people run it."""
    on_desktop.quick = False
    return on_desktop


@pytest.fixture
def person(on_desktop):
    with Person(on_desktop.environment) as person:
        yield person


@pytest.fixture
def started(on_desktop, person):
    """Deskhand as its one command leaves it: the window has the focus, and the hotkeys are held."""
    on_desktop.run()
    person.wait_for_focus()
    person.see("How can I help?")
    return on_desktop
