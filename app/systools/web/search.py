"""The search providers, of which the person picks one."""

import html
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import httpx

from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.base.sections.web import ENGINES, Web
from app.systools.web.addresses import parsed
from app.systools.web.fetcher import HEADERS, SILENCE_SECONDS

MOST_HITS = 8
LONGEST_EXCERPT = 400
MOST_MB = 5


@dataclass(frozen=True)
class Hit:
    title: str
    url: str
    excerpt: str


@dataclass(frozen=True)
class Wire:
    method: str
    path: str
    asks: Callable[[str], dict[str, Any]]
    found: Callable[[Any], Any]
    fields: tuple[str, str] = ("title", "content")
    """Of a hit's title and excerpt."""
    key: tuple[str, str] = ("Authorization", "Bearer {}")


WIRES = {
    "brave": Wire(
        "GET",
        "/res/v1/web/search",
        lambda query: {"q": query, "count": MOST_HITS},
        lambda reply: reply.get("web", {}).get("results", []),
        ("title", "description"),
        ("X-Subscription-Token", "{}"),
    ),
    "tavily": Wire(
        "POST", "/search", lambda query: {"query": query, "max_results": MOST_HITS}, lambda it: it["results"]
    ),
    "bocha": Wire(
        "POST",
        "/v1/web-search",
        lambda query: {"query": query, "count": MOST_HITS},
        lambda reply: (reply["data"].get("webPages") or {}).get("value") or [],
        ("name", "snippet"),
    ),
    "searxng": Wire("GET", "/search", lambda query: {"q": query, "format": "json"}, lambda reply: reply["results"]),
}


async def search(chosen: Web, key: str | None, query: str) -> list[Hit]:
    assert chosen.search
    wire, name = WIRES[chosen.search], ENGINES[chosen.search].name
    headers = {**HEADERS, "Accept": "application/json", **({wire.key[0]: wire.key[1].format(key)} if key else {})}
    asked: dict[str, Any] = {"params" if wire.method == "GET" else "json": wire.asks(query)}
    try:
        async with web.client(SILENCE_SECONDS, most_mb=MOST_MB) as client:
            response = await client.request(wire.method, chosen.address + wire.path, headers=headers, **asked)
        if not response.is_success:
            raise Problem(_refusal(name, response.status_code, bool(key)))
        return _hits(wire, response.json())[:MOST_HITS]
    except httpx.HTTPError as error:
        raise Problem(str(web.unreachable(error, name, chosen.address))) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Problem(
            tr("What {address} answered is no list of results from {name}.", address=chosen.address, name=name)
        ) from None


def _hits(wire: Wire, reply: Any) -> list[Hit]:
    hits = []
    for each in wire.found(reply):
        title, excerpt = (_plain(each.get(field)) for field in wire.fields)
        with suppress(Problem):  # what is no web address is left out
            hits.append(Hit(title, str(parsed(each.get("url") or "")), excerpt))
    return hits


def _plain(text: object) -> str:
    """Providers mark the words that match."""
    return " ".join(html.unescape(re.sub(r"</?(strong|b|em)>", "", str(text or ""))).split())[:LONGEST_EXCERPT]


def _refusal(name: str, status: int, keyed: bool) -> str:
    if status in (401, 403, 422) and keyed:
        return tr(
            "{name} refused the key, or its credit is used up. Enter it again under Settings, Web search.", name=name
        )
    if status == 403:
        return tr("{name} refused the search. Its administrator must allow the format json.", name=name)
    if status in (402, 429, 432, 433):
        return tr("{name} takes no more searches just now. Wait a little, or check your plan there.", name=name)
    return tr("{name} answered with the error {status}. Try again later.", name=name, status=status)
