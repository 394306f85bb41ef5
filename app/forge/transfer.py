"""The client's side of moving commits and large files, to the embedded forge or to a server. All of it blocks."""

import hashlib
import secrets
import tempfile
from collections.abc import Callable, Generator, Iterable, Iterator
from pathlib import Path

from app.base.language import tr
from app.base.problem import Problem
from app.forge.git import git, streamed
from app.forge.terms import MB, Pointer


class WrongContent(Problem):
    """A large file does not have the hash or size that its pointer gives. It may have changed on the way."""


def pack_commit(source: Path, base: str | None, commit: str) -> Generator[bytes, None, None]:
    """What the commit adds to its parent, whose own history the repository may lack."""
    wanted = f"--shallow {base}\n{commit}\n^{base}\n" if base else f"{commit}\n"
    return streamed(source, "pack-objects", "--revs", "--sparse", "--stdout", "-q", given=wanted.encode())


def take_pack(into: Path, chunks: Iterable[bytes]) -> None:
    """An empty stream is no pack, and changes nothing."""
    with tempfile.TemporaryDirectory(dir=into, prefix="incoming-") as folder:
        pack = Path(folder) / "pack"
        with pack.open("wb") as file:
            file.writelines(chunks)
        if pack.stat().st_size:
            git(into, "index-pack", "--stdin", given=pack)


def read_large(path: Path, moved: Callable[[int], None] | None = None) -> Iterator[bytes]:
    with path.open("rb") as file:
        while chunk := file.read(MB):
            yield chunk
            if moved:
                moved(len(chunk))


def verified(pointer: Pointer, chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Stops at the first byte too many, and raises in place of ending if the content is another."""
    digest, size = hashlib.sha256(), 0
    for chunk in chunks:
        size += len(chunk)
        if size > pointer.size:
            break
        digest.update(chunk)
        yield chunk
    if (digest.hexdigest(), size) != (pointer.oid, pointer.size):
        raise WrongContent(
            tr("The large file {oid} changed or was damaged on its way. Try again.", oid=pointer.oid[:12])
        )


def take_large(to: Path, pointer: Pointer, chunks: Iterable[bytes], moved: Callable[[int], None] | None = None) -> None:
    """The file is there only once it is whole and has its hash."""
    take_file(to, verified(pointer, chunks), moved)


def take_file(to: Path, chunks: Iterable[bytes], moved: Callable[[int], None] | None = None) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    partial = to.with_name(f".deskhand-{secrets.token_hex(6)}.tmp")
    try:
        with partial.open("xb") as file:
            for chunk in chunks:
                file.write(chunk)
                if moved:
                    moved(len(chunk))
        partial.replace(to)
    finally:
        partial.unlink(missing_ok=True)
