"""One installation of Deskhand, used as a person and their scripts use it: by its command and its socket."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from unittest.mock import patch

import psutil

from app.base.paths import Paths
from app.protocol import launch
from app.protocol.conversations import Ask, Attachment, Summarize
from app.protocol.health import GetStatus
from app.protocol.tasks import Answer, AnswerQuestion, GetTask, UndoTask
from tests.support import nursery
from tests.support.waiting import until

COMMAND = Path(sys.executable).with_name("deskhand")
_run_anew = partial(subprocess.run, capture_output=True, text=True)


class Installation:
    def __init__(self, folder, environment=None, command=COMMAND, quick=False):
        self.quick = quick
        """Whether its daemon comes from the `nursery`."""
        self.quick_commands = True
        """Whether its commands then do too."""
        self._forked = None
        self.home = folder / "deskhand"
        self.files = folder / "files"
        self.person = folder / "person"
        for each in (self.home, self.files, self.person):
            each.mkdir(parents=True)
        self.paths = Paths(self.home, self.home)
        self.command = command
        self.environment = {
            **(environment or os.environ),
            "DESKHAND_HOME": str(self.home),
            "HOME": str(self.person),
            "XDG_CACHE_HOME": os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache"),
            "XDG_CONFIG_HOME": str(self.person / ".config"),
            "XDG_DATA_HOME": str(self.person / ".local/share"),
            "LANG": "C.UTF-8",
            "LANGUAGE": "",
            "LC_ALL": "",
            "TMPDIR": str(folder),
        }
        self._client = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def configure(self, text="", model=None, window=32000):
        if model:
            text += f'\n[models.office]\nbase_url = "{model.url}"\nmodel = "scripted"\ncontext_window = {window}\n'
        self.paths.settings.write_text(text)

    def file(self, name, content):
        path = self.files / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run(self, *arguments, status=0, input="", seconds=100):
        if self.quick and arguments and arguments[0] not in ("start", "stop", "status", "doctor"):
            self.start()
        run = nursery.run if self.quick and self.quick_commands else _run_anew
        command = [self.command, *map(str, arguments)]
        done = run(command, env=self.environment, cwd=self.files, input=input, timeout=seconds)
        assert status is None or done.returncode == status, f"{done.stdout}\n{done.stderr}\n{self.logs()}"
        return done

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def call(self, request):
        if self._client is None:
            self.start()
            self._client = launch.connect(self.paths)
        return self._client.call(request, 100)

    def start(self, first=None):
        """Without the command where that adds nothing, since it would cost each test a third of a second."""
        files = launch.supervision(self.paths)
        self.paths.create()
        if files.active():
            return
        if self.quick:
            self._forked = nursery.start(self.environment, first)
            until(files.active)
        elif self.command != COMMAND or {"DISPLAY", "WAYLAND_DISPLAY"} & self.environment.keys():
            self.run("start", status=None)
        else:
            with patch.dict(os.environ, self.environment, clear=True):
                launch.start(self.paths)

    def disconnect(self):
        if self._client:
            self._client.close()
        self._client = None

    def ask(self, text="Please.", files=(), **options):
        """Gives the task once it has ended or waits."""
        return self.wait(self.call(Ask(text=text, attachments=[Attachment.of(file) for file in files], **options)))

    def summarize(self, *files):
        return self.wait(self.call(Summarize(attachments=[Attachment.of(file) for file in files])))

    def answer(self, task, choice, **more):
        assert task.state == "waiting", task
        return self.wait(self.call(AnswerQuestion(id=task.question.id, answer=Answer(choice=choice, **more))))

    def wait(self, task, seconds=90):
        def resting():
            found = self.call(GetTask(id=task.id))
            return found if found.state not in ("queued", "running") else None

        return until(resting, seconds, "the task to rest")

    def undo(self, task, step=None):
        return self.call(UndoTask(id=task.id, step=step))

    def trashed(self):
        folder = self.person / ".local/share/Trash/files"
        return {path.name: path.is_file() and path.read_bytes() for path in folder.glob("*")}

    def alter(self, sql, *values):
        """Changes the database behind the stopped daemon's back, as time would."""
        self.disconnect()
        self.run("stop")
        with closing(sqlite3.connect(self.paths.database)) as database, database:
            database.execute(sql, values)

    def audit(self):
        files = sorted(self.paths.audit.glob("*.jsonl"))
        return [json.loads(line) for file in files for line in file.read_text().splitlines()]

    @property
    def daemon(self):
        return psutil.Process(self.call(GetStatus()).pid)

    def kill_daemon(self):
        daemon = self.daemon
        daemon.kill()
        self.disconnect()
        until(lambda: not daemon.is_running())
        if self._forked:  # as the supervisor would
            self.start()

    def processes(self, module=""):
        """Those of this installation, which the test started."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                own = process.environ().get("DESKHAND_HOME") == str(self.home) and process.pid != os.getpid()
                if own and (not module or _runs(process, module)):
                    found.append(process)
        return found

    def stored_bytes(self):
        return b"".join(file.read_bytes() for file in self.home.rglob("*") if file.is_file())

    def logs(self):
        return "".join(file.read_text() for file in self.paths.logs.glob("*.log"))

    def close(self):
        self.disconnect()
        if self._forked:
            self._forked.kill()
            self._forked.join()
        while running := self.processes():
            for process in running:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        shutil.rmtree(Path(self.paths.socket).parent, ignore_errors=True)


def _runs(process, module):
    """A child that has yet to load its own program shows its parent's command."""
    parents = (parent := process.parent()) and parent.cmdline()
    return module in " ".join(words := process.cmdline()) and words != parents


def tree(folder):
    """Everything about a folder that undo must restore."""

    def facts(path):
        if path.is_symlink():
            return str(path.readlink())
        return (path.read_bytes(), path.stat().st_mode, path.stat().st_mtime_ns) if path.is_file() else "folder"

    return {str(path.relative_to(folder)): facts(path) for path in folder.rglob("*")}
