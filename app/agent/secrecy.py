"""Secrets in prose, which are never remembered or learnt from."""

import re
from collections.abc import Sequence

from app.agent.masking import holds_secret
from app.base.language import tr

NEVER = tr("Passwords, keys and card numbers are never remembered.")
_EVERYDAY = re.compile(r"(?i)(?<![\w?&-])(?<!api )(?:signature|key|basic|session|cookie|pass)s?\b")
"""In a command these words label a secret, but not in prose."""
_VALUES = re.compile(
    r"(?<![\d+])\d{4}(?:[ -]?\d{4}){3}(?!\d)|(?<![\d+])3[47]\d\d[ -]?\d{6}[ -]?\d{5}(?!\d)"
    r"|(?<![\w/.-])(?=[\w+=]*\d[A-Za-z]+\d)[A-Za-z0-9+=_]{24,}"
)
_LABELS = re.compile(
    r"(?<![a-z0-9])(?:pass ?(?:words?|wort|wd|phrase|code)|pwd?|pin|puk|cvv|cvc|otp|credentials?"
    r"|log-?in is|seed phrase|kennwort"
    r"|(?:api|access|secret|private|licen[cs]e|recovery|wi-?fi|ssh|auth)[ _-]?(?:key|token|code)s?"
    r"|(?:door|alarm|safe|security|backup|verification) (?:code|combination|answer)s?|social security"
    r"|mot de passe|contraseña|senha|wachtwoord|hasło|lozinka|лозинка|пароль)(?![a-z])"
    r"|密码|密钥|口令|验证码|パスワード|비밀번호",
    re.IGNORECASE,
)


def shows_secret(text: str, known: Sequence[str] = ()) -> bool:
    """`known` are those that Deskhand holds itself."""
    return holds_secret(_EVERYDAY.sub("_", text)) or bool(_VALUES.search(text)) or any(it in text for it in known if it)


def touches_secret(text: str, known: Sequence[str] = ()) -> bool:
    """Stricter, for what is learned: a password need not stand right behind its label."""
    return shows_secret(text, known) or bool(_LABELS.search(text))
