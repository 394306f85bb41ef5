"""A mailbox at an IMAP server, which sends through SMTP."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from email.message import EmailMessage
from typing import Any, TypeVar

from imapclient.exceptions import IMAPClientAbortError, IMAPClientError  # type: ignore[import-untyped]

from app.agent.tools import CutOff
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.accounts import Connected
from app.systools.accounts.accounts import Accounts
from app.systools.mail import line, smtp
from app.systools.mail.addresses import one_line
from app.systools.mail.compose import flattened
from app.systools.mail.imap_session import WHO, Ref, Session, body_of, term
from app.systools.mail.letters import Opener
from app.systools.mail.mailbox import (
    MOST_IN_THREAD,
    Found,
    Gone,
    Head,
    Mailbox,
    Query,
    Role,
    Standing,
    check_size,
    role_of,
)

Value = TypeVar("Value")
Fetched = dict[Ref, dict[bytes, Any]]

BEGINNING = 32_768
"""Bytes that a list fetches of a message. Microsoft's headers alone can take half of that."""
SNIPPET = 400
SEEN, FLAGGED, DRAFT = b"\\Seen", b"\\Flagged", b"\\Draft"


async def try_account(account: Connected, password: str) -> None:
    hint = tr("Many providers want a password that is made for mail programs, and IMAP switched on in their settings.")
    try:
        (await _blocking(account, lambda: Session(account, password))).close()
    except smtp.Refused:
        raise Problem(
            tr("{imap} did not accept the user name and password. {hint}", imap=account.imap, hint=hint)
        ) from None
    try:
        await smtp.try_login(account, password)
    except smtp.Refused:
        raise Problem(
            tr("Reading mail works, but {smtp} did not accept the password for sending.", smtp=account.smtp)
        ) from None


async def _blocking(account: Connected, work: Callable[[], Value], changes: bool = False) -> Value:
    assert account.imap
    try:
        return await asyncio.to_thread(work)
    except (OSError, IMAPClientAbortError) as error:
        if changes:
            raise CutOff(tr("The connection to {imap} broke off.", imap=account.imap)) from None
        raise line.unreachable(error, WHO, account.imap) from None
    except IMAPClientError as error:
        raise Problem(tr("{who} said: {error}", who=WHO, error=one_line(str(error))[:300])) from None


