import pytest

from tests.support.policy import Administrator


@pytest.fixture
def admin(deskhand, tmp_path):
    return Administrator(deskhand, tmp_path)
