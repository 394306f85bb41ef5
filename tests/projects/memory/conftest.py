import json
import os
import subprocess
from contextlib import ExitStack, closing

import pytest

from app.protocol.memory import ListPages
from app.protocol.tasks import ListTasks
from tests.support.installation import Installation
from tests.support.model import ScriptedModel
from tests.support.waiting import until


class Mind:
    """An installation whose scripted model answers the chat from its script, and the memory's questions from here."""

    def __init__(self, deskhand, model):
        self.deskhand, self.model = deskhand, model
        self.lessons = []
        """Answers for the memory's questions, in order. Without one it finds nothing."""
        self.questions = []
        self.replies = []
        model.otherwise = self._answer

    def _answer(self, request):
        if "You keep a" not in request["messages"][0]["content"]:
            self.prompt = "\n".join(each["content"] or "" for each in request["messages"])
            self.tools = [each["function"]["name"] for each in request.get("tools", [])]
            return self.replies.pop(0) if self.replies else "Done."
        self.questions.append(request["messages"][-1]["content"])
        lesson = self.lessons.pop(0) if self.lessons else {}
        return json.dumps(lesson) if isinstance(lesson, dict) else lesson

    def finds(self, *entries):
        self.lessons.append({"entries": [dict(zip(("quote", "text", "topic"), each, strict=True)) for each in entries]})

    def tell(self, text, *replies, wait=True, **options):
        self.replies += replies
        task = self.deskhand.ask(text, **options)
        if wait:
            self.rest()
        return task

    def rest(self):
        until(
            lambda: all(
                each.state == "waiting" for each in self.deskhand.call(ListTasks(unfinished=True, background=True))
            )
        )

    def pages(self, project=None):
        return {each.path: each.text for each in self.deskhand.call(ListPages(project=project))}

    def stored(self, home=None):
        """Every byte of the installation, and every object of its repositories, unpacked."""
        home = home or self.deskhand.home
        packed = {each.parent.parent for each in home.rglob("*.pack")}
        loose = {each.parent.parent for each in home.rglob("?" * 38) if len(each.parent.name) == 2}
        assert packed | loose
        empty = self.deskhand.person / "empty.git"
        subprocess.run(["git", "init", "--quiet", "--bare", empty], check=True)
        listing = ["git", f"--git-dir={empty}", "cat-file", "--batch-all-objects", "--batch"]
        unpacked = [
            subprocess.check_output(listing, env={**os.environ, "GIT_OBJECT_DIRECTORY": str(each)})
            for each in packed | loose
        ]
        files = [each.read_bytes() for each in home.rglob("*") if each.is_file()]
        return b"".join([*files, *unpacked]).lower()


@pytest.fixture
def colleagues(tmp_path, keyring_environment, company, team_forge):
    """Alice and Bob, each signed in at a computer of their own."""
    with ExitStack() as stack:
        minds = []
        for name in ("alice", "bob"):
            deskhand = stack.enter_context(Installation(tmp_path / name, keyring_environment, quick=True))
            model = stack.enter_context(closing(ScriptedModel()))
            deskhand.configure(f'{company.settings}[projects]\nforges = ["{team_forge.url}"]\n', model)
            company.browser.__init__()
            company.sign_in(deskhand, name)
            minds.append(Mind(deskhand, model))
        yield minds


@pytest.fixture
def mind(deskhand, model):
    return Mind(deskhand, model)
