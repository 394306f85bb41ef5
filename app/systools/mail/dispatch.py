"""A finished mail on its way out, or into the drafts.

A send records that it is leaving before anything goes out, and that it has left once the server has taken it. Only a
crash between the two needs a look into Sent, and the person if it is not there.
"""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from email.message import EmailMessage
from functools import partial
from pathlib import Path
from typing import Any

from app.agent.calls import digest
from app.agent.tools import Action, Check, CutOff, Result, Scope
from app.agent.versions import version, version_of_bytes
from app.base.language import tr, tr_as
from app.base.phrases import system_words
from app.base.problem import Problem
from app.protocol.accounts import Connected
from app.protocol.messages import Marks
from app.protocol.tasks import Effect, Target
from app.systools.files.plan import size_in_words
from app.systools.mail.compose import Outgoing, composed, new_message_id
from app.systools.mail.mailbox import Mailbox
from app.systools.mail.naming import Naming
from app.systools.mail.people import destination
from app.systools.mail.post import Post

LARGEST_SENT = 25 * 10**6
UNDOER = "send_mail"
FIELDS = {"To": tr_as("mail", "To"), "Cc": tr_as("mail", "Cc"), "Bcc": tr_as("mail", "Bcc")}
NO_COPY = "No copy could be put into the Sent folder. Do not send it again."
NOT_IN_SENT = tr(
    "It is not in your Sent folder, but the server may have taken it all the same. A recipient can tell you."
)


