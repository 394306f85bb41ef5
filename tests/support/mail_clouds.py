"""What the stand-ins for Graph's mail and Gmail share. They refuse what the published descriptions rule out, and have
the methods of `MailServers`."""

import secrets
import threading
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.message import EmailMessage
from email.utils import getaddresses

from tests.support.accounts import Cloud, Refusal
from tests.support.mail_servers import parsed


@dataclass
class Stored:
    message: EmailMessage
    labels: set
    """At Graph, its one folder."""
    unread: bool = False
    received: datetime = field(default_factory=lambda: datetime.now(UTC))
    flagged: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    changes: int = 0

    @property
    def thread(self):
        first = (str(self.message["References"] or "").split() or [self.message["Message-ID"]])[0]
        return first.encode().hex()

    @property
    def text(self):
        return self.message.get_body(("plain", "html")).get_content()

    def has(self, phrase, *headers):
        parts = [str(self.message[name] or "") for name in headers or ("From", "Subject")]
        return phrase.casefold() in " ".join(parts if headers else [*parts, self.text]).casefold()


class MailCloud(Cloud):
    def __init__(self, kind):
        super().__init__(kind)
        self.stored, self.sent, self.people = [], [], {}
        """`people` is the directory: names by address."""
        self.hold, self.reached, self.go_on = None, threading.Event(), threading.Event()
        self.outbox = self

    def deliver(self, *messages, folder="Inbox", unread=True, received=None):
        for message in messages:
            self.stored.append(
                Stored(parsed(bytes(message)), self._place(folder), unread, received or datetime.now(UTC))
            )

    def messages(self, folder="Inbox"):
        place = self._place(folder)
        return [
            (each.message, each.unread) for each in self.stored if (place <= each.labels if place else not each.labels)
        ]

    def edit_draft(self):
        (draft,) = (each for each in self.stored if self._place("Drafts") <= each.labels)
        draft.changes += 1
        if self.kind == "google":
            draft.id = secrets.token_hex(8)

    def _get(self, id):
        for each in self.stored:
            if each.id == id:
                return each
        raise Refusal(404, "Not found")

    def _newest_first(self):
        return sorted(self.stored, key=lambda each: each.received, reverse=True)

    def _send(self, stored):
        named = [str(value) for name, value in stored.message.raw_items() if name in ("To", "Cc", "Bcc")]
        shown = parsed(bytes(stored.message))
        del shown["Bcc"]
        self.sent.append(([address for _, address in getaddresses(named)], shown))
        stored.labels = self._place("Sent")
        if self.hold == "data":
            self.hold = None
            self.reached.set()
            self.go_on.wait(30)


def checked(asked, allowed):
    if unknown := asked.query.keys() - set(allowed.split()):
        raise Refusal(400, f"Unknown parameters: {unknown}")
    return asked.query
