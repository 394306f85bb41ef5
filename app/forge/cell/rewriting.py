"""Writing a repository's commits anew from its ledger, for compaction and for erasing."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from app.forge.git import git
from app.forge.storage import Statements

FORGE = "Deskhand <forge@deskhand.invalid>"
REF = "refs/heads/rewritten"


@dataclass(frozen=True)
class Entry:
    """A change as a commit."""

    number: int
    commit_id: str
    tree: str
    author: str
    committer: str
    message: str
    instead: Mapping[str, str | None] = field(default_factory=dict)
    """Paths of its tree that get another blob, or are left out."""


def entries(statements: Statements, repository: str, after: int, through: int) -> list[Entry]:
    rows = statements.all(
        "SELECT number, commit_id, tree, author, committer, message FROM changes "
        "WHERE repository = ? AND number > ? AND number <= ? ORDER BY number",
        *(repository, after, through),
    )
    return [Entry(**row) for row in rows]


def root(last: Entry) -> Entry:
    """The snapshot that stands for all changes up to that one. It is no change itself."""
    who = " ".join([FORGE, *last.committer.split()[-2:]])
    return Entry(0, "", last.tree, who, who, f"The files as they were after change {last.number}\n")


def replay(scratch: Path, parent: str, line: Sequence[Entry]) -> list[Entry]:
    """Writes them one upon another, and gives them with their new commits and trees."""
    if not line:
        return []
    script = [f"reset {REF}\n".encode() + f"from {parent}\n".encode() * bool(parent)]
    for entry in line:
        message = entry.message.encode()
        # The contract lets no path hold a quote, a backslash or a line break.
        edits = (f'M 100644 {blob} "{path}"\n' if blob else f'D "{path}"\n' for path, blob in entry.instead.items())
        files = "".join([f'M 040000 {entry.tree} ""\n', *edits])
        heading = f"commit {REF}\nauthor {entry.author}\ncommitter {entry.committer}\ndata {len(message)}\n"
        script.append(heading.encode() + message + f"\n{files}\n".encode())
    options = ("--quiet", "--force", "--date-format=raw-permissive")
    git(scratch, "-c", "fastimport.unpackLimit=0", "fast-import", *options, given=b"".join(script))
    made = git(scratch, "log", "--format=%H %T", f"--max-count={len(line)}", REF, "--").decode().splitlines()
    return [
        Entry(entry.number, ids[:40], ids[41:], entry.author, entry.committer, entry.message)
        for entry, ids in zip(line, reversed(made), strict=True)
    ]


def store(statements: Statements, repository: str, line: Iterable[Entry]) -> None:
    statements.many(
        "UPDATE changes SET commit_id = ?, tree = ?, message = ? WHERE repository = ? AND number = ?",
        [(each.commit_id, each.tree, each.message, repository, each.number) for each in line if each.number],
    )
