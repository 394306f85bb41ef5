"""A stand-in for WeCom's group robots and for `wecom-cli`, which hold their caller to the documented rules.

Faults (see `Faulty`) go by the names "webhook/send", "todo create", "todo list" and "contact users search". WeCom's own
are numbers, such as 45009, and for the program also "offline", and "item" for a to-do that fails within a success.
"""

import json
import re
import shutil
import sys
import tempfile
import threading
import uuid
from datetime import datetime, timedelta, timezone
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from app.protocol.account import AwaitSignIn
from app.protocol.connectors import AddConnector, Authorize, SetGroup
from tests.support import hatchery
from tests.support.faults import Faulty

BYTES = {"text": 2048, "markdown": 4096, "markdown_v2": 4096}
LIVE = re.compile(r"<@|<a\b|@(?:all|所有人)|\]\(", re.IGNORECASE)
PAGE = 2
PROGRAM = """#!{python} -IS
import _socket, os, sys
def ask(*words):
    body = "\\0".join([os.environ.get("WECOM_CLI_CONFIG_DIR", ""), *words]).encode()
    line, reply = _socket.socket(), b""
    line.connect(("127.0.0.1", {port}))
    line.sendall(b"POST /program HTTP/1.0\\r\\nContent-Length: %d\\r\\n\\r\\n%b" % (len(body), body))
    while more := line.recv(65536):
        reply += more
    head, _, printed = reply.partition(b"\\r\\n\\r\\n")
    if b"Exit: " not in head:
        printed = b'{{"error": {{"type": "NetworkError", "code": 893101, "message": "Request failed"}}}}'
    os.write(1, printed + b"\\n")
    return int(head.partition(b"Exit: ")[2][:1] or 1)
status = ask(*sys.argv[1:])
sys.exit(ask("auth", "scan") if sys.argv[1:3] == ["auth", "init"] and not status else status)
"""
"""It only carries its arguments here, and so starts quickly."""


