"""Calls to Microsoft Graph and Google as the person, and what their failures mean for the gate."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, Self

import httpx

from app.agent.tools import CutOff, NoAccess
from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import PASSING_STATUSES, Passing, asked_wait
from app.protocol.accounts import KINDS, Connected
from app.systools.accounts.accounts import Accounts
from app.systools.accounts.services import service

SILENCE_SECONDS = 60
NEVER_LEFT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout, httpx.ProxyError)
TOO_OFTEN = ("rateLimitExceeded", "userRateLimitExceeded")
"""Google says so with a 403."""


class Rejected(Problem):
    """The service did nothing, for a reason that another try does not mend."""

    def __init__(self, words: str, status: int) -> None:
        super().__init__(words)
        self.status = status


class Api:
    def __init__(self, account: Connected, accounts: Accounts) -> None:
        self._account = account
        self._accounts = accounts
        self._who = KINDS[account.kind]
        self._http = web.client(SILENCE_SECONDS)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._http.aclose()

    async def get(self, path: str, **params: Any) -> Any:
        return (await self.call("GET", path, params=params or None)).json()

    async def at_google(self, path: str, items: str, **params: Any) -> AsyncIterator[dict[str, Any]]:
        """All of a list, page by page. `items` is its name in the reply."""
        while True:
            page = await self.get(path, **params)
            for each in page.get(items, ()):
                yield each
            if "nextPageToken" not in page:
                return
            params["pageToken"] = page["nextPageToken"]

    async def at_graph(self, path: str, headers: dict[str, str], **params: Any) -> AsyncIterator[dict[str, Any]]:
        """All of a list, page by page."""
        page = (await self.call("GET", path, params=params, headers=headers)).json()
        while True:
            for each in page["value"]:
                yield each
            if not (link := page.get("@odata.nextLink")):
                return
            page = (await self.call("GET", link, headers=headers)).json()

    async def call(
        self, method: str, path: str, *, reads: bool = False, headers: dict[str, str] | None = None, **options: Any
    ) -> httpx.Response:
        """`path` is as in `/v1.0/me` or `/calendar/v3/…`, or a link to the next page. `options` go to httpx.

        It raises `Passing` where nothing was done, `CutOff` where a change may have been made, `NoAccess`,
        `NeedsSignIn`, or `Rejected`. `reads` says that a POST changes nothing.
        """
        url, token = self._url(path), None
        for _ in range(2):
            token = await self._accounts.refresher.token(self._account, spent=token)
            signed = {**(headers or {}), "Authorization": f"Bearer {token}"}
            reply = await self.plain(method, url, reads=reads, headers=signed, **options)
            if reply.status_code != 401:
                self._accounts.accepted(self._account)
                return reply
        raise self._accounts.refused(self._account)

    async def plain(self, method: str, url: str, *, reads: bool = False, **options: Any) -> httpx.Response:
        """Without the token, for an address that carries its own. A 401 is given back."""
        reads = reads or method == "GET"
        if not web.is_private(url):
            raise Problem(tr("{who} names an address without https, so nothing is sent to it.", who=self._who))
        try:
            reply = await self._http.request(method, url, **options)
        except httpx.HTTPError as error:
            if reads or isinstance(error, NEVER_LEFT):
                raise web.unreachable(error, self._who, httpx.URL(url).host) from None
            raise CutOff(
                tr("The connection to {who} broke off before it answered.", who=self._who), passing=True
            ) from None
        if reply.is_success or reply.status_code == 401:
            return reply
        raise self._failure(reply, reads)

    def _url(self, path: str) -> str:
        known = service(self._account.kind)
        hosts = {} if self._account.api else known.get("hosts", {})
        usual = self._account.api or known["api"]
        if path.startswith("/"):
            return next((str(host) for start, host in hosts.items() if path.startswith(start)), usual) + path
        if not path.startswith(tuple(f"{host}/" for host in (usual, *hosts.values()))):
            raise Problem(tr("{who} points to another server, which does not get your sign-in.", who=self._who))
        return path

    def _failure(self, reply: httpx.Response, reads: bool) -> Exception:
        status, reason = reply.status_code, ""
        with suppress(ValueError, LookupError, TypeError):
            reason = " ".join(str(reply.json()["error"]["message"]).split())[:300].rstrip(".")
        words = tr(
            "{who} said: {reason} (HTTP {status}).", who=self._who, reason=reason or reply.reason_phrase, status=status
        )
        return failure(reply, words, reads, too_often=status == 403 and any(each in reply.text for each in TOO_OFTEN))


def failure(reply: httpx.Response, words: str, reads: bool, too_often: bool = False) -> Exception:
    """A server in trouble may have made a change all the same, but not one that turns the request away."""
    status, after = reply.status_code, asked_wait(reply.headers)
    if too_often or status == 429 or (reads and status in PASSING_STATUSES):
        return Passing(tr("{words} Try again later.", words=words), after)
    if status in PASSING_STATUSES:
        return CutOff(words, True, after)
    return NoAccess(words) if status == 403 else Rejected(words, status)
