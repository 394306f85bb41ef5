"""A Microsoft 365 mailbox, through Graph."""

import asyncio
import base64
import copy
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from datetime import UTC, datetime
from email.message import EmailMessage
from typing import Any, cast
from urllib.parse import quote

import httpx

from app.agent.tools import CutOff, NoAccess
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.accounts import Connected
from app.systools.accounts.api import Api, Rejected
from app.systools.mail.addresses import Person, one_line
from app.systools.mail.compose import flattened
from app.systools.mail.mailbox import (
    ASIDE,
    MOST_IN_THREAD,
    Found,
    Gone,
    Head,
    Mailbox,
    NoFolder,
    Query,
    Role,
    Standing,
    check_size,
    folder_named,
    role_of,
    start_of,
)

ME = "/v1.0/me"
WELL_KNOWN: dict[Role, str] = {
    "inbox": "inbox", "sent": "sentitems", "drafts": "drafts", "archive": "archive", "trash": "deleteditems",
    "junk": "junkemail",
}  # fmt: skip
FIELDS = (
    "id,parentFolderId,isRead,isDraft,flag,receivedDateTime,from,toRecipients,ccRecipients,subject,bodyPreview,"
    "hasAttachments,internetMessageId,conversationId"
)
LASTING_IDS = {"Prefer": 'IdType="ImmutableId"'}
LARGEST_POSTED = 3 * 10**6
"""Bytes before base64. A request may have 4 MB, and an upload session is for no less than 3."""
PIECE = 10 * 320 * 1024
PAGE = 50
LONG_AGO = "1900-01-01T00:00:00Z"


