"""The client that the MCP conformance suite tests: the real daemon, through its chat, gate and connector.

`python -m tests.connectors.conformance FOLDER REVISION...` runs the suite and leaves its results in the folder. The
suite's servers listen on every interface, so run it without a network. It starts a command for each scenario, which
hands that over to this process.
"""

import json
import shlex
import subprocess
import sys
import threading
import traceback
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import httpx

from app.base.problem import Problem
from app.protocol.account import AwaitSignIn
from app.protocol.connectors import AddConnector, Authorize, CheckConnector, RemoveConnector
from app.protocol.tasks import CancelTask
from tests.support.installation import Installation
from tests.support.model import ScriptedModel, call
from tests.support.node import NODE, PACKAGES

HAND_OVER = (
    "import json, os, sys, urllib.request as web;"
    "facts = {name[16:]: value for name, value in os.environ.items() if name.startswith('MCP_CONFORMANCE_')};"
    "web.build_opener(web.ProxyHandler({})).open(sys.argv[1], json.dumps({'URL': sys.argv[2], **facts}).encode())"
)
MOST_CONSENTS = 10
"""More than the suite allows, so it is Deskhand that has to stop asking."""


class Scenario:
    def __init__(self, deskhand, model, facts):
        self.deskhand, self.model, self.facts = deskhand, model, facts
        self.context = json.loads(facts.get("CONTEXT", "{}"))
        self.consents = 0

    def play(self):
        settings = {"url": self.facts["URL"], "client_id": self.context.get("client_id")}
        if self.facts["SCENARIO"] == "auth/basic-cimd":
            settings["client_metadata_url"] = "https://conformance-test.local/client-metadata.json"
        secrets = {"client_secret": self.context["client_secret"]} if "client_secret" in self.context else {}
        connector = self.deskhand.call(AddConnector(name="it", settings=settings, secrets=secrets))
        try:
            while connector.lack:
                self.consent()
                connector = self.deskhand.call(CheckConnector(name="it"))
            if connector.detail:
                raise Problem(connector.detail)
            for name, arguments in self.calls([each.original for each in connector.tools]):
                self.use(name, arguments)
        finally:
            self.deskhand.call(RemoveConnector(name="it"))

    def calls(self, tools):
        if "toolCalls" in self.context:
            return [(each["name"], each["arguments"]) for each in self.context["toolCalls"]]
        if self.facts["SCENARIO"] == "json-schema-2020-12-preservation":
            self.model.script(call("find_tools", query=tools[0]))
            self.deskhand.ask()
            offered = {each["function"]["name"]: each["function"] for each in self.model.requests[-1]["tools"]}
            return [(tools[1], {"schema": offered[f"it__{tools[0]}"]["parameters"]})]
        arguments = {"add_numbers": {"a": 2, "b": 3}, "valid_tool": {"region": "north"}}
        arguments["read_resource"] = {"uri": "file:///path/to/file%20name.txt"}
        return [(name, arguments.get(name, {})) for name in tools]

    def use(self, name, arguments):
        self.model.script(call(f"it__{name}", **arguments))
        task = self.deskhand.ask()
        try:
            while question := task.question:
                if question.lack:
                    self.consent()
                    task = self.deskhand.wait(task)
                else:
                    fields = question.form.fields if question.form else []
                    values = {each.name: "yes" for each in fields if each.default is None}
                    task = self.deskhand.answer(task, "no" if question.kind == "unknown" else "once", values=values)
        finally:
            self.deskhand.call(CancelTask(id=task.id))

    def consent(self):
        self.consents += 1
        if self.consents > MOST_CONSENTS:
            raise Problem("It keeps asking.")
        invitation = self.deskhand.call(Authorize(name="it"))
        httpx.get(invitation.url, follow_redirects=True, trust_env=False)
        self.deskhand.call(AwaitSignIn(id=invitation.id))


def main(folder, *revisions):
    model = ScriptedModel()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            facts, status = json.loads(self.rfile.read(int(self.headers["Content-Length"]))), 200
            try:
                Scenario(deskhand, model, facts).play()
            except Exception as error:
                print(
                    facts["SCENARIO"], error if isinstance(error, Problem) else traceback.format_exc(), file=sys.stderr
                )
                status = 500
            self.send_response(status)
            self.end_headers()

        def log_message(self, *_):
            pass

    HTTPServer.request_queue_size = 100
    with Installation(Path(folder, "home")) as deskhand, HTTPServer(("127.0.0.1", 0), Handler) as server:
        deskhand.configure(model=model)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        command = shlex.join([sys.executable, "-S", "-c", HAND_OVER, f"http://127.0.0.1:{server.server_port}"])
        suite = [NODE, PACKAGES / "conformance/dist/index.js", "client", "--command", command, "--timeout", "240000"]
        runs = [[*suite, "--suite", "all", "--spec-version", each, "-o", Path(folder, each)] for each in revisions]
        return max(subprocess.run(each).returncode for each in runs)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
