"""A search of every byte, also inside what is compressed, such as Git's loose objects and packs."""

import io
import re
import zlib
from contextlib import suppress
from zipfile import BadZipFile, ZipFile

STREAM = re.compile(rb"(?=\x78[\x01\x5e\x9c\xda]|\x1f\x8b\x08)")


def layers(data):
    yield data
    for start in STREAM.finditer(data):
        with suppress(zlib.error):
            yield zlib.decompressobj(47).decompress(memoryview(data)[start.start() :])
    with suppress(BadZipFile), ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            yield name.encode()
            yield from layers(archive.read(name))


def words_in(data, beginning):
    """The words that begin so, in any letter case."""
    pattern = re.compile(rf"{beginning}[a-z]*".encode(), re.IGNORECASE)
    return {word.decode().lower() for layer in layers(data) for word in pattern.findall(layer)}


def traces(folder, beginning, but=()):
    """By file, in its name or its bytes. `but` are folders that are left out."""
    found = {}
    for path in folder.rglob("*"):
        if not any(path.is_relative_to(each) for each in but):
            name = str(path.relative_to(folder))
            with suppress(FileNotFoundError):
                found[name] = words_in(name.encode(), beginning)
                found[name] |= words_in(path.read_bytes(), beginning) if path.is_file() else set()
    return {name: words for name, words in found.items() if words}
