import pytest

from app.base.settings import Settings
from app.documents.reader import Reader


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
async def reader(anyio_backend):
    reader = Reader(Settings)
    yield reader
    await reader.close()


@pytest.fixture
def read(reader, tmp_path):
    """Saves bytes under a name and reads that file."""

    async def read(name, data, **options):
        (tmp_path / name).write_bytes(data)
        return await reader.read(tmp_path / name, **options)

    return read
