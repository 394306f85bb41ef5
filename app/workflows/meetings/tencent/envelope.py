"""What Tencent Meeting's webhook sends: signed, perhaps encrypted, and read for its ids alone."""

import base64
import hashlib
import hmac
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, TypeVar

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.wire import Data
from app.workflows.meetings.tencent.fields import Row, moment, part, rows, text

Value = TypeVar("Value")
Kind = Literal["ended", "emptied", "recorded"]

ENDED, RECORDED = "meeting.end", ("smart.transcripts", "recording.completed")
EMPTIED = "3"
"""The `meeting_end_type` of a meeting that everybody left before its planned end."""
LONGEST_PADDING = 32
MOST_IDS = 100


class Unreadable(Problem):
    """It is signed rightly, and cannot be opened."""


class Keys(Data):
    token: str
    key: str = ""

    def check(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9]{25}", self.token):
            raise Problem(
                tr("The Token is 25 letters and digits. Copy it from the event subscription in Tencent Meeting.")
            )
        if not re.fullmatch(r"([A-Za-z0-9]{43})?", self.key):
            raise Problem(
                tr("The EncodingAESKey is 43 letters and digits. Leave it empty if the subscription has none.")
            )

    def signs(self, timestamp: str, nonce: str, data: str, signature: str) -> bool:
        signed = "".join(sorted([self.token, timestamp, nonce, data])).encode(errors="replace")
        return hmac.compare_digest(hashlib.sha1(signed).hexdigest().encode(), signature.lower().encode())

    def challenge(self, data: str) -> str:
        def printable(plain: bytes) -> str:
            for key in filter(None, (self.key.encode(), self._secret)):  # by one of the vendor's pages, it follows
                plain = plain.removesuffix(key)
            if not (words := plain.decode().strip()).isprintable() or not words:
                raise ValueError
            return words

        return self._opened(data, printable)

    def event(self, data: str) -> Row:
        def first_value(plain: bytes) -> Row:
            """By one of the vendor's pages, more bytes follow it."""
            value, _ = json.JSONDecoder().raw_decode(plain.decode(errors="replace").lstrip())
            if not isinstance(value, dict):
                raise ValueError
            return value

        return self._opened(data, first_value)

    def _opened(self, data: str, read: Callable[[bytes], Value]) -> Value:
        """With a key, plain data is taken too: it is signed, and whether the URL check is encrypted is not certain."""
        for decode in (self._decrypted, bytes):
            with suppress(ValueError, RecursionError):
                return read(decode(base64.b64decode(data + "==")))
        raise Unreadable(
            tr("Tencent Meeting's last call could not be decrypted. Enter its Token and EncodingAESKey again.")
        )

    @property
    def _secret(self) -> bytes:
        return base64.b64decode(self.key + "=")

    def _decrypted(self, sealed: bytes) -> bytes:
        from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

        cipher = Cipher(algorithms.AES256(self._secret), modes.CBC(self._secret[:16])).decryptor()
        plain = cipher.update(sealed) + cipher.finalize()
        # The library's own unpadding needs the size of a block, which may be 16 or 32.
        if not (plain and 0 < plain[-1] <= LONGEST_PADDING and plain.endswith(plain[-1:] * plain[-1])):
            raise ValueError
        return plain[: -plain[-1]]


@dataclass(frozen=True)
class Hint:
    """A reason to look. It decides nothing, since all that follows from it is asked of the service as the person."""

    meeting: str
    file: str
    kind: Kind
    time: datetime
    """The event's own. Where it names a file, the meeting's start, since a transcript can be made days later."""


def hints_in(event: Row, now: datetime, userid: str) -> Iterator[Hint]:
    if (name := text(event, "event")) not in (ENDED, *RECORDED):
        return
    for payload in rows(event, "payload")[:MOST_IDS]:
        about = part(payload, "meeting_info")
        creator = text(part(about, "creator"), "userid")
        if not (meeting := text(about, "meeting_id")) or (userid and creator and creator != userid):
            continue
        time = min(now, moment(payload, "operate_time") or now)
        if name == ENDED:
            yield Hint(meeting, "", "emptied" if text(payload, "meeting_end_type") == EMPTIED else "ended", time)
        else:
            for file in rows(payload, "recording_files")[:MOST_IDS] or [{}]:
                id, began = text(file, "record_file_id"), moment(file, "start_time") or moment(about, "start_time")
                yield Hint(meeting, id, "recorded", min(time, began) if id and began else time)
