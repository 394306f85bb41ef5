import pytest

from tests.support.directives import Directed


@pytest.fixture
def own(deskhand, model):
    return Directed(deskhand, model)


@pytest.fixture(params=["own", "paperclip"])
def team(request, deskhand, model):
    return Directed(deskhand, model, request.getfixturevalue("paperclip") if request.param == "paperclip" else None)
