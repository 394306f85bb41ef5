import json
import sys

import pytest

from tests.support import plain_server
from tests.support.model import call


@pytest.fixture
def deskhand(with_keyring):
    return with_keyring


@pytest.fixture
def use(deskhand, model):
    """Has the model make one call that the person allows, and gives the task."""

    def use(tool, /, **arguments):
        model.script(call(tool, **arguments))
        task = deskhand.ask()
        return deskhand.answer(task, "once") if task.question and task.question.kind == "approval" else task

    return use


@pytest.fixture
def program(tmp_path):
    class Program:
        log = tmp_path / "program.log"
        command = [sys.executable, "-S", plain_server.__file__, str(log)]

        def settings(self, name="local", *arguments):
            return f"[connectors.{name}]\ncommand = {json.dumps([*self.command, *arguments])}\n"

        def heard(self):
            return [line.split() for line in self.log.read_text().splitlines()] if self.log.exists() else []

    return Program()
