"""From a path to sections of text, or to the reason why not."""

import os
import stat
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path, PurePath

from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem
from app.documents.formats import identify
from app.documents.reading import Reading
from app.documents.refusals import MB, MOST_BYTES, NoText, damaged, limit

OFFICE = ("doc", "docx", "ppt", "pptx")


def load(path: Path, most: int | None = None) -> bytes:
    """With `most`, only the beginning, of a file of any size."""
    try:
        facts = path.stat()
        if stat.S_ISDIR(facts.st_mode):
            raise Problem(tr("It is a folder, not a file."))
        if not stat.S_ISREG(facts.st_mode):
            raise Problem(tr("It is a device, pipe or socket, not a file."))
        if most:
            with path.open("rb") as file:
                return file.read(most)
        limit(facts.st_size, MOST_BYTES, "MB", per=MB)
        data = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise Problem(
            tr("There is no such file in {decode}.", decode=os.fsencode(path.parent).decode(errors="replace"))
        ) from None
    except PermissionError:
        raise Problem(tr("You have no permission to read it, or another program has locked it.")) from None
    except OSError as error:
        raise Problem(tr("The system says: {strerror}.", strerror=system_words(error))) from None
    if path.name.startswith("~$") and 0 < len(data) < 1024:
        raise Problem(tr("It is the lock file that Office keeps beside an open document. Choose the document itself."))
    return data


def extract(data: bytes, name: str, reading: Reading) -> None:
    if not data:
        raise NoText(tr("It is empty."))
    with failures_as_damage():
        kind = identify(data, PurePath(name).suffix.lower())
        # Imported by kind, so that a file pays only for its own library.
        if kind in OFFICE:
            import_module("app.documents.kinds.office").read(data, reading, kind)
        else:
            import_module(f"app.documents.kinds.{kind}").read(data, reading)
    if not (reading.sections or reading.needs_ocr or reading.picture):
        raise NoText(" ".join([tr("It is empty: no text was found in it."), *reading.notes]))


@contextmanager
def failures_as_damage() -> Iterator[None]:
    """Parsers meet a broken file with any kind of exception; those in Rust panic, which is no `Exception`."""
    try:
        yield
    except (Problem, ImportError, KeyboardInterrupt):
        raise
    except MemoryError:
        raise Problem(tr("It is too large for the memory that is free.")) from None
    except BaseException as error:
        # The log gets the place but not the message, which may quote the document.
        place = traceback.extract_tb(error.__traceback__)[-1]
        print(f"Unreadable file: {type(error).__name__} at {place.filename}:{place.lineno}", file=sys.stderr)
        raise damaged() from None
