"""A real Radicale with TLS, and iCalendar text to put there."""

import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import uuid
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import recurring_ical_events
from icalendar import Calendar

from tests.support.accounts import ME, add_account, certificate, client_tls, server_tls, trust
from tests.support.mail_servers import PASSWORD
from tests.support.ports import free_port
from tests.support.waiting import until

SHARER = "maria.lopez@example.com"
"""She lets the person read her calendar."""
RIGHTS = f"""
[root]
user: .+
collection:
permissions: R
[own]
user: .+
collection: {{user}}(/[^/]+)?
permissions: RWrw
[shared]
user: {ME}
collection: {SHARER}(/[^/]+)?
permissions: Rr
"""
MKCALENDAR = (
    '<C:mkcalendar xmlns:D="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav">'
    "<D:set><D:prop><D:displayname>{}</D:displayname></D:prop></D:set></C:mkcalendar>"
)


def vevent(summary, start, end=None, *more, zone="Europe/Berlin", uid=None):
    """Times are dates, bare times, or text as the file has it."""

    def written(name, value):
        text = value if isinstance(value, str) else value.isoformat().replace("-", "").replace(":", "")
        kind = ";VALUE=DATE" if "T" not in text else f";TZID={zone}" if zone and not text.endswith("Z") else ""
        return f"{name}{kind}:{text}"

    times = [written("DTSTART", start), *([written("DTEND", end)] if end else [])]
    head = ["BEGIN:VEVENT", f"UID:{uid or uuid.uuid4()}", "DTSTAMP:20260101T000000Z", f"SUMMARY:{summary}"]
    return "\r\n".join([*head, *times, *more, "END:VEVENT"])


def vcalendar(*parts):
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Tests//EN", *parts, "END:VCALENDAR", ""])


def invitation(message):
    """The method and the calendar of an iMIP mail."""
    (part,) = [each for each in message.walk() if each.get_content_type() == "text/calendar"]
    calendar = Calendar.from_ical(part.get_payload(decode=True))
    assert part.get_param("method") == calendar["METHOD"]
    return str(calendar["METHOD"]), calendar


class Radicale:
    def __init__(self):
        self.folder, port = Path(tempfile.mkdtemp(prefix="radicale")), free_port()
        certificate().private_key_and_cert_chain_pem.write_to_path(pem := self.folder / "certificate.pem")
        (self.folder / "users").write_text(f"{ME}:{PASSWORD}\n{SHARER}:{PASSWORD}\n")
        (self.folder / "rights").write_text(RIGHTS)
        (self.folder / "config").write_text(
            f"[server]\nhosts = 127.0.0.1:{port}\nssl = True\ncertificate = {pem}\nkey = {pem}\n"
            f"[auth]\ntype = htpasswd\nhtpasswd_filename = {self.folder / 'users'}\nhtpasswd_encryption = plain\n"
            f"delay = 0\n[rights]\ntype = from_file\nfile = {self.folder / 'rights'}\n[logging]\nlevel = critical\n"
            f"[storage]\nfilesystem_folder = {self.folder / 'data'}\n"
        )
        with (log := self.folder / "log").open("wb") as output:
            command = [sys.executable, "-m", "radicale", "--config", self.folder / "config"]
            self._process = subprocess.Popen(command, stdout=output, stderr=output)
        self.url = f"https://127.0.0.1:{port}"
        self.http = httpx.Client(base_url=self.url, verify=client_tls(), trust_env=False)

        def listens():
            assert self._process.poll() is None, log.read_text()
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as connection:
                return client_tls().wrap_socket(connection, server_hostname="127.0.0.1").close() or True

        until(listens)
        self.clear()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        self._process.kill()
        self._process.wait()
        shutil.rmtree(self.folder, ignore_errors=True)

    def connect(self, deskhand, **fields):
        trust(deskhand)
        return add_account(deskhand, "caldav", **{"caldav": self.url, "address": ME, "password": PASSWORD} | fields)

    def request(self, method, path, text="", user=ME):
        return self.http.request(method, f"/{user}/{path}", content=text, auth=(user, PASSWORD)).raise_for_status()

    def clear(self):
        shutil.rmtree(self.folder / "data/collection-root", ignore_errors=True)
        for user in (ME, SHARER):
            self.add_calendar("Work", user)

    def add_calendar(self, name, user=ME):
        self.request("MKCALENDAR", f"{name.lower()}/", MKCALENDAR.format(name), user)

    def put(self, *parts, user=ME, calendar="work", name=None):
        self.request("PUT", f"{calendar}/{name or uuid.uuid4()}.ics", vcalendar(*parts), user)

    def stored(self, calendar="work"):
        return Calendar.from_ical(self.request("GET", f"{calendar}/").content)

    def occurrences(self, first, stop):
        """As another program would read them: each title with its start."""
        found = recurring_ical_events.of(self.stored()).between(first, stop)
        return sorted(((str(each["SUMMARY"]), each.start) for each in found), key=lambda each: str(each[1]))


class Front:
    """Stands before Radicale. `answer` may take a request's method, path and text, and give a reply in its place."""

    def __init__(self, radicale):
        self.requests, self.answer, self.rewrite = [], lambda *_: None, lambda text: text
        self.before_change = self.after_change = bool
        front = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                text = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                front.requests.append((self.command, self.path, text))
                status, headers, body = front.answer(self.command, self.path, text) or self.passed_on(text)
                with suppress(OSError):
                    self.send_response(status)
                    for name, value in {**headers, "Content-Length": len(body.encode())}.items():
                        self.send_header(name, str(value))
                    self.end_headers()
                    self.wfile.write(body.encode())

            def passed_on(self, text):
                changes = self.command in ("PUT", "DELETE")
                if changes and front.before_change() == "lost":
                    return 503, {}, ""
                reply = radicale.http.request(self.command, self.path, content=text, headers=dict(self.headers))
                if changes:
                    front.after_change()
                kept = {name: reply.headers[name] for name in ("ETag", "Location", "DAV") if name in reply.headers}
                return reply.status_code, kept, front.rewrite(reply.text)

            do_PUT = do_DELETE = do_POST = do_PROPFIND = do_REPORT = do_OPTIONS = do_GET

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.socket = server_tls().wrap_socket(self._server.socket, server_side=True)
        self.url = f"https://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
