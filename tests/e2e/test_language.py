"""The window and its background service speak one language, however each was started."""

import pytest

from app.base.problem import Problem
from app.protocol.health import GetStatus
from app.protocol.tasks import GetTask
from tests.support.model import call
from tests.support.waiting import until


def test_a_daemon_from_an_english_shell_takes_up_the_language_of_the_window(on_desktop, model):
    def started_anew():
        try:
            return on_desktop.call(GetStatus()).pid != before
        except (Problem, OSError):
            on_desktop.disconnect()

    desktop = on_desktop.environment
    on_desktop.environment = {name: value for name, value in desktop.items() if name != "DISPLAY"}
    before, notes = on_desktop.call(GetStatus()).pid, on_desktop.file("notes.txt", "old")
    model.script(call("write_file", path=str(notes), content="new"))
    waiting = on_desktop.ask()

    on_desktop.environment = desktop | {"LANG": "zh_CN.UTF-8"}
    on_desktop.run()
    until(started_anew, 60, "a new daemon")
    with pytest.raises(Problem, match="任务"):
        on_desktop.call(GetTask(id="nothing"))
    waiting = on_desktop.call(GetTask(id=waiting.id))
    waiting = on_desktop.answer(waiting, "once")
    assert (waiting.state, notes.read_text()) == ("done", "new")
