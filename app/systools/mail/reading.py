"""Tools that search and read mail, and look people up."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from pathlib import Path

from app.agent.passages import pieces, tokens
from app.agent.tools import Action, Result, Scope, Tool
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.tasks import Effect
from app.systools.mail import letters
from app.systools.mail.addresses import one_line
from app.systools.mail.letters import Letter
from app.systools.mail.mailbox import Head, Mailbox, Query
from app.systools.mail.naming import Naming, keywords, together
from app.systools.mail.people import MYSELF, address_book, in_words
from app.systools.mail.post import Post

MOST_LISTED = 25
MOST_SKIPPED = 500
LINE_TOKENS = 90
SNIPPET = 160
THREAD_BYTES = 20 * 2**20
"""Once so much is fetched, the rest of a thread is only listed."""
NOTE_TOKENS = 60
LONGEST_FILE_NAME = 200
LONGEST_LINK = 300
"""Longer ones mostly count clicks, and would crowd out the text."""
EARLIER = re.compile(
    r"^(-+ ?(Original Message|原始邮件) ?-+|(From|Von|发件人) ?[:：].*\n(Sent|Gesendet|发送时间) ?[:：])", re.M
)


@dataclass(frozen=True)
class Reading:
    post: Post
    naming: Naming

    def tools(self) -> list[Tool]:
        return [
            *(Tool(Effect.READ, each) for each in (self.search_mail, self.read_mail, self.find_address)),
            Tool(Effect.WRITE, self.save_attachment, self.post.bench.tracking.check),
        ]

    async def search_mail(
        self,
        scope: Scope,
        words: str = "",
        sender: str = "",
        unread: bool = False,
        folder: str = "",
        since: str = "",
        before: str = "",
        start: int = 0,
    ) -> Action:
        """Find or list the person's mail, newest first. Days as YYYY-MM-DD."""
        accounts, today = self.post.accounts.with_mail(), self.post.bench.clock().date()
        if not 0 <= start <= MOST_SKIPPED:
            raise Problem(f"`start` goes from 0 to {MOST_SKIPPED}. Narrow the search instead, such as with `before`.")
        if sender.strip().casefold() in MYSELF:
            sender, folder = "", folder or "sent"
        query = Query(
            keywords(words), keywords(sender), unread=unread, since=_day(since, today), before=_day(before, today)
        )
        everywhere = folder.strip().casefold() in ("all", "*") or (not folder.strip() and (query.words or query.sender))
        query = replace(query, folder="" if everywhere else folder.strip() or "inbox")
        limit = max(3, min(MOST_LISTED, scope.room // LINE_TOKENS))
        own_skip = start if len(accounts) == 1 else 0  # several accounts' mail is put in order here

        async def run() -> Result:
            found, notes = await self.naming.search(
                accounts, replace(query, skip=own_skip, limit=start - own_skip + limit)
            )
            mails = together(accounts, found)[start - own_skip :]
            lines, room = list[str](), scope.room - NOTE_TOKENS
            with self.post.bench.database.transaction():
                for account, head in mails[:limit]:
                    line = f"{self.naming.line(account, head, len(accounts) > 1)}\n  {one_line(head.snippet)[:SNIPPET]}"
                    if (room := room - tokens(line)) < 0 and lines:
                        break
                    lines.append(line.rstrip())
            where = f"in the folder {query.folder}" if query.folder else "outside drafts, trash and junk"
            totals = [each.total for each in found.values()]
            if len(lines) < len(mails) or any(each.more for each in found.values()):
                count = "More" if None in totals else f"{sum(filter(None, totals)):,} in all"
                notes.append(f"[{count} match. For the next, search again with start={start + len(lines)}.]")
            first = f"Mail {where}:" if lines else f"No mail {where} matches."
            return Result(text="\n".join([first, *lines, *notes]))

        about = " ".join(filter(None, [words, sender]))
        if not about:
            title = tr("List unread mail") if unread else tr("List mail")
        elif unread:
            title = tr("Search unread mail for “{about}”", about=about[:60])
        else:
            title = tr("Search mail for “{about}”", about=about[:60])
        return Action(title, [*map(self.post.accounts.target, accounts)], run)

    async def read_mail(self, scope: Scope, mail: str, attachment: str = "", start: int = 0) -> Action:
        """Read a mail with its thread, or one attachment of it. `mail`: its id, its file, or words from it."""
        id = await self.naming.meant(scope, mail)
        meant, limits = self.naming.get(id), self.post.bench.settings.last_good().limits

        async def run() -> Result:
            async with self.post.mailbox(meant.account) as mailbox:
                head, raw = await mailbox.head(meant.ref), await mailbox.raw(meant.ref)
                letter = await self.post.opener.letter(raw, LONGEST_LINK)
                if attachment.strip():
                    return await self._attachment(scope, raw, letter, attachment, start)
                text = shown(id, head, letter)
                part = _part(text, start, scope.room)
                room = scope.room - tokens(part) - NOTE_TOKENS
                thread = await self._thread(mailbox, head, room) if start + len(part) >= len(text) else []
            return Result(
                text="\n\n".join([part, *thread]), title=tr("Read “{subject}”", subject=one_line(head.subject)[:60])
            )

        seconds = limits.worker_seconds + limits.call_seconds
        return Action(tr("Read a mail"), [self.post.accounts.target(meant.account)], run, seconds=seconds)

    async def save_attachment(self, scope: Scope, mail: str, attachment: str = "", folder: str = "") -> Action:
        """Save a mail's attachment as a file."""
        meant = self.naming.get(await self.naming.meant(scope, mail))
        async with self.post.mailbox(meant.account) as mailbox:
            raw = await mailbox.raw(meant.ref)
        letter = await self.post.opener.letter(raw)
        number = _number(letter, attachment)
        place = scope.path(folder) if folder.strip() else scope.base
        wanted = scope.path(str(place / file_name(letter.attachments[number].name)))
        action = await self.post.bench.saving.create(scope, wanted, letters.ATTACHMENTS, letters.order(raw, [number]))
        return replace(action, targets=[*action.targets, self.post.accounts.target(meant.account)])

    async def find_address(self, scope: Scope, name: str) -> Action:
        """Look up a person's mail address."""
        accounts, name = self.post.accounts.with_mail(), " ".join(keywords(name))

        async def run() -> Result:
            async with address_book(self.post, scope) as book:
                return Result(text=in_words(name, *await book.candidates(name)))

        return Action(tr("Look up {name}", name=name[:60]), [*map(self.post.accounts.target, accounts)], run)

    async def _thread(self, mailbox: Mailbox, head: Head, room: int) -> list[str]:
        """The other mails, newest first: whole while there is room, and then as a list."""
        others = {each.message_id or each.ref: each for each in await mailbox.thread(head)}
        others.pop(head.message_id or head.ref, None)
        heads = sorted(others.values(), key=lambda each: each.received, reverse=True)
        parts, fetched = list[str](), 0
        for at, other in enumerate(heads):
            order = "Later" if other.received > head.received else "Earlier"
            text = f"{order}: {self.naming.line(mailbox.account, other)}"
            spare = room - LINE_TOKENS * min(len(heads) - at, 5)
            if spare > 0 and fetched < THREAD_BYTES:
                try:
                    fetched += len(raw := await mailbox.raw(other.ref))
                    whole = _unquoted((await self.post.opener.letter(raw)).text)
                    beginning = next(pieces(whole, spare), "")
                    text += f"\n{beginning}" + "\n[Read it by its id for the rest.]" * (beginning != whole)
                except Problem as problem:
                    text += f"\n[{problem}]"
            if (room := room - tokens(text)) < 0:
                parts.append(f"[Its thread has {len(heads) - at} more. Find them with search_mail.]")
                break
            parts.append(text)
        return parts

    async def _attachment(self, scope: Scope, raw: bytes, letter: Letter, name: str, start: int) -> Result:
        bench, number = self.post.bench, _number(letter, name)
        name = file_name(letter.attachments[number].name)
        async with self.post.opener.unpacked(raw, [number], Path(name).suffix) as (_, file):
            try:
                document = await bench.reader.read(file, scope.run.progress, picture=True, fetched=True)
            except Problem as problem:
                raise Problem(str(problem).replace(file.name, name)) from None
        return Result(
            text="\n".join([_part(document.text, start, scope.room), *document.notes]),
            title=tr("Read {name}", name=name),
            pictures=[bench.pictures.keep(scope.run.conversation, document.picture)] if document.picture else [],
        )


def shown(id: str, head: Head, letter: Letter) -> str:
    facts = {
        "Id": id,
        "From": str(letter.sender),
        "Reply-To": ", ".join(map(str, letter.reply_to)),
        "To": ", ".join(map(str, letter.to)),
        "Cc": ", ".join(map(str, letter.cc)),
        "Date": f"{head.received.astimezone():%a %Y-%m-%d %H:%M}",
        "Subject": letter.subject,
        "Attachments": ", ".join(map(str, letter.attachments)),
    }
    lines = [f"{name}: {one_line(value)}" for name, value in facts.items() if value]
    return "\n".join(
        [*lines, "", letter.text or "[It has no text.]", *["[The rest is too long to be read.]"] * letter.cut]
    )


def file_name(name: str) -> str:
    """The sender chose it, so it leads to no other folder, hides nothing, and is valid on every system."""
    name = re.sub(r'[<>:"|?*]', "_", re.split(r"[/\\]", one_line(name))[-1]).strip(". ") or "attachment"
    name = re.sub(r"^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"_\1", name, flags=re.IGNORECASE)
    suffix = Path(name).suffix[:12]
    return name.removesuffix(suffix).encode()[:LONGEST_FILE_NAME].decode(errors="ignore") + suffix


def _number(letter: Letter, name: str) -> int:
    """By its name, a part of that, or its place."""
    names, wanted = [one_line(each.name).casefold() for each in letter.attachments], name.strip().casefold()
    found = [at for at, each in enumerate(names) if wanted in (each, str(at + 1))]
    found = found or [at for at, each in enumerate(names) if wanted in each]
    found = [at for at in found if not letter.attachments[at].inline] or found
    if len(found) == 1:
        return found[0]
    listed = "; ".join(f"{at}: {each}" for at, each in enumerate(letter.attachments, 1))
    raise Problem(f"Name one attachment, or give its number. {listed}" if names else tr("This mail has no attachment."))


def _part(text: str, start: int, room: int) -> str:
    start = max(start, 0)
    part = next(pieces(text, max(room - NOTE_TOKENS, NOTE_TOKENS), start), "[There is no text here.]")
    more = f"\n[This is a part. For more, call read_mail with start={start + len(part)}.]"
    return part + more * (start + len(part) < len(text))


def _unquoted(text: str) -> str:
    """Without the quotation at its end, which the thread's other mails hold anyway."""
    lines = EARLIER.split(text, maxsplit=1)[0].rstrip().splitlines()
    while lines and (lines[-1].startswith(">") or not lines[-1].strip()):
        lines.pop()
    return "\n".join(lines) or text


def _day(text: str, today: date) -> date | None:
    named = {"today": today, "yesterday": today - timedelta(days=1), "tomorrow": today + timedelta(days=1), "": None}
    if (text := text.strip().casefold()) in named:
        return named[text]
    try:
        day = date.fromisoformat(text[:10])
    except ValueError:
        day = date.min
    if not 1970 < day.year < 3000:
        raise Problem(f"“{text[:40]}” is not a day. Write it as {today}.")
    return day
