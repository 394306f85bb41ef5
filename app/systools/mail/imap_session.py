"""One connection to an IMAP server, with its folders. All of it blocks."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple, Self

from imapclient import IMAPClient, SocketTimeout  # type: ignore[import-untyped]
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError  # type: ignore[import-untyped]
from imapclient.imapclient import _literal  # type: ignore[import-untyped]

from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.protocol.accounts import Connected
from app.systools.mail import line
from app.systools.mail.addresses import one_line
from app.systools.mail.mailbox import ASIDE, ROLES, Gone, NoFolder, Role, folder_named, role_of
from app.systools.mail.smtp import Refused

WHO = tr("The mail server")
WINDOW = 80_000
"""Messages that one search covers. Python takes no answer of over a million bytes."""
NO_MESSAGES = {b"\\noselect", b"\\nonexistent"}
VIEWS = {b"\\flagged", b"\\important"}
"""Such folders show the messages of others again."""
ID_FIELD = "BODY.PEEK[HEADER.FIELDS (MESSAGE-ID)]"
MOST_COMPARED = 50


class Ref(NamedTuple):
    folder: str
    validity: int
    uid: int
    message_id: str = ""
    """Finds it again once it has been moved."""

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(*json.loads(text))

    def __str__(self) -> str:
        return json.dumps(self, ensure_ascii=False)


def term(text: str) -> bytes:
    """The library leaves these signs unquoted, and the server would take them for syntax."""
    data = one_line(text).encode()
    return _literal(data) if re.search(rb"[(){%*\]]", data) else data


def body_of(fetched: dict[bytes, Any]) -> bytes:
    return next((bytes(value or b"") for key, value in fetched.items() if key.startswith(b"BODY[")), b"")


class Session:
    def __init__(self, account: Connected, password: str) -> None:
        server = account.imap
        assert server
        timeout = SocketTimeout(web.CONNECT_SECONDS, line.SILENCE_SECONDS)
        self.client = IMAPClient(server.host, server.port, True, server.security == "tls", False, line.tls(), timeout)
        self.client.normalise_times = False
        self._selected: tuple[str, bool] | None = None
        self._facts: dict[bytes, Any] = {}
        try:
            if server.security == "starttls":
                if not self.client.has_capability("STARTTLS"):
                    raise line.unencrypted(server)
                self.client.starttls(line.tls())
            self._log_in(account.user, password)
        except Exception:
            self.close()
            raise

    def close(self) -> None:
        line.hang_up(self.client.socket())

    def _log_in(self, user: str, password: str) -> None:
        try:
            if re.fullmatch(r"[\w.@+-]+", user, re.ASCII) and password.isascii():
                self.client.login(user, password)
            else:
                self.client.plain_login(user, password)
        except LoginError as error:
            if isinstance(error.__context__, IMAPClientAbortError) or re.search(r"UNAVAILABLE|INUSE|LIMIT", str(error)):
                raise Passing(tr("{who} lets nobody in just now. Try again later.", who=WHO)) from None
            raise Refused from None
        if self.client.has_capability("ID"):  # NetEase opens no folder without it
            with suppress(IMAPClientError):
                self.client.id_({"name": "Deskhand"})

    @cached_property
    def _listed(self) -> list[tuple[set[bytes], str, str]]:
        return [
            ({each.lower() for each in flags}, (delimiter or b"/").decode(), str(name))
            for flags, delimiter, name in self.client.list_folders()
            if not NO_MESSAGES & {each.lower() for each in flags}
        ]

    def special(self, role: Role, create: bool = False) -> str | None:
        """By its attribute, and else by the names that are usual."""
        if role == "inbox":
            return "INBOX"
        marked = [name for flags, _, name in self._listed if f"\\{role}".encode() in flags]
        marked += [name for flags, _, name in self._listed if role == "archive" and b"\\all" in flags]
        paths = {name.casefold().removeprefix(f"inbox{sign}"): name for _, sign, name in self._listed}
        found = next(iter([*marked, *(paths[each] for each in ROLES[role] if each in paths)]), None)
        return found or (self._create(role.capitalize()) if create else None)

    def folder(self, name: str, create: bool = False) -> str:
        if (role := role_of(name)) and (found := self.special(role)):
            return found
        try:
            return folder_named(name, {each.replace(sign, "/"): each for _, sign, each in self._listed})
        except NoFolder:
            if not create:
                raise
        return self._create(role.capitalize() if role else one_line(name).strip("/"))

    def searched(self) -> list[str]:
        aside = [self.special(role) for role in ASIDE]
        whole = [name for flags, _, name in self._listed if b"\\all" in flags]
        usual = [name for flags, _, name in self._listed if not flags & VIEWS and name not in aside]
        return whole[:1] or sorted(usual, key=lambda name: name.upper() != "INBOX")

    def _create(self, path: str) -> str:
        prefix, sign = "", self._listed[0][1]
        if self.client.has_capability("NAMESPACE") and (personal := self.client.namespace().personal):
            prefix = personal[0][0]
        name = prefix + path.replace("/", sign)
        self.client.create_folder(name)
        self.client.subscribe_folder(name)
        del self._listed
        return name

    def select(self, folder: str, writable: bool = False, afresh: bool = False) -> int:
        """Gives its UIDVALIDITY."""
        if afresh or self._selected != (folder, writable):
            self._selected = None
            self._facts = self.client.select_folder(folder, readonly=not writable)
            self._selected = folder, writable
        return int(self._facts[b"UIDVALIDITY"])

    def matching(self, folder: str, criteria: Sequence[object], newest: int | None = None) -> tuple[list[Ref], int]:
        """Oldest first, and how many there are. Of a huge folder, the `newest` of each window."""
        validity, count = self.select(folder, afresh=True), self._facts[b"EXISTS"]
        found, total = [], 0
        for first in range(1, count + 1, WINDOW):
            window = [f"{first}:{min(count, first + WINDOW - 1)}"] * (count > WINDOW)
            asked = [*window, "UNDELETED", *criteria]
            if self.client.has_capability("SORT"):
                uids = self.client.sort(["ARRIVAL"], asked)
            else:
                plain = all(each.isascii() for each in asked if isinstance(each, bytes))
                uids = sorted(self.client.search(asked, None if plain else "UTF-8"))
            found += [Ref(folder, validity, uid) for uid in uids[-newest if newest else 0 :]]
            total += len(uids)
        return found, total

    def fetch(self, refs: Sequence[Ref], items: Sequence[str]) -> dict[Ref, dict[bytes, Any]]:
        """Leaves out those that are gone."""
        found = {}
        for folder in dict.fromkeys(ref.folder for ref in refs):
            validity = self.select(folder)
            wanted = {ref.uid: ref for ref in refs if (ref.folder, ref.validity) == (folder, validity)}
            for uid, facts in self.client.fetch(list(wanted), ["FLAGS", *items]).items():
                if uid in wanted and b"\\Deleted" not in facts.get(b"FLAGS", ()):
                    found[wanted[uid]] = facts
        return found

    def with_id(self, folder: str, message_id: str) -> Ref | None:
        """Some servers pass over a criterion that they do not know, so the header is compared too."""
        refs, _ = self.matching(folder, ["HEADER", "Message-ID", term(message_id)], MOST_COMPARED)
        same = [ref for ref, facts in self.fetch(refs, [ID_FIELD]).items() if message_id.encode() in body_of(facts)]
        return max(same)._replace(message_id=message_id) if same else None

    def is_there(self, ref: Ref) -> bool:
        return any(name == ref.folder for _, _, name in self._listed) and bool(self.fetch([ref], []))

    def located(self, ref: Ref) -> Ref:
        if self.is_there(ref):
            return ref
        last = [self.special("sent"), self.special("drafts")]  # a copy there is another message
        for folder in sorted((name for _, _, name in self._listed), key=lambda name: name in last):
            if ref.message_id and (found := self.with_id(folder, ref.message_id)):
                return found
        raise Gone

    def remove(self, ref: Ref) -> None:
        """Without UIDPLUS it is only marked, since expunging would take along what the person has marked."""
        self.select(ref.folder, writable=True)
        self.client.delete_messages([ref.uid], silent=True)
        if self.client.has_capability("UIDPLUS"):
            self.client.uid_expunge([ref.uid])

    def move(self, ref: Ref, folder: str) -> Ref:
        coming = self.client.folder_status(folder, ["UIDNEXT"])[b"UIDNEXT"]
        self.select(ref.folder, writable=True)
        if self.client.has_capability("MOVE"):
            self.client.move([ref.uid], folder)
        else:
            self.client.copy([ref.uid], folder)
            self.remove(ref)
        new = [each for each in self.matching(folder, ["UID", f"{coming}:*"])[0] if each.uid >= coming]
        if len(new) == 1:
            return new[0]._replace(message_id=ref.message_id)
        if ref.message_id and (found := self.with_id(folder, ref.message_id)):
            return found
        raise Problem(tr("The mail was moved to {folder}, but cannot be told from others there.", folder=folder))
