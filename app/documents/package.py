"""XML in a ZIP file, of which Office, OpenDocument and EPUB files are made."""

import io
import posixpath
from collections.abc import Iterator
from typing import IO
from urllib.parse import unquote
from xml.etree.ElementTree import Element, parse
from zipfile import ZipFile


class Package:
    def __init__(self, data: bytes) -> None:
        self._zip = ZipFile(io.BytesIO(data))
        self._names = {name.lower().replace("\\", "/"): name for name in self._zip.namelist()}

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._names

    def open(self, part: str) -> IO[bytes]:
        return self._zip.open(self._names[part.lower()])

    def xml(self, part: str) -> Element:
        return parse(self.open(part)).getroot()

    def related(self, part: str) -> Iterator[tuple[str, str, str]]:
        """The id, the kind and the name of each part that an Office part refers to."""
        folder, name = posixpath.split(part)
        if (listing := f"{folder}/_rels/{name}.rels") in self:
            for link in self.xml(listing):
                if link.get("TargetMode") != "External":
                    kind = link.attrib["Type"].rpartition("/")[2]
                    yield link.attrib["Id"], kind, beside(part, link.attrib["Target"])


def beside(part: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(part), unquote(link))).lstrip("/")


def tag(element: Element) -> str:
    """Without the namespace, which differs between versions of a format."""
    return element.tag.rpartition("}")[2]


def attribute(element: Element, name: str, default: str = "") -> str:
    return next((value for key, value in element.attrib.items() if key.rpartition("}")[2] == name), default)
