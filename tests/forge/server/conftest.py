import pytest

from tests.forge.behaviour import LIMITS, Office
from tests.support.forge_server import TeamForge


@pytest.fixture(scope="package")
def full(tmp_path_factory, issuer, stores):
    with TeamForge(tmp_path_factory.mktemp("full"), issuer, stores, limits=LIMITS.model_dump()) as forge:
        yield forge.start()


@pytest.fixture
async def site(full):
    full.company.state(seconds=600)
    yield full
    await full.close_clients()


@pytest.fixture
def office(site, tmp_path):
    return Office(site, tmp_path)
