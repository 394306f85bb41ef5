"""Running programs follow their package. `tests/e2e/test_debian.py` does the same with the real one."""

import sys
import time
from pathlib import Path

import psutil
import pytest

from app.base.clock import AwakeTimer
from app.base.supervision import Supervision
from app.daemon.succession import PATIENCE_SECONDS, Succession
from app.protocol import launch, wire
from app.protocol.conversations import Ask
from app.protocol.health import GetStatus
from app.protocol.link import Link
from tests.support.model import call
from tests.support.packaged import Packaged
from tests.support.waiting import until


@pytest.fixture
def package(tmp_path, deskhand):
    package = Packaged(tmp_path)
    deskhand.command = package.command
    return package


def versions(deskhand):
    try:
        return [Path(each.cmdline()[0]).parent.name for each in deskhand.processes("app.daemon")]
    except (psutil.Error, IndexError):
        return None


@pytest.mark.long
def test_an_upgrade_lets_a_running_task_finish_and_keeps_a_waiting_one(deskhand, package, model):
    model.script(call("write_file", path=str(deskhand.files / "note.txt"), content="Kept"))
    waiting = deskhand.ask("Write a note")
    reply = model.held("Still here.")
    running = deskhand.call(Ask(text="Take your time"))
    until(lambda: len(model.requests) == 2)

    package.upgrade()
    for _ in range(3):  # more heartbeats than a quiet daemon stays for
        until(lambda: deskhand.call(GetStatus()).heartbeat_seconds_ago > 0.7)
        until(lambda: deskhand.call(GetStatus()).heartbeat_seconds_ago < 0.7)
    assert versions(deskhand) == ["1", "1"]
    reply.hold.set()
    assert deskhand.wait(running).answer == "Still here."
    deskhand.disconnect()
    files = launch.supervision(deskhand.paths)
    until(lambda: files.active() is False or versions(deskhand) == ["2", "2"])
    assert files.active()
    assert len(model.requests) == 2
    assert deskhand.answer(waiting, "once").state == "done"
    assert (deskhand.files / "note.txt").read_text() == "Kept"


def test_a_busy_daemon_makes_way_for_a_newer_protocol_and_ends_with_its_package(deskhand, package, model):
    model.held()
    model.script("From the new version.")
    task = deskhand.call(Ask(text="Take your time"))
    until(lambda: model.requests)
    deskhand.disconnect()
    package.upgrade()
    link = Link(deskhand.paths.socket)
    link.send(wire.Hello(version=wire.VERSION + 1).line(1))
    assert link.receive(30) == b""
    link.close()
    until(lambda: versions(deskhand) == ["2", "2"])
    assert deskhand.wait(task).answer == "From the new version."

    package.remove()
    until(lambda: not deskhand.processes())
    assert deskhand.paths.database.exists()


def test_work_that_never_pauses_holds_an_upgrade_up_for_an_hour(tmp_path, monkeypatch):
    package = Packaged(tmp_path)
    monkeypatch.setattr(sys, "executable", str(package.running / "1/python"))
    monkeypatch.setattr(AwakeTimer, "LONGEST_TICK", PATIENCE_SECONDS)
    now = time.monotonic()
    succession = Succession(lambda: True, Supervision(tmp_path, tmp_path), lambda: AwakeTimer(lambda: now))
    package.upgrade()
    assert not succession.due()
    now += PATIENCE_SECONDS - 1
    assert not succession.due()
    now += 2
    assert succession.due()
