import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from app.daemon import supervisor
from app.protocol.conversations import Ask
from tests.support.waiting import until


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def next_daemon(deskhand, old):
    """Looks only at the processes, so that no command prompts the restart."""
    return until(lambda: [each for each in deskhand.processes("app.daemon.main") if each.pid != old.pid], 60)[0]


@pytest.mark.peer_fault(3)
def test_starts_at_once_give_one_daemon(deskhand):
    with ThreadPoolExecutor() as pool:
        pids = {status["pid"] for status in pool.map(lambda _: deskhand.json("start"), range(4))}
    assert pids == {each.pid for each in deskhand.processes("app.daemon.main")} and len(pids) == 1
    until(lambda: len(deskhand.processes("app.daemon.supervisor")) == 1)


def test_status_starts_nothing_and_stop_ends_everything(deskhand):
    status = deskhand.json("status")
    assert (status["running"], status["pid"]) == (False, None)
    assert not deskhand.processes()
    deskhand.run("extract", deskhand.file("a.txt", "words"))
    status = deskhand.json("status")
    assert status["running"] and status["memory_mb"] > 10 and status["heartbeat_seconds_ago"] is not None
    assert status["tasks"] == {"queued": 0, "running": 0, "waiting": 0} and status["workers"] == 1
    deskhand.run("stop")
    until(lambda: not deskhand.processes())


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGTERM, signal.SIGSTOP])
def test_a_killed_or_frozen_daemon_comes_back_and_its_children_die(deskhand, blow):
    deskhand.run("extract", deskhand.file("a.txt", "words"))
    old = deskhand.daemon
    (worker,) = old.children()
    worker.suspend()  # so that it cannot leave by itself
    old.send_signal(blow)
    new = next_daemon(deskhand, old)
    until(lambda: gone(old) and gone(worker))
    assert until(lambda: deskhand.json("status")["pid"]) == new.pid


def test_children_die_even_when_the_supervisor_dies_too(deskhand):
    deskhand.run("extract", deskhand.file("a.txt", "words"))
    daemon = deskhand.daemon
    family = [daemon.parent(), daemon]
    for process in family:
        process.suspend()
    for process in family:
        process.kill()
    until(lambda: not deskhand.processes(), 5)


def test_a_daemon_whose_supervisor_died_gets_a_new_one_and_finishes_its_work(deskhand, model):
    model.held()
    task = deskhand.call(Ask(text="Hello"))
    until(lambda: model.requests)
    old = deskhand.daemon
    old.parent().kill()
    assert "app.daemon.supervisor" in next_daemon(deskhand, old).parent().cmdline()
    deskhand.disconnect()
    assert deskhand.wait(task).answer == "Done."


def test_sleep_is_not_a_freeze(deskhand):
    daemon = deskhand.daemon
    watcher = daemon.parent()
    watcher.suspend()
    daemon.suspend()
    time.sleep(supervisor.FROZEN_SECONDS + 1)  # the sleep itself
    watcher.resume()
    woken = watcher.num_ctx_switches().voluntary
    until(lambda: watcher.num_ctx_switches().voluntary > woken + 1)
    daemon.resume()
    assert deskhand.json("status")["pid"] == daemon.pid


def test_a_crash_loop_backs_off_and_says_so_until_start_ends_the_wait(deskhand, model):
    deskhand.configure("[limits]\ndaemon_memory_mb = 32")
    assert "keeps stopping" in deskhand.run("start", status=1).stderr
    until(lambda: "waits 10 seconds" in (deskhand.json("status", status=None)["problem"] or ""), 60)
    assert "limits.daemon_memory_mb" in deskhand.logs()
    deskhand.configure(model=model)
    assert deskhand.json("start")["running"]
    assert (deskhand.paths.run / "start").exists(), "the wait was ended, and did not run out"


def test_the_supervisor_loads_the_standard_library_alone():
    code = "import sys; old = set(sys.modules); import app.daemon.supervisor; print(*(set(sys.modules) - old))"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"app"}
