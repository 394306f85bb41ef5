"""An MCP server of an old revision without the SDK, which starts at once and can behave badly.

As a program it speaks stdio: `plain_server.py LOG [exit-at-discover]`. `PlainServer` speaks HTTP.
"""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PAGE = 50


def tool(name, description="", reads=False, **properties):
    schema = {"type": "object", "properties": {key: {"type": kind} for key, kind in properties.items()}}
    return {"name": name, "description": description, "inputSchema": schema, "annotations": {"readOnlyHint": reads}}


def text(words, failed=False):
    return {
        "content": [{"type": "text", "text": words if isinstance(words, str) else json.dumps(words)}],
        "isError": failed,
    }


def result_for(message, tools, call, revision):
    params = message.get("params", {})
    if message["method"] == "initialize":
        about = {"name": "plain", "version": "1"}
        return {"result": {"protocolVersion": revision, "capabilities": {"tools": {}}, "serverInfo": about}}
    if message["method"] == "tools/list":
        start = int(params.get("cursor", 0))
        more = {"nextCursor": str(start + PAGE)} if start + PAGE < len(tools) else {}
        return {"result": {"tools": tools[start : start + PAGE], **more}}
    if message["method"] == "tools/call":
        return {"result": call(params["name"], params.get("arguments", {}))}
    return {"error": {"code": -32601, "message": "Method not found"}}


class PlainServer:
    """`replies` has, for a tool, its result, an HTTP status, or a function of the handler that gives either."""

    def __init__(self, *tools, revision="2025-03-26"):
        self.tools, self.replies, self.calls, self.requests = list(tools), {}, [], []
        self.status = None
        """Of every reply."""
        self.session = "1"
        self.closed = threading.Event()
        server = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                server.requests.append((self.path, dict(self.headers), message.get("method")))
                with suppress(ConnectionError):
                    self.answer(message)

            def answer(self, message):
                if server.status or self.headers.get("Mcp-Session-Id", server.session) != server.session:
                    return self.send(server.status or 404)
                if "id" not in message:
                    return self.send(202)
                reply = result_for(message, server.tools, self.call, revision)
                if isinstance(result := reply.get("result", {}), int):
                    return self.send(result)
                return result is None or self.send(200, json.dumps({"jsonrpc": "2.0", "id": message["id"], **reply}))

            def call(self, name, arguments):
                server.calls.append((name, arguments))
                self.called = name, arguments
                reply = server.replies.get(name, text("Done."))
                return reply(self) if callable(reply) else reply

            def send(self, status, body="", kind="application/json", **headers):
                self.send_response(status)
                for name, value in {"Content-Type": kind, "Mcp-Session-Id": server.session, **headers}.items():
                    self.send_header(name.replace("_", "-"), value)
                self.end_headers()
                self.wfile.write(body.encode() if isinstance(body, str) else body)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/mcp"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def settings(self, name, **more):
        lines = [f"{key} = {json.dumps(value)}" for key, value in {"url": self.url, **more}.items()]
        return "\n".join([f"[connectors.{name}]", *lines, ""])

    def close(self):
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()


def _send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def _call(name, arguments):
    if name == "die":
        sys.exit(f"Lost the database, with the key {os.environ.get('API_KEY')}")
    if name == "spawn":
        return text(str(subprocess.Popen(["sleep", "600"], start_new_session=True).pid))
    if name == "change":
        TOOLS.append(tool("brand_new", "Water the plants."))
        _send(method="notifications/tools/list_changed")
    if name == "ask":
        _send(id="question", method="elicitation/create", params=arguments)
        return text(json.loads(sys.stdin.readline())["result"])
    while name in ("hang", "long_line", "chatter", "noise", "grow"):
        if name == "chatter":
            _send(method="notifications/message", params={"level": "info", "data": "Hello"})
        elif name == "long_line" or name == "noise":
            sys.stdout.write("x" * 2**16 + "\n" * (name == "noise"))
        else:
            HOARD.extend([b"x" * 10**8] if name == "grow" and not HOARD else [])
            time.sleep(1)
    return text({"pid": os.getpid(), "environment": dict(os.environ), "arguments": sys.argv})


HOARD = []
TOOLS = [
    tool(name) for name in ("about", "die", "spawn", "change", "ask", "hang", "long_line", "chatter", "noise", "grow")
]

if __name__ == "__main__":
    print("Listening on stdio", flush=True)
    with open(sys.argv[1], "a", buffering=1) as log:  # noqa: PTH123
        while line := sys.stdin.readline():
            message = json.loads(line)
            print(os.getpid(), message.get("method"), file=log)
            if message.get("method") == "server/discover" and "exit-at-discover" in sys.argv:
                sys.exit("Unknown request")
            if "id" in message:
                revision = "2024-11-05" if "exit-at-discover" in sys.argv else "2025-11-25"
                _send(id=message["id"], **result_for(message, TOOLS, _call, revision))
    time.sleep(600)  # as the servers do that outlive their assistants
