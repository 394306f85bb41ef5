"""Fetching one address into a file: no cookies, a bounded size, and nothing private that was not approved."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import BinaryIO
from urllib.request import getproxies, proxy_bypass

import httpx

from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.systools.web import addresses
from app.systools.web.addresses import Resolve, is_private, looks_private, parsed, site

MOST_MB = 50
MOST_REDIRECTS = 8
MOST_NUMBERS = 4
SILENCE_SECONDS = 30
SECONDS = 120
HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; Deskhand)",
    "Accept": "text/html,application/xhtml+xml,application/pdf,text/plain,*/*;q=0.8",
}


class Private(Exception):
    def __init__(self, url: httpx.URL) -> None:
        super().__init__(f"It leads to {site(url)}, which is in the person's own network.")
        self.url = url


@dataclass(frozen=True)
class Fetched:
    url: httpx.URL
    """Where the redirects ended."""
    kind: str
    charset: str | None


@dataclass(frozen=True)
class Fetcher:
    resolve: Resolve = addresses.resolve
    client: Callable[[float, bool, int], httpx.AsyncClient] = web.client

    async def fetch(self, url: httpx.URL, out: BinaryIO, private: str = "") -> Fetched:
        """`private` is the one site in the person's own network that they have approved."""
        try:
            async with asyncio.timeout(SECONDS):
                for _ in range(MOST_REDIRECTS + 1):
                    async with self._get(url, private) as response:
                        if not response.has_redirect_location:
                            return await _saved(url, response, out)
                        url = parsed(str(url.join(response.headers["location"])))
        except (TimeoutError, httpx.TimeoutException):
            raise Problem(tr("{url} did not answer in time.", url=site(url))) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise Problem(str(web.unreachable(error, tr("The page"), site(url)))) from None
        raise Problem(tr("{url} sends on and on, without ever giving a page.", url=site(url)))

    @asynccontextmanager
    async def _get(self, url: httpx.URL, private: str) -> AsyncIterator[httpx.Response]:
        """It connects to the very numbers that were checked, so a second look-up cannot give another."""
        host, approved = url.raw_host.decode(), site(url) == private
        if looks_private(url) and not approved:
            raise Private(url)
        numbers = await self.resolve(host)
        if any(map(is_private, numbers)) and not approved:
            raise Private(url)
        proxied = bool({url.scheme, "all"} & getproxies().keys()) and not proxy_bypass(host)
        places = [url] if proxied else [url.copy_with(host=each) for each in numbers[:MOST_NUMBERS]]
        if not places:
            raise Problem(tr("There is no {host}. Check the address and your connection.", host=host))
        headers = {**HEADERS, "Host": url.netloc.decode()}
        async with self.client(SILENCE_SECONDS, proxied, MOST_MB) as client:
            for place in places:
                request = client.build_request("GET", place, headers=headers, extensions={"sni_hostname": host})
                if proxied:
                    del request.extensions["sni_hostname"]
                try:
                    response = await client.send(request, stream=True)
                    break
                except (httpx.ConnectError, httpx.ConnectTimeout):
                    if place is places[-1]:
                        raise
            try:
                yield response
            finally:
                await response.aclose()


async def _saved(url: httpx.URL, response: httpx.Response, out: BinaryIO) -> Fetched:
    if not response.is_success:
        status = f"{response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}".strip()
        advice = tr(" It may need a sign-in, or turn programs away.") * (response.status_code in (401, 403))
        raise Problem(tr("{url} answered {status}.{advice}", url=site(url), status=status, advice=advice))
    async for block in response.aiter_bytes():
        out.write(block)
    kind = response.headers.get("content-type", "").partition(";")[0].strip().lower()
    return Fetched(url, kind, response.charset_encoding)
