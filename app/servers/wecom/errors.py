"""What WeCom's `errcode` means. It comes inside a successful reply, from the robot and from `wecom-cli` alike."""

from typing import Any

from app.base.inert import inert
from app.base.language import tr
from app.protocol.servers import Failure, Kind

TOO_OFTEN = (45009, 45033)
PAUSE = 60
GONE = tr("The group's robot was removed or its address is wrong. Add the group again with a new webhook address.")
EXPIRED = tr("Your sign-in has expired. Sign in to WeCom again, and choose the same bot.")
NOT_ALLOWED = tr("The bot from your sign-in needs your permission for to-dos and contacts, which you give in WeCom.")
NOT_OFFERED = tr("WeCom does not offer this to your company.")
MEANINGS: dict[int, tuple[Kind, str]] = {
    -1: ("passing", tr("WeCom is busy.")),
    40014: ("token", EXPIRED),
    42001: ("token", EXPIRED),
    45002: ("too long", tr("The text is too long.")),
    48002: ("refused", tr("Your administrator has not allowed this.")),
    60011: ("refused", tr("Your administrator has not allowed this.")),
    60020: ("failed", tr("WeCom takes no calls from this network. Ask your administrator to allow its IP address.")),
    93000: ("failed", GONE),
    93004: ("failed", tr("The group's robot is switched off. Ask the group's owner.")),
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
    words = str(reply.get("errmsg") or tr("no reason")).partition(", hint:")[0][:LONGEST_WORDS]
    way_out = inert(str(reply.get("help_message") or "")[:LONGEST_HELP])  # with the page on which to allow it
    return Failure(
        kind,
        tr(
            "{advice} WeCom answers: {words}{value}. {way_out}",
            advice=advice,
            words=words,
            value=f" ({code})" if code else "",
            way_out=way_out,
        ).strip(),
    )
