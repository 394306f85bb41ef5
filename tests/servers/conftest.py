"""A client that knows nothing of Deskhand or of the SDK, on a server that runs alone."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.support.slack import Slack
from tests.support.wecom import WeCom


class Alone(ExitStack):
    def __init__(self, name, environment, log):
        super().__init__()
        self.command, self.environment, self.log = [sys.executable, "-P", "-m", f"app.servers.{name}"], environment, log
        self._process = None

    def run(self, *arguments, input="", status=0):
        done = subprocess.run(
            [*self.command, *arguments], env=self.environment, input=input, capture_output=True, text=True
        )
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    def restart(self):
        self.close()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self.enter_context(self.log.open("a"))}
        self._process = self.enter_context(subprocess.Popen(self.command, env=self.environment, **pipes))
        client = {"name": "any", "version": "1"}
        self.request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        self._send(method="notifications/initialized")

    def request(self, method, **params):
        if not self._process:
            self.restart()
        self._send(id=1, method=method, params=params)
        return json.loads(self._process.stdout.readline())["result"]

    def __call__(self, tool, /, **arguments):
        """Gives the data, or the text of the error."""
        result = self.request("tools/call", name=tool, arguments=arguments)
        (part,) = result["content"]
        return part["text"] if result.get("isError") else json.loads(part["text"])

    def kind(self, tool, /, **arguments):
        return self(tool, **arguments).partition("]")[0].removeprefix("[")

    def _send(self, **message):
        self._process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self._process.stdin.flush()


@pytest.fixture
def slack():
    with Slack() as service:
        yield service
    assert not service.broken_rules


@pytest.fixture
def wecom():
    with WeCom(["Budget team", "市场部"]) as service:
        yield service
    assert not service.broken_rules


@pytest.fixture
def alone(tmp_path):
    def alone(name, service, **variables):
        environment = {**os.environ, "DESKHAND_HOME": str(tmp_path), **service.environment, **variables}
        server = stack.enter_context(Alone(name, environment, tmp_path / "log"))
        server.rest = lambda: (service.rest(), (tmp_path / "run/pace.json").unlink(missing_ok=True))
        return server

    with ExitStack() as stack:
        yield alone
