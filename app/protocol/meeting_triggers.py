"""Noticing by itself that a meeting at Tencent Meeting has ended."""

from datetime import datetime

from app.protocol.wire import Data, Request


class Watching(Data):
    connector: str | None = None
    """The one for Tencent Meeting, if there is one."""
    polls: bool = False
    looked: datetime | None = None
    """When Tencent Meeting last answered a look."""
    webhook: bool = False
    """Whether the listener is switched on."""
    address: str = ""
    """Its `HOST:PORT` in the settings."""
    has_token: bool = False
    """Whether the person has entered the webhook's Token."""
    listens: str = ""
    """The webhook's address on this computer, while it really listens."""
    heard: datetime | None = None
    """When Tencent Meeting last called the webhook, since Deskhand started."""
    problem: str = ""


class GetWatching(Request[Watching]):
    method = "meeting.watching"


class SetPolling(Request[Watching]):
    """Meetings that end from now on are followed up. The first look comes after the reply."""

    method = "meeting.poll"
    on: bool


class LookNow(Request[Watching]):
    """Answers when the look is over. It is refused while polling is off."""

    method = "meeting.look"


class SetWebhook(Request[Watching]):
    """Switching it off erases its secrets."""

    method = "meeting.webhook"
    on: bool
    token: str = ""
    """Empty, the stored Token and key stay."""
    key: str = ""
    """The EncodingAESKey that goes with this Token, if the events are encrypted."""
    address: str = ""
    """`HOST:PORT`, or a port on 127.0.0.1. Empty, it stays."""
