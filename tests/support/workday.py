"""A mix of everyday tasks and faults, for a daemon that runs and runs. Each checks its own outcome."""

import json
import random
import re
import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil

from app.protocol import launch
from app.protocol.conversations import Ask, Attachment, GetTranscript, Summarize
from app.protocol.schedules import AddSchedule, Job, RunSchedule, Timing
from app.protocol.tasks import Answer, AnswerQuestion, CancelTask, GetTask, UndoTask
from app.protocol.views import Subscribe
from tests.support import plain_server
from tests.support.crew import draft
from tests.support.model import Reply, call, calls
from tests.support.pdf import OFFICE_MOVE
from tests.support.projects import Folder

AT_ONCE = 3
PATIENCE = 300
SOON = {"Retry-After": "0"}
HUNDRED = {
    "chat": 20,
    "read": 14,
    "write_and_undo": 10,
    "summary": 6,
    "connector": 8,
    "scheduled": 5,
    "command": 3,
    "table": 2,
    "document": 2,
    "plan": 2,
    "project": 1,
    "denied": 3,
    "overloaded": 4,
    "model_down": 2,
    "stream_cut": 3,
    "bad_call": 3,
    "stopped": 3,
    "broken_file": 2,
    "connector_down": 2,
    "view_vanishes": 2,
    "connector_dies": 1,
    "command_stopped": 1,
    "worker_killed": 1,
}
"""How often each sort comes in a hundred tasks. From `overloaded` on they are faults."""
ALONE = ("connector_dies", "worker_killed", "project", "scheduled")
"""These would spoil their neighbours' outcomes."""


