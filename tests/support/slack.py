"""A stand-in for Slack's Web API, which holds its caller to the documented rules. See `Faulty` for the faults."""

import itertools
import json
import math
import random
import re
import time
import tomllib
from urllib.parse import parse_qsl

from app.base.paths import RESOURCES
from app.protocol.connectors import TOKEN, AddConnector
from tests.support import hatchery
from tests.support.faults import Faulty

PERSON, BOT = "xoxp-1111-2222-mei0a1b2c3d4e5f6", "xoxb-3333-4444-bot0a1b2c3d4e5f6"
USERS = {PERSON: {"user": "mei", "user_id": "U01"}, BOT: {"user": "deskhand", "user_id": "U09", "bot_id": "B09"}}
PRESET = tomllib.loads((RESOURCES / "connectors/slack.toml").read_text())
READS = ("conversations.history", "conversations.replies")
LIMITS = {**dict.fromkeys((*READS, "users.conversations", "reactions.get"), 50), "users.info": 100, "users.list": 20}
SCOPES = {
    **dict.fromkeys(READS, "channels:history"),
    **dict.fromkeys(("users.info", "users.list"), "users:read"),
    "users.conversations": "channels:read",
    "chat.postMessage": "chat:write",
    "reactions.get": "reactions:read",
    "reactions.add": "reactions:write",
}


def member(id, name, real_name, **more):
    profile = {"real_name": real_name, "display_name": ""}
    return {"id": id, "name": name, "real_name": real_name, "is_bot": False, "profile": profile, **more}


