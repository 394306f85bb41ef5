from pathlib import Path

import pytest

from app.base.durable import copy_durably

PLACEHOLDER = Path("/sys/class/net/lo/mtu")
"""Like a cloud placeholder, it has a size and yields fewer bytes."""


@pytest.mark.skipif(not PLACEHOLDER.exists(), reason="there is no such file here")
def test_a_file_that_yields_less_than_its_size_is_not_taken_for_copied(tmp_path):
    with pytest.raises(OSError, match="online only"):
        copy_durably(PLACEHOLDER, tmp_path / "copy")
    assert not list(tmp_path.iterdir())