@dataclass(frozen=True)
class Dispatch:
    post: Post
    naming: Naming

    def planned(self, scope: Scope) -> str:
        """The step that holds the call's `Outgoing`."""
        return f"{scope.step}/outgoing"

    async def action(self, scope: Scope, mail: Outgoing, files: Sequence[Path], draft: bool) -> Action:
        account = self.post.accounts.get(mail.account)
        for file in files:
            if not file.is_file():
                raise Problem(
                    tr("{file} is a folder. Zip it first.", file=file)
                    if file.is_dir()
                    else tr("There is no file {file}.", file=file)
                )
        sizes = [file.stat().st_size for file in files]
        if (size := sum(sizes) + sum(each.size for each in mail.enclosures)) > LARGEST_SENT:
            raise Problem(
                tr(
                    "The attachments have {size}, and a mail takes {largest_sent}.",
                    size=size_in_words(size),
                    largest_sent=size_in_words(LARGEST_SENT),
                )
            )
        versions = {file: await version(file) for file in files}
        state = digest(*versions.values())

        async def run() -> Result:
            message = await self._message(scope, mail, versions)
            words = await (self._draft if draft else self._send)(scope, account, mail, message)
            return Result(text=words, state=state, marks=Marks())

        attached = [
            *(f"{file.name} ({size_in_words(size)})" for file, size in zip(files, sizes, strict=True)),
            *mail.enclosures,
        ]
        lines = [
            tr("From: {sender}", sender=mail.sender),
            *(
                tr("{name}: {value}", name=FIELDS[field], value=each)
                for field, people in mail.people.items()
                for each in people
            ),
            tr("Subject: {subject}", subject=mail.subject),
            *(tr("Attached: {each}", each=each) for each in attached),
        ]
        addresses = [each.address for people in mail.people.values() for each in people]
        places = [] if draft else [destination(each, each not in mail.unknown) for each in addresses]
        return Action(
            tr("Draft “{subject}”", subject=mail.subject[:80])
            if draft
            else tr("Send “{subject}”", subject=mail.subject[:80]),
            [
                *places,
                *(Target(kind="file", name=str(each), only_read=True) for each in files),
                self.post.accounts.target(account),
            ],
            run,
            preview="\n".join([*lines, "", mail.text]),
            state=state,
            key=(
                draft,
                sorted(map(str.lower, addresses)),
                mail.subject,
                mail.text.split(),
                [*map(str, files)],
                mail.forwarded,
            ),
            about="" if draft else " ".join(filter(None, [mail.remark, *(each.caution for each in places)])),
            undoable=draft,
            effect=Effect.WRITE if draft else None,
        )

    async def check(self, scope: Scope, arguments: dict[str, Any]) -> Check:
        run = scope.run
        planned, message_id = run.recorded(self.planned(scope)), run.recorded(f"{scope.step}/id")
        if not (planned and message_id):
            return Check(False)
        mail = Outgoing.model_validate_json(planned)
        account = self.post.accounts.get(mail.account)
        if run.recorded(f"{scope.step}/left"):
            return Check(True, f"{_sent(mail)} The Sent folder may lack its copy. Do not send it again.")
        if not run.recorded(f"{scope.step}/leaving"):
            return Check(False)  # a draft that is there already is not made again
        return Check(True, _sent(mail)) if await self.post.was_sent(account, message_id) else Check(words=NOT_IN_SENT)

    async def discard(self, way_back: dict[str, Any]) -> None:
        async with self.post.mailbox(self.post.accounts.get(way_back["account"])) as mailbox:
            if way_back["ref"] and await mailbox.discard(way_back["ref"], way_back["version"]):
                return
            if await mailbox.find("drafts", way_back["id"]):
                raise Problem(tr("It has been changed since, so it stays."))
            if await mailbox.find("sent", way_back["id"]):
                raise Problem(tr("It has been sent since."))

    async def _message(self, scope: Scope, mail: Outgoing, versions: dict[Path, str]) -> EmailMessage:
        files = []
        for file, approved in versions.items():
            try:
                content = await asyncio.to_thread(file.read_bytes)
            except OSError as error:
                raise Problem(
                    tr(
                        "{name} cannot be read: {strerror}. Nothing was sent.",
                        name=file.name,
                        strerror=system_words(error),
                    )
                ) from None
            if version_of_bytes(content) != approved:
                raise Problem(tr("{name} has just changed, so nothing was sent. Try again.", name=file.name))
            files.append((file.name, content))
        if mail.enclosures:
            original = self.naming.get(mail.forwarded)
            async with self.post.mailbox(original.account) as mailbox:
                raw = await mailbox.raw(original.ref)
            async with self.post.opener.unpacked(raw, range(len(mail.enclosures))) as (_, unpacked):
                with unpacked.open("rb") as stream:
                    files += [(each.name, stream.read(each.size)) for each in mail.enclosures]
        message_id = scope.run.value(f"{scope.step}/id", partial(new_message_id, mail.sender.address))
        return await asyncio.to_thread(composed, mail, files, message_id, self.post.bench.clock(), scope.run.unattended)

    async def _send(self, scope: Scope, account: Connected, mail: Outgoing, message: EmailMessage) -> str:
        leaving, left = (
            partial(scope.run.value, f"{scope.step}/{each}", lambda: "yes") for each in ("leaving", "left")
        )
        copied = await self.post.send(account, message, thread=mail.thread, leaving=leaving, left=left)
        for way_back in self._drafts_of(scope, mail):
            with suppress(Problem, CutOff):
                await self.discard(way_back)
        return _sent(mail) if copied else f"{_sent(mail)} {NO_COPY}"

    async def _draft(self, scope: Scope, account: Connected, mail: Outgoing, message: EmailMessage) -> str:
        async with self.post.mailbox(account) as mailbox:
            ref = await mailbox.draft(message, mail.thread)
            way_back = {"account": account.id, "id": str(message["Message-ID"]), "ref": ref, "same": _same(mail)}
            way_back["version"] = await _version(mailbox, ref)
        self.post.bench.tracking.in_account(
            scope, UNDOER, tr("Drafted “{subject}”", subject=mail.subject[:80]), way_back
        )
        unknown = f" Say that nothing confirms the address {', '.join(mail.unknown)}." * bool(mail.unknown)
        return f"It was not sent. A draft to {_addresses(mail) or 'nobody'} is in {account.name}.{unknown}"

    def _drafts_of(self, scope: Scope, mail: Outgoing) -> list[dict[str, Any]]:
        """This conversation's drafts of a mail that has now gone out. Left there, it could be sent again."""
        rows = self.post.bench.database.all(
            "SELECT json_extract(body, '$.way_back') FROM tasks JOIN changes ON task = tasks.id"
            " WHERE conversation = ? AND json_extract(body, '$.way_back.same') = ?",
            *(scope.run.conversation, _same(mail)),
        )
        return [json.loads(way_back) for (way_back,) in rows]


async def _version(mailbox: Mailbox, ref: str) -> str:
    """The draft is made by now, so a failure here is not the call's."""
    with suppress(Problem):
        return await mailbox.version(ref)
    return "unknown"


def _same(mail: Outgoing) -> str:
    return digest(mail.account, _addresses(mail), mail.subject, mail.text.split())


def _addresses(mail: Outgoing) -> str:
    return ", ".join(each.address for people in mail.people.values() for each in people)


def _sent(mail: Outgoing) -> str:
    return f"The mail was sent to {_addresses(mail)}."
