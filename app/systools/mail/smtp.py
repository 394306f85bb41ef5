"""Handing a message to an account's SMTP server: to all of its recipients, or to none."""

import asyncio
import base64
import copy
import smtplib
from collections.abc import Callable
from email.message import EmailMessage

from app.agent.tools import CutOff
from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.protocol.accounts import Connected
from app.systools.mail import line
from app.systools.mail.addresses import checked, one_line
from app.systools.mail.compose import flattened, recipients

WHO = tr("The server for outgoing mail")


class Refused(Exception):
    """The password was turned down."""


async def try_login(account: Connected, password: str) -> None:
    line.hang_up((await asyncio.to_thread(_connected, account, password)).sock)


async def submit(account: Connected, password: str, message: EmailMessage, leaving: Callable[[], object]) -> None:
    addresses, shown = [*map(checked, recipients(message))], copy.copy(message)
    del shown["Bcc"]
    data = await asyncio.to_thread(flattened, shown)
    client = await asyncio.to_thread(_connected, account, password)
    try:
        await asyncio.to_thread(_address, client, account, addresses, len(data))
        leaving()
        await asyncio.to_thread(_hand_over, client, data)
    finally:
        line.hang_up(client.sock)


def _connected(account: Connected, password: str) -> smtplib.SMTP:
    server = account.smtp
    client: smtplib.SMTP | None = None
    assert server
    place = server.host, server.port, "[127.0.0.1]"  # this computer's name is nobody's business, and slow to look up
    try:
        if server.security == "tls":
            client = smtplib.SMTP_SSL(*place, timeout=web.CONNECT_SECONDS, context=line.tls())
        else:
            client = smtplib.SMTP(*place, timeout=web.CONNECT_SECONDS)
            client.ehlo()
            if not client.has_extn("starttls"):
                raise line.unencrypted(server)
            client.starttls(context=line.tls())
        assert client.sock
        client.sock.settimeout(line.SILENCE_SECONDS)
        _log_in(client, account.user, password)
    except Exception as error:
        line.hang_up(client.sock if client else None)
        if isinstance(error, smtplib.SMTPAuthenticationError) and error.smtp_code >= 500:
            raise Refused from None
        raise line.unreachable(error, WHO, server) if isinstance(error, OSError) else error from None
    return client


def _log_in(client: smtplib.SMTP, user: str, password: str) -> None:
    client.ehlo()
    if not client.has_extn("auth"):
        return  # a company's relay may go by the network
    if (user + password).isascii():
        client.login(user, password)
        return
    code, reply = client.docmd("AUTH PLAIN", base64.b64encode(f"\0{user}\0{password}".encode()).decode())
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, reply)


def _address(client: smtplib.SMTP, account: Connected, addresses: list[str], size: int) -> None:
    assert account.smtp
    try:
        _accepted(client.mail(account.address, [f"SIZE={size}"] * client.has_extn("size")), tr("the mail"))
        for address in addresses:
            _accepted(client.rcpt(address), tr("the address {address}", address=address))
    except OSError as error:
        raise line.unreachable(error, WHO, account.smtp) from None


def _hand_over(client: smtplib.SMTP, data: bytes) -> None:
    try:
        reply = client.data(data)
    except smtplib.SMTPDataError as error:
        reply = error.smtp_code, b"it takes no text"
    except OSError:
        reply = -1, b""
    if reply[0] < 0:
        raise CutOff(tr("{who} did not say whether it took the mail.", who=WHO))
    _accepted(reply, tr("the mail"))


def _accepted(reply: tuple[int, bytes], what: str) -> None:
    code, reason = reply
    if code // 100 != 2:
        words = tr(
            "{who} refused {what}: {reason} ({code}). Nothing was sent.",
            who=WHO,
            what=what,
            reason=one_line(reason.decode(errors="replace"))[:300],
            code=code,
        )
        raise Passing(tr("{words} Try again later.", words=words)) if code // 100 == 4 else Problem(words)
