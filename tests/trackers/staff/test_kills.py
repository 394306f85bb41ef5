from contextlib import suppress
from threading import Event

import pytest

from app.protocol.client import Disconnected
from app.protocol.items import AddItem, Change, ChangeItem, GetItem, NewItem
from app.protocol.staff import ListAgents, Position, SaveAgent
from tests.daemon.test_kills import connect
from tests.support import mortal
from tests.support.installation import Installation
from tests.support.model import Reply, call
from tests.support.waiting import until
from tests.trackers.staff.conftest import to

STRIDE = 5
SHARES = [(29, 1000), *(pytest.param(first, STRIDE, marks=pytest.mark.long) for first in range(STRIDE))]


def see_through(client, folder):
    """Ada hangs, and the item goes to Bo. All of it can be asked for again."""
    for name in {"Ada", "Bo"} - {each.name for each in client.call(ListAgents())}:
        client.call(SaveAgent(position=Position(name=name, folders=[str(folder)])))
    item = client.call(AddItem(item=NewItem(title="Write it", assignee=to("Ada")), key="add"))
    until(lambda: client.call(GetItem(id=item.id)).item.started)
    client.call(ChangeItem(id=item.id, change=Change(assignee=to("Bo")), key="give"))
    return until(lambda: (found := client.call(GetItem(id=item.id))).item.status == "done" and found)


@pytest.mark.timeout(600)
@pytest.mark.parametrize(("first", "stride"), SHARES)
def test_a_kill_at_any_commit_neither_doubles_nor_loses_a_run(tmp_path, model, first, stride):
    def reply(request):
        if "tools" not in request:
            return "finished"
        if "You are Ada" in request["messages"][1]["content"]:
            return Reply(hold=over)
        return "Written." if request["messages"][-1]["role"] == "tool" else call("write_file", path="a", content="A")

    model.otherwise, over = reply, Event()
    for boundary in range(first, 1000, stride):
        with Installation(tmp_path / str(boundary)) as deskhand:
            deskhand.configure("[team.stalls]\non = false", model)
            daemon, found = mortal.start(deskhand.environment, boundary), None
            with suppress(Disconnected), connect(deskhand, daemon) as client:
                found = see_through(client, deskhand.files)
            daemon.kill()
            daemon.join()
            if found:
                assert boundary > 50
                break
            daemon = mortal.start(deskhand.environment)
            try:
                with connect(deskhand, daemon) as client:
                    found = see_through(client, deskhand.files)
            finally:
                daemon.kill()
            assert [(it.agent, it.state) for it in found.attempts] == [("Ada", "cancelled"), ("Bo", "done")], boundary
            assert [it.text for it in found.comments] == ["Written."], boundary
            assert (deskhand.files / "a").read_text() == "A"
    over.set()