class Graph(Mailbox):
    def __init__(self, account: Connected, api: Api) -> None:
        self.account = account
        self._api = api
        self._ids: dict[str, str] = {}
        """Of the folders that were named so far."""

    async def __aexit__(self, *_: object) -> None:
        await self._api.__aexit__()

    async def search(self, query: Query) -> Found:
        """Graph takes `$search` or `$filter` and never both, so what only a filter can say is checked here."""
        if terms := _terms(query):
            params = {"$search": _quoted(" AND ".join(terms))}
        else:  # what is sorted by must come first in the filter
            filters = [f"receivedDateTime ge {_time(start_of(query.since)) if query.since else LONG_AGO}"]
            filters += [f"receivedDateTime lt {_time(start_of(query.before))}"] if query.before else []
            filters += ["isRead eq false"] * query.unread
            params = {"$filter": " and ".join(filters), "$orderby": "receivedDateTime desc"}
        within = f"{ME}/mailFolders/{_part(await self._folder(query.folder))}" if query.folder else ME
        aside = [] if query.folder else [await self._folder(role) for role in ASIDE]
        heads, end = [], query.skip + query.limit
        async for message in self._each(f"{within}/messages", {**params, "$select": FIELDS}):
            if message["parentFolderId"] not in aside and not (query.unread and message["isRead"]):
                heads.append(_head(message))
                if len(heads) > end:
                    break
        return Found(heads[query.skip : end], len(heads) > end)

    async def head(self, ref: str) -> Head:
        return _head((await self._message("GET", ref, params={"$select": FIELDS})).json())

    async def raw(self, ref: str) -> bytes:
        content = (await self._message("GET", ref, "/$value")).content
        check_size(len(content))
        return content

    async def thread(self, head: Head) -> list[Head]:
        order = f"receivedDateTime ge {LONG_AGO} and conversationId eq {_text(head.thread)}"
        params = {"$filter": order, "$orderby": "receivedDateTime desc", "$select": FIELDS, "$top": MOST_IN_THREAD}
        found = (await self._call("GET", f"{ME}/messages", params=params)).json()["value"]
        return [_head(each) for each in found if not each.get("isDraft")]

    async def find(self, role: Role, message_id: str) -> str | None:
        params = {"$filter": f"internetMessageId eq {_text(message_id)}", "$select": "id"}
        async for message in self._each(f"{ME}/mailFolders/{WELL_KNOWN[role]}/messages", params):
            return str(message["id"])
        return None

    async def arrivals(self, since: datetime) -> list[str]:
        params = {"$filter": f"receivedDateTime ge {_time(since)}", "$orderby": "receivedDateTime", "$select": "id"}
        return [each["id"] async for each in self._each(f"{ME}/mailFolders/inbox/messages", params | {"$top": "1000"})]

    async def send(self, message: EmailMessage, thread: str, leaving: Callable[[], object]) -> None:
        """By way of a draft, since only that takes large attachments."""
        try:
            ref = await self.draft(message, thread)
        except CutOff as error:
            raise Problem(tr("{error} Nothing was sent.", error=error)) from None
        leaving()
        try:
            await self._message("POST", ref, "/send")
        except Problem:
            await self._drop(ref)
            raise

    async def draft(self, message: EmailMessage, thread: str) -> str:
        if half_made := await self.find("drafts", str(message["Message-ID"])):
            await self._drop(half_made)
        content, files = await asyncio.to_thread(_split, message)
        options: dict[str, Any] = {"content": base64.b64encode(content), "headers": {"Content-Type": "text/plain"}}
        ref = str((await self._call("POST", f"{ME}/messages", **options)).json()["id"])
        try:
            for part in files:
                await self._attach(ref, part)
        except (Problem, CutOff):
            await self._drop(ref)
            raise
        return ref

    async def version(self, ref: str) -> str:
        facts = (await self._message("GET", ref, params={"$select": "changeKey,isDraft"})).json()
        return str(facts["changeKey"]) if facts["isDraft"] else "sent"

    async def discard(self, ref: str, version: str) -> bool:
        with suppress(Gone):
            if await self.version(ref) == version:
                return bool(await self._message("DELETE", ref))
        return False

    async def place(self, folder: str, head: Head, create: bool) -> str:
        try:
            return await self._folder(folder)
        except NoFolder:
            if not create:
                raise
        parent, _, name = one_line(folder).strip("/").rpartition("/")
        below = f"/{_part(await self.place(parent, head, True))}/childFolders" if parent else ""
        made = await self._call("POST", f"{ME}/mailFolders{below}", json={"displayName": name})
        return self._ids.setdefault(folder, made.json()["id"])

    async def file(self, head: Head, wanted: Standing) -> str:
        changes: dict[str, Any] = {"isRead": not wanted.unread} if wanted.unread != head.standing.unread else {}
        if wanted.flagged != head.standing.flagged:
            changes["flag"] = {"flagStatus": "flagged" if wanted.flagged else "notFlagged"}
        if changes:
            await self._message("PATCH", head.ref, json=changes)
        if wanted.place == head.standing.place:
            return head.ref
        return str((await self._message("POST", head.ref, "/move", json={"destinationId": wanted.place})).json()["id"])

    async def directory(self, name: str) -> list[Person]:
        """A company may keep it closed, and a personal account has none."""
        search = " OR ".join(_quoted(f"{field}:{name}") for field in ("displayName", "mail"))
        params = {"$search": search, "$select": "displayName,mail", "$top": PAGE}
        try:
            reply = await self._api.call("GET", "/v1.0/users", params=params, headers={"ConsistencyLevel": "eventual"})
        except (NoAccess, Rejected):
            return []
        return [
            Person(each["mail"], each.get("displayName") or "") for each in reply.json()["value"] if each.get("mail")
        ]

    async def _attach(self, ref: str, part: EmailMessage) -> None:
        name, data = part.get_filename(), cast(bytes, part.get_payload(decode=True))
        if len(data) < LARGEST_POSTED:
            file = {
                "name": name,
                "contentType": part.get_content_type(),
                "contentBytes": base64.b64encode(data).decode(),
            }
            await self._message(
                "POST", ref, "/attachments", json={"@odata.type": "#microsoft.graph.fileAttachment", **file}
            )
            return
        item = {"AttachmentItem": {"attachmentType": "file", "name": name, "size": len(data)}}
        url = (await self._message("POST", ref, "/attachments/createUploadSession", json=item)).json()["uploadUrl"]
        for start in range(0, len(data), PIECE):
            piece = data[start : start + PIECE]
            span = f"bytes {start}-{start + len(piece) - 1}/{len(data)}"
            headers = {"Content-Type": "application/octet-stream", "Content-Range": span}
            if not (await self._api.plain("PUT", url, content=piece, headers=headers)).is_success:
                raise Problem(tr("Microsoft 365 did not take the attachment {name}. Try again.", name=name))

    async def _drop(self, ref: str) -> None:
        with suppress(Problem, CutOff):
            await self._message("DELETE", ref)

    async def _folder(self, name: str) -> str:
        if name not in self._ids:
            if role := role_of(name):
                reply = await self._call("GET", f"{ME}/mailFolders/{WELL_KNOWN[role]}", params={"$select": "id"})
                self._ids[name] = reply.json()["id"]
            else:
                self._ids[name] = folder_named(name, await self._folders(f"{ME}/mailFolders", ""))
        return self._ids[name]

    async def _folders(self, path: str, above: str) -> dict[str, str]:
        found = {}
        async for folder in self._each(path, {"$select": "id,displayName,childFolderCount"}):
            name = above + folder["displayName"]
            found[name] = folder["id"]
            if folder.get("childFolderCount"):
                found |= await self._folders(f"{ME}/mailFolders/{_part(folder['id'])}/childFolders", f"{name}/")
        return found

    def _each(self, path: str, params: dict[str, str]) -> AsyncIterator[dict[str, Any]]:
        return self._api.at_graph(path, LASTING_IDS, **{"$top": PAGE, **params})

    async def _message(self, method: str, ref: str, action: str = "", **options: Any) -> httpx.Response:
        try:
            return await self._call(method, f"{ME}/messages/{_part(ref)}{action}", **options)
        except Rejected as error:
            raise Gone if error.status == 404 else error from None

    async def _call(self, method: str, path: str, **options: Any) -> httpx.Response:
        return await self._api.call(method, path, headers=LASTING_IDS | options.pop("headers", {}), **options)


