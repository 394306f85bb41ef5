import pytest

from tests.models.builtin.hub import running_hub


@pytest.fixture
def hub():
    with running_hub() as running:
        yield running
