import sqlite3
import subprocess
from contextlib import closing, suppress

import pytest

from app.protocol.conversations import Ask
from app.protocol.health import GetStatus
from tests.support.waiting import until


def make_newer(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")


@pytest.mark.parametrize(
    ("spoil", "words"), [(lambda path: path.write_bytes(b"x" * 9000), "damaged"), (make_newer, "newer")]
)
@pytest.mark.peer_fault(1, 3)
def test_data_that_cannot_be_opened_is_never_shown_as_an_empty_history(deskhand, spoil, words):
    deskhand.run("ask", "Remember me")
    deskhand.run("stop")
    good = deskhand.paths.database.read_bytes()
    spoil(deskhand.paths.database)
    for command in (["start"], ["status"], ["task", "list"], ["conversation", "list"], ["ask", "Hello"]):
        assert words in deskhand.run(*command, status=1).stderr
    assert words in deskhand.run("doctor").stdout
    deskhand.paths.database.write_bytes(good)
    assert "Remember me" in deskhand.run("conversation", "list").stdout


@pytest.mark.peer_fault(3)
def test_a_full_disk_is_said_aloud_and_work_goes_on_when_there_is_room(deskhand, model):
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=4m", "none", deskhand.home], capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root")
    try:
        deskhand.configure(model=model)
        held = model.held("An answer")
        task = deskhand.call(Ask(text="Hello"))
        until(lambda: model.requests)
        with suppress(OSError):
            (deskhand.home / "filler").write_bytes(bytes(5 * 2**20))
        held.hold.set()
        assert "is full" in until(lambda: deskhand.call(GetStatus()).problem)
        assert "is full" in deskhand.run("ask", "More", status=1).stderr
        assert "Hello" in deskhand.run("conversation", "list").stdout
        (deskhand.home / "filler").unlink()
        assert deskhand.wait(task).state == "done"
        assert deskhand.call(GetStatus()).problem is None
    finally:
        deskhand.close()
        subprocess.run(["umount", "--lazy", deskhand.home], check=True)


@pytest.mark.peer_fault(1)
def test_a_database_that_went_missing_is_put_on_record(deskhand):
    deskhand.run("grant", "add", deskhand.files)
    deskhand.run("stop")
    deskhand.paths.database.unlink()
    assert [record["tool"] for record in deskhand.json("audit")] == ["grant_folder", "new_database"]
