"""Mail (.eml) and web archives (.mht), with what is attached to them."""

import quopri
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from email import message_from_bytes, policy
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import EmailMessage, Message
from typing import NamedTuple, cast

from app.base.language import tr
from app.base.problem import Problem
from app.documents import layout
from app.documents.extract import extract
from app.documents.kinds import html
from app.documents.kinds.text import decode
from app.documents.reading import Reading

HEADERS = ("Subject", "From", "To", "Cc", "Bcc", "Date")
SIGNATURES = ("application/pgp-signature", "application/pkcs7-signature", "application/x-pkcs7-signature")
SUPERSETS = {"iso-8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "big5": "cp950",
             "euc-kr": "cp949", "ks_c_5601-1987": "cp949", "iso-2022-jp": "iso2022_jp_ext"}  # fmt: skip
"""Mail programs name the first and write the second."""


class Attachment(NamedTuple):
    name: str
    data: bytes
    suffix: str = ""
    """What its kind says, where its name does not."""


def read(data: bytes, reading: Reading) -> None:
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):  # saved from an editor as UTF-16
        data = decode(data).encode()
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    message = message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy.default)
    charset = charset_of(message)
    raw = {name.title(): characters(value, charset) for name, value in message.raw_items()}
    if not raw.keys() & {*HEADERS, "Content-Type"}:  # not mail, whatever its name
        reading.add(decode(data))
        return
    body: list[str] = []
    attachments: list[Attachment] = []
    for part in leaves(message):
        kind, name = part.get_content_type(), file_name(part, charset)
        if kind in SIGNATURES:
            continue
        if kind == "multipart/encrypted" or kind.endswith("pkcs7-mime"):
            reading.notes.append(tr("The message is encrypted or sealed, so its body was not read."))
        elif kind == "message/rfc822":
            inner = cast(list[EmailMessage], part.get_payload())[0]
            title = name or header_text(characters(dict(inner.raw_items()).get("Subject", "message"), charset))
            attachments.append(Attachment(title, inner.as_bytes(policy=policy.compat32), ".eml"))
        elif kind.startswith(("text/", "message/")) and not name and not part.is_attachment():
            if kind not in ("text/css", "text/javascript"):
                body.append(body_text(part))
        elif decorates(part):
            note_pictures(reading)
        else:
            attachments.append(Attachment(name or f"unnamed {kind}", part_bytes(part)))
    if any(type(defect).__name__ == "CloseBoundaryNotFoundDefect" for defect in message.defects):
        reading.notes.append(tr("The message ends too early, so its last part may be incomplete."))
    write({name: header_text(raw.get(name, "")) for name in HEADERS}, "\n\n".join(body), attachments, reading)


def write(headers: Mapping[str, str], body: str, attachments: list[Attachment], reading: Reading) -> None:
    facts = {**headers, "Attachments": ", ".join(attachment.name for attachment in attachments)}
    reading.add(layout.lines(f"{name}: {value}" for name, value in facts.items() if value) + f"\n\n{body.strip()}")
    for name, data, suffix in attachments:
        reading.report(tr("Reading the attachment {name}", name=name), None)
        inner = Reading(reading.ocr, reading.languages, reading.report)
        try:
            extract(data, name + suffix, inner)
        except Problem as problem:
            reading.notes.append(tr("The attachment {name} was not read. {problem}", name=name, problem=problem))
            continue
        reading.needs_ocr |= inner.needs_ocr
        reading.notes += [tr("In the attachment {name}: {note}", name=name, note=note) for note in inner.notes]
        for kind, label, text in inner.sections:
            reading.add(f"Attachment {name}{f', {kind} {label}' if label else ''}:\n{text}")


def note_pictures(reading: Reading) -> None:
    if (note := tr("Pictures within the message were not read.")) not in reading.notes:
        reading.notes.append(note)


def decode_as(data: bytes, charset: str | None) -> str:
    """A label that is missing, unknown or plainly wrong counts for nothing."""
    if charset:
        with suppress(LookupError, ValueError):
            return data.decode(SUPERSETS.get(charset.lower(), charset))
    return decode(data)


