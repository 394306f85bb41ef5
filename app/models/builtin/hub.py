"""Fetching files from the model hub: resumed where they broke off, and checked before they get their name."""

import asyncio
import hashlib
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import IO

import httpx

from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.models.builtin.catalogue import Entry, File

REFUSALS = (401, 403, 404)
BLOCK = 4 * 2**20
TIMEOUT = httpx.Timeout(120, connect=20)  # a company's mirror may have to fetch the file itself first
KEPT = tr("What was downloaded is kept.")


class Refused(Exception):
    """The hub will not give this model, however often it is asked. The argument is the HTTP status."""


@asynccontextmanager
async def open_hub(address: str) -> AsyncIterator["Hub"]:
    """Goes through the system's proxy and trusts the system's certificates."""

    def client() -> httpx.AsyncClient:
        return httpx.AsyncClient(
            verify=web.options()["verify"],
            follow_redirects=True,
            timeout=TIMEOUT,
            headers={"Accept-Encoding": "identity"},  # a range counts the bytes of the file itself
        )

    try:
        http = await asyncio.to_thread(client)
    except (ValueError, ImportError, httpx.InvalidURL):
        raise Problem(tr("Downloading a model needs a valid proxy or none. Check HTTPS_PROXY and ALL_PROXY.")) from None
    async with http:
        yield Hub(http, address.rstrip("/"))


class Hub:
    def __init__(self, http: httpx.AsyncClient, address: str) -> None:
        self._http = http
        self._address = address

    @property
    def name(self) -> str:
        """Its address without the password that a mirror's may hold."""
        return self._address.rpartition("://")[2].rpartition("@")[2]

    async def check(self, entry: Entry) -> None:
        """Asks for every file, so that a refusal comes before the first gigabyte and not after it."""
        for file in entry.files:
            async with self._get(entry, file, "0-0"):
                pass

    async def fetch(self, entry: Entry, file: File, folder: Path, on_bytes: Callable[[int], None]) -> None:
        """`on_bytes` hears how much of this file is there."""
        if (folder / file.name).exists():
            return
        path = folder / f"{file.name}.part"
        with path.open("a+b") as output:
            partial = _Partial(output)
            await partial.read_back()
            while (before := partial.size) < file.size:
                await self._fetch_rest(entry, file, partial, on_bytes)
                if partial.size <= before:  # a connection that brought something is worth another
                    raise Problem(
                        tr(
                            "The download from {name} broke off. Check your connection and try again. {kept}",
                            name=self.name,
                            kept=KEPT,
                        )
                    )
            await asyncio.to_thread(os.fsync, output.fileno())
        if partial.digest.hexdigest() != file.sha256:
            path.unlink()
            raise Problem(
                tr(
                    "The file {name} from {name2} is not the one that was published, so it was removed. Try "
                    "again; if this recurs, ask your administrator whether a proxy changes downloads.",
                    name=file.name,
                    name2=self.name,
                )
            )
        path.replace(folder / file.name)

    async def _fetch_rest(self, entry: Entry, file: File, partial: "_Partial", on_bytes: Callable[[int], None]) -> None:
        async with self._get(entry, file, f"{partial.size}-") as response:
            if response.status_code != httpx.codes.PARTIAL_CONTENT:
                partial.clear()
            block = bytearray()
            try:
                async for chunk in response.aiter_bytes():
                    block += chunk
                    on_bytes(min(partial.size + len(block), file.size))
                    if len(block) >= BLOCK:
                        await partial.add(block)
                        block.clear()
                    if partial.size + len(block) > file.size:
                        break  # the checksum will reject it, and the disk need not fill first
            except httpx.TransportError:
                pass  # `fetch` sees that the file is short
            await partial.add(block)

    @asynccontextmanager
    async def _get(self, entry: Entry, file: File, span: str) -> AsyncIterator[httpx.Response]:
        url = f"{self._address}/{entry.repository}/resolve/{entry.revision}/{file.name}"
        try:
            async with self._http.stream("GET", url, headers={"Range": f"bytes={span}"}) as response:
                status = response.status_code
                if status in REFUSALS:
                    raise Refused(status)
                if not response.is_success:
                    raise Problem(
                        tr(
                            "The model hub {name} has a fault (HTTP {status}). Try again later. {kept}",
                            name=self.name,
                            status=status,
                            kept=KEPT,
                        )
                    )
                if response.headers.get("Content-Type", "").startswith("text/html"):
                    raise Problem(
                        tr(
                            "{name} sent a web page in place of the model. Sign in to your network if it asks for"
                            " that, or check the setting builtin.mirror.",
                            name=self.name,
                        )
                    )
                yield response
        except (httpx.UnsupportedProtocol, httpx.InvalidURL):
            raise Problem(
                tr("Set builtin.mirror (or HF_ENDPOINT) to an address such as https://example.com.")
            ) from None
        except httpx.HTTPError as error:
            raise Problem(self._unreachable(error)) from None

    def _unreachable(self, error: BaseException) -> str:
        if web.is_untrusted(error):
            return tr("This computer does not trust the certificate of {name}. Ask your administrator.", name=self.name)
        return tr(
            "The model cannot be downloaded, because {name} cannot be reached. Check your connection and "
            "proxy, or set builtin.mirror to your company's copy of the hub. {kept}",
            name=self.name,
            kept=KEPT,
        )


class _Partial:
    """A growing file and its checksum. Disk and hashing run in a thread, a block at a time."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.size = 0
        self.digest = hashlib.sha256()

    async def read_back(self) -> None:
        self._file.seek(0)
        while block := await asyncio.to_thread(self._file.read, BLOCK):
            await self._count(block)

    async def add(self, block: bytearray) -> None:
        await asyncio.to_thread(self._write, block)
        await self._count(block)

    def clear(self) -> None:
        self._file.truncate(0)
        self.size = 0
        self.digest = hashlib.sha256()

    def _write(self, block: bytearray) -> None:
        self._file.write(block)
        self._file.flush()

    async def _count(self, block: bytes | bytearray) -> None:
        await asyncio.to_thread(self.digest.update, block)
        self.size += len(block)
