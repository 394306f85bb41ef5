"""What a server's reply means. Some put an error inside a successful one."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from app.agent.tools import CutOff, NeedsSignIn, NoAccess
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.base.shipped import in_words
from app.connectors.server import Server
from app.protocol.account import Lack
from app.protocol.servers import Failure

LONGEST_ERROR = 2000
REFUSAL = re.compile(
    r"(?:access|permission)s?[ _](?:is |was )?denied|\bforbidden\b|unauthori[sz]ed|not authori[sz]ed|\bEACCES\b"
    r"|(?:\byou|\buser|\bcaller|\baccount)\b.{0,40}not (?:allowed|permitted) to"
    r"|\bno (?:access|permission)|n[o']t have (?:\w+ ){0,2}(?:access|permission|rights)"
    r"|insufficient[ _](?:permission|privilege|scope|rights|access)|may not (?:read|open|access|see|view|edit)"
    r"|PermissionError|(?:http|status|code|error)\W{0,3}403\b|无权|[没沒]有.{0,8}[权權]限|[权權]限不足|拒绝访问|禁止访问",
    re.IGNORECASE,
)
"""MCP has no code for "you may not", so a tool's error is known by its words."""
NO_REFUSAL = re.compile(r"\b401\b|bad credentials|expired|invalid (?:api[ _]?key|token)|rate.?limit", re.IGNORECASE)
QUOTED = re.compile(r'"[^"]*"|“[^”]*”')


@dataclass(frozen=True)
class Reply:
    texts: list[str]
    files: list[tuple[str, bytes]] = field(default_factory=list)
    """Pictures and documents, each with a name."""
    failed: bool = False


def text_of(reply: Reply, server: Server) -> str:
    """Raises what an error in it means."""
    if server.own and reply.failed and (failure := Failure.read("\n".join(reply.texts))):
        raise _meaning(failure, server)
    opened = [_unwrapped(text) if server.preset and not server.own else (text, False) for text in reply.texts]
    text = "\n".join(text for text, _ in opened)
    if reply.failed or any(failed for _, failed in opened):
        raise error_of(text, server)
    return text


def error_of(words: str, server: Server) -> Problem:
    words, preset = words[:LONGEST_ERROR].strip() or tr("It gave no reason."), server.preset
    codes = set(re.findall(r"(?<![\w-])\d{4,}(?![\w-])", words))
    if preset and (codes & {*preset.token_codes} or words.startswith("HTTP 401")):
        return token_refused(server)
    own = words if "{" in words else QUOTED.sub("", words)  # a name in quotation marks says nothing
    if (REFUSAL.search(own) and not NO_REFUSAL.search(own)) or (preset and codes & {*preset.refusal_codes}):
        return NoAccess(tr("{name} says: {words}", name=server.name, words=words))
    advice = [in_words(text) for code, text in (preset.advice if preset else {}).items() if code in codes]
    kind = Passing if preset and codes & {*preset.passing_codes} else Problem
    return kind(" ".join([*advice[:1], tr("{name} says: {words}", name=server.name, words=words)]))


def token_refused(server: Server) -> NeedsSignIn:
    words = tr("{name} does not take your token. It may have expired: enter a new one.", name=server.name)
    return NeedsSignIn(words, server.lack_of(server.needed_secrets))


def _meaning(failure: Failure, server: Server) -> Exception:
    """Deskhand's own servers name the kind of each error."""
    words = str(failure)[:LONGEST_ERROR]
    match failure.kind:
        case "unknown":
            return CutOff(words, passing=True)
        case "passing":
            return Passing(words, failure.after)
        case "token" if server.auth == "token":
            return token_refused(server)
        case "token":
            return NeedsSignIn(words, Lack(kind="consent", connector=server.name))
        case "too long":  # a recipe that can shorten its text looks for the tag
            return Problem(failure.tagged)
    return NoAccess(words) if failure.kind == "refused" else Problem(words)


def _unwrapped(text: str) -> tuple[str, bool]:
    """Tencent Meeting wraps an HTTP reply whose body is JSON again. Both services may name an error in that."""
    value, status = _parsed(text), 200
    if isinstance(value, dict) and isinstance(value.get("data"), dict) and "status_code" in value["data"]:
        value = value["data"]
    if isinstance(value, dict) and "status_code" in value:
        status, value = value["status_code"], value.get("body", "")
        text, value = (value, _parsed(value)) if isinstance(value, str) else ("", value)
    text = text if value is None else json.dumps(value, ensure_ascii=False)
    if not str(status).startswith("2"):
        return f"HTTP {status}: {text}", True
    return text, isinstance(value, dict) and any(_is_error(value.get(name)) for name in ("error", "error_info"))


def _is_error(error: Any) -> bool:
    if isinstance(error, dict):
        codes = [value for name, value in error.items() if name.endswith("code")]
        return any(code not in (0, "0", "", None) for code in codes) if codes else any(error.values())
    return bool(error)


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
