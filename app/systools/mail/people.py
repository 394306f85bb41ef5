"""From names to addresses, through the accounts' directories and past mail. None is ever guessed."""

import re
import unicodedata
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace

from app.agent.tools import Scope
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.accounts import Connected
from app.protocol.tasks import Target
from app.systools.mail.addresses import Person, checked, one_line
from app.systools.mail.mailbox import Head, Mailbox, Query
from app.systools.mail.post import Post, check_may_ask

MOST_PEOPLE = 100
MOST_CANDIDATES = 10
ROUNDS = 4
"""Each search leaves out the addresses found so far, or a frequent writer would hide a namesake."""
MYSELF = ("me", "myself", "我", "我自己")
UNKNOWN = tr(
    "{} is in neither your directory nor your past mail, and you did not write it here. Check that it is right."
)
_FOR_ANOTHER = re.compile(
    r"\S \(?(via|on behalf of) \S.*<|(^|[<._+-])(no[._-]?reply|do[._-]?not[._-]?reply|notifications?)\b[^<@]*@", re.I
)
"""Lists and services write under a person's name, from an address that is not that person's."""
_WITH_COMMA = re.compile(r'([^<>@;,"]*),[^<>@;,]*<[^<>]*>\s*')
_BETWEEN = re.compile(r'"[^"]*"|<[^<>]*>|([,;，；、\n]| and | & )')


@dataclass(frozen=True)
class Recipient:
    person: Person
    known: bool = True
    """Whether the directory, past mail or the person's own words vouch for the address."""

    @property
    def target(self) -> Target:
        return destination(self.person.address, self.known)


def destination(address: str, known: bool) -> Target:
    """No standing approval covers one that is not known."""
    return Target(kind="destination", name=address.lower(), caution="" if known else UNKNOWN.format(address))


async def resolve(post: Post, scope: Scope, entries: Sequence[str]) -> list[Recipient]:
    """Names or addresses, as a model gives them. A name that fits no one person raises a `Problem` that says so."""
    async with address_book(post, scope) as book:
        return await book.resolve(entries)


@asynccontextmanager
async def address_book(post: Post, scope: Scope) -> AsyncIterator["AddressBook"]:
    check_may_ask(scope)
    accounts = post.accounts.all()
    said = post.bench.database.all(
        "SELECT json_extract(body, '$.message.text') FROM tasks JOIN messages ON task = tasks.id"
        " WHERE conversation = ? AND parent IS NULL AND json_extract(body, '$.message.role') = 'user'",
        scope.run.conversation,
    )
    async with AsyncExitStack() as stack:
        boxes = [await stack.enter_async_context(post.mailbox(each)) for each in accounts if each.has_mail]
        yield AddressBook(boxes, accounts, " ".join(text or "" for (text,) in said))