class WeCom(Faulty):
    def __init__(self, groups=("Budget team",)):
        super().__init__()
        self.groups = {name: str(uuid.uuid4()) for name in groups}
        """The robots' keys."""
        self.people = [
            {"userid": "woMei", "name": "Mei Chen", "departments": ["Finance"], "email": "mei@example.com"},
            {"userid": "woLi1", "name": "Li Wei", "departments": ["Finance"], "email": "li.wei@example.com"},
            {"userid": "woLi2", "name": "Li Wei", "departments": ["Sales"], "email": "wei.li@example.com"},
            {"userid": "woWang", "name": "王芳", "alias": "Fang", "departments": ["市场部"]},
        ]
        self.messages = []
        """Each has `group`, `text` and `msgtype`."""
        self.todos = []
        """Each has `todo_id`, `title`, `status`, and maybe `description`, `follower_ids` and `deadline`."""
        self.signed_in = set()
        """The program's folders that have a sign-in."""
        self.scanned = threading.Event()
        """While it is cleared, a sign-in waits."""
        self.scanned.set()
        self.program = Path(tempfile.mkdtemp(prefix="wecom-"), "wecom-cli")
        self.program.write_text(PROGRAM.format(python=sys.executable, port=self._server.server_port))
        self.program.chmod(0o700)

    def close(self):
        self.scanned.set()
        super().close()
        shutil.rmtree(self.program.parent, ignore_errors=True)

    @property
    def environment(self):
        return {"WECOM_CLI": str(self.program), **hatchery.environment()}

    def address(self, group):
        return f"{self.url}/cgi-bin/webhook/send?key={self.groups[group]}"

    def connect(self, deskhand, sign_in=True, name="wecom"):
        """With all its groups. Needs a keyring, and comes after `configure`."""
        deskhand.call(AddConnector(name=name, settings={"preset": "wecom", "env": self.environment}))
        if sign_in:
            deskhand.call(AwaitSignIn(id=deskhand.call(Authorize(name=name)).id))
        for group in self.groups:
            deskhand.call(SetGroup(name=name, group=group, address=self.address(group)))

    def _name(self, request):
        if request.path != "/program":
            return urlsplit(request.path).path.removeprefix("/cgi-bin/")
        request.folder, *request.words = request.body.decode().split("\0")
        return " ".join(request.words).partition(" --")[0]

    def _answer(self, request):
        if request.body.endswith(b"\0auth\0scan"):
            self.scanned.wait(100)
        return super()._answer(request)

    def _refuse(self, name, how):
        if how == "item":
            return _exit(0, {"items": [{"success": False, "errmsg": "the follower cannot be seen"}]})
        if how in ("offline", "offline later"):
            endpoint = f"{self.url}/cli/{'service/discovery' if how == 'offline' else 'task/query'}"
            error = {"type": "NetworkError", "code": 893101, "message": "Request failed", "endpoint": endpoint}
            return _exit(1, {"error": error | {"source": "kind=connect; client error (Connect); dns error"}})
        if isinstance(how, int) and how > 893000:
            return _exit(1, {"error": {"type": "Error", "code": how, "message": "the program's own words"}})
        reply = {"errcode": how, "errmsg": "refused, hint: [1798700000], from ip: 192.0.2.1"}
        if how == 850002:
            reply["help_message"] = f"请[点击这里]({self.url}/allow?bot=1)授权"
        return reply if name == "webhook/send" else _exit(1, reply)

    def _do(self, name, request):
        if name == "webhook/send":
            return self._post(dict(parse_qsl(urlsplit(request.path).query)).get("key"), json.loads(request.body))
        match name, request.words[len(name.split()) :]:
            case "auth show", ["--status"]:
                return _exit(0, "authorized" if request.folder in self.signed_in else "unauthorized")
            case "auth init", ["--noninteractive", "--no-browser"]:
                return _exit(0, f"正在获取二维码...\n请打开二维码链接扫码: \n{self.url}/qr?scode=1\n█▀█\n等待扫码中...")
            case "auth scan", []:
                self.signed_in.add(request.folder)
                return _exit(0, "✔")
            case _, ["--json", _] if request.folder not in self.signed_in:
                return self._refuse(name, 893201)
            case "contact users search", ["--json", body]:
                words = [each.casefold() for each in json.loads(body)["keywords"]]
                named = {f"{it['name']} {it.get('alias', '')} {it['userid']}".casefold(): it for it in self.people}
                found = [it for text, it in named.items() if any(word in text for word in words)]
                return _exit(0, {"users": found if json.loads(body).get("search_mode") == "list" else found[:1]})
            case "todo create", ["--json", body]:
                return _exit(0, {"items": [self._create(each) for each in json.loads(body)["items"]]})
            case "todo list", ["--json", body]:
                return self._list(json.loads(body))
        self.broken_rules.append(f"wrong usage: {request.words}")
        return _exit(2, "")

    def _post(self, key, message):
        if not (group := next((name for name, known in self.groups.items() if known == key), None)):
            return {"errcode": 93000, "errmsg": f"invalid webhook url ?key={key}"}
        if self._over_limit(group, 20, 60):
            return self._refuse("webhook/send", 45009)
        form = message["msgtype"]
        text = message[form]["content"]
        if len(text.encode()) > BYTES[form] or not text:
            self.broken_rules.append(f"{len(text.encode())} bytes of {form}")
            return self._refuse("webhook/send", 45002 if text else 44004)
        if LIVE.search(text) or len(message[form]) > 1:
            self.broken_rules.append(f"live markup: {text[:200]}")
        self.messages.append({"group": group, "text": text, "msgtype": form})
        return {"errcode": 0, "errmsg": "ok"}

    def _create(self, item):
        deadline = item.get("deadline", {"type": "date", "value": "2027-01-01"})
        known = {*item.get("follower_ids", ())} <= {each["userid"] for each in self.people}
        if not (item.get("title") and known and re.fullmatch(r"date \d{4}-\d\d-\d\d", " ".join(deadline.values()))):
            return {"success": False, "errmsg": "invalid title, follower or deadline"}
        if LIVE.search(text := _text(item)):
            self.broken_rules.append(f"live markup: {text[:200]}")
        now = datetime.now(timezone(timedelta(hours=8))).strftime("%Y-%m-%d %H:%M:%S")
        self.todos.append({**item, "todo_id": f"td{len(self.todos) + 1}", "status": "proceed", "create_time": now})
        return {"success": True, "todo_id": self.todos[-1]["todo_id"]}

    def _list(self, asked):
        begin = asked.get("create_begin_time", "2000-01-01 00:00:00")
        if asked.get("limit", 10) > 20 or not re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", begin):
            return self._refuse("todo list", 40058)
        found = [
            each
            for each in self.todos
            if each["create_time"] >= begin
            and each["status"] in asked.get("status_filter", ["proceed"])
            and any(all(word in _text(each) for word in words.split()) for words in asked.get("keywords", [""]))
        ]
        end = int(asked.get("cursor", 0)) + PAGE
        return _exit(0, {"items": found[end - PAGE : end], "has_more": end < len(found), "next_cursor": str(end)})


def _text(todo):
    return f"{todo['title']}\n{todo.get('description', '')}"


def _exit(status, printed):
    return 200, {"Exit": status}, printed
