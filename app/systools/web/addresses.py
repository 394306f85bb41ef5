"""Which web addresses may be asked for, and which of them lie in the person's own network."""

import asyncio
import ipaddress
import re
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress

import httpx

from app.base.language import tr
from app.base.problem import Problem

Resolve = Callable[[str], Awaitable[list[str]]]

LONGEST = 4000
INSIDE = (".localhost", ".local", ".internal", ".lan", ".home.arpa")
NAT64 = ipaddress.ip_network("64:ff9b::/96")


def parsed(text: str) -> httpx.URL:
    """Without its fragment, which is never sent."""
    text = text.strip()
    if len(text) > LONGEST:
        raise Problem(
            tr("This address is longer than the {longest:,} characters that Deskhand fetches.", longest=LONGEST)
        )
    try:
        url = httpx.URL(text if re.match(r"[A-Za-z][\w+-]*:(?!\d)", text) else f"https://{text}").copy_with(
            fragment=None
        )
        valid = url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 2**16
    except (httpx.InvalidURL, ValueError):
        valid = False
    if not valid:
        raise Problem(tr("That is not a web address. One begins with https:// or http://."))
    if url.userinfo:
        raise Problem(tr("An address with a name or password in it is not fetched."))
    return url


def site(url: httpx.URL) -> str:
    """In ASCII, so that no look-alike letter passes for a known name."""
    return f"{url.scheme}://{url.netloc.decode()}"


def looks_private(url: httpx.URL) -> bool:
    """Without a look-up, which would tell the name to its server before the person has agreed."""
    host = url.host.rstrip(".")
    with suppress(ValueError):
        return is_private(host)
    return "." not in host or host.endswith(INSIDE)


def is_private(number: str) -> bool:
    address = ipaddress.ip_address(number)
    if isinstance(address, ipaddress.IPv6Address):
        if address in NAT64:
            address = ipaddress.IPv4Address(int(address) % 2**32)
        elif address.is_site_local:
            return True
        else:
            address = address.ipv4_mapped or address.sixtofour or address
    return not address.is_global or address.is_multicast or address.is_reserved


async def resolve(host: str) -> list[str]:
    """Empty for a name that is not known here."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        return []
    return list(dict.fromkeys(str(each[4][0]) for each in found))