class Workday:
    def __init__(self, deskhand, model, seed=1):
        self.deskhand, self._model, self._chance = deskhand, model, random.Random(seed)
        self._scripts, self._count, self._own = {}, 0, threading.local()
        self._pool, self._clients = ThreadPoolExecutor(AT_ONCE), []
        self.server = plain_server.PlainServer(plain_server.tool("note", text="string"), plain_server.tool("broken"))
        self.server.replies["broken"] = 500
        program = json.dumps([sys.executable, plain_server.__file__, str(deskhand.files / "server.log")])
        deskhand.configure(f"{self.server.settings('notes')}[connectors.local]\ncommand = {program}\n", model)
        model.otherwise = self._reply
        self._folder = Folder.create(deskhand, "Plans", {"notes.txt": "Week 1"})
        job = Job(text="Say good morning.")
        self._schedule = deskhand.call(AddSchedule(timing=Timing(when="0 3 1 7 *"), job=job, trial=False))

    def close(self):
        self._pool.shutdown(cancel_futures=True)
        for client in self._clients:
            client.close()
        self.server.close()

    def work(self, sorts=HUNDRED):
        deck = [sort for sort, count in sorts.items() for _ in range(count)]
        self._chance.shuffle(deck)
        numbered = list(enumerate(deck, self._count))
        self._count += len(deck)
        list(self._pool.map(self._one, [each for each in numbered if each[1] not in ALONE]))
        for each in numbered:
            if each[1] in ALONE:
                self._pool.submit(self._one, each).result()
        for record in (self._model.requests, self._scripts, self.server.requests, self.server.calls):
            record.clear()

    def _one(self, numbered):
        number, sort = numbered
        if not hasattr(self._own, "client"):
            self._own.client, self._own.conversation = launch.connect(self.deskhand.paths), None
            self._clients.append(self._own.client)
        self._own.number, self._own.folder = number, self.deskhand.files / str(number)
        self._own.folder.mkdir()
        getattr(self, sort)()

    def _reply(self, request):
        shown = "\n".join(each["content"] or "" for each in request["messages"])
        script = self._scripts.get(int(["-1", *re.findall(r"Job (\d+)\.", shown)][-1]))
        return script.pop(0) if script else "That is done. " * 40

    def _call(self, request):
        return self._own.client.call(request, PATIENCE)

    def _begin(self, *script, **options):
        self._scripts[self._own.number] = list(script)
        return self._call(Ask(text=f"Job {self._own.number}.", **{"folder": str(self._own.folder), **options}))

    def _until(self, task, seen):
        deadline = time.monotonic() + PATIENCE
        while not seen(task := self._call(GetTask(id=task.id))):
            assert time.monotonic() < deadline, task
            time.sleep(0.025)
        return task

    def _rests(self, task, *states):
        task = self._until(task, lambda task: task.state not in ("queued", "running"))
        assert task.state in (states or ["done"]), task
        return task

    def _answer(self, task, choice):
        question = self._rests(task, "waiting").question
        return self._call(AnswerQuestion(id=question.id, answer=Answer(choice=choice)))

    def _outcomes(self, task):
        entries = self._call(GetTranscript(id=task.conversation)).entries
        return [entry.outcome for entry in entries if entry.outcome and entry.task == task.id]

    def _file(self, name, content):
        (path := self._own.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def chat(self):
        known = self._own.conversation if self._own.number % 8 else None
        self._own.conversation = self._rests(self._begin(conversation=known)).conversation

    def read(self):
        self._file("notes.txt", f"Line of {self._own.number}\n" * 500)
        task = self._rests(self._begin(calls(call("list_files"), call("read_file", path="notes.txt"))))
        assert self._outcomes(task) == ["allowed", "allowed"]

    def write_and_undo(self):
        task = self._rests(self._begin(call("write_file", path="new.txt", content="Text\n" * 200)))
        assert (self._own.folder / "new.txt").exists()
        self._call(UndoTask(id=task.id))
        assert not (self._own.folder / "new.txt").exists()

    def summary(self, content=OFFICE_MOVE, *states):
        file = self._file("move.pdf", content + f"\n% {self._own.number}\n".encode())
        self._rests(self._call(Summarize(attachments=[Attachment.of(file)])), *states)

    def connector(self):
        task = self._rests(self._begin(call("notes__note", text=str(self._own.number)), allow=["notes__note"]))
        assert self._outcomes(task) == ["allowed"]

    def scheduled(self):
        self._rests(self._call(RunSchedule(id=self._schedule.id)))

    def command(self):
        self._rests(self._answer(self._begin(call("run_command", command="echo one >> ledger")), "once"))
        assert (self._own.folder / "ledger").read_text() == "one\n"

    def table(self):
        self._file("costs.csv", "Item,Amount\n" + "Paper,3\n" * 500)
        task = self._begin(call("query_tables", sql="SELECT sum(Amount) FROM data", files=["costs.csv"]))
        assert self._outcomes(self._rests(task)) == ["allowed"]

    def document(self):
        self._rests(self._begin(call("create_document", path="memo.docx", content="# Memo\n\nText")))
        assert (self._own.folder / "memo.docx").exists()

    def plan(self):
        self._rests(self._answer(self._begin(draft(["Look"], ["Sum up", 1]), mode="plan"), "once"))

    def project(self):
        write = call("write_file", path=f"week {self._own.number}.txt", content="Minutes")
        task = self._rests(self._begin(write, project="Plans", folder=None), "done", "waiting")
        self._rests(self._answer(task, "once") if task.question else task)

    def denied(self):
        self._rests(self._answer(self._begin(call("run_command", command="touch never")), "no"), "done", "cancelled")
        assert not (self._own.folder / "never").exists()

    def overloaded(self):
        self._rests(self._begin(Reply("Busy", status=429, headers=SOON)))

    def model_down(self):
        self._rests(self._begin(Reply("No such model", status=400)), "failed")

    def stream_cut(self):
        self._rests(self._begin(Reply("The first half", finish=None)), "failed")

    def bad_call(self):
        task = self._rests(self._begin(Reply(calls=[("read_file", '{"path": '), ("no_such_tool", {})])))
        assert self._outcomes(task) == ["failed", "failed"]

    def stopped(self):
        task = self._until(self._begin(Reply("Slowly", hold=(hold := threading.Event()))), lambda task: task.draft)
        self._rests(self._call(CancelTask(id=task.id)), "cancelled")
        hold.set()

    def broken_file(self):
        self.summary(OFFICE_MOVE[:60], "failed")

    def connector_down(self, tool="notes__broken"):
        task = self._rests(self._begin(call(tool), allow=[tool]), "done", "waiting")
        self._rests(self._answer(task, "no") if task.question else task)

    def view_vanishes(self):
        with socket.socket(socket.AF_UNIX) as view, launch.connect(self.deskhand.paths) as listener:
            listener.call(Subscribe())
            view.connect(self.deskhand.paths.socket)
            view.sendall(b'{"jsonrpc": "2.0", "id": 1, "meth')
            task = self._begin()
        self._rests(task)

    def connector_dies(self):
        self.connector_down("local__die")

    def command_stopped(self):
        task = self._answer(self._begin(call("run_command", command="sleep 600 & touch begun; sleep 600")), "once")
        self._until(task, lambda _: (self._own.folder / "begun").exists())
        self._rests(self._call(CancelTask(id=task.id)), "cancelled")

    def worker_killed(self):
        task = self._call(Summarize(attachments=[Attachment.of(self._file("move.pdf", OFFICE_MOVE))]))
        for worker in self.deskhand.processes("app.documents"):
            with suppress(psutil.NoSuchProcess):
                worker.kill()
        self._rests(task, "done", "failed")
