"""A company whose desktops report: the real server and sign-in, with a proxy before it that sees every byte."""

import json
import threading
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from app.protocol.reporting import ReportNow
from tests.support.forge_server import TeamForge
from tests.support.installation import Installation
from tests.support.model import Reply

MODELS = """
[models.paid]
base_url = "{url}"
model = "scripted"
max_output = 2000
price = {{ input = 0, output = 100 }}
"""
"""A reply costs at most 0.20."""


def costing(amount, text="paid"):
    return Reply(text, usage=(1400, round(amount * 10_000)))


class Proxy:
    def __init__(self, behind):
        self.seen = []
        """Method, path, headers and body of each request."""
        self.down = False
        self.before_answering = lambda path: True
        """The server has dealt with the request. Says whether its answer gets through."""
        self._http = httpx.Client(trust_env=False, verify=False, timeout=60)
        proxy = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                if proxy.down:
                    return
                proxy.seen.append((self.command, self.path, dict(self.headers), body))
                with suppress(httpx.HTTPError, ConnectionError):
                    reply = proxy._http.request(
                        self.command, behind + self.path, content=body, headers=dict(self.headers)
                    )
                    if proxy.before_answering(self.path):
                        self.send_response(reply.status_code)
                        self.end_headers()
                        self.wfile.write(reply.content)

            do_PUT = do_GET

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def bodies(self, ending):
        return [body.decode() for _, path, _, body in self.seen if path.endswith(ending)]

    def close(self):
        self._server.shutdown()
        self._server.server_close()
        self._http.close()


class Firm(ExitStack):
    """`ann.Sales` is in the department Sales, by her token."""

    def __init__(self, folder, issuer, keyring_environment, model, stores=None):
        super().__init__()
        self.folder, self.model, self._keyring = folder, model, keyring_environment
        (folder / "forge").mkdir()
        reporting = {"viewers": ["ann.sales@example.com"], "smallest": 2}
        forge = self.forge = self.enter_context(TeamForge(folder / "forge", issuer, stores, True, reporting=reporting))
        self.behind, self.proxy = forge.url, Proxy(forge.url)
        self.callback(self.proxy.close)
        forge.url = self.proxy.url
        forge.settings |= {"url": forge.url, "listen": self.behind.removeprefix("http://")}
        forge.start()
        self.policy = folder / "policy.toml"
        self.rule()
        model.otherwise = costing(0.01)

    def rule(self, every=900, more="", reporting=True):
        text = f"version = 1\n{self.forge.company.settings}required = false\n{MODELS.format(url=self.model.url)}{more}"
        text += f'\n[reporting]\nserver = "{self.forge.url}/"\nevery_seconds = {every}\n' * reporting
        (draft := self.policy.with_suffix(".new")).write_text(text)
        draft.replace(self.policy)

    def desktop(self, employee, name=None):
        environment = {**self._keyring, "DESKHAND_POLICY": str(self.policy)}
        made = self.enter_context(Installation(self.folder / (name or employee), environment, quick=True))
        self.sign_in(made, employee)
        return made

    def sign_in(self, desktop, employee):
        self.forge.company.browser.__init__()
        self.forge.company.sign_in(desktop, employee)
        desktop.call(ReportNow())

    def budget(self, *words):
        """By the server's own command."""
        return json.loads(self.forge.run("budget", *words, options=["--json"]))
