"""`Objects` in an S3 bucket.

Stores differ in what they enforce of a signed link, so this one is tried before it gets a link for an upload. Where it
takes bytes of another hash, as SeaweedFS does, the link leads to a key beside the real one, and the content moves
there once it has been hashed here.
"""

import base64
import hashlib
import logging
import re
import secrets
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Literal
from urllib.parse import quote, unquote, urlsplit
from xml.etree import ElementTree

import httpx

from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.forge.server.signing import Signer
from app.forge.storage import Link
from app.forge.terms import Unreachable

CONNECT_SECONDS = 5
SILENCE_SECONDS = 60
OWN_LINK_SECONDS = 900
PIECE = 2**20
UNCHECKED = ".unchecked"
COPY, UNPACK = "x-amz-copy-source", "x-amz-meta-snowball-auto-extract"
"""With these an upload reads or writes other keys. S3 refuses them unless they are signed, but not every store does."""
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Habits:
    checks_hash: bool
    also_signed: Mapping[str, str] | None
    """What a link must bind so that its holder cannot add those headers. None where nothing helps."""


class Bucket:
    def __init__(self, url: str, signer: Signer, public_url: str | None = None) -> None:
        self._url = url.rstrip("/")
        self._public_url = (public_url or url).rstrip("/")
        self._signer = signer
        timeout = httpx.Timeout(SILENCE_SECONDS, connect=CONNECT_SECONDS)
        self._http = httpx.Client(timeout=timeout, **web.options())

    def size(self, key: str) -> int | None:
        if (size := self._size(key)) is None and re.search("/[0-9a-f]{64}$", key):
            self._admit(key)
            return self._size(key)  # another replica may have been quicker
        return size

    def put(self, key: str, source: Path) -> None:
        with source.open("rb") as file:
            self._put(key, file)

    def read(self, key: str) -> Iterator[bytes]:
        with self._ask("GET", key) as reply:
            if not reply.is_success:
                raise FileNotFoundError(key)
            yield from reply.iter_raw(PIECE)

    def delete(self, prefix: str) -> None:
        query = {"list-type": "2", "prefix": prefix}
        while True:
            with self._ask("GET", "", query=query) as reply:
                page = ElementTree.fromstring(self._sure(reply).read())
            for key in page.iterfind("{*}Contents/{*}Key"):
                self._remove(key.text or "")
            if page.findtext("{*}IsTruncated") != "true":
                return
            query["continuation-token"] = page.findtext("{*}NextContinuationToken", "")

    def link(self, key: str, method: Literal["GET", "PUT"], size: int, sha256: str, seconds: int) -> Link | None:
        if method == "GET":
            return Link(self._signer.link("GET", f"{self._public_url}/{quote(key)}", seconds), {})
        habits = self.habits
        if habits.also_signed is None or not key.endswith(f"/{sha256}"):
            return None
        key += "" if habits.checks_hash else UNCHECKED
        return self._upload_link(self._public_url, key, size, sha256, seconds, habits.also_signed)

    def answers(self) -> None:
        with self._ask("HEAD", "") as reply:
            self._sure(reply)

    def close(self) -> None:
        self._http.close()

    @cached_property
    def habits(self) -> Habits:
        folder, content = f"trial-{secrets.token_hex(8)}/", b"right"

        def takes(sent: bytes, signed: Mapping[str, str], added: Mapping[str, str]) -> bool:
            digest, key = hashlib.sha256(content).hexdigest(), folder + secrets.token_hex(4)
            link = self._upload_link(self._url, key, len(content), digest, OWN_LINK_SECONDS, signed)
            with self._reaching():
                reply = self._http.put(link.url, content=sent, headers={**link.headers, **added})
            if reply.is_server_error and reply.status_code != httpx.codes.NOT_IMPLEMENTED:
                self._sure(reply)
            return reply.is_success

        try:
            with self._ask("PUT", f"{folder}source", content) as reply:
                self._sure(reply)
            parts = urlsplit(self._url)
            copy = {COPY: f"{unquote(parts.path) or '/' + parts.netloc.partition('.')[0]}/{folder}source"}
            for signed in ({}, {COPY: "", UNPACK: ""}):
                if takes(content, signed, {}) and not any(takes(content, signed, it) for it in (copy, {UNPACK: "no"})):
                    return Habits(not takes(b"wrong", signed, {}), signed)
            return Habits(False, None)
        finally:
            self.delete(folder)

    def _upload_link(self, url: str, key: str, size: int, sha256: str, seconds: int, also: Mapping[str, str]) -> Link:
        headers = {"x-amz-checksum-sha256": base64.b64encode(bytes.fromhex(sha256)).decode(), **also}
        bound = {**headers, "content-length": str(size)}
        return Link(self._signer.link("PUT", f"{url}/{quote(key)}", seconds, bound), headers)

    def _size(self, key: str) -> int | None:
        with self._ask("HEAD", key) as reply:
            return int(reply.headers["content-length"]) if reply.is_success else None

    def _admit(self, key: str) -> None:
        """What is stored is the very copy that was hashed, since the link may be used again meanwhile."""
        with self._ask("GET", key + UNCHECKED) as reply:
            if not reply.is_success:
                return
            with tempfile.TemporaryFile() as file:
                digest = hashlib.sha256()
                for piece in reply.iter_raw(PIECE):
                    digest.update(piece)
                    file.write(piece)
                if key.endswith(digest.hexdigest()):
                    self._put(key, file)
        self._remove(key + UNCHECKED)

    def _put(self, key: str, file: IO[bytes]) -> None:
        size = file.seek(0, 2)
        file.seek(0)
        with self._ask("PUT", key, iter(lambda: file.read(PIECE), b""), {"content-length": str(size)}) as reply:
            self._sure(reply)

    def _remove(self, key: str) -> None:
        with self._ask("DELETE", key):
            pass

    @contextmanager
    def _ask(
        self,
        method: str,
        key: str,
        content: bytes | Iterator[bytes] | None = None,
        headers: Mapping[str, str] | None = None,
        query: Mapping[str, str] | None = None,
    ) -> Iterator[httpx.Response]:
        """The reply is a success or a 404."""
        url = f"{self._url}/{quote(key)}" if key else self._url
        link = self._signer.link(method, url, OWN_LINK_SECONDS, query=query)
        request = self._http.build_request(method, link, content=content, headers=headers)
        request.headers["accept-encoding"] = "identity"
        with self._reaching(), closing(self._http.send(request, stream=True)) as reply:
            if method != "GET" or not reply.is_success:
                reply.read()  # or the connection is not kept
            yield reply if reply.status_code == httpx.codes.NOT_FOUND else self._sure(reply)

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except httpx.HTTPError as error:
            raise self._lost(f"{type(error).__name__} {error}") from None

    def _sure(self, reply: httpx.Response) -> httpx.Response:
        if not reply.is_success:
            code = re.search(r"<Code>(\w+)</Code>", reply.text)  # the rest may repeat the signed request
            raise self._lost(f"HTTP {reply.status_code} {code[1] if code else reply.reason_phrase}")
        return reply

    def _lost(self, words: str) -> Problem:
        log.warning("The bucket at %s: %s", self._url, words)
        return Unreachable(tr("The server's storage for large files does not answer just now. Try again later."))
