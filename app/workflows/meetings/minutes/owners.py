"""Whether the transcript bears out the owner whom a model names."""

import re
from collections.abc import Sequence

from app.protocol.minutes import Line
from app.workflows.meetings.minutes.names import Names
from app.workflows.meetings.minutes.quotes import Quote

_ANYBODY = re.compile(
    r"\b(?:(?:some|any)(?:one|body)|who) (?:\w+ly )?(?:should|needs?|has|must|can|could|will|ought|wants)\b"
    r"|\b(?:can|could|will|would) (?:some|any)(?:one|body)\b|[得要需][有找][个個]?人|[谁誰][来來去能负負]",
    re.IGNORECASE,
)
_TAKES = re.compile(
    r"\b(?:I(?:['’]ll|['’]m on| will| can| could| do)(?!['’]t| not|\w)|let me|(?:with|to|on) me|mine|will do|on it)\b"
    r"|^\W*(?:me|sure|yes|yeah|ok|okay)\b|我[来來去做负負可]|[给給]我|好的|[没沒][问問][题題]",
    re.IGNORECASE,
)


def borne_out(owner: str | None, quote: Quote, near: range, lines: Sequence[Line], names: Names) -> bool:
    """An owner is named near the quote, or speaks there."""
    if any([owner] in names.called(lines[at].text) for at in near):
        return True
    speaks = [at for at in near if lines[at].speaker == owner]
    if _ANYBODY.search(quote.text):  # to ask for a volunteer is not to be one
        return any(at >= quote.line and _TAKES.search(lines[at].text) for at in speaks)
    text = quote.text if quote.line in speaks else lines[quote.line].text
    if any(owner in bearers for bearers in names.called(text)):  # by a name that another shares
        return quote.line + 1 in speaks  # whoever answers was meant
    return bool(speaks)
