from contextlib import suppress
from functools import partial

from app.protocol.client import Client, Disconnected
from app.protocol.conversations import Ask
from app.protocol.tasks import ListTasks
from tests.support import nursery
from tests.support.model import call
from tests.support.project_kills import PLACES, die_at
from tests.support.waiting import until


def test_a_task_that_is_killed_again_and_again_keeps_its_checkout_and_saves_once(deskhand, model, share):
    project = share(deskhand, "Launch", {"plan.md": "Plan"})
    deskhand.disconnect()
    deskhand.run("stop")
    model.otherwise = lambda request: (
        "Done." if request["messages"][-1]["role"] == "tool" else call("write_file", path="new.md", content="New")
    )

    def submitted():
        with suppress(Disconnected), Client(deskhand.paths.socket) as client:
            client.call(ListTasks()) or client.call(Ask(text="Work", project="Launch"))
            return True
        return not daemon.is_alive()

    for place in PLACES:
        daemon = nursery.start(deskhand.environment, partial(die_at, place))
        until(submitted)
        daemon.join(30)
        assert daemon.exitcode == -9, place

    (task,) = deskhand.call(ListTasks())
    assert task.answer == "Done." and len(model.requests) == 2 and project.given_back()
    assert [each.agent for each in project.history()] == ["Chat", ""]
    assert project.cards(task) == [project.folder / "new.md"] and project.read("new.md") == "New"
    outcomes = [each["outcome"] for each in deskhand.audit() if each["step"] == "save1"]
    assert outcomes == ["unknown", "unknown", "allowed"]
    assert not deskhand.undo(task).left and not (project.folder / "new.md").exists()
