"""Jobs that take a mailbox's messages apart. Each message comes in base64."""

import base64
import mimetypes
import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path
from typing import Any, NamedTuple, cast

from selectolax.lexbor import LexborHTMLParser

from app.base.language import tr
from app.documents.correspondents import correspondents
from app.documents.extract import failures_as_damage
from app.documents.kinds import html
from app.documents.kinds.mail import (
    SIGNATURES,
    body_text,
    characters,
    charset_of,
    decode_as,
    decorates,
    file_name,
    header_text,
    leaves,
    part_bytes,
)
from app.documents.reading import Report

LONGEST_TEXT = 500_000
SEALED = "[The message is encrypted or sealed, so its body was not read.]"
DAMAGED = "[This message is damaged, so its body was not read.]"


class Part(NamedTuple):
    name: str
    kind: str
    data: bytes
    inline: bool = False


def letters(request: dict[str, Any], report: Report) -> list[dict[str, Any]]:
    """One message that cannot be taken apart does not hide the others of a list.

    With `links`, a link's address stands behind its words if it has no more than so many characters.
    """
    found = []
    for raw in request["messages"]:
        message, charset = _parsed(raw, headers_only=True), None
        try:
            charset = charset_of(whole := _parsed(raw))
            parts = list(_taken_apart(whole, request.get("links", 0)))
        except Exception:  # the parser fails in many ways
            parts = [DAMAGED]
        found.append(_letter(message, parts, charset, request.get("longest", LONGEST_TEXT)))
    return found


def attachments(request: dict[str, Any], report: Report) -> dict[str, Any]:
    """Writes those with the given numbers, one after the other."""
    with failures_as_damage():
        parts = [each for each in _taken_apart(_parsed(request["message"])) if isinstance(each, Part)]
    Path(request["out"]).write_bytes(b"".join(parts[number].data for number in request["numbers"]))
    return {"about": tr("From a mail")}


def _parsed(raw: str, headers_only: bool = False) -> EmailMessage:
    data = base64.b64decode(raw)
    if headers_only:
        data = re.split(rb"\r?\n\r?\n", data, maxsplit=1)[0]
        return cast(EmailMessage, message_from_bytes(data))
    return message_from_bytes(data, policy=policy.default)


def _text(part: EmailMessage, links: int) -> str:
    if not links or part.get_content_subtype() != "html":
        return body_text(part)
    page = LexborHTMLParser(decode_as(part_bytes(part), part.get_content_charset()))
    for link in page.css("a[href]"):
        address = (link.attributes["href"] or "").strip()
        if re.match(r"(?i)https?://", address) and len(address) <= links and address.rstrip("/") not in link.text():
            link.insert_after(f" <{address}>")
    return html.to_text(page.html or "")


def _taken_apart(message: EmailMessage, links: int = 0) -> Iterator[str | Part]:
    charset = charset_of(message)
    for number, part in enumerate(leaves(message), 1):
        kind, name = part.get_content_type(), file_name(part, charset)
        if kind in SIGNATURES:
            continue
        if kind == "multipart/encrypted" or kind.endswith("pkcs7-mime"):
            yield SEALED
        elif kind == "message/rfc822":
            inner = cast(list[EmailMessage], part.get_payload())[0]
            name = name or header_text(characters(dict(inner.raw_items()).get("Subject", "message"), charset))
            yield Part(f"{name.removesuffix('.eml')}.eml", kind, inner.as_bytes(policy=policy.compat32))
        elif kind.startswith(("text/", "message/")) and kind != "text/calendar" and not (name or part.is_attachment()):
            yield _text(part, links)
        else:
            unnamed = f"part{number}{'.ics' if kind == 'text/calendar' else mimetypes.guess_extension(kind) or ''}"
            yield Part(name or unnamed, kind, part_bytes(part), decorates(part))


def _letter(message: EmailMessage, parts: list[str | Part], charset: str | None, longest: int) -> dict[str, Any]:
    def values(name: str) -> list[str]:
        return [characters(value, charset) for key, value in message.raw_items() if key.lower() == name]

    def people(name: str) -> list[dict[str, str]]:
        """They are told apart before they are decoded, since a name may hold a comma."""
        found = correspondents(", ".join(values(name)))
        return [{"name": header_text(name), "address": header_text(address)} for name, address in found]

    def ids(*names: str) -> list[str]:
        return re.findall(r"<[!-;=?-~]{1,900}>", " ".join(value for name in names for value in values(name)))

    text = "\n\n".join(each for each in parts if isinstance(each, str)).replace("\r\n", "\n").strip()
    by_name = {"name": header_text(" ".join(values("from"))), "address": ""}  # such as MAILER-DAEMON
    return {
        "sender": next(iter(people("from")), by_name),
        **{name.replace("-", "_"): people(name) for name in ("to", "cc", "reply-to")},
        "subject": header_text(" ".join(values("subject")[:1])),
        "date": " ".join(values("date")[:1]),
        "message_id": next(iter(ids("message-id")), ""),
        "references": list(dict.fromkeys(ids("references", "in-reply-to"))),
        "automatic": " ".join(values("auto-submitted")).partition(";")[0].strip().lower(),
        "mixed": message.get_content_type() == "multipart/mixed",
        "text": text[:longest].encode(errors="replace").decode(),
        "cut": len(text) > longest,
        "unreadable": SEALED in parts or DAMAGED in parts,
        "attachments": [
            {"name": each.name, "kind": each.kind, "size": len(each.data), "inline": each.inline}
            for each in parts
            if isinstance(each, Part)
        ],
    }
