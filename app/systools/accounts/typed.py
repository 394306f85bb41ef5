"""From what a person types into the form to an account and its secret."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from app.agent.guard import Guard
from app.base import web
from app.base.database import new_id
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.accounts import IN_BROWSER, KINDS, AddAccount, Connected, Server
from app.systools.accounts.services import service
from app.systools.mail.addresses import checked, one_line

STARTTLS_PORTS = (25, 143, 587)
LONGEST_NAME = 80


def parted(request: AddAccount) -> list[AddAccount]:
    """A calendar with a password of its own is an account of its own."""
    if not request.calendar_password:
        return [request]
    calendar = AddAccount(
        kind="caldav",
        **request.model_dump(include={"address", "full_name", "user"}),
        password=request.calendar_password,
        caldav=request.caldav or service(request.kind).get("caldav", ""),
    )
    return [request.model_copy(update={"caldav": ""}), calendar]


def described(request: AddAccount, guard: Guard) -> tuple[Connected, str]:
    """Only a sign-in gives the address and the secret of a Microsoft or Google account."""
    kind, address = request.kind, request.address.strip()
    account = Connected(
        id=new_id(),
        kind=kind,
        name=one_line(request.name)[:LONGEST_NAME],
        address=address and checked(address),
        full_name=one_line(request.full_name),
    )
    if kind in IN_BROWSER:
        account.client_id = _needed(
            request.client_id, tr("the client ID of your company's app at {kinds}", kinds=KINDS[kind])
        )
        account.tenant = request.tenant.strip()
        account.login, account.api = (_https(each).rstrip("/") for each in (request.login, request.api))
        return account, ""
    if kind == "ics":
        source = _needed(request.source, tr("the calendar's file or the address of its feed")).strip('"')
        if re.match(r"\w\w+://", source):
            return account, feed(source)
        if not (file := guard.resolve(source, Path.home())).is_file():
            raise Problem(tr("There is no such file. If it is the address of a feed, begin it with https://."))
        account.file = str(file)
        return account, ""
    account.caldav = _https(_needed(request.caldav, tr("the calendar server")) if kind == "caldav" else request.caldav)
    if kind == "caldav":
        account.user = _needed(request.user or address, tr("your user name or mail address"))
    else:
        account.user = request.user.strip() or address
        domain, known = _needed(address, tr("your mail address")).rpartition("@")[2], service(kind)
        account.imap = _server(request.imap, 993) or Server(
            **known.get("imap", {"host": f"imap.{domain}", "port": 993})
        )
        beside = {"host": re.sub(r"^imap\.", "smtp.", account.imap.host), "port": 465}
        account.smtp = _server(request.smtp, 465) or Server(**known.get("smtp", beside))
    return account, password(request.password)


def password(text: str) -> str:
    """A space may be part of one. A line end that came with pasting is not."""
    if not (secret := text.strip("\r\n")) or not secret.isprintable():
        raise Problem(tr("Enter the password, on one line."))
    return secret


def feed(text: str) -> str:
    return _https(
        re.sub(r"^webcals?://", "https://", _needed(text, tr("the address of the feed")), flags=re.IGNORECASE)
    )


def _needed(text: str, what: str) -> str:
    if not text.strip():
        raise Problem(tr("Enter {what}.", what=what))
    return text.strip()


def _https(text: str) -> str:
    if not (url := text.strip()):
        return ""
    url = url if "://" in url else f"https://{url}"
    if not web.is_private(url):
        raise Problem(tr("The address must begin with https://, or others could read what is sent there."))
    if urlsplit(url).password:
        raise Problem(tr("Leave the user name and password out of the address."))
    return url


def _server(text: str, usual_port: int) -> Server | None:
    if not (text := text.strip().replace("：", ":")):
        return None
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port or usual_port
    except ValueError:
        host = ""
    if not re.fullmatch(r"[\w.:-]+", host) or "@" in text:
        raise Problem(
            tr(
                "{text} is not a server. Write it as mail.example.com, or mail.example.com:{usual_port}.",
                text=text,
                usual_port=usual_port,
            )
        )
    starts_plain = parts.scheme == "starttls" or (parts.scheme != "tls" and port in STARTTLS_PORTS)
    return Server(host=host, port=port, security="starttls" if starts_plain else "tls")
