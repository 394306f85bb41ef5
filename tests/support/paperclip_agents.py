"""What Paperclip's `http` agents call. The server takes one address for them, so all tests share this."""

import json
import threading
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


class Agents(ThreadingHTTPServer):
    """`PUT /ID` says what an agent does, `POST /ID` is Paperclip's call, and `GET /ID` lists those calls."""

    request_queue_size = 128

    def __init__(self, paperclip):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.paperclip = httpx.Client(base_url=f"{paperclip}/api", trust_env=False, verify=False, timeout=60)
        self.known, self.calls, self.changed = defaultdict(dict), defaultdict(list), threading.Condition()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def act(self, call):
        agent, issue = self.known[call["agentId"]], call["context"].get("issueId")
        self.calls[call["agentId"]].append(call | call["context"])
        with self.changed:
            self.changed.wait_for(lambda: agent["does"] != "hang")
        needs = {"owner": {"agentId": call["agentId"]}, "action": "Get the figures."}
        change = {
            "finish": {"status": "done", "comment": "Finished."},
            "work": {"comment": "The first half is written."},
            "block": {"status": "blocked", "unblockDescriptor": needs},
        }.get(agent["does"])
        if change and issue:
            headers = {"Authorization": f"Bearer {agent['key']}", "X-Paperclip-Run-Id": call["runId"]}
            self.paperclip.patch(f"/issues/{issue}", json=change, headers=headers)
        return 500 if agent["does"] == "fail" else 200


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(200, self.server.calls[self.path[1:]])

    def do_PUT(self):
        with self.server.changed:
            self.server.known[self.path[1:]].update(self._body())
            self.server.changed.notify_all()
        self._answer(200)

    def do_POST(self):
        self._answer(self.server.act(self._body()))

    def _body(self):
        return json.loads(self.rfile.read(int(self.headers["Content-Length"])))

    def _answer(self, status, body=()):
        with suppress(ConnectionError):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass
