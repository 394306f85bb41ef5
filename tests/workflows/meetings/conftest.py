import pytest

from tests.support.installation import Installation
from tests.support.meetings import Office
from tests.support.model import ScriptedModel


@pytest.fixture(scope="module")
def shared_office(tmp_path_factory, keyring_environment):
    model = ScriptedModel()
    with (
        Installation(tmp_path_factory.mktemp("office"), keyring_environment, quick=True) as deskhand,
        Office(deskhand, model) as office,
    ):
        yield office
    model.close()


@pytest.fixture
def office(shared_office):
    """One daemon serves all tests of a file."""
    shared_office.clear()
    yield shared_office
    assert not shared_office.slack.broken_rules + shared_office.wecom.broken_rules
    assert "Traceback" not in shared_office.deskhand.logs()
