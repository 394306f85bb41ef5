"""What WeCom's `errcode` means. It comes inside a successful reply, from the robot and from `wecom-cli` alike."""

from typing import Any

from app.protocol.servers import Failure, Kind

TOO_OFTEN = (45009, 45033)
PAUSE = 60
GONE = "The group's robot was removed or its address is wrong. Add the group again with a new webhook address."
MEANINGS: dict[int, tuple[Kind, str]] = {
    -1: ("passing", "WeCom is busy."),
    40014: ("token", "Sign in to WeCom again."),
    42001: ("token", "Sign in to WeCom again."),
    45002: ("too long", "The text is too long."),
    48002: ("refused", "Your administrator has not allowed this."),
    60011: ("refused", "Your administrator has not allowed this."),
    60020: ("failed", "WeCom takes no calls from this network. Ask your administrator to allow its IP address."),
    93000: ("failed", GONE),
    93004: ("failed", "The group's robot is switched off. Ask the group's owner."),
}
LONGEST_WORDS = 300


def failure_of(reply: dict[str, Any]) -> Failure:
    code = reply.get("errcode")
    kind, advice = MEANINGS.get(code, ("failed", "")) if isinstance(code, int) else ("failed", "")
    words = str(reply.get("errmsg") or "no reason").partition(", hint:")[0][:LONGEST_WORDS]
    return Failure(kind, f"{advice} WeCom answers: {words}{f' ({code})' if code else ''}.".strip())
