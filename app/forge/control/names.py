"""Names and logins as people type them."""

import re
import unicodedata

from app.base.language import tr
from app.base.problem import Problem
from app.forge.contract import fold

LONGEST_NAME = 100
LONGEST_LOGIN = 254
LONGEST_LABEL = 200
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def one_line(text: str) -> str:
    return " ".join(_UNPRINTABLE.sub("", " ".join(unicodedata.normalize("NFC", text).split())).split())


def label(text: str) -> str:
    """A person's or an agent's name, as history shows it."""
    return one_line(text)[:LONGEST_LABEL]


def project_name(typed: str) -> str:
    name = one_line(typed)
    if not name:
        raise Problem(tr("Give the project a name."))
    if len(name) > LONGEST_NAME:
        raise Problem(
            tr(
                "A project's name may have {longest_name} characters, and this one has {count:,}.",
                longest_name=LONGEST_NAME,
                count=len(name),
            )
        )
    return name


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing, width or how an accent was typed."""
    return fold(unicodedata.normalize("NFKC", one_line(name)))


def login_key(typed: str) -> str:
    """Also from `Ada Byron <ada@example.com>`, which is how a mail program copies an address."""
    login = one_line(typed).lower()
    if found := re.fullmatch(r"[^<>]*<([^<>]+)>", login):
        login = found[1].strip()
    return login


def vouched_login(login: str) -> str:
    """As a provider gives it. One that only looks like another person's must not take their place, and is empty."""
    key = login_key(login)
    plain = " ".join(unicodedata.normalize("NFC", login).lower().split())
    return key if key == plain and key.isascii() == login.isascii() else ""


def invited_login(typed: str) -> str:
    login = login_key(typed)
    if not login or len(login) > LONGEST_LOGIN or re.search(r"[<>,;]|@.*[@ ]| .*@", login):
        raise Problem(tr("Give one person's company login, such as ada@example.com."))
    return login
