"""A task with every kind of effect, for daemons that get killed. Its effects are counted from outside."""

import ctypes
import os
import random
import struct
from collections import Counter
from contextlib import suppress

from app.protocol.conversations import Ask
from app.protocol.tasks import Answer, AnswerQuestion
from tests.support.model import call, calls

IN_MOVED_FROM, IN_MOVED_TO, IN_CREATE = 0x40, 0x80, 0x100


class Ordeal:
    """The model holds no state: its reply follows from the rounds that it is shown."""

    def __init__(self, folder, seed):
        self.folder = folder
        folder.mkdir()
        for name in ("old.txt", "moved.txt", "junk.txt"):
            (folder / name).write_text(name)
        self.original = self.contents()
        steps = [
            call("write_file", path="new.txt", content=f"new {seed}"),
            call("write_file", path="old.txt", content=f"changed {seed}"),
            call("move_file", path="moved.txt", to="there.txt"),
            call("trash_file", path="junk.txt"),
            call("run_command", command="echo one >> ledger"),
            call("run_command", command="echo two >> ledger"),
            call("list_files"),
        ]
        random.Random(seed).shuffle(steps)
        self.rounds = [steps[0], calls(*steps[1:4]), steps[4], calls(*steps[5:]), "Done."]
        self.request = Ask(text=f"Ordeal {seed}", folder=str(folder), allow=["run_command"])
        self.asked = []
        """The rounds for which the model was called."""
        self.questions = 0
        self._events = Counter()
        libc = ctypes.CDLL(None)
        self._watch = libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        assert libc.inotify_add_watch(self._watch, os.fsencode(folder), IN_MOVED_FROM | IN_MOVED_TO | IN_CREATE) > 0

    def reply(self, request):
        self.asked.append(sum(message["role"] == "assistant" for message in request["messages"]))
        return self.rounds[self.asked[-1]]

    def answer(self, question):
        """As a person would: by looking whether it has happened."""
        assert question.kind == "unknown", question
        self.questions += 1
        word = question.calls[0].arguments["command"].split()[1]
        return AnswerQuestion(id=question.id, answer=Answer(choice="no" if word in self._ledger() else "once"))

    def contents(self):
        return {file.name: file.read_text() for file in self.folder.iterdir()}

    def counts(self):
        """How often each effect has happened. It ends the watch."""
        with suppress(BlockingIOError):
            while data := os.read(self._watch, 2**16):
                while data:
                    _, mask, _, length = struct.unpack_from("iIII", data)
                    self._events[data[16 : 16 + length].rstrip(b"\0").decode(), mask == IN_MOVED_FROM] += 1
                    data = data[16 + length :]
        os.close(self._watch)
        came = {name: self._events[name, False] for name in ("new.txt", "old.txt", "there.txt")}
        return (
            came
            | {"junk.txt": self._events["junk.txt", True]}
            | {word: self._ledger().count(word) for word in ("one", "two")}
        )

    def _ledger(self):
        return self.contents().get("ledger", "").split()
