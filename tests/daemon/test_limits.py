import pytest

from app.protocol.conversations import Ask
from app.protocol.health import GetStatus
from tests.support.pdf import OFFICE_MOVE, pdf
from tests.support.waiting import until


@pytest.mark.parametrize(
    ("limit", "words"), [("worker_memory_mb = 5", "5 MB of memory"), ("worker_seconds = 0.01", "0.01 seconds")]
)
@pytest.mark.peer_fault(13)
def test_a_worker_past_its_limit_is_ended_and_its_task_says_why(deskhand, model, limit, words):
    deskhand.configure(f"[limits]\n{limit}", model)
    file = deskhand.file("long.pdf", pdf(*["A line of the report.\n" * 40] * 2000))
    task = deskhand.summarize(file)
    assert task.state == "failed" and words in task.error and limit.split()[0] in task.error
    until(lambda: not deskhand.daemon.children())
    deskhand.configure(model=model)
    assert deskhand.summarize(deskhand.file("move.pdf", OFFICE_MOVE)).state == "done"


def test_only_so_many_tasks_run_at_once(deskhand, model):
    deskhand.configure("[limits]\ntasks_at_once = 2", model)
    first, _ = model.held(), model.held()
    tasks = [deskhand.call(Ask(text="Hello")) for _ in range(3)]
    until(lambda: len(model.requests) == 2)
    assert deskhand.call(GetStatus()).tasks == {"queued": 1, "running": 2, "waiting": 0}
    first.hold.set()
    assert deskhand.wait(tasks[2]).state == "done"


def test_the_daemon_and_its_workers_run_at_the_priority_that_is_set(deskhand):
    deskhand.configure('[limits]\ncpu_priority = "lowest"')
    deskhand.run("extract", deskhand.file("a.txt", "words"))
    assert [process.nice() for process in (deskhand.daemon, *deskhand.daemon.children())] == [19, 19]
