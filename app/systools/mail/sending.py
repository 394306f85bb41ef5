"""Tools that write mail. They work out what goes to whom, and `Dispatch` sends it or keeps it as a draft."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from app.agent.tools import Action, Scope, Texts, Tool
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.accounts import Connected
from app.protocol.tasks import Effect
from app.systools.mail import wording
from app.systools.mail.addresses import Person, checked, one_line
from app.systools.mail.compose import LONGEST_SUBJECT, Outgoing
from app.systools.mail.dispatch import Dispatch
from app.systools.mail.letters import Letter
from app.systools.mail.mailbox import Head
from app.systools.mail.naming import Naming
from app.systools.mail.people import MOST_PEOPLE, address_book
from app.systools.mail.post import Post, check_may_ask

EVERY_LINK = 10_000


@dataclass(frozen=True)
class Sending:
    post: Post
    naming: Naming
    dispatch: Dispatch

    def tools(self) -> list[Tool]:
        return [
            Tool(Effect.SEND, each, self.dispatch.check, undo=self.dispatch.discard)
            for each in (self.reply_to_mail, self.send_mail, self.forward_mail)
        ]

    async def send_mail(
        self,
        scope: Scope,
        to: Texts,
        subject: str,
        text: str,
        attachments: Texts = (),
        cc: Texts = (),
        bcc: Texts = (),
        draft: bool = False,
        account: str = "",
    ) -> Action:
        """Send a new mail, or only draft it. People by name or address, never a guessed address."""

        async def plan() -> Outgoing:
            mail = _begun(self.post.accounts.with_mail(account)[0], subject, text)
            return await self._addressed(scope, mail, to=to, cc=cc, bcc=bcc)

        return await self._action(scope, plan, attachments, draft)

    async def reply_to_mail(
        self, scope: Scope, mail: str, text: str, attachments: Texts = (), to_all: bool = False, draft: bool = False
    ) -> Action:
        """Reply to a mail, or only draft that. `mail`: its id, its file, or words from it. `attachments`: paths."""

        async def plan() -> Outgoing:
            _, account, head, letter = await self._original(scope, mail)
            reply = _begun(account, wording.prefixed("Re", letter.subject), wording.replying(text, head, letter))
            reply.references, reply.thread = [*letter.references, *filter(None, [letter.message_id])], head.thread
            own = account.address.lower()
            first = letter.to if letter.sender.address.lower() == own else letter.reply_to or [letter.sender]
            reply.to = _others(first, [own]) or _others(first, [])
            if to_all:
                reply.cc = _others([*letter.to, *letter.cc], [own, *(each.address for each in reply.to)])
            if first is letter.reply_to and _others(first, [letter.sender.address]):
                reply.remark = tr(
                    "The mail is from {address}, but asks for replies elsewhere.",
                    address=one_line(letter.sender.address),
                )
            return reply

        return await self._action(scope, plan, attachments, draft)

    async def forward_mail(self, scope: Scope, mail: str, to: Texts, text: str = "", draft: bool = False) -> Action:
        """Forward a mail with its attachments."""

        async def plan() -> Outgoing:
            id, account, head, letter = await self._original(scope, mail, EVERY_LINK)
            if letter.cut or letter.unreadable:
                why = tr("too long") if letter.cut else tr("encrypted or damaged")
                raise Problem(
                    tr("This mail is {why}, so it cannot be forwarded whole. Use your mail program.", why=why)
                )
            forward = _begun(account, wording.prefixed("Fwd", letter.subject), wording.forwarding(text, head, letter))
            forward.forwarded, forward.enclosures = id, letter.attachments
            return await self._addressed(scope, forward, to=to)

        return await self._action(scope, plan, (), draft)

    async def _action(
        self, scope: Scope, plan: Callable[[], Awaitable[Outgoing]], attachments: Sequence[str], draft: bool
    ) -> Action:
        """The plan is recorded, so mail that arrives while the card waits changes no recipient."""
        check_may_ask(scope)
        files = list(dict.fromkeys(scope.path(each) for each in attachments if each.strip()))
        mail = await scope.run.step(self.dispatch.planned(scope), Outgoing, plan)
        if not (count := sum(map(len, mail.people.values()))) and not draft:
            raise Problem("Say whom it goes to.")
        if count > MOST_PEOPLE:
            raise Problem(
                tr("These are more than the {most_people} people that one message takes.", most_people=MOST_PEOPLE)
            )
        return await self.dispatch.action(scope, mail, files, draft)

    async def _original(self, scope: Scope, named: str, links: int = 0) -> tuple[str, Connected, Head, Letter]:
        meant = self.naming.get(id := await self.naming.meant(scope, named))
        async with self.post.mailbox(meant.account) as mailbox:
            head = await mailbox.head(meant.ref)
            return id, meant.account, head, await self.post.opener.letter(await mailbox.raw(head.ref), links)

    async def _addressed(self, scope: Scope, mail: Outgoing, **fields: Sequence[str]) -> Outgoing:
        taken: list[str] = []
        async with address_book(self.post, scope) as book:
            for field, entries in fields.items():
                found = await book.resolve(entries)
                setattr(mail, field, people := _others([each.person for each in found], taken))
                mail.unknown += [each.person.address for each in found if not each.known]
                taken += [each.address for each in people]
        return mail


def _begun(account: Connected, subject: str, text: str) -> Outgoing:
    sender = Person(account.address, account.full_name)
    return Outgoing(account=account.id, sender=sender, subject=one_line(subject)[:LONGEST_SUBJECT], text=text)


def _others(people: Sequence[Person], taken: Sequence[str]) -> list[Person]:
    """Each once, and as a server gets them."""
    found: dict[str, Person] = {}
    for each in people:
        if each.address and (address := checked(each.address)).lower() not in map(str.lower, taken):
            found.setdefault(address.lower(), Person(address, "" if "@" in each.name else one_line(each.name)))
    return list(found.values())