def _split(message: EmailMessage) -> tuple[bytes, list[EmailMessage]]:
    """What is posted at once, and the attachments that follow."""
    if len(content := flattened(message)) < LARGEST_POSTED or not message.is_multipart():
        return content, []
    bare, (text, *files) = copy.copy(message), cast(list[EmailMessage], message.get_payload())
    bare.set_payload([text])
    return flattened(bare), files


def _terms(query: Query) -> list[str]:
    """In the Keyword Query Language, where nothing can stand for a quotation mark within a phrase."""

    def phrase(text: str) -> str:
        return '"' + one_line(text.replace('"', " ").replace("\\", " ")) + '"'

    terms = [f"({phrase(each)} OR participants:{phrase(each)})" for each in query.words]
    terms += [f"from:{phrase(each)}" for each in query.sender]
    terms += [f"recipients:{phrase(each)}" for each in query.recipient]
    terms += [f"NOT {'from' if query.sender else 'recipients'}:{phrase(each)}" for each in query.other_than]
    days = [f"received{sign}{day}" for sign, day in ((">=", query.since), ("<", query.before)) if day]
    return terms and terms + days


def _head(message: dict[str, Any]) -> Head:
    def person(recipient: dict[str, Any] | None) -> Person:
        found = (recipient or {}).get("emailAddress") or {}
        return Person(found.get("address") or "", found.get("name") or "")

    flagged = (message.get("flag") or {}).get("flagStatus") == "flagged"
    return Head(
        ref=message["id"],
        standing=Standing(place=message["parentFolderId"], unread=not message["isRead"], flagged=flagged),
        received=message["receivedDateTime"],
        sender=person(message.get("from")),
        to=[*map(person, message.get("toRecipients") or [])],
        cc=[*map(person, message.get("ccRecipients") or [])],
        subject=message.get("subject") or "",
        snippet=message.get("bodyPreview") or "",
        attachments=bool(message.get("hasAttachments")),
        message_id=message.get("internetMessageId") or "",
        thread=message.get("conversationId") or "",
    )


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _text(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _part(id: str) -> str:
    return quote(id, safe="")


def _time(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
