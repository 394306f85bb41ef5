"""A stand-in for the model hub, on loopback."""

import hashlib
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from app.base.settings import Settings
from app.models.builtin.catalogue import Entry, File
from app.models.builtin.model import Builtin


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.entries = []
        self.files = {}
        self.statuses = {}
        """By repository, in place of its files."""
        self.starts = []
        """Where each download began."""
        self.lengths = []
        """How many bytes the next downloads get before their connection breaks."""
        self.ranges = True
        self.content_type = "application/octet-stream"
        self.go_on = threading.Event()
        """While clear, a download stalls half way."""
        self.go_on.set()

    def publish(self, name, files, **details):
        self.files |= {f"/{name}/resolve/abc/{file}": content for file, content in files.items()}
        listed = [
            File(name=file, size=len(data), sha256=hashlib.sha256(data).hexdigest()) for file, data in files.items()
        ]
        self.entries.append(
            Entry(name=name, repository=name, revision="abc", files=listed, **{"window": 512} | details)
        )

    def builtin(self, folder, limits=None, **builtin):
        settings = Settings(builtin={"mirror": self.address} | builtin, limits=limits or {})
        return Builtin(folder, lambda: settings, lambda: self.entries)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        path, _, redirected = self.path.removeprefix("http://hub.invalid").partition("?")
        if status := hub.statuses.get(path.split("/")[1], None if path in hub.files else 404):
            self.send_error(status)
        elif redirected:
            with suppress(ConnectionError):
                self.send_file(hub, hub.files[path])
        else:  # as the real hub sends large files on to its storage
            self.send_response(302)
            self.send_header("Location", f"{path}?storage")
            self.end_headers()

    def send_file(self, hub, content):
        first, last = self.headers["Range"].removeprefix("bytes=").split("-")
        if hub.ranges:
            content = content[int(first) : int(last) + 1 if last else None]
        self.send_response(206 if hub.ranges else 200)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Content-Type", hub.content_type)
        self.end_headers()
        if not last:
            hub.starts.append(int(first))
            content = content[: hub.lengths.pop(0) if hub.lengths else None]
            self.wfile.write(content[: len(content) // 2])
            hub.go_on.wait()
            content = content[len(content) // 2 :]
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def running_hub():
    with Hub() as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield hub
        finally:
            hub.go_on.set()
            hub.shutdown()
