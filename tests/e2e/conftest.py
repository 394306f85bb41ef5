import pytest

from tests.support.person import Person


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
