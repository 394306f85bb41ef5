import pytest

from tests.support.reporting import Firm


@pytest.fixture
def firm(tmp_path, issuer, company, keyring_environment, model):
    with Firm(tmp_path, issuer, keyring_environment, model) as made:
        yield made
