"""The one spelling of a forge's address, which is also the audience of its tokens."""

import re
from urllib.parse import urlsplit

from app.base import web
from app.base.language import tr
from app.base.problem import Problem

PORTS = {"http": ":80", "https": ":443"}


def normal(address: str) -> str:
    address = address.strip()
    address = address if "://" in address else f"https://{address}"
    if not (re.fullmatch(r"\w+://[^/?#@\s]+(/[^?#\s]*)?", address) and web.is_private(address)):
        raise Problem(tr("The address of a team's server begins with https://, and has no password in it."))
    parts = urlsplit(address)
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(PORTS[parts.scheme])}{parts.path.rstrip('/')}"