def leaves(part: EmailMessage) -> Iterator[EmailMessage]:
    if part.get_content_maintype() != "multipart" or not part.is_multipart() or "encrypted" in part.get_content_type():
        yield part
        return
    children = cast(Iterable[EmailMessage], part.iter_parts())
    if part.get_content_subtype() == "alternative":
        children = list(children)
        # The last is the fullest; a plain one may say only "see the HTML". An invitation comes beside the body.
        extras = [child for child in children if child.get_content_type() == "text/calendar" or child.get_filename()]
        bodies = [
            child for child in children if child not in extras and (child.is_multipart() or body_text(child).strip())
        ]
        usual = [child for child in bodies if child.is_multipart() or child.get_content_subtype() in ("plain", "html")]
        children = [*(usual or bodies)[-1:], *extras]
    for child in children:
        yield from leaves(child)


def decorates(part: EmailMessage) -> bool:
    """A picture within the body, or what a saved web page is styled with."""
    inline = part.get_content_maintype() == "image" and part["Content-ID"] and not part.is_attachment()
    return bool(inline or part["Content-Location"])


def part_bytes(part: EmailMessage) -> bytes:
    if part.is_multipart():  # a delivery report, which is made of headers
        return b"\n".join(inner.as_bytes() for inner in cast(list[EmailMessage], part.get_payload()))
    encoded = part.get_payload()
    transfer = str(part["Content-Transfer-Encoding"] or "").strip().lower()
    if transfer:  # with a space after its name, the parser would leave the text encoded
        part.replace_header("Content-Transfer-Encoding", transfer)
    if transfer == "quoted-printable" and isinstance(encoded, str) and encoded.isascii():
        # Spaces at the end of a line were added in transit (RFC 2045, 6.7).
        return quopri.decodestring("\n".join(line.rstrip() for line in encoded.split("\n")).encode())
    return cast(bytes, part.get_payload(decode=True) or b"")


def body_text(part: EmailMessage) -> str:
    text = decode_as(part_bytes(part), part.get_content_charset())
    if part.get_content_subtype() == "html":
        return html.to_text(text)
    if str(part.get_param("format")).lower() == "flowed":
        return re.sub(r"(?<!^--) \r?\n(?=[^>\r\n])", "" if part.get_param("delsp") else " ", text, flags=re.MULTILINE)
    return text


def charset_of(message: EmailMessage) -> str | None:
    """That of its text, in which headers that are not encoded are written too."""
    return next(filter(None, message.get_charsets()), None)


def characters(raw: str, charset: str | None) -> str:
    data = re.sub(r"\s*\n\s*", " ", raw).encode(errors="surrogateescape")
    try:
        return data.decode()
    except UnicodeError:
        try:
            return decode_as(data, charset)
        except Problem:
            return data.decode(errors="replace")


def file_name(part: EmailMessage, charset: str | None) -> str:
    """The newer parser ends an unquoted name at its first space, and reads GBK that is called GB2312 wrongly."""
    plain = Message()
    for name, value in part.raw_items():
        if name.lower() in ("content-type", "content-disposition"):
            plain[name] = characters(value, charset).encode(errors="replace").decode()
    found = plain.get_param("filename", header="content-disposition") or plain.get_param("name") or ""
    if isinstance(found, tuple):
        found = decode_as(found[2].encode("raw-unicode-escape"), found[0] or "utf-8")
    return header_text(found)


def header_text(text: str) -> str:
    """What is wrongly encoded stays as it is written."""

    def words(found: re.Match[str]) -> str:
        try:
            return "".join(decode_as(part, charset) for part, charset in decode_header(found[0]))
        except (HeaderParseError, Problem, UnicodeError):
            return found[0]

    word = r"=\?[^?\s]+\?[bqBQ]\?[ ->@-~]*\?="
    return re.sub(rf"{word}(\s*{word})*", words, text).encode(errors="replace").decode().strip()
