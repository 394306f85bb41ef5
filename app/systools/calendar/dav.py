"""WebDAV requests as the person, and what their failures mean for the gate."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from urllib.parse import unquote, urljoin, urlsplit
from xml.etree.ElementTree import Element, ParseError, fromstring

import httpx

from app.agent.tools import CutOff
from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.systools.accounts.api import NEVER_LEFT, SILENCE_SECONDS, Rejected, failure

NAMES = {"D": "DAV:", "C": "urn:ietf:params:xml:ns:caldav"}
DECLARED = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in NAMES.items())
WHO = tr("The calendar server")
MOST_REDIRECTS = 5


@dataclass(frozen=True)
class Resource:
    url: str
    properties: Element
    """Those that it has."""

    def has(self, path: str) -> bool:
        return self.properties.find(path, NAMES) is not None

    def text(self, path: str) -> str:
        return self.properties.findtext(path, "", NAMES).strip()

    def links(self, path: str) -> list[str]:
        found = self.properties.iterfind(f"{path}/D:href", NAMES)
        return [urljoin(self.url, each.text.strip()) for each in found if each.text]


def last_name(url: str) -> str:
    return unquote(urlsplit(url).path.rstrip("/").rpartition("/")[2]).casefold()


def same_place(one: str, other: str) -> bool:
    return unquote(urlsplit(one).path).rstrip("/") == unquote(urlsplit(other).path).rstrip("/")


def domain_of(host: str) -> str:
    """What one owner has: example.com, but not all of co.uk or com.cn."""
    found = re.search(r"[^.]+\.(?:(?:com|edu|go[bv]|mil|net|org|\w\w)\.[a-z]{2}|[a-z][^.]*)$", host)
    return found[0] if found else host


def parsed(reply: httpx.Response) -> Element:
    try:
        return fromstring(reply.content.lstrip())
    except ParseError:
        raise Rejected(
            tr("What answers at {host} is no calendar server. Check the address.", host=reply.url.host), 415
        ) from None


class Dav:
    def __init__(
        self, url: str, user: str, password: Callable[[], Awaitable[str]], refused: Callable[[], Problem]
    ) -> None:
        self._host = httpx.URL(url).host
        self._user = user
        self._password = password
        self._refused = refused
        self._auth: httpx.Auth | None = None
        self._http = web.client(SILENCE_SECONDS)

    async def close(self) -> None:
        await self._http.aclose()

    async def find(self, url: str, depth: int, *names: str) -> list[Resource]:
        wanted = "".join(f"<{name}/>" for name in names)
        return await self.many("PROPFIND", url, depth, "D:propfind", f"<D:prop>{wanted}</D:prop>")

    async def many(self, method: str, url: str, depth: int, root: str, inner: str) -> list[Resource]:
        body = f'<?xml version="1.0" encoding="utf-8"?><{root} {DECLARED}>{inner}</{root}>'
        reply = await self.call(method, url, body, {"Depth": str(depth), "Content-Type": "application/xml"})
        found = []
        for response in parsed(reply).iterfind("D:response", NAMES):
            properties = Element("properties")
            for group in response.iterfind("D:propstat", NAMES):
                if " 200" in group.findtext("D:status", " 200", NAMES):
                    properties.extend(group.findall("D:prop/*", NAMES))
            found.append(Resource(urljoin(str(reply.url), response.findtext("D:href", "", NAMES).strip()), properties))
        return found

    async def call(
        self, method: str, url: str, body: str = "", headers: dict[str, str] | None = None
    ) -> httpx.Response:
        """It raises as `Api.call` does."""
        reads = method not in ("PUT", "DELETE")
        self._auth = self._auth or httpx.BasicAuth(self._user, await self._password())
        for _ in range(MOST_REDIRECTS):
            self._vet(url)
            auth = self._auth
            try:
                reply = await self._http.request(method, url, content=body.encode(), headers=headers, auth=auth)
            except httpx.HTTPError as error:
                if reads or isinstance(error, NEVER_LEFT):
                    raise web.unreachable(error, WHO, httpx.URL(url).host) from None
                raise CutOff(tr("The connection to the calendar server broke off before it answered."), True) from None
            wants_digest = "digest" in reply.headers.get("WWW-Authenticate", "").lower()
            if reply.is_success:
                return reply
            if reply.has_redirect_location:
                url = urljoin(url, reply.headers["Location"])
            elif wants_digest and isinstance(auth, httpx.BasicAuth):
                self._auth = httpx.DigestAuth(self._user, await self._password())
            else:
                raise self._failure(reply, reads)
        raise Problem(tr("{who} leads in a circle. Check its address.", who=WHO))

    def _vet(self, url: str) -> None:
        """Large providers keep calendars on sister hosts."""
        host = urlsplit(url).hostname or ""
        if not (web.is_private(url) and domain_of(host) == domain_of(self._host)):
            where = f"{urlsplit(url).scheme}://{host}"
            raise Problem(
                tr(
                    "{who} points to {where}, which does not get your password. Check the account's address.",
                    who=WHO,
                    where=where,
                )
            )

    def _failure(self, reply: httpx.Response, reads: bool) -> Exception:
        status = reply.status_code
        words = tr(
            "{who} said: {reason_phrase} (HTTP {status}).", who=WHO, reason_phrase=reply.reason_phrase, status=status
        )
        return self._refused() if status == 401 else failure(reply, words, reads)
