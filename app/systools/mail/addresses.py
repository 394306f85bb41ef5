"""Mail addresses, and text that goes into a header."""

import re
import unicodedata
from dataclasses import dataclass

from app.base.language import tr
from app.base.problem import Problem

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_ADDRESS = re.compile(rf"{_ATOM}(\.{_ATOM})*@[a-z0-9-]+(\.[a-z0-9-]+)+")
LONGEST_ADDRESS = 254


@dataclass(frozen=True)
class Person:
    address: str
    name: str = ""

    def __str__(self) -> str:
        both = self.name and self.address and self.name != self.address
        return f"{self.name} <{self.address}>" if both else self.address or self.name


def one_line(text: str) -> str:
    """Without what could end a header, or turn the text around on a card."""
    kept = (" " if unicodedata.category(each) == "Cc" else each for each in text)
    return " ".join(re.sub("[\u202a-\u202e\u2066-\u2069\ud800-\udfff]", "", "".join(kept)).split())


def checked(text: str) -> str:
    """One address as it goes to a server. A domain in another script is given in ASCII, where a look-alike shows."""
    local, _, domain = text.strip().rpartition("@")
    try:
        address = f"{local}@{domain.lower().encode('idna').decode()}"
    except UnicodeError:
        address = ""
    if len(address) > LONGEST_ADDRESS or not _ADDRESS.fullmatch(address) or "=?" in address:
        raise Problem(tr("“{text}” is not a mail address.", text=one_line(text)[:LONGEST_ADDRESS]))
    return address
