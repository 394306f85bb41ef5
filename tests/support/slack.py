"""A stand-in for Slack's Web API, which holds its caller to the documented rules. See `Faulty` for the faults."""

import json
import re
import time
from urllib.parse import parse_qsl

from app.protocol.connectors import TOKEN, AddConnector
from tests.support import hatchery
from tests.support.faults import Faulty

PERSON, BOT = "xoxp-1111-2222-mei0a1b2c3d4e5f6", "xoxb-3333-4444-bot0a1b2c3d4e5f6"
USERS = {PERSON: {"user": "mei", "user_id": "U01"}, BOT: {"user": "deskhand", "user_id": "U09", "bot_id": "B09"}}
LIMITS = {"users.conversations": 50, "conversations.history": 50, "conversations.replies": 50}
PAGE = 2
"""A page may be shorter than was asked for."""


class Slack(Faulty):
    def __init__(self):
        super().__init__()
        self.users = dict(USERS)
        """By token."""
        self.channels = [
            {"id": "C01", "name": "general", "is_member": True},
            {"id": "C02", "name": "board", "is_member": False},
            {"id": "C03", "name": "old", "is_member": True, "is_archived": True},
            {"id": "C04", "name": "budget", "is_member": True, "is_private": True},
        ]
        self.messages = []
        """Each has `channel`, `text`, `ts` and `user`."""

    @property
    def environment(self):
        return {"SLACK_API_URL": f"{self.url}/api/", **hatchery.environment()}

    def connect(self, deskhand, token=PERSON, name="slack"):
        """Needs a keyring, and comes after `configure`."""
        settings = {"preset": "slack", "env": self.environment}
        return deskhand.call(AddConnector(name=name, settings=settings, secrets={TOKEN: token}))

    def say(self, channel, text, user="U02", **more):
        ts = f"{int(time.time())}.{len(self.messages) * 100:06}"
        self.messages.append({"type": "message", "channel": channel, "text": text, "user": user, "ts": ts, **more})
        return self.messages[-1]

    def _name(self, request):
        return request.path.removeprefix("/api/")

    def _refuse(self, name, how):
        return {"ok": False, "error": how}

    def _do(self, name, request):
        as_json = "json" in (request.headers["Content-Type"] or "")
        asked = json.loads(request.body) if as_json else dict(parse_qsl(request.body.decode()))
        if not (me := self.users.get((request.headers["Authorization"] or "").removeprefix("Bearer "))):
            return self._refuse(name, "invalid_auth")
        if name in LIMITS and self._over_limit(name, LIMITS[name], 60):
            return 429, {"Retry-After": 60}, self._refuse(name, "ratelimited")
        if name == "auth.test":
            return {"ok": True, "team": "Example", **me}
        if name == "users.conversations":
            joined = [{key: it[key] for key in it.keys() - {"is_member"}} for it in self.channels if it["is_member"]]
            shown = [it for it in joined if "private" in asked.get("types", "") or not it.get("is_private")]
            live = [it for it in shown if not (it.get("is_archived") and _is_on(asked, "exclude_archived"))]
            return _page("channels", live, asked, size=1)
        channel = next((each for each in self.channels if each["id"] == asked.get("channel")), None)
        if not (channel and channel["is_member"]):
            return self._refuse(name, "not_in_channel" if channel else "channel_not_found")
        if name == "chat.postMessage":
            return self._refuse(name, "is_archived") if channel.get("is_archived") else self._post(me, asked)
        return self._history(name, asked) if name in LIMITS else self._refuse(name, "unknown_method")

    def _post(self, me, asked):
        if not (text := asked.get("text")):
            return self._refuse("", "no_text")
        if self._over_limit(f"chat.postMessage {asked['channel']}", 1, 0.5):  # "about" one a second
            return 429, {"Retry-After": 1}, self._refuse("", "ratelimited")
        if any(len(each["text"]["text"]) > 3000 for each in asked.get("blocks", ())):
            return self._refuse("", "invalid_blocks")
        if len(text) > 4000 or re.search(r"[<>]|&(?!amp;|lt;|gt;)", text) or asked.get("link_names"):
            self.broken_rules.append(f"too long, or live markup: {text[:200]}")
        more = {name: asked[name] for name in ("metadata", "blocks", "thread_ts") if name in asked}
        message = self.say(asked["channel"], text[:40_000], me["user_id"], bot_id=me.get("bot_id", "B01"), **more)
        return {"ok": True, "channel": asked["channel"], "ts": message["ts"], "message": message}

    def _history(self, name, asked):
        if not re.fullmatch(r"\d+(\.\d{6})?", oldest := asked.get("oldest", "0")):
            return self._refuse(name, "invalid_ts_oldest")
        thread = asked.get("ts") if name == "conversations.replies" else None
        found = [
            {key: value for key, value in each.items() if key != "metadata" or _is_on(asked, "include_all_metadata")}
            for each in reversed(self.messages)
            if each["channel"] == asked["channel"] and each.get("thread_ts") == thread and each["ts"] > oldest.zfill(17)
        ]
        return _page("messages", found, asked)


def _is_on(asked, name):
    return asked.get(name) in ("1", "true")


def _page(member, found, asked, size=PAGE):
    start = int(asked.get("cursor", "at0").removeprefix("at"))
    cursor = f"at{start + size}" if start + size < len(found) else ""
    return {"ok": True, member: found[start : start + size], "response_metadata": {"next_cursor": cursor}}
