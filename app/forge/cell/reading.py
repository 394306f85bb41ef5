"""Reading a repository, which compaction or erasing may replace at any moment."""

import io
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from app.base.language import tr
from app.forge.cell import ledger
from app.forge.cell.ground import Ground, State
from app.forge.cell.pushes import OBJECT_ID
from app.forge.git import GitFailed, git, streamed
from app.forge.terms import Missing, Unreachable


def read(
    ground: Ground, state: State, work: Callable[[Path], Iterator[bytes]], *, archive: bool = False
) -> Generator[bytes, None, None]:
    """`work` gets a repository with that head. The store from before a compaction serves those who saw its head."""
    shelf = ground.shelf(state)
    try:
        if state.head:
            shelf.need(state.live)
        with shelf.scratch(state.live, state.archive if archive else state.former, head=state.head) as scratch:
            yield from work(scratch)
    except (GitFailed, OSError) as error:
        now = ground.state(state.id)
        if now.live != state.live or now.erasing or state.erasing:
            raise Unreachable(tr("The project's history was being rewritten just then. Try again.")) from error
        raise


def snapshot(ground: Ground, state: State, have: str | None) -> Generator[bytes, None, None]:
    def pack(scratch: Path) -> Iterator[bytes]:
        wanted = f"--shallow {state.head}\n{state.head}\n"
        if have and OBJECT_ID.fullmatch(have):
            with suppress(GitFailed):
                wanted += "^" + git(scratch, "rev-parse", "--verify", "-q", f"{have}^{{tree}}").decode()
        options = ("--revs", "--stdout", "-q", "--delta-base-offset", "--window=0")
        yield from streamed(scratch, "pack-objects", *options, given=wanted.encode())

    if state.head and state.head != have:
        yield from read(ground, state, pack)


def blob(ground: Ground, repository: str, id: str) -> bytes:
    """Only what the ledger names, and so nothing of a push that was never accepted."""

    def attempt() -> bytes:
        if not OBJECT_ID.fullmatch(id) or not ledger.version(ground.sql, repository, id):
            raise Missing(tr("The project's history has no such version of a file. It may have been erased."))
        state = ground.state(repository)
        with closing(read(ground, state, lambda at: streamed(at, "cat-file", "blob", id), archive=True)) as chunks:
            return b"".join(chunks)

    try:
        return attempt()
    except Unreachable:
        return attempt()


def blobs(ground: Ground, repository: str, ids: Sequence[str]) -> dict[str, bytes]:
    """Those that are still there. The caller has the ids from the ledger."""

    def batch(scratch: Path) -> Iterator[bytes]:
        return streamed(scratch, "cat-file", "--batch", "--buffer", given="".join(f"{it}\n" for it in ids).encode())

    answer, found = io.BytesIO(b"".join(read(ground, ground.state(repository), batch, archive=True))), {}
    while header := answer.readline().split():
        if len(header) == 3:
            found[header[0].decode()] = answer.read(int(header[2]) + 1)[:-1]
    return found
