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
WORDING = re.compile(r"(?:^|[^a-z])(?:text|body|contents?|message|description|comment|markdown|mdx|html|caption)$")
HEADING = re.compile(r"(?:^|[^a-z])(?:subject|title|summary|notes?)$")
"""Wording beside a destination. Without one, it may be what names the page or note that is meant."""
ADDRESSING = re.compile(
    r"(?:^|[^a-z])(?:url|uri|link|href|host|hostname|domain|endpoint|site|server|address|webhook|callback)s?$"
)
MAIL = re.compile(r"(?<![\w.+'-])[\w.+'-]+@[\w-]+(?:\.[\w-]+)*")
# The whole authority is taken, so that one which two parsers would read differently matches nothing known.
AUTHORITY = re.compile(
    r"(?:\b(?:https?|ftps?|wss?):[/\\]*|(?:^|[:\s(\"'=])[/\\]{2}(?=[^\s/?#]{1,255}[.:@]))([^\s/?#]+)", re.IGNORECASE
)
WHOLE_ADDRESS = re.compile(r"[a-z][\w+.-]{0,20}:[/\\]{2}[^/?#]*@", re.IGNORECASE)
"""One that a parser reads on past white space."""
BARE_HOST = re.compile(r"(?<![\w./:@\\-])((?:[\w-]++\.)++[^\W\d_]{2,}|\d{1,3}(?:\.\d{1,3}){3})((?::\d+)?[/?]\S)?")
FILE_NAME = re.compile(r"\.(?:pdf|docx?|xlsx?|pptx?|txt|csv|png|jpe?g|json|eml)$")
HOST_ALONE = re.compile(r"[^\s/]{0,255}[^\s/.][.:][^\s/]{1,255}(?=/|$)")


def of_send(arguments: dict[str, Any]) -> str:
    leaves = [leaf for leaf in _leaves(arguments) if leaf[2] is not None]
    addressed = any(isinstance(it, str) and not (WORDING.search(key) or HEADING.search(key)) for _, key, it in leaves)
    values: dict[str, list[str]] = {}
    mentions: set[str] = set()
    for path, key, value in leaves:
        if isinstance(value, str) and (WORDING.search(key) or (addressed and HEADING.search(key))):
            text = normalize("NFKC", value)
            mentions |= {*MAIL.findall(text), *_hosts(text, bare=True)}
        else:
            values.setdefault(path, []).append(json.dumps(value, ensure_ascii=False))
    named = [f"{path}: {', '.join(each)}" for path, each in sorted(values.items())]
    return _bounded([*named, *(f"mentions {each}" for each in sorted(mentions))])


def of_read(arguments: dict[str, Any], own: Collection[str]) -> str:
    """A tool that fetches an address takes whatever is written into that address along."""
    hosts: set[str] = set()
    for _, key, value in _leaves(arguments):
        if isinstance(value, str):
            text = normalize("NFKC", value).strip()
            joined = re.sub(r"[\t\r\n]", "", text)
            alone = HOST_ALONE.match(joined) if ADDRESSING.search(key) and "://" not in joined else None
            hosts |= _hosts(text) | ({alone[0].lower()} if alone else set())
            hosts |= _hosts(joined.replace(" ", "%20")) if joined != text or WHOLE_ADDRESS.match(text) else set()
    return _bounded(sorted(hosts - {*own}))


def _hosts(text: str, bare: bool = False) -> set[str]:
    """Chat programs make a link of a `bare` name too."""
    names = [name for name, path in BARE_HOST.findall(text) if path or (bare and not FILE_NAME.search(name.lower()))]
    return {each.lower().rstrip(".,;)>\"'") for each in [*AUTHORITY.findall(text), *names]}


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
    text = "; ".join(parts)
    return text if len(text) <= LONGEST_SHOWN else f"{text[:LONGEST_SHOWN]}… {digest(text)[:32]}"
