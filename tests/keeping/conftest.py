from zipfile import ZipFile

import pytest

from app.protocol.keeping import ExportData


@pytest.fixture
def export(tmp_path_factory):
    """Gives the files of an installation's export, by name."""

    def export(deskhand):
        exported = deskhand.call(ExportData(path=str(tmp_path_factory.mktemp("export") / "mine.zip")))
        with ZipFile(exported.path) as archive:
            assert len({*archive.namelist()}) == exported.files
            return {name: archive.read(name) for name in archive.namelist()}

    return export
