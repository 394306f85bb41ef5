"""Outlook's .msg files, which keep each property of a message in a stream of its own ([MS-OXMSG])."""

import io
import struct
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from typing import Any

import olefile
from compressed_rtf import decompress

from app.base.language import tr
from app.documents.kinds import html, mail, rtf
from app.documents.kinds.text import decode
from app.documents.reading import Reading

CLASS, SUBJECT, SENT, DELIVERED, CODE_PAGE = 0x001A, 0x0037, 0x0039, 0x0E06, 0x3FFD
START, END, BODY, RTF_BODY, HTML_BODY = 0x0060, 0x0061, 0x1000, 0x1009, 0x1013
SENDER, SENDER_ADDRESS, SENDER_SMTP = 0x0C1A, 0x0C1F, 0x5D01
NAME, ADDRESS, SMTP, RECIPIENT_KIND = 0x3001, 0x3003, 0x39FE, 0x0C15
CONTENT, SHORT_NAME, LONG_NAME, ATTACHMENT_FLAGS, SHOWN_IN_BODY = 0x3701, 0x3704, 0x3707, 0x3714, 4


class _Item:
    """A message, recipient or attachment. Its table of numbers begins after a header of `skip` bytes."""

    def __init__(self, file: Any, entry: Any, path: list[str], skip: int, charset: str | None = None) -> None:
        self._file, self._entry, self._path = file, entry, path
        table = self._stream("__properties_version1.0")[skip:]
        rows = struct.iter_unpack("<HHIQ", table[: len(table) // 16 * 16])
        self.numbers = {key: value & 0xFFFFFFFF if kind == 3 else value for kind, key, _, value in rows}
        self._charset = f"cp{self.numbers[CODE_PAGE]}" if self.numbers.get(CODE_PAGE) else charset

    def binary(self, key: int, kind: str = "0102") -> bytes:
        return self._stream(f"__substg1.0_{key:04X}{kind}")

    def text(self, key: int) -> str:
        if wide := self.binary(key, "001F"):
            return wide.decode("utf-16-le", errors="replace").rstrip("\0")
        narrow = self.binary(key, "001E").rstrip(b"\0")
        return mail.decode_as(narrow, self._charset) if narrow else ""

    def time(self, key: int) -> str:
        ticks = self.numbers.get(key, 0)
        start = datetime(1601, 1, 1, tzinfo=UTC)
        return format_datetime(start + timedelta(microseconds=ticks // 10)) if 0 < ticks < 2 * 10**18 else ""

    def person(self, name: int, *addresses: int) -> str:
        address = next((text for text in map(self.text, addresses) if "@" in text), "")
        known_as = self.text(name)
        return f"{known_as} <{address}>" if known_as and address and known_as != address else known_as or address

    def items(self, prefix: str, skip: int = 8) -> list["_Item"]:
        found = sorted((kid for kid in self._entry.kids if kid.name.startswith(prefix)), key=lambda kid: kid.name)
        return [_Item(self._file, kid, [*self._path, kid.name], skip, self._charset) for kid in found]

    def _stream(self, name: str) -> bytes:
        if name.lower() not in self._entry.kids_dict:
            return b""
        return bytes(self._file.openstream([*self._path, name]).read())


def read(data: bytes, reading: Reading) -> None:
    with olefile.OleFileIO(io.BytesIO(data)) as file:
        _message(_Item(file, file.root, [], 32), reading)
        if any("incomplete" in issue or "out of range" in issue for _, issue in file.parsing_issues):
            reading.notes.append(tr("The file is damaged, and a part of the message may be missing."))


def _message(message: _Item, reading: Reading) -> None:
    headers = {"Subject": message.text(SUBJECT), "From": message.person(SENDER, SENDER_SMTP, SENDER_ADDRESS)}
    recipients = message.items("__recip_")
    for kind, header in enumerate(("To", "Cc", "Bcc"), 1):
        people = (person for person in recipients if person.numbers.get(RECIPIENT_KIND, 1) & 3 == kind)
        headers[header] = ", ".join(person.person(NAME, SMTP, ADDRESS) for person in people)
    headers["Date"] = message.time(SENT) or message.time(DELIVERED)
    if message.text(CLASS).startswith(("IPM.Appointment", "IPM.Schedule")):
        headers |= {"Start": message.time(START), "End": message.time(END)}
    attachments, enclosed = [], []
    for item in message.items("__attach_"):
        name = item.text(LONG_NAME) or item.text(SHORT_NAME) or item.text(NAME) or "unnamed"
        if inner := item.items(f"__substg1.0_{CONTENT:04X}000D", skip=24):
            if inner[0].numbers:
                enclosed.append((name, inner[0]))
            else:
                reading.notes.append(tr("The embedded object {name} was not read.", name=name))
        elif item.numbers.get(ATTACHMENT_FLAGS, 0) & SHOWN_IN_BODY:
            mail.note_pictures(reading)
        else:  # a signed message keeps its whole body in one attachment
            signed = message.text(CLASS).endswith("MultipartSigned")
            attachments.append(mail.Attachment(name, item.binary(CONTENT), ".eml" if signed else ""))
    mail.write(headers, _body(message), attachments, reading)
    for name, item in enclosed:
        reading.add(f"Attachment {name}:")
        _message(item, reading)


def _body(message: _Item) -> str:
    if (text := message.text(BODY)).strip():
        return text
    if page := message.text(HTML_BODY) or decode(message.binary(HTML_BODY)):
        return html.to_text(page)
    packed = message.binary(RTF_BODY)
    return rtf.to_text(decompress(packed))[0] if packed else ""