@dataclass(frozen=True)
class AddressBook:
    mailboxes: Sequence[Mailbox]
    accounts: Sequence[Connected]
    said: str
    """What the person has written in this conversation."""

    async def resolve(self, entries: Sequence[str]) -> list[Recipient]:
        wanted = [each for entry in entries for each in _told_apart(entry)]
        if len(wanted) > MOST_PEOPLE:
            raise Problem(
                tr("These are more than the {most_people} people that one message takes.", most_people=MOST_PEOPLE)
            )
        found, unclear = dict[str, Recipient](), []
        for entry in wanted:
            if "@" in entry:
                recipient = await self._checked(entry)
                if (comma := _WITH_COMMA.fullmatch(entry)) and not _words(comma[1]) <= _words(str(recipient.person)):
                    unclear.append(f"“{entry}” may be one person or two. List each one's name or address on its own.")
            else:
                fitting, near = await self.candidates(entry)
                if len(fitting) != 1:
                    unclear.append(in_words(entry, fitting, near))
                    continue
                recipient = Recipient(fitting[0])
            found.setdefault(recipient.person.address.lower(), recipient)
        if unclear:
            raise Problem("\n".join(unclear))
        return list(found.values())

    async def candidates(self, name: str) -> tuple[list[Person], list[Person]]:
        """Those who have every word of the name, and those who only come near."""
        if name.casefold() in MYSELF and self._own:
            return self._own[:1], []
        words, seen = re.findall(r"[^\W_]+", name), list[Person]()
        if not words:
            return [], []
        for mailbox in self.mailboxes:
            seen += await mailbox.directory(name)
            seen += await _correspondents(mailbox, words)
        wanted = _words(name)
        seen = [each for each in seen if not _FOR_ANOTHER.search(str(each))]
        fitting = _each_once(each for each in seen if wanted <= _words(f"{each.name} {each.address.partition('@')[0]}"))
        return fitting, _each_once(each for each in seen if each not in fitting)

    @property
    def _own(self) -> list[Person]:
        return [Person(each.address, each.full_name) for each in self.accounts if each.address]

    async def _checked(self, entry: str) -> Recipient:
        """A name that comes with an address counts for nothing, since it could dress up a stranger's."""
        inner = re.fullmatch(r"[^<>@]*<([^<>]*)>|[^()@]*\(([^()]*)\)", entry)
        address = checked((inner[1] or inner[2] or "" if inner else entry).removeprefix("mailto:"))

        def among(people: Iterable[Person]) -> Recipient | None:
            same = (each for each in people if each.address.lower() == address.lower())
            return next((Recipient(Person(address, one_line(each.name))) for each in same), None)

        if found := among(self._own):
            return found
        if re.search(rf"(?<![\w.+-]){re.escape(address)}(?![\w-]|\.\w)", self.said, re.IGNORECASE | re.ASCII):
            return Recipient(Person(address))
        for mailbox in self.mailboxes:
            if found := among(await mailbox.directory(address)):
                return found
            for query in (Query(sender=(address,), limit=3), Query(recipient=(address,), limit=3)):
                if found := among(_people((await mailbox.search(query)).heads)):
                    return found
        return Recipient(Person(address), known=False)


def in_words(name: str, fitting: Sequence[Person], near: Sequence[Person]) -> str:
    listed = "; ".join(one_line(str(each)) for each in (fitting or near)[:MOST_CANDIDATES])
    listed += "; and more" * (len(fitting or near) > MOST_CANDIDATES)
    if len(fitting) == 1:
        return listed
    if fitting:
        return f"“{name}” fits several people: {listed}. Ask the person which one is meant, and give that address."
    nobody = f"Nobody called “{name}” is in the directory or in past mail."
    return f"{nobody} {f'These come near: {listed}. ' * bool(near)}Ask the person for the address. Do not guess one."


async def _correspondents(mailbox: Mailbox, words: Sequence[str]) -> list[Person]:
    found: list[Person] = []
    for query in (Query(sender=tuple(words)), Query(recipient=tuple(words))):
        for _ in range(ROUNDS):
            known = tuple(each.address for each in _each_once(found))[: 2 * MOST_CANDIDATES]
            page = await mailbox.search(replace(query, other_than=known, limit=10))
            new = [each for each in _people(page.heads) if all(plain(word) in plain(str(each)) for word in words)]
            found += new
            if not (new and page.more):
                break
    return found


def _people(heads: Iterable[Head]) -> list[Person]:
    return [person for head in heads for person in (head.sender, *head.to, *head.cc)]


def _each_once(people: Iterable[Person]) -> list[Person]:
    found: dict[str, Person] = {}
    for person in people:
        with suppress(Problem):
            address = checked(person.address)
            if address.lower() not in found or not found[address.lower()].name:
                found[address.lower()] = Person(address, one_line(person.name))
    return list(found.values())


def _told_apart(entry: str) -> list[str]:
    """Models put several people into one string. The comma in “Vogel, Lena <lena@…>” parts none."""
    if _WITH_COMMA.fullmatch(entry):
        return [one_line(entry)]
    parts = _BETWEEN.sub(lambda found: "\0" if found[1] else found[0], entry).split("\0")
    return [*filter(None, map(one_line, parts))]


def plain(text: str) -> str:
    """In small letters, and without accents."""
    return "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]+|\d+|[^\W\d_a-z]+", plain(text)))
