"""A Google mailbox, through the Gmail API. A folder is a label there, and the archive is the lack of one."""

import asyncio
import base64
import html
import json
import uuid
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from datetime import UTC, datetime
from email.message import EmailMessage
from typing import Any

from app.agent.tools import NoAccess
from app.documents.correspondents import correspondents
from app.protocol.accounts import Connected
from app.systools.accounts.api import Api, Rejected
from app.systools.mail.addresses import Person, one_line
from app.systools.mail.compose import flattened
from app.systools.mail.mailbox import (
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

ME = "/gmail/v1/users/me"
LABELS: dict[Role, str] = {
    "inbox": "INBOX", "sent": "SENT", "drafts": "DRAFT", "archive": "", "trash": "TRASH", "junk": "SPAM",
}  # fmt: skip
PLACES = {"INBOX", "TRASH", "SPAM"}
"""A message is in at most one of these."""
NO_PLACES = ("UNREAD", "STARRED", "IMPORTANT", "SENT", "DRAFT", "CHAT", "CATEGORY_")
METADATA: dict[str, Any] = {"format": "metadata", "metadataHeaders": ["From", "To", "Cc", "Subject", "Message-ID"]}
AT_ONCE = 5
LARGEST_PAGE = 500


class Gmail(Mailbox):
    def __init__(self, account: Connected, api: Api) -> None:
        self.account = account
        self._api = api

    async def __aexit__(self, *_: object) -> None:
        await self._api.__aexit__()

    async def search(self, query: Query) -> Found:
        terms, end = _terms(query), query.skip + query.limit
        params: dict[str, Any] = {"maxResults": min(end + 1, LARGEST_PAGE)}
        if label := query.folder and await self._label(query.folder):
            params |= {"labelIds": label, "includeSpamTrash": label in ("TRASH", "SPAM")}
        else:
            terms += ["-in:drafts", *["-in:inbox", "-in:sent"] * bool(query.folder)]
        refs = []
        async for message in self._each("messages", q=" ".join(terms), **params):
            refs.append(message["id"])
            if len(refs) > end:
                break
        heads, wanted = list[Head](), refs[query.skip : end]
        for start in range(0, len(wanted), AT_ONCE):
            some = map(self.head, wanted[start : start + AT_ONCE])
            for outcome in await asyncio.gather(*some, return_exceptions=True):
                if isinstance(outcome, Head):
                    heads.append(outcome)
                elif not isinstance(outcome, Gone):
                    raise outcome
        return Found(heads, len(refs) > end)

    async def head(self, ref: str) -> Head:
        return _head(await self._get(f"messages/{ref}", **METADATA))

    async def raw(self, ref: str) -> bytes:
        content = base64.urlsafe_b64decode((await self._get(f"messages/{ref}", format="raw"))["raw"] + "==")
        check_size(len(content))
        return content

    async def thread(self, head: Head) -> list[Head]:
        messages = (await self._get(f"threads/{head.thread}", **METADATA))["messages"]
        return [_head(each) for each in messages[-MOST_IN_THREAD:] if "DRAFT" not in each.get("labelIds", ())]

    async def find(self, role: Role, message_id: str) -> str | None:
        async for message in self._each("messages", q=f"rfc822msgid:{message_id}", labelIds=LABELS[role]):
            return str(message["id"])
        return None

    async def arrivals(self, since: datetime) -> list[str]:
        found = self._each("messages", q=f"after:{int(since.timestamp())}", labelIds="INBOX", maxResults=LARGEST_PAGE)
        return [each["id"] async for each in found][::-1]

    async def send(self, message: EmailMessage, thread: str, leaving: Callable[[], object]) -> None:
        upload = await asyncio.to_thread(_upload, message, {"threadId": thread} if thread else {})
        leaving()
        await self._api.call("POST", f"/upload{ME}/messages/send", **upload)

    async def draft(self, message: EmailMessage, thread: str) -> str:
        if made := await self.find("drafts", str(message["Message-ID"])):
            return made
        upload = await asyncio.to_thread(_upload, message, {"message": {"threadId": thread} if thread else {}})
        return str((await self._api.call("POST", f"/upload{ME}/drafts", **upload)).json()["message"]["id"])

    async def discard(self, ref: str, version: str) -> bool:
        """Editing a draft gives it another message."""
        async for draft in self._each("drafts", maxResults=LARGEST_PAGE):
            if draft["message"]["id"] == ref:
                return bool(await self._api.call("DELETE", f"{ME}/drafts/{draft['id']}"))
        return False

    async def place(self, folder: str, head: Head, create: bool) -> str:
        try:
            label = await self._label(folder)
        except NoFolder:
            if not create:
                raise
            label = (await self._api.call("POST", f"{ME}/labels", json={"name": one_line(folder)})).json()["id"]
        return " ".join(sorted({*head.standing.place.split()} - PLACES | {label} - {""}))

    async def file(self, head: Head, wanted: Standing) -> str:
        had, gets = _labels(head.standing), _labels(wanted)
        change = {"addLabelIds": sorted(gets - had), "removeLabelIds": sorted(had - gets)}
        await self._api.call("POST", f"{ME}/messages/{head.ref}/modify", json=change)
        return head.ref

    async def directory(self, name: str) -> list[Person]:
        """A company may keep it closed, and a personal account has none."""
        sources = [f"DIRECTORY_SOURCE_TYPE_DOMAIN_{each}" for each in ("PROFILE", "CONTACT")]
        with suppress(NoAccess, Rejected):
            found = await self._api.get(
                "/v1/people:searchDirectoryPeople", query=name, readMask="names,emailAddresses", sources=sources
            )
            return [
                Person(_primary(each, "emailAddresses")["value"], _primary(each, "names").get("displayName", ""))
                for each in found.get("people", [])
                if each.get("emailAddresses")
            ]
        return []

    async def _label(self, name: str) -> str:
        if role := role_of(name):
            return LABELS[role]
        labels = (await self._api.get(f"{ME}/labels")).get("labels", [])
        own = {each["name"]: each["id"] for each in labels if each.get("type") == "user"}
        return folder_named(name, {role.capitalize(): label for role, label in LABELS.items()} | own)

    def _each(self, what: str, **params: Any) -> AsyncIterator[dict[str, Any]]:
        return self._api.at_google(f"{ME}/{what}", what, **params)

    async def _get(self, path: str, **params: Any) -> Any:
        try:
            return await self._api.get(f"{ME}/{path}", **params)
        except Rejected as error:
            raise Gone if error.status == 404 else error from None


def _terms(query: Query) -> list[str]:
    def phrase(text: str) -> str:
        return '"' + one_line(text.replace('"', " ")) + '"'

    terms = [*map(phrase, query.words), *(f"from:{phrase(each)}" for each in query.sender)]
    terms += [f"{{to:{phrase(each)} cc:{phrase(each)}}}" for each in query.recipient]
    fields = ("from",) if query.sender else ("to", "cc")
    terms += [f"-{field}:{phrase(each)}" for each in query.other_than for field in fields]
    days = (("after", query.since), ("before", query.before))  # a date would be read in California's zone
    return (
        terms + [f"{name}:{int(start_of(day).timestamp())}" for name, day in days if day] + ["is:unread"] * query.unread
    )


def _upload(message: EmailMessage, facts: dict[str, Any]) -> dict[str, Any]:
    boundary = uuid.uuid4().hex
    parts = (("application/json", json.dumps(facts).encode()), ("message/rfc822", flattened(message)))
    body = b"".join(f"--{boundary}\r\nContent-Type: {kind}\r\n\r\n".encode() + data + b"\r\n" for kind, data in parts)
    return {
        "params": {"uploadType": "multipart"},
        "headers": {"Content-Type": f"multipart/related; boundary={boundary}"},
        "content": body + f"--{boundary}--".encode(),
    }


def _head(message: dict[str, Any]) -> Head:
    payload, labels = message.get("payload", {}), message.get("labelIds", [])
    headers = {each["name"].lower(): each["value"] for each in payload.get("headers", [])}

    def people(name: str) -> list[Person]:
        return [Person(address, name) for name, address in correspondents(headers.get(name, ""))]

    place = " ".join(sorted(each for each in labels if not each.startswith(NO_PLACES)))
    return Head(
        ref=message["id"],
        standing=Standing(place=place, unread="UNREAD" in labels, flagged="STARRED" in labels),
        received=datetime.fromtimestamp(int(message["internalDate"]) / 1000, UTC),
        sender=next(iter(people("from")), Person("")),
        to=people("to"),
        cc=people("cc"),
        subject=headers.get("subject", ""),
        snippet=html.unescape(message.get("snippet", "")),
        attachments=payload.get("mimeType") == "multipart/mixed",
        message_id=headers.get("message-id", ""),
        thread=message["threadId"],
    )


def _labels(standing: Standing) -> set[str]:
    return {*standing.place.split(), *["UNREAD"] * standing.unread, *["STARRED"] * standing.flagged}


def _primary(person: dict[str, Any], field: str) -> dict[str, Any]:
    values: list[dict[str, Any]] = person.get(field) or [{}]
    return next((each for each in values if each.get("metadata", {}).get("primary")), values[0])
