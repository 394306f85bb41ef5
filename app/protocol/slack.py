"""Which of Slack's messages are a person's, and their plain text. For our server and for exports alike.

On the standard library alone, as the server also runs alone.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypedDict

BY_PEOPLE = (None, "", "thread_broadcast", "reply_broadcast", "file_share", "me_message")
"""Subtypes. Slack adds new ones without notice, so any other is a system line."""
OF_BOTS = ("bot_id", "bot_profile")
"""A bot's message can have a `user` and no subtype."""
SLACKS_OWN = ("USLACKBOT", "USLACK")
"""Slack does not mark these as bots."""
TS = re.compile(r"([0-9]{1,10})(?:\.([0-9]{1,6}))?")
MARKUP = re.compile(r"<((?:[@#!]|[A-Za-z][A-Za-z0-9+.-]{0,30}:)[^<>|]*)(?:\|([^<>]*))?>")
CODE = re.compile(r"```(.*?)```|`([^`\n]+)`", re.DOTALL)
STYLE = re.compile(r"(?<![A-Za-z0-9*_~/=])([*_~])(?=[^\s*_~]|(?!\1)\S)((?:(?!\1).){1,500})(?<=\S)\1(?![A-Za-z0-9])")
QUOTE = re.compile(r"^(?:&gt;){1,3} ?", re.MULTILINE)
SOMEONE = "@someone"
CURSOR_EXPIRED = "Slack no longer knows this cursor. Begin again without one."

Raw = Mapping[str, Any]


class Line(TypedDict):
    ts: str
    thread: str
    """The `ts` of the message that it answers, or empty."""
    author: str
    text: str


def line_of(message: Raw, is_bot: Callable[[str], bool]) -> Line | None:
    """None for all but a person's message. `is_bot` is asked only about one that passes for a person's."""
    author, ts = message.get("user"), stamp_of(message.get("ts"))
    if message.get("type", "message") != "message" or message.get("subtype") not in BY_PEOPLE:
        return None
    if not (ts and author and isinstance(author, str)) or message.get("hidden") or any(map(message.get, OF_BOTS)):
        return None
    if author in SLACKS_OWN or is_bot(author):
        return None
    thread, text = stamp_of(message.get("thread_ts")), message.get("text")
    return Line(ts=ts, thread=thread * (thread != ts), author=author, text=plain(text) if isinstance(text, str) else "")


def is_no_person(user: Raw) -> bool:
    """Of an entry of `users.json`, or what `users.info` gives."""
    return user.get("id") in SLACKS_OWN or any(map(user.get, ("is_bot", "is_app_user", "is_workflow_bot")))


def names_of(user: Raw) -> list[str]:
    """The one to show comes first."""
    profile = user["profile"] if isinstance(user.get("profile"), dict) else user
    names = user.get("real_name"), profile.get("real_name"), profile.get("display_name"), user.get("name")
    return [*dict.fromkeys(name.strip() for name in names if isinstance(name, str) and name.strip())]


def stamp_of(ts: object) -> str:
    """A `ts` that sorts as text, or nothing. It never passes through a float, which would lose its last digit."""
    found = TS.fullmatch(str(ts)) if isinstance(ts, str | int) else None
    return f"{found[1]:0>10}.{found[2] or '':0<6}" if found else ""


def plain(text: str) -> str:
    """Without Slack's markup. Code keeps its stars and underscores."""
    parts = CODE.split(QUOTE.sub("", text))
    text = "".join(_unstyled(part) if at % 3 == 0 else part or "" for at, part in enumerate(parts))
    text = MARKUP.sub(_shown, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return text.encode(errors="replace").decode().strip()  # Slack may cut a long text within an emoji


def _unstyled(text: str) -> str:
    for _ in "*_~":  # they can stand within each other
        text = STYLE.sub(r"\2", text)
    return text


def _shown(found: re.Match[str]) -> str:
    target, label = found[1], found[2]
    if target.startswith(("@", "!subteam")):
        return SOMEONE
    if target.startswith("#"):
        return f"#{label or 'channel'}"
    if target.startswith("!"):
        return label or f"@{target[1:]}"
    return label or target.removeprefix("mailto:")