class Slack(Faulty):
    def __init__(self):
        super().__init__()
        self.users = dict(USERS)
        """By token."""
        self.people = [
            member("U01", "mei", "Mei Lin"),
            member("U02", "omar", "Omar Haddad"),
            member("U03", "wang", "王芳"),
            member("U04", "gone", "Omar Berg", deleted=True),
            member("U08", "builds", "Builds", is_bot=True),
            member("U09", "deskhand", "Deskhand", is_bot=True),
            member("USLACKBOT", "slackbot", "Slackbot"),
        ]
        self.scopes = set(PRESET["manifest"]["oauth_config"]["scopes"]["user"])
        self.channels = [
            {"id": "C01", "name": "general", "is_member": True},
            {"id": "C02", "name": "board", "is_member": False},
            {"id": "C03", "name": "old", "is_member": True, "is_archived": True},
            {"id": "C04", "name": "budget", "is_member": True, "is_private": True},
        ]
        self.messages = []
        """Each has `channel`, `text`, `ts` and `user`. Remove one to delete it."""
        self.pages = [2]
        """The sizes of the pages of messages, in turn. One may be shorter than was asked for, or empty."""
        self.reduced = 0
        """As for a distributed app: 15 messages a call, and one call in so many seconds, which are 60 in Slack."""
        self.cursors = {}
        """What each has yet to give. Clear it, and they have expired."""
        self._numbers, self._last = itertools.count(1), 0

    @property
    def environment(self):
        return {"SLACK_API_URL": f"{self.url}/api/", **hatchery.environment()}

    def connect(self, deskhand, token=PERSON, name="slack"):
        """Needs a keyring, and comes after `configure`."""
        settings = {"preset": "slack", "env": self.environment}
        return deskhand.call(AddConnector(name=name, settings=settings, secrets={TOKEN: token}))

    def say(self, channel, text, user="U02", ago=0, **more):
        """`ago` is in seconds. A reply has `thread_ts`."""
        self._last = max(self._last + 1, time.time_ns() // 1000)
        ts = f"{self._last // 10**6 - ago}.{self._last % 10**6:06}"
        self.messages.append({"type": "message", "channel": channel, "text": text, "user": user, "ts": ts, **more})
        return self.messages[-1]

    def react(self, message, name, user="U02"):
        message.setdefault("reactions", {}).setdefault(name, []).append(user)

    def unreact(self, message, name, user="U02"):
        message["reactions"][name].remove(user)

    def _name(self, request):
        return request.path.removeprefix("/api/")

    def _refuse(self, name, how):
        return {"ok": False, "error": how}

    def _do(self, name, request):
        as_json = "json" in (request.headers["Content-Type"] or "")
        asked = json.loads(request.body) if as_json else dict(parse_qsl(request.body.decode()))
        if not (me := self.users.get((request.headers["Authorization"] or "").removeprefix("Bearer "))):
            return self._refuse(name, "invalid_auth")
        if name in SCOPES and SCOPES[name] not in self.scopes:
            return {**self._refuse(name, "missing_scope"), "needed": SCOPES[name]}
        if pause := self._pause(name):
            return 429, {"Retry-After": pause}, self._refuse(name, "ratelimited")
        if name == "auth.test":
            return {"ok": True, "team": "Example", **me}
        if name == "users.info":
            user = next((each for each in self.people if each["id"] == asked.get("user")), None)
            return {"ok": True, "user": user} if user else self._refuse(name, "user_not_found")
        if name == "users.list":
            return self._page("members", self.people, asked, [4])
        if name == "users.conversations":
            joined = [{key: it[key] for key in it.keys() - {"is_member"}} for it in self.channels if it["is_member"]]
            shown = [it for it in joined if "private" in asked.get("types", "") or not it.get("is_private")]
            live = [it for it in shown if not (it.get("is_archived") and _is_on(asked, "exclude_archived"))]
            return self._page("channels", live, asked, [1])
        channel = next((each for each in self.channels if each["id"] == asked.get("channel")), None)
        if not (channel and channel["is_member"]):
            return self._refuse(name, "not_in_channel" if channel else "channel_not_found")
        if name == "chat.postMessage":
            return self._refuse(name, "is_archived") if channel.get("is_archived") else self._post(me, asked)
        if name == "reactions.get":
            return self._reactions(asked)
        return self._history(name, asked) if name in READS else self._refuse(name, "unknown_method")

    def _pause(self, name):
        """An app learns of the reduced tier by a 429, so only a call within that pause breaks a rule."""
        if not (self.reduced and name in READS):
            return 60 * (name in LIMITS and self._over_limit(name, LIMITS[name], 60))
        now, tries = time.monotonic(), self._times[f"{name} reduced"]
        if not tries or now >= tries[0] + self.reduced:
            tries[:] = [now]
            return 0
        tries.append(now)
        if len(tries) > 2:
            self.broken_rules.append(f"{name}: within its pause")
        return math.ceil(tries[0] + self.reduced - now)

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

    def _reactions(self, asked):
        for each in self.messages:
            if (each["channel"], each["ts"]) == (asked["channel"], asked.get("timestamp")):
                return {"ok": True, "type": "message", "channel": each["channel"], "message": self._shown(each, asked)}
        return self._refuse("", "message_not_found" if "timestamp" in asked else "no_item_specified")

    def _history(self, name, asked):
        bounds = {"oldest": asked.get("oldest", "0"), "latest": asked.get("latest", "9999999999")}
        for which, ts in bounds.items():
            if not re.fullmatch(r"\d+(\.\d{6})?", ts):
                return self._refuse(name, f"invalid_ts_{which}")
        oldest, latest = (f"{ts}{'.000000' * ('.' not in ts)}".zfill(17) for ts in bounds.values())
        here = [each for each in self.messages if each["channel"] == asked["channel"]]
        thread = asked.get("ts") if name == "conversations.replies" else None
        first = [each for each in here if each["ts"] == thread]
        if name == "conversations.replies" and not first:
            return self._refuse(name, "thread_not_found")
        found = [
            each
            for each in here
            if oldest < each["ts"] < latest
            and (each.get("thread_ts") == thread or (not thread and each.get("subtype") == "thread_broadcast"))
        ]
        page = self._page("messages", found, asked, [min(size, 15) if self.reduced else size for size in self.pages])
        if page["ok"]:
            page["messages"] = [self._shown(each, asked) for each in first + page["messages"]]
        return page

    def _shown(self, message, asked):
        hidden = {"channel", "reactions"} | (set() if _is_on(asked, "include_all_metadata") else {"metadata"})
        shown = {key: value for key, value in message.items() if key not in hidden}
        if replies := [each["ts"] for each in self.messages if each.get("thread_ts") == message["ts"]]:
            shown |= {"thread_ts": message["ts"], "reply_count": len(replies), "latest_reply": max(replies)}
        if reactions := [(name, users) for name, users in message.get("reactions", {}).items() if users]:
            most = None if _is_on(asked, "full") else 1
            shown["reactions"] = [{"name": name, "users": ids[:most], "count": len(ids)} for name, ids in reactions]
        return shown

    def _page(self, member, found, asked, sizes):
        """In no order, within a page or across them."""
        number = next(self._numbers)
        if "cursor" in asked and asked["cursor"] not in self.cursors:
            return self._refuse("", "invalid_cursor")
        turn, left = self.cursors.get(asked.get("cursor")) or (0, random.Random(number).sample(found, len(found)))
        size, cursor = min(sizes[turn % len(sizes)], int(asked.get("limit", 100))), ""
        if left[size:]:
            self.cursors[cursor := f"bmV4dF90czo{number}="] = turn + 1, left[size:]
        return {"ok": True, member: left[:size], "has_more": bool(cursor), "response_metadata": {"next_cursor": cursor}}


def _is_on(asked, name):
    return asked.get(name) in ("1", "true")
