"""The text and the manifest in a checkout's reserved folder. It runs in a worker, as it changes the working folder.

A command in the checkout may put a link anywhere, at any moment. So each folder is entered and then checked, and all
that is written or removed goes by a bare name.
"""

import hashlib
import json
import os
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from app.projects.search.copies import Copies, Damaged
from app.protocol.reserved import RESERVED

TEXT, MANIFEST, PARTIAL = "text", "manifest.json", ".deskhand-text.tmp"
VERSION = 1
LONGEST_NAME = 255
LONGEST_COPIED = 100_000
JUNCTION = 0xA0000003


class Listed(NamedTuple):
    path: str
    size: int
    hash: str
    state: str
    reason: str
    pages: int
    copy: str


class _Text(NamedTuple):
    file: Listed
    unchanged: bool
    """The manifest that is there lists the same content."""


Tree = dict[str, "Tree | _Text"]


def fill(copies: Copies, checkout: str, files: list[list[Any]]) -> None:
    """The reserved folder itself is the checkout's to make: where it is missing, the checkout is gone."""
    listed = [Listed(*each) for each in files]
    try:
        os.chdir(checkout)
        with _inside(RESERVED):
            before = _manifest()
            own = {file.path for file in listed if _is_own_text(file, checkout, before.get(file.path))}
            names = {path: name for path, name in _names(listed) if path not in own}
            entries = [_entry(file, names.get(file.path), file.path in own) for file in listed]
            tree: Tree = {}
            for file, entry in zip(listed, entries, strict=True):
                if name := names.get(file.path):
                    _branch(tree, name[:-1])[name[-1]] = _Text(file, before.get(file.path) == entry)
            _make_folder(TEXT)
            with _inside(TEXT):
                _mirror(tree, copies)
            if not before or list(before.values()) != entries:
                lines = ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in entries)
                _write(MANIFEST, [f'{{"version": {VERSION}, "files": [\n{lines}\n]}}\n'])
    except FileNotFoundError:
        pass
    finally:
        os.chdir(Path(checkout).anchor)


def _entry(file: Listed, name: list[str] | None, own: bool) -> dict[str, Any]:
    facts = {field: getattr(file, field) for field in ("path", "size", "hash", "state", "pages", "reason")}
    return {**facts, "text": file.path if own else name and "/".join([RESERVED, TEXT, *name])}


def _is_own_text(file: Listed, checkout: str, before: dict[str, Any] | None) -> bool:
    """A long file of plain UTF-8 that is really here, not as a pointer, needs no copy."""
    if file.size > LONGEST_COPIED and ".txt-" in file.copy:
        with suppress(OSError, UnicodeDecodeError):
            path = Path(checkout).resolve() / file.path
            if path.resolve() == path and path.is_file() and path.stat().st_size == file.size:
                if before and before.get("hash") == file.hash and before.get("text"):
                    return bool(before["text"] == file.path)
                with path.open(encoding="utf-8") as text:
                    return not any("\0" in piece or "\x1b" in piece for piece in iter(lambda: text.read(2**20), ""))
    return False


def _names(files: list[Listed]) -> Iterator[tuple[str, list[str]]]:
    """`NAME.txt`, unless that is too long or a folder has it."""
    above_files = {file.path.rpartition("/")[0].casefold() for file in files}
    folders = {each for folder in above_files for each in accumulate(folder.split("/"), "{}/{}".format)}
    for file in files:
        if file.copy:
            *above, name = file.path.split("/")
            if len(f"{name}.txt".encode()) > LONGEST_NAME or f"{file.path}.txt".casefold() in folders:
                name = f"{name.encode()[:200].decode(errors='ignore')}~{hashlib.sha256(name.encode()).hexdigest()[:12]}"
            yield file.path, [*above, f"{name}.txt"]


def _branch(tree: Tree, folders: list[str]) -> Tree:
    for folder in folders:
        inner = tree.setdefault(folder, {})
        assert isinstance(inner, dict)
        tree = inner
    return tree


def _manifest() -> dict[str, Any]:
    with suppress(OSError, ValueError, TypeError, KeyError):
        if stat.S_ISREG(os.lstat(MANIFEST).st_mode):
            return {entry["path"]: entry for entry in json.loads(Path(MANIFEST).read_bytes())["files"]}
    return {}


def _mirror(tree: Tree, copies: Copies) -> None:
    for stray in Path().iterdir():
        if stray.name not in tree:
            _remove(stray.name)
    for name, wanted in tree.items():
        with suppress(Damaged):
            if isinstance(wanted, dict):
                _make_folder(name)
                with _inside(name):
                    _mirror(wanted, copies)
            else:
                _copy(name, wanted, copies)


def _copy(name: str, text: _Text, copies: Copies) -> None:
    """The text bears its copy's time, in steps that every disk can store, so that an edit of it shows."""
    when = 0
    with suppress(FileNotFoundError):
        when = int(copies.path(text.file.copy).stat().st_mtime) // 2 * 2 - 2
        found = os.lstat(name)
        if text.unchanged and stat.S_ISREG(found.st_mode) and found.st_mtime == when:
            return

    def pieces() -> Iterator[str]:
        last = 1
        for page in copies.pages(text.file.copy):
            yield "\f" * (page.number - last)
            yield f"[{page.place}]\n" * page.place.startswith("sheet ")
            yield f"{page.text}\n"
            last = page.number

    _write(name, pieces(), when)


def _write(name: str, pieces: Iterable[str], when: int = 0) -> None:
    partial = Path(PARTIAL)
    _remove(partial.name)
    try:
        with partial.open("x", encoding="utf-8", newline="\n") as file:
            file.writelines(pieces)
            file.flush()
            if when and os.utime in os.supports_fd:
                os.utime(file.fileno(), (when, when))
        if when and os.utime not in os.supports_fd:
            os.utime(partial, (when, when))
        if _is_folder(name):
            _remove(name)
        partial.replace(name)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def _inside(name: str) -> Iterator[None]:
    above, meant = Path().stat(), os.lstat(name)
    if not _is_folder(name):
        raise FileNotFoundError(name)
    _enter(name, meant)
    yield
    _enter(os.pardir, above)


def _enter(name: str, meant: os.stat_result) -> None:
    os.chdir(name)
    if not os.path.samestat(Path().stat(), meant):
        raise FileNotFoundError(name)


def _is_folder(name: str) -> bool:
    try:
        found = os.lstat(name)
    except FileNotFoundError:
        return False
    return stat.S_ISDIR(found.st_mode) and getattr(found, "st_reparse_tag", 0) != JUNCTION


def _make_folder(name: str) -> None:
    if not _is_folder(name):
        _remove(name)
        Path(name).mkdir()


def _remove(name: str) -> None:
    shutil.rmtree(name) if _is_folder(name) else Path(name).unlink(missing_ok=True)
