"""The tools of the Slack server. A new one is a method here, and its name in `reads` or `sends`."""

import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from app.base.inert import for_slack
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.servers import Failure
from app.protocol.slack import stamp_of
from app.servers.pace import Pace
from app.servers.slack import marks
from app.servers.slack.api import PAGE, Api, NoMetadata, Page, next_cursor
from app.servers.slack.history import fetch, messages_on, threads_on
from app.servers.slack.people import People, shown
from app.servers.times import earliest

LONGEST_TEXT = 4000
"""Characters. Slack advises no more, and makes two messages of a longer text (slackapi/java-slack-sdk#704)."""
LONGEST_KEY = 200
MOST_IDS = 50
MOST_MESSAGES = 20
PLAIN = dict.fromkeys(("mrkdwn", "link_names", "unfurl_links", "unfurl_media"), False)
ID = re.compile(r"[CDGUW](?=[A-Z]*\d)[A-Z0-9]{2,}")
"""One without a digit may be a name in capitals, and is looked up."""


class Slack:
    def __init__(self, token: Callable[[], Awaitable[str]], pace: Pace, secrets: set[str]) -> None:
        self._token, self._pace, self._secrets = token, pace, secrets
        self._apis: dict[str, Api] = {}
        self._people: People
        self.reads: list[Callable[..., Any]] = [
            *(self.whoami, self.list_channels, self.find_message, self.find_people, self.list_people),
            *(self.read_history, self.list_threads, self.read_replies, self.read_reactions),
        ]
        self.sends: list[Callable[..., Any]] = [self.post_message]

    async def whoami(self) -> dict[str, Any]:
        """Say under whose name messages appear in Slack, and whether that is a bot."""
        me = await (await self._api()).call("auth.test")
        if not me.get("user_id"):  # an app-level token passes this test too, and can post nothing
            raise Failure("token", tr("That token is no person's or bot's. Copy the User OAuth Token (xoxp-…)."))
        name, bot = me.get("user", ""), bool(me.get("bot_id"))
        words = tr("Posts in {team} as the bot {name}.") if bot else tr("Posts in {team} as {name}.")
        about = words.format(team=me.get("team") or "Slack", name=name)
        return {"name": name, "bot": bot, "about": about}

    async def list_channels(self) -> dict[str, Any]:
        """List the Slack channels in which a message can be posted."""
        # Not conversations.list, which pages through every channel of the company.
        found = await (await self._api()).find(
            "users.conversations", "channels", types="public_channel,private_channel", exclude_archived=True
        )
        return {"channels": [{"id": it["id"], "name": it["name"]} for it in sorted(found, key=lambda it: it["name"])]}

    async def post_message(self, channel: str, text: str, key: str = "", thread_ts: str = "") -> dict[str, Any]:
        """Post plain text to a Slack channel, given by id or name. It mentions nobody.

        With a key of your choice, find_message can tell later whether it was posted.
        """
        if not (text := for_slack(text)):
            raise Problem("The message is empty.")
        if (size := len(text.encode("utf-16-le")) // 2) > LONGEST_TEXT:
            raise Failure(
                "too long",
                tr(
                    "The message has {size:,} characters, and Slack takes {longest_text:,}.",
                    size=size,
                    longest_text=LONGEST_TEXT,
                ),
            )
        if len(key) > LONGEST_KEY:
            raise Problem(f"A key has at most {LONGEST_KEY} characters.")
        api, where = await self._api(), await self._id_of(channel)
        post = partial(api.call, "chat.postMessage", channel=where, text=text, thread_ts=thread_ts, **PLAIN)
        try:
            posted = await post(metadata=marks.metadata(key) if key else "")
        except NoMetadata:
            posted = await post(blocks=marks.blocks(key, text))
        return {"channel": posted["channel"], "ts": posted["ts"]}

    async def find_message(self, channel: str, key: str, since: str, thread_ts: str = "") -> dict[str, Any]:
        """Find your own posts with this key in a Slack channel, or in one of its threads, since an ISO time."""
        if not key:
            raise Problem("Give the key with which the message was posted.")
        oldest, api = f"{max(0, int(earliest(since).timestamp()))}.000000", await self._api()
        me = await api.call("auth.test")

        def is_ours(message: Page) -> bool:
            # A person's posts carry the app's bot_id too, as do their colleagues', so for them only the user counts.
            by_me = message.get("user") == me["user_id"] or message.get("bot_id", "") == me.get("bot_id")
            return by_me and marks.has(message, key)

        found = await api.find(
            "conversations.replies" if thread_ts else "conversations.history",
            "messages",
            is_ours,
            about=key,
            channel=await self._id_of(channel),
            ts=thread_ts,
            oldest=oldest,
            include_all_metadata=True,
        )
        return {"messages": [{"ts": ts} for ts in sorted({each["ts"] for each in found})]}

    async def read_history(self, channel: str, oldest: str = "", latest: str = "", cursor: str = "") -> dict[str, Any]:
        """Read a page of what people wrote in a Slack channel, and which threads begin there.

        The bounds are ISO times or Slack's ts, and are left out themselves. Repeat with the cursor until it is empty.
        """
        page = await fetch(await self._api(), await self._id_of(channel), "", oldest, latest, cursor)
        return await messages_on(page, self._people) | threads_on(page)

    async def list_threads(self, channel: str, oldest: str = "", latest: str = "", cursor: str = "") -> dict[str, Any]:
        """List a page of a Slack channel's threads with the ts of their latest reply. Otherwise as read_history."""
        return threads_on(await fetch(await self._api(), await self._id_of(channel), "", oldest, latest, cursor))

    async def read_replies(
        self, channel: str, ts: str, oldest: str = "", latest: str = "", cursor: str = ""
    ) -> dict[str, Any]:
        """Read a page of people's replies in the Slack thread that begins at ts. Otherwise as read_history."""
        page = await fetch(await self._api(), await self._id_of(channel), _ts(ts), oldest, latest, cursor)
        return await messages_on(page, self._people)

    async def read_reactions(self, channel: str, ts: tuple[str, ...]) -> dict[str, Any]:
        """Say who has reacted with which emoji to each of these messages of a Slack channel, and which are deleted."""
        if not 0 < len(stamps := {each: _ts(each) for each in ts}) <= MOST_MESSAGES:
            raise Problem(f"Give the ts of 1 to {MOST_MESSAGES} messages.")
        api, where, reactions = await self._api(), await self._id_of(channel), {}
        for each, stamp in stamps.items():
            try:
                found = await api.call("reactions.get", channel=where, timestamp=stamp, full=True)
                reactions[each] = _reactions(found["message"])
            except Failure as failure:
                if "message_not_found" not in str(failure):
                    raise
        return {"reactions": reactions, "deleted": [each for each in stamps if each not in reactions]}

    async def find_people(self, name: str = "", ids: tuple[str, ...] = ()) -> dict[str, Any]:
        """Find members of the Slack workspace by part of a name, or by their ids, and say which are bots."""
        if not (name.strip(" @") or ids) or len(ids) > MOST_IDS:
            raise Problem(f"Give a name, or up to {MOST_IDS} ids.")
        await self._api()
        found = await self._people.by_id(ids)
        if name.strip(" @"):
            found |= {each["id"]: each for each in await self._people.by_name(name)}
        return {"people": [shown(found[id]) for id in sorted(found)]}

    async def list_people(self, cursor: str = "") -> dict[str, Any]:
        """List a page of the Slack workspace's members, former ones too. Repeat with the cursor until it is empty."""
        page = await (await self._api()).call("users.list", cursor=cursor, limit=PAGE)
        return {"people": [*map(shown, page["members"])], "cursor": next_cursor(page)}

    async def _id_of(self, channel: str) -> str:
        if ID.fullmatch(channel := channel.strip()):
            return channel
        try:
            channels = (await self.list_channels())["channels"]
        except Failure as failure:
            failure.kind = "passing" if failure.kind == "unknown" else failure.kind  # it was only a read
            raise
        for each in channels:
            if each["id"] == channel or each["name"].casefold() == channel.removeprefix("#").casefold():
                return str(each["id"])
        raise Problem(
            tr("You are in no Slack channel called {channel}. Join it, or invite the app to it.", channel=channel)
        )

    async def _api(self) -> Api:
        if not (token := await self._token()):
            raise Failure("token", tr("There is no Slack token. Run `deskhand-slack login`, or set SLACK_TOKEN."))
        self._secrets.add(token)
        if token not in self._apis:
            self._apis = {token: Api(token, self._pace)}
            self._people = People(self._apis[token])
        return self._apis[token]


def _reactions(message: Page) -> list[dict[str, Any]]:
    users: dict[str, set[str]] = {}
    for each in message.get("reactions") or ():
        users.setdefault(each["name"].partition("::")[0], set()).update(each["users"])  # in any skin tone
    return [{"name": name, "users": sorted(ids)} for name, ids in sorted(users.items())]


def _ts(given: str) -> str:
    if not (ts := stamp_of(given.strip())):
        raise Problem("Give the message's ts as Slack does, such as 1798700000.000200.")
    return ts
