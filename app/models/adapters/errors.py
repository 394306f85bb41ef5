"""What a provider's error means: whether trying again can help, and what the person should do."""

import json
import re
from collections.abc import Mapping

from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import PASSING_STATUSES, Passing, asked_wait
from app.models.model import Broken, Overflow

MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
"""What comes of reading JSON that has another shape than the protocol says."""
TOO_LONG = re.compile(
    r"context[_ ](length|size|window)|prompt is too long|exceeds the maximum number of tokens"
    r'|exceeded model token limit|"code":\s*"1261"',
    re.IGNORECASE,
)
"""Providers share no code for an overflow."""
NO_CREDIT = re.compile(
    r"insufficient_quota|credit_balance_exhausted|exceeded_current_quota_error|credit balance is too low"
    r'|"code":\s*"1113"'
)
NO_TOOLS = re.compile(r"requires --jinja|does not support tools|enable-auto-tool-choice")
PASSES = re.compile(r"overloaded|rate_limit|server_error|api_error|timeout|unavailable|\"code\":\s*(429|5\d\d)\b")


class NoTools(Problem):
    def __init__(self, name: str, how: str) -> None:
        super().__init__(
            tr(
                "The server of {name} {how}, so the model cannot reach your files. Start it with tool support "
                "(--jinja for llama.cpp), choose another model, or switch off “Takes tools” on the Models page to"
                " use it for text alone.",
                name=name,
                how=how,
            )
        )


def refusal(name: str, status: int, headers: Mapping[str, str], body: str) -> Problem:
    said = tr(
        "The model {name} refused the request (HTTP {status}: {body}).", name=name, status=status, body=words_in(body)
    )
    if status == 402 or NO_CREDIT.search(body):
        return Problem(
            tr("{said} Your account there has no credit for it. Top it up, or choose another model.", said=said)
        )
    if status == 413 or (status != 429 and TOO_LONG.search(body)):
        return Overflow(tr("{said} Send less, or lower its context window on the Models page.", said=said))
    if NO_TOOLS.search(body):
        return NoTools(name, tr("takes no tools"))
    if status in PASSING_STATUSES:
        advice = tr("It is asked too often") if status == 429 else tr("The fault is at the provider")
        words = tr("{said} {advice}, so try again later.", said=said, advice=advice)
        return Problem(words) if headers.get("x-should-retry") == "false" else Passing(words, asked_wait(headers))
    if status in (401, 403):
        how = tr("Enter it on the Models page, or with `deskhand model key {name}`", name=name)
        return Problem(
            tr("{said} Its key is missing, wrong, or for another of the provider's sites. {how}.", said=said, how=how)
        )
    if status == 407:
        return Problem(tr("{said} Your company's proxy wants a password. Ask your administrator.", said=said))
    return Problem(tr("{said} Check its address, protocol and model name on the Models page.", said=said))


def interruption(name: str, body: str) -> Problem:
    """For an error that follows HTTP 200."""
    said = tr("The model {name} stopped with an error: {body}.", name=name, body=words_in(body))
    if TOO_LONG.search(body):
        return Overflow(tr("{said} Send less, or lower its context window on the Models page.", said=said))
    if NO_CREDIT.search(body):
        return Problem(
            tr("{said} Your account there has no credit for it. Top it up, or choose another model.", said=said)
        )
    return (
        Broken(tr("{said} Try again later.", said=said))
        if PASSES.search(body)
        else Problem(tr("{said} Try it in other words.", said=said))
    )


def words_in(body: str) -> str:
    """The provider's own explanation."""
    try:
        error = json.loads(body)
        error = error[0] if isinstance(error, list) else error  # Gemini
        error = error.get("error", error)
        body = str(error["message"] if isinstance(error, dict) else error)
    except MISSHAPEN:
        pass
    return " ".join(body[:2000].split())[:300].rstrip(".").encode(errors="replace").decode()
