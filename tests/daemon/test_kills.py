import sqlite3
from contextlib import closing, suppress
from itertools import count

import pytest

from app.protocol.audit import VerifyAudit
from app.protocol.client import Client, Disconnected
from app.protocol.tasks import ENDED, ListTasks, UndoTask
from tests.support import mortal
from tests.support.installation import Installation
from tests.support.ordeal import Ordeal
from tests.support.waiting import until

SEED = 3
STRIDE = 3
"""Odd, so that one share meets boundaries on both sides of a commit. The others take those between."""
SHARES = [0, *(pytest.param(share, marks=pytest.mark.long) for share in range(1, STRIDE))]


def connect(deskhand, daemon):
    def attempt():
        with suppress(Disconnected):
            return Client(deskhand.paths.socket)
        assert daemon.is_alive()
        return None

    return until(attempt)


def see_through(client, ordeal):
    def ended():
        task = next(iter(client.call(ListTasks())), None) or client.call(ordeal.request)
        if task.question:
            client.call(ordeal.answer(task.question))
        return task if task.state in ENDED else None

    return until(ended)


@pytest.mark.timeout(300)
@pytest.mark.parametrize("share", SHARES)
def test_a_kill_at_any_step_boundary_doubles_nothing_and_loses_nothing(tmp_path, model, share):
    """There is a boundary before and after each commit."""
    for boundary in count(share, STRIDE):
        with Installation(tmp_path / str(boundary)) as deskhand:
            deskhand.configure(model=model)
            ordeal = Ordeal(deskhand.files / "work", SEED)
            model.otherwise = ordeal.reply
            daemon = mortal.start(deskhand.environment, boundary)
            with suppress(Disconnected), connect(deskhand, daemon) as client:
                see_through(client, ordeal)
                daemon.kill()
                assert boundary > 60 and set(ordeal.counts().values()) == {1}
                return
            daemon.join()
            with closing(sqlite3.connect(deskhand.paths.database)) as database:
                paid = {
                    int(name[5:]) - 1 for (name,) in database.execute("SELECT name FROM steps WHERE name GLOB 'round?'")
                }
            ordeal.asked.clear()

            daemon = mortal.start(deskhand.environment)
            try:
                with connect(deskhand, daemon) as client:
                    task = see_through(client, ordeal)
                    assert task.answer == "Done.", (boundary, task)
                    assert set(ordeal.counts().values()) == {1} and not paid & set(ordeal.asked), boundary
                    assert set(ordeal.contents()) == {"new.txt", "old.txt", "there.txt", "ledger"}, boundary
                    settled = {line["step"] for line in deskhand.audit()}
                    assert len(settled) == 7 and not client.call(VerifyAudit()).faults, boundary
                    assert not client.call(UndoTask(id=task.id)).left and ordeal.contents() == ordeal.original, boundary
            finally:
                daemon.kill()
