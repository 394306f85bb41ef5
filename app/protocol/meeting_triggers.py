"""Noticing by itself that a meeting at Tencent Meeting has ended."""

from datetime import datetime

from app.protocol.wire import Data, Request


class Watching(Data):
    connector: str | None = None
    """The one for Tencent Meeting, if there is one."""
    polls: bool = False
    looked: datetime | None = None
    listens: str = ""
    """The webhook's address on this computer, while that is on."""
    problem: str = ""


class GetWatching(Request[Watching]):
    method = "meeting.watching"


class SetPolling(Request[Watching]):
    method = "meeting.poll"
    on: bool


class LookNow(Request[Watching]):
    method = "meeting.look"
