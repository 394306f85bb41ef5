"""Plain text of any kind. CSV is given as written, since guessing its dialect could only lose something."""

import chardet

from app.documents.reading import Reading
from app.documents.refusals import MOST_TEXT_BYTES, limit, unsupported


def decode(data: bytes) -> str:
    """The one place where bytes of unknown encoding become text."""
    limit(len(data), MOST_TEXT_BYTES, "MB for text")
    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True, compat_names=False)["encoding"]
    if encoding is None:
        raise unsupported("It is not text, or it is damaged: its content")
    return data.decode(encoding, errors="replace")


def read(data: bytes, reading: Reading) -> None:
    text = decode(data)
    if "\ufffd" in text:
        reading.notes.append("Some characters are damaged, and are shown as \ufffd.")
    if "\f" not in text:
        reading.add(text)
        return
    for number, page in enumerate(text.split("\f"), 1):
        reading.add(page, "page", number)
