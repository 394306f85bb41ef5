"""How Deskhand reaches other machines. The HTTP stack is loaded on first use, so that a daemon at rest holds none."""

import os
from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing

if TYPE_CHECKING:
    import httpx

CONNECT_SECONDS = 15
MOST_MB = 128
LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


def options() -> dict[str, Any]:
    """For a client of httpx or httpx2."""
    import ssl

    import truststore

    for name, value in os.environ.items():  # as GNOME writes it
        if name.lower().endswith("_proxy") and value.startswith("socks://"):
            os.environ[name] = value.replace("socks", "socks5", 1)
    return {
        "verify": truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        # A company's proxy is for the outside. It could not reach this machine, and must not see what stays here.
        "mounts": {f"all://{host}": None for host in LOOPBACK},
    }


def client(silence_seconds: float, proxies: bool = True, most_mb: int | None = MOST_MB) -> "httpx.AsyncClient":
    """Reading a reply of more than `most_mb` raises a `Problem`."""
    import httpx

    from app.base.replies import bound

    try:
        return httpx.AsyncClient(
            timeout=httpx.Timeout(silence_seconds, connect=CONNECT_SECONDS),
            trust_env=proxies,
            headers={"Accept-Encoding": "gzip"},
            event_hooks={"response": [partial(bound, most_mb)] if most_mb else []},
            **options(),
        )
    except (ValueError, httpx.InvalidURL):
        raise Problem(tr("The address of your proxy is not valid. Check HTTPS_PROXY and ALL_PROXY.")) from None


def is_private(url: str) -> bool:
    """Whether nobody on the way can read what is sent there."""
    try:
        parts = urlsplit(url)
        local = parts.hostname in [host.strip("[]") for host in LOOPBACK]
    except ValueError:
        return False
    return bool(parts.hostname) and (parts.scheme == "https" or (parts.scheme == "http" and local))


def is_untrusted(error: BaseException) -> bool:
    import ssl

    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    return bool(cause)


def unreachable(error: BaseException, what: str, url: str) -> Problem:
    if is_untrusted(error):
        return Problem(tr("This computer does not trust the certificate of {url}. Ask your administrator.", url=url))
    return Passing(tr("{what} cannot be reached at {url}. Check the address and your connection.", what=what, url=url))
