"""Plain text of any kind. CSV is given as written, since guessing its dialect could only lose something."""

import re

import chardet

from app.base.problem import Problem
from app.documents.reading import Reading
from app.documents.refusals import MOST_TEXT_BYTES, limit

PLAIN_STRETCH = re.compile(rb"[ \n](?<=[\t\n\r -~]{16})[\t\n\r -~]{32,}(?=[ \n])")
COLOUR_CODE = re.compile(rb"\x1b\[[0-9;]*m")


def decode(data: bytes) -> str:
    """The one place where bytes of unknown encoding become text."""
    limit(len(data), MOST_TEXT_BYTES, "MB for text")
    # chardet weighs only the first 16 kB, where rows of numbers drown the few names that tell the encoding.
    telling = PLAIN_STRETCH.sub(lambda found: found[0] if b"charset=" in found[0][:4096].lower() else b"", data)
    telling = COLOUR_CODE.sub(b"", telling)  # a log that holds many would be taken for a program
    encoding = chardet.detect(telling, max_bytes=len(data) or 1, prefer_superset=True, compat_names=False)["encoding"]
    if encoding is None:
        raise Problem("It holds no text: it is damaged, or of a kind that is not supported.")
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
