"""How a parse is named and stored. Workers import this, so it keeps to the standard library."""

import gzip
import json
import posixpath
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from app.base.language import tr
from app.documents.formats import BINARY_SUFFIXES, MARKUP

RECORDING = tr("It is a recording, and those are not transcribed for search.")


class Page(NamedTuple):
    number: int
    """Counts from 1. Pages without text count, but are left out."""
    place: str
    """As it is cited, such as "slide 3". Empty in a format without pages."""
    text: str


def parse_key(blob: str, path: str) -> str:
    """The content's hash, with the name's ending where that bears on how it is read."""
    suffix = posixpath.splitext(path)[1].lower()
    return blob + (suffix if suffix in BINARY_SUFFIXES or suffix in MARKUP or suffix in ("", ".xml") else ".txt")


def blob_of(key: str) -> str:
    return key.partition(".")[0]


def write_pages(pages: Iterable[Page], to: Path) -> None:
    with gzip.open(to, "wt", compresslevel=3, encoding="utf-8", newline="\n") as file:
        file.writelines(json.dumps(page, ensure_ascii=False) + "\n" for page in pages)


def read_pages(source: Path) -> Iterator[Page]:
    with gzip.open(source, "rb") as file:
        for line in file:
            yield Page(*json.loads(line))
