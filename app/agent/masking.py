"""Makes arguments fit for the audit log: secrets masked wherever they stand, and everything short."""

import json
import re
from collections.abc import Sequence
from itertools import islice
from typing import Any
from urllib.parse import quote

MASK = "***"
LONGEST_TEXT = 240
LONGEST_LIST = 20
DEEPEST = 4
SEARCHED = 2000
"""Only this much of a text is searched, which bounds the patterns' time. The rest is cut off anyway."""

_PASSWORD = (
    r"(?:pass(?:word|wort|wd|phrase|code)|pwd|secret|token|api[ _-]?key|kennwort|mot de passe|contraseña"
    r"|密码|密钥|口令|パスワード|비밀번호|lozinka|лозинка|пароль)"
)
_NAME = rf"(?:{_PASSWORD}|pass|credentials?|signature|sig|cookie|auth(?:orization)?|key|session(?:id)?)"
_VALUE = r"""(?!\*\*\*)(?:\\?"[^"\n]*"?|'[^'\n]*'?|[^\s"']+)"""
_SECRET_NAME = re.compile(rf"{_NAME}s?$", re.IGNORECASE)
# Each pattern keeps its first group and masks the rest.
_PATTERNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----)[\s\S]*",
        r"(://[^/\s:]*:)(?!\d+/)\S*(?=@)",
        rf"((?:[?&]|%3F|%26)[\w-]{{0,30}}{_NAME}(?:=|%3D))[^\s&\"']+",
        # In prose a password may hold spaces, and its label may be in bold, in a table or on the line above.
        rf"""({_PASSWORD}[*_`"']*[ \t]*(?:=>|[:：|>是为]|ist?\b:?)[*_`]*+\s*+)[^\n]+""",
        r"(://)[^/\s:@]{16,}(?=@)",
        r"(\b(?:authorization|cookie)\s*:\s*)[^\n\"']+",
        r"(\b(?:bearer|basic)\s+)[\w.~+/=-]{8,}",
        rf"""({_NAME}(?:[_-]\w{{1,20}})?\\?["']?[ \t]*[=:：][ \t]*){_VALUE}""",
        rf"((?<!\S)--?[\w-]{{0,30}}{_NAME}[ \t]+)(?!-){_VALUE}",
        rf"(\w_{_NAME}[ \t]+)(?!=){_VALUE}",
        r"""((?<!\S)(?:-u|--user|--proxy-user)[ =]?["']?[^\s:%]+[:%])[^\s"']+""",
        rf"(\b(?:mysql\w*|mariadb\w*|sshpass|7z|docker login)\b[^\n]{{0,200}}?\s-p[ \t]*){_VALUE}",
        rf"(\bredis-cli\b[^\n]{{0,200}}?\s-a[ \t]*){_VALUE}",
        r"([?&]code=)[^\s&\"']+",
        r"(hooks\.slack\.com/services/|/webhook(?:s|b2)?/|/bot\d+:|/bot/v2/hook/)[\w/@-]+",
        r"()\b(?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|hf_|AIza|ya29\.)[\w.-]{12,}",
        r"()\b(?-i:(?:AKIA|ASIA|AKID)[A-Za-z0-9]{16,})",
        r"()\beyJ[\w-]{8,}\.[\w.-]*",
    )
]


def masked(value: Any, known: Sequence[str] = (), depth: int = 0) -> Any:
    """`known` are secrets that Deskhand holds itself."""
    if isinstance(value, str):
        return _masked_text(value, known)
    if isinstance(value, dict | list) and depth >= DEEPEST:
        return "…"
    if isinstance(value, dict):
        return {
            _masked_text(name, known): MASK if _SECRET_NAME.search(name[-40:]) else masked(item, known, depth + 1)
            for name, item in islice(value.items(), LONGEST_LIST)
        }
    if isinstance(value, list):
        items = [
            MASK if is_secret_option(before) else masked(item, known, depth + 1)
            for before, item in zip([None, *value], value[:LONGEST_LIST], strict=False)
        ]
        return items + ([f"… {len(value)} in all"] if len(value) > LONGEST_LIST else [])
    return value


def is_secret_option(item: Any) -> bool:
    return isinstance(item, str) and item.startswith("-") and bool(_SECRET_NAME.search(item[-40:]))


def without(text: str, known: Sequence[str]) -> str:
    """Masks only what Deskhand holds itself, also as a URL or JSON spells it."""
    for secret in sorted(known, key=len, reverse=True):
        for spelling in dict.fromkeys((secret, quote(secret, safe=""), json.dumps(secret)[1:-1])):
            text = text.replace(spelling, MASK)
    return text


def holds_secret(text: str) -> bool:
    return any(pattern.search(text[:SEARCHED]) for pattern in _PATTERNS)


def _masked_text(text: str, known: Sequence[str]) -> str:
    length = len(text)
    text = without(text, known)[:SEARCHED].encode(errors="replace").decode()
    for pattern in _PATTERNS:
        text = pattern.sub(rf"\1{MASK}", text)
    if len(text) > LONGEST_TEXT or length > SEARCHED:
        return f"{text[:LONGEST_TEXT]}… ({length} characters)"
    return text
