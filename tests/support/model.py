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
    headers: dict = field(default_factory=dict)
    error: object = None
    """The body of a refusal, in place of the usual one."""
    usage: tuple | None = None
    """Tokens in and out."""
    reset: bool = False


def call(tool, **arguments):
    return Reply(calls=[(tool, arguments)])


def calls(*replies):
    """Several calls in one round."""
    return Reply(calls=[each for reply in replies for each in reply.calls])


class ScriptedModel:
    """Gives the scripted replies in order, and after them `otherwise`. Any of them may be a function of the request."""

    def __init__(self, tls=None):
        self.pages = {}
        """What a GET gives, by path."""
        self.replies = []
        self.otherwise = "Done."
        self.requests = []
        self.sizes = []
        self.keys = []
        self._holds = []
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                page = model.pages.get(self.path)
                self.send_response(200 if page else 404)
                self.end_headers()
                self.wfile.write(json.dumps(page).encode())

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
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self._server.server_port}/v1"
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
        reply = self._refusal(http, request) or reply
        if reply.reset:
            return
        http.send_response(reply.status)
        http.send_header("Content-Type", "text/event-stream" if reply.status == 200 else "application/json")
        for name, value in reply.headers.items():
            http.send_header(name, value)
        http.end_headers()
        if reply.status == 200:
            self._stream(http, request, reply)
        else:
            http.wfile.write(json.dumps(reply.error or {"error": {"message": reply.text}}).encode())

    def _refusal(self, http, request):
        fault = _fault(request["messages"])
        return fault and Reply(fault, status=400)

    def _call_extras(self, index):
        return {}

    def _usage(self, request, reply):
        return dict(zip(("prompt_tokens", "completion_tokens"), reply.usage or (), strict=False))

    def _stream(self, http, request, reply):
        def send(delta, finish=None):
            chunk = {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}
            http.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

        send({"role": "assistant", **reply.extra})
        for at in range(0, len(reply.text), 12):
            send({"content": reply.text[at : at + 12]})
        for index, (name, arguments) in enumerate(reply.calls):
            raw = arguments if isinstance(arguments, str) else json.dumps(arguments)
            id = f"call{len(self.requests)}_{index}"
            first = {"index": index, "id": id, "function": {"name": name, "arguments": raw[:5]}}
            send({"tool_calls": [first | self._call_extras(index)]})
            send({"tool_calls": [{"index": index, "function": {"arguments": raw[5:]}}]})
        if reply.hold:
            reply.hold.wait(100)
        if reply.finish:
            send({}, "tool_calls" if reply.calls else reply.finish)
            last = json.dumps({"choices": [], "usage": self._usage(request, reply)})
            http.wfile.write(f"data: {last}\n\ndata: [DONE]\n\n".encode())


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
