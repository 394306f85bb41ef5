"""What the stand-ins for Slack and WeCom share: a server on this computer, with faults that a test switches on."""

import json
import threading
import time
from collections import defaultdict, deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Faulty:
    """A subclass gives `_name(request)`, `_do(name, request)` and `_refuse(name, how)`.

    Both of the latter give the reply's JSON, or its status, headers and JSON.
    """

    def __init__(self):
        self.calls = []
        """The name of every call that arrived."""
        self.broken_rules = []
        """What the real service would have refused, cut or taken amiss. A test of our servers wants none."""
        self._faults, self._hooks, self._times = defaultdict(deque), defaultdict(list), defaultdict(list)
        self._lock, self.released = threading.RLock(), threading.Event()
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                self.body = self.rfile.read(int(self.headers["Content-Length"] or 0))
                if (reply := service._answer(self)) is not None:
                    status, headers, value = reply if isinstance(reply, tuple) else (200, {}, reply)
                    data = (value if isinstance(value, str) else json.dumps(value)).encode()
                    with suppress(OSError):  # a test has killed the caller
                        self.send_response(status)
                        for name, text in {**headers, "Content-Length": len(data)}.items():
                            self.send_header(name, str(text))
                        self.end_headers()
                        self.wfile.write(data)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()

    def fail(self, name, how, times=1, after=1):
        """The next calls of this name fail. `how` is one of the service's own error codes, or:

        "no reply"  it is done, and the connection breaks      "lost"   it is not done, and the connection breaks
        "500"       it is done, and a gateway's page comes     "429"    not done; Retry-After is `after`
        "slow"      it is done, and answered only once `released` is set          None  this one works
        """
        self._faults[name].extend([(how, after)] * times)

    def on(self, name, hook, after=True):
        """Calls `hook` once, just after the next such call's effect and before its reply.

        With `after=False` it is called in place of the effect, as for a request that was lost on its way.
        """
        self._hooks[name].append((hook, after))

    def rest(self, deskhand=None):
        """As if a minute had passed with no faults left. With `deskhand`, for its servers' count of calls too."""
        for each in (self._faults, self._hooks, self._times):
            each.clear()
        if deskhand:
            (deskhand.paths.run / "pace.json").unlink(missing_ok=True)

    def _over_limit(self, what, calls, seconds):
        now = time.monotonic()
        recent = self._times[what] = [each for each in self._times[what] if now - each < seconds]
        if len(recent) >= calls:
            self.broken_rules.append(f"{what}: too often")
            return True
        recent.append(now)
        return False

    def _answer(self, request):
        with self._lock:
            self.calls.append(name := self._name(request))
            how, seconds = self._faults[name].popleft() if self._faults[name] else (None, 0)
            hook, after = self._hooks[name].pop(0) if self._hooks[name] else (None, True)
            if how == "lost" or not after:
                reply = None
            elif how == "429":
                reply = 429, {"Retry-After": seconds}, ""
            elif how in (None, "no reply", "500", "slow"):
                reply = self._do(name, request)
            else:
                reply = self._refuse(name, how)
        if hook:
            hook()
        if how == "slow":
            self.released.wait(100)
        return None if how == "no reply" else (500, {}, "<html>Bad gateway</html>") if how == "500" else reply
