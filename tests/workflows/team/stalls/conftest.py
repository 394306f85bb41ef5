import pytest

from tests.support.stalls import Watched


@pytest.fixture
def own(deskhand, model):
    yield Watched(deskhand, model)
    assert "Traceback" not in deskhand.logs()


@pytest.fixture(params=["own", "paperclip"])
def team(request, deskhand, model):
    yield Watched(deskhand, model, request.getfixturevalue("paperclip") if request.param == "paperclip" else None)
    assert "Traceback" not in deskhand.logs()
