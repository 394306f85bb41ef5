"""A scripted model behind a real Chat Completions endpoint."""

import json
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Reply:
    text: str = ""
    calls: list = field(default_factory=list)
    """Pairs of a tool's name and its arguments, which may be given as raw text."""
    status: int = 200
    finish: str | None = "stop"
    hold: threading.Event | None = None
    """The stream stays open after its text until this is set."""
    extra: dict = field(default_factory=dict)


def call(tool, **arguments):
    return Reply(calls=[(tool, arguments)])


def calls(*replies):
    """Several calls in one round."""
    return Reply(calls=[each for reply in replies for each in reply.calls])


class ScriptedModel:
    """Gives the scripted replies in order, and after them `otherwise`. Any of them may be a function of the request."""

    def __init__(self):
        self.replies = []
        self.otherwise = "Done."
        self.requests = []
        self.sizes = []
        self.keys = []
        self._holds = []
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                if len(body) < int(self.headers["Content-Length"]):
                    return  # the daemon was killed
                model.sizes.append(len(body))
                model.keys.append(self.headers["Authorization"])
                with suppress(ConnectionError):
                    model._answer(self, json.loads(body))

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def script(self, *replies):
        self.replies += replies

    def held(self, text=""):
        """Scripts a reply that does not end until its `hold` is set."""
        reply = Reply(text, hold=threading.Event())
        self._holds.append(reply.hold)
        self.script(reply)
        return reply

    @property
    def results(self):
        """The tool results that the last request showed."""
        return [message["content"] for message in self.requests[-1]["messages"] if message["role"] == "tool"]

    def shown(self, number=-1):
        return "\n".join(message["content"] for message in self.requests[number]["messages"])

    def close(self):
        for hold in self._holds:
            hold.set()
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, http, request):
        reply = self.replies.pop(0) if self.replies else self.otherwise
        self.requests.append(request)
        reply = reply(request) if callable(reply) else reply
        reply = Reply(reply) if isinstance(reply, str) else reply
        if fault := _fault(request["messages"]):
            reply = Reply(fault, status=400)
        http.send_response(reply.status)
        http.send_header("Content-Type", "text/event-stream" if reply.status == 200 else "application/json")
        http.end_headers()
        if reply.status != 200:
            http.wfile.write(json.dumps({"error": {"message": reply.text}}).encode())
            return

        def send(delta, finish=None):
            chunk = {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}
            http.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

        send({"role": "assistant", **reply.extra})
        for at in range(0, len(reply.text), 12):
            send({"content": reply.text[at : at + 12]})
        for index, (name, arguments) in enumerate(reply.calls):
            raw = arguments if isinstance(arguments, str) else json.dumps(arguments)
            id = f"call{len(self.requests)}_{index}"
            send({"tool_calls": [{"index": index, "id": id, "function": {"name": name, "arguments": raw[:5]}}]})
            send({"tool_calls": [{"index": index, "function": {"arguments": raw[5:]}}]})
        if reply.hold:
            reply.hold.wait(100)
        if reply.finish:
            send({}, "tool_calls" if reply.calls else reply.finish)
            http.wfile.write(b'data: {"choices": [], "usage": {"total_tokens": 1}}\n\ndata: [DONE]\n\n')


def _fault(messages):
    """Refuses what real providers refuse: a call without its result, or a result without its call."""
    open_calls = []
    for message in messages:
        if message["role"] == "tool":
            if not open_calls or open_calls.pop(0) != message.get("tool_call_id"):
                return "a tool message answers no call"
        elif open_calls:
            return "a call has no result"
        else:
            open_calls = [each["id"] for each in message.get("tool_calls", [])]
    return "a call has no result" if open_calls else None
