"""What WeCom's `errcode` means. It comes inside a successful reply, from the robot and from `wecom-cli` alike."""

from typing import Any

from app.base.inert import inert
from app.protocol.servers import Failure, Kind

TOO_OFTEN = (45009, 45033)
PAUSE = 60
GONE = "The group's robot was removed or its address is wrong. Add the group again with a new webhook address."
EXPIRED = "Your sign-in has expired. Sign in to WeCom again, and choose the same bot."
NOT_ALLOWED = "The bot from your sign-in needs your permission for to-dos and contacts, which you give in WeCom."
NOT_OFFERED = "WeCom does not offer this to your company."
MEANINGS: dict[int, tuple[Kind, str]] = {
    -1: ("passing", "WeCom is busy."),
    40014: ("token", EXPIRED),
    42001: ("token", EXPIRED),
    45002: ("too long", "The text is too long."),
    48002: ("refused", "Your administrator has not allowed this."),
    60011: ("refused", "Your administrator has not allowed this."),
    60020: ("failed", "WeCom takes no calls from this network. Ask your administrator to allow its IP address."),
    93000: ("failed", GONE),
    93004: ("failed", "The group's robot is switched off. Ask the group's owner."),
    # WeCom's list of codes lacks these. They are from reports in wecom-cli's issues; it still says "authorized" then.
    850002: ("failed", NOT_ALLOWED),
    850003: ("token", EXPIRED),
    853001: ("failed", NOT_OFFERED),
    853004: ("token", EXPIRED),
    853006: ("failed", NOT_OFFERED),
    853007: ("failed", NOT_ALLOWED),
}
LONGEST_WORDS = 300
LONGEST_HELP = 1500


def failure_of(reply: dict[str, Any]) -> Failure:
    code = reply.get("errcode")
    kind, advice = MEANINGS.get(code, ("failed", "")) if isinstance(code, int) else ("failed", "")
    words = str(reply.get("errmsg") or "no reason").partition(", hint:")[0][:LONGEST_WORDS]
    way_out = inert(str(reply.get("help_message") or "")[:LONGEST_HELP])  # with the page on which to allow it
    return Failure(kind, f"{advice} WeCom answers: {words}{f' ({code})' if code else ''}. {way_out}".strip())
