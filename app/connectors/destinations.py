"""Where a call could go beyond its server, as far as its arguments show.

A schema does not say which argument is the recipient. So for a send every argument counts as one, except text under
a name that means a message's wording, and of that the addresses in it.
"""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any
from unicodedata import normalize

from app.agent.calls import digest

LONGEST_SHOWN = 300
WORDING = re.compile(
    r"(?:^|[^a-z])(?:text|body|contents?|message|subject|title|summary|description|notes?|comment|markdown|mdx|html"
    r"|caption)$"
)
ADDRESSING = re.compile(
    r"(?:^|[^a-z])(?:url|uri|link|href|host|hostname|domain|endpoint|site|server|address|webhook|callback)s?$"
)
MAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)*")
# The whole authority is taken, so that one which two parsers would read differently matches nothing known.
AUTHORITY = re.compile(
    r"(?:\b(?:https?|ftps?|wss?):[/\\]*|(?:^|[:\s(\"'=])(?:[/\\]{2})(?=[^\s/?#]{1,255}[.:@]))([^\s/?#\"'<>)]+)"
    r"|(?<![\w./:@\\-])((?:www\.[\w.-]+)|(?:[\w-]+\.)+[^\W\d_]{2,}(?=(?::\d+)?[/?]\S))",
    re.IGNORECASE,
)
HOST_ALONE = re.compile(r"[^\s/]*[^\s/.][.:][^\s/]+(?=/|$)")


def of_send(arguments: dict[str, Any]) -> str:
    parts = []
    for path, key, value in _leaves(arguments):
        if isinstance(value, str) and WORDING.search(key):
            text = normalize("NFKC", value)
            parts += [f"mentions {each}" for each in {*MAIL.findall(text), *_hosts(text)}]
        elif value is not None:
            parts.append(f"{path}: {json.dumps(value, ensure_ascii=False)}")
    return _bounded(parts)


def of_read(arguments: dict[str, Any], own: Collection[str]) -> str:
    """A tool that fetches an address takes whatever is written into that address along."""
    hosts: set[str] = set()
    for _, key, value in _leaves(arguments):
        if isinstance(value, str):
            text = normalize("NFKC", value).strip()
            alone = HOST_ALONE.match(text) if ADDRESSING.search(key) and "://" not in text else None
            hosts |= _hosts(text) or ({alone[0].lower()} if alone else set())
    return _bounded([*(hosts - {*own})])


def _hosts(text: str) -> set[str]:
    return {(first or second).lower().rstrip(".,;") for first, second in AUTHORITY.findall(text)}


def _leaves(value: Any, path: str = "", key: str = "") -> Iterator[tuple[str, str, Any]]:
    if isinstance(value, dict) and (value or not path):
        for name, item in value.items():
            shown = name if name.isidentifier() else json.dumps(name, ensure_ascii=False)
            yield from _leaves(item, f"{path}.{shown}".lstrip("."), re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower())
    elif isinstance(value, list) and value:
        for at, item in enumerate(value):
            yield from _leaves(item, f"{path}[{at}]" if isinstance(item, dict | list) else path, key)
    else:
        yield path, key, value


def _bounded(parts: list[str]) -> str:
    text = ", ".join(sorted(set(parts)))
    return text if len(text) <= LONGEST_SHOWN else f"{text[:LONGEST_SHOWN]}… {digest(text)[:32]}"
