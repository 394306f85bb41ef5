import pytest

from tests.support.slack import Slack


@pytest.fixture(params=["own", "paperclip"])
def either(request):
    """What a `Council` takes for each tracker."""
    return request.getfixturevalue("paperclip") if request.param == "paperclip" else None


@pytest.fixture
def slack():
    with Slack() as stand_in:
        yield stand_in