class Imap(Mailbox):
    def __init__(self, account: Connected, accounts: Accounts, opener: Opener) -> None:
        self.account = account
        self._accounts = accounts
        self._opener = opener
        self._session: Session | None = None

    async def __aexit__(self, *_: object) -> None:
        if self._session:
            self._session.close()

    async def search(self, query: Query) -> Found:
        criteria, end = _criteria(query), query.skip + query.limit

        def work(session: Session) -> tuple[Fetched, int]:
            folders = [session.folder(query.folder)] if query.folder else session.searched()
            return _newest(session, folders, criteria, query.skip, end)

        fetched, total = await self._do(work)
        return Found(await self._heads(fetched), total > end, total)

    async def head(self, ref: str) -> Head:
        for head in await self._heads(await self._do(lambda it: _beginnings(it, [it.located(Ref.read(ref))]))):
            return head
        raise Gone

    async def raw(self, ref: str) -> bytes:
        def work(session: Session) -> bytes:
            found = session.located(Ref.read(ref))
            check_size(session.fetch([found], ["RFC822.SIZE"]).get(found, {}).get(b"RFC822.SIZE", 0))
            if not (facts := session.fetch([found], ["BODY.PEEK[]"]).get(found)):
                raise Gone
            return body_of(facts)

        return await self._do(work)

    async def thread(self, head: Head) -> list[Head]:
        """A thread goes by its first message, which all the others name."""
        if not head.thread:
            return []
        criteria: list[object] = ["OR", "OR"]
        for name in ("Message-ID", "References", "In-Reply-To"):
            criteria += ["HEADER", name, term(head.thread)]
        fetched, _ = await self._do(lambda it: _newest(it, it.searched(), criteria, 0, MOST_IN_THREAD))
        return [each for each in await self._heads(fetched) if head.thread in (each.thread, each.message_id)]

    async def find(self, role: Role, message_id: str) -> str | None:
        found = await self._do(lambda it: (folder := it.special(role)) and it.with_id(folder, message_id))
        return str(found) if found else None

    async def arrivals(self, since: datetime) -> list[str]:
        day = (since - timedelta(days=1)).date()  # the server counts days in a zone of its own
        return [*map(str, (await self._do(lambda it: it.matching("INBOX", ["SINCE", day])))[0])]

    async def send(self, message: EmailMessage, thread: str, leaving: Callable[[], object]) -> None:
        try:
            await smtp.submit(self.account, await self._accounts.secret(self.account), message, leaving)
        except smtp.Refused:
            raise self._accounts.refused(self.account) from None

    async def keep_sent(self, message: EmailMessage) -> None:
        """Some servers have put a copy there by now."""
        await self._append("sent", message, [SEEN])
        if answered := str(message.get("In-Reply-To", "")).strip():

            def mark(session: Session) -> None:
                if found := session.with_id("INBOX", answered):
                    session.select("INBOX", writable=True)
                    session.client.add_flags([found.uid], [b"\\Answered"], silent=True)

            with suppress(Problem):
                await self._do(mark)

    async def draft(self, message: EmailMessage, thread: str) -> str:
        await self._append("drafts", message, [SEEN, DRAFT])
        try:
            return await self.find("drafts", str(message["Message-ID"])) or ""
        except Problem as problem:
            raise CutOff(str(problem)) from None

    async def discard(self, ref: str, version: str) -> bool:
        def work(session: Session) -> bool:
            if there := session.is_there(Ref.read(ref)):
                session.remove(Ref.read(ref))
            return there

        return await self._do(work, changes=True)

    async def place(self, folder: str, head: Head, create: bool) -> str:
        return await self._do(lambda session: session.folder(folder, create or bool(role_of(folder))))

    async def file(self, head: Head, wanted: Standing) -> str:
        def work(session: Session) -> str:
            ref, now, client = Ref.read(head.ref), head.standing, session.client
            session.select(ref.folder, writable=True)
            for flag, has, gets in ((SEEN, not now.unread, not wanted.unread), (FLAGGED, now.flagged, wanted.flagged)):
                if has != gets:
                    (client.add_flags if gets else client.remove_flags)([ref.uid], [flag], silent=True)
            return str(ref if wanted.place == ref.folder else session.move(ref, wanted.place))

        return await self._do(work, changes=True)

    async def _append(self, role: Role, message: EmailMessage, flags: Sequence[bytes]) -> None:
        def work(session: Session) -> None:
            folder = session.special(role, create=True)
            assert folder
            if not session.with_id(folder, str(message["Message-ID"])):
                session.client.append(folder, flattened(message), flags)

        await self._do(work, changes=True)

    async def _do(self, work: Callable[[Session], Value], changes: bool = False) -> Value:
        if self._session is None:
            password = await self._accounts.secret(self.account)
            try:
                self._session = await _blocking(self.account, lambda: Session(self.account, password))
            except smtp.Refused:
                raise self._accounts.refused(self.account) from None
            self._accounts.accepted(self.account)
        session = self._session
        return await _blocking(self.account, lambda: work(session), changes)

    async def _heads(self, fetched: Fetched) -> list[Head]:
        letters = await self._opener.letters([*map(body_of, fetched.values())], longest=SNIPPET)
        heads = [
            Head(
                ref=str(ref._replace(message_id=letter.message_id)),
                standing=Standing(
                    place=ref.folder, unread=SEEN not in facts[b"FLAGS"], flagged=FLAGGED in facts[b"FLAGS"]
                ),
                received=facts[b"INTERNALDATE"],
                snippet=letter.text,
                attachments=any(not each.inline for each in letter.attachments)
                or (letter.mixed and len(body_of(facts)) >= BEGINNING),
                thread=next(iter(letter.references), letter.message_id),
                **{name: getattr(letter, name) for name in ("sender", "to", "cc", "subject", "message_id")},
            )
            for (ref, facts), letter in zip(fetched.items(), letters, strict=True)
        ]
        return sorted(heads, key=lambda head: (head.received, Ref.read(head.ref)), reverse=True)


def _criteria(query: Query) -> list[object]:
    criteria: list[object] = ["UNSEEN"] if query.unread else []
    for word in query.words:
        criteria += ["TEXT", term(word)]
    for word in query.sender:
        criteria += ["FROM", term(word)]
    for word in query.recipient:
        criteria += ["OR", "TO", term(word), "CC", term(word)]
    for address in query.other_than:
        for field in ("FROM",) if query.sender else ("TO", "CC"):
            criteria += ["NOT", field, term(address)]
    for name, day in (("SINCE", query.since), ("BEFORE", query.before)):
        criteria += [name, day] if day else []
    return criteria


def _newest(
    session: Session, folders: Sequence[str], criteria: list[object], skip: int, end: int
) -> tuple[Fetched, int]:
    """Only the dates of each folder's newest are fetched, to find the newest of all."""
    dated, total = dict[Ref, datetime](), 0
    for folder in folders:
        try:
            refs, count = session.matching(folder, criteria, end)
        except IMAPClientError as error:
            if isinstance(error, IMAPClientAbortError) or folder == folders[0]:
                raise
            continue  # another person's folder can be listed without being readable
        dated |= {ref: facts[b"INTERNALDATE"] for ref, facts in session.fetch(refs, ["INTERNALDATE"]).items()}
        total += count
    return _beginnings(session, sorted(dated, key=lambda ref: (dated[ref], ref), reverse=True)[skip:end]), total


def _beginnings(session: Session, refs: Sequence[Ref]) -> Fetched:
    return session.fetch(refs, ["INTERNALDATE", f"BODY.PEEK[]<0.{BEGINNING}>"])
