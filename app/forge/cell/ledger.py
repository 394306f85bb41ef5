"""The numbered changes of each repository."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from app.forge.cell.commits import Commit
from app.forge.cell.ground import among, digest
from app.forge.control.names import login_key
from app.forge.storage import Statements
from app.forge.terms import Access
from app.protocol.forge import Change, FileChange, Sieve

LARGEST = 2**62


def push_key(access: Access, key: str) -> str | None:
    """One person's keys say nothing of another's, and none is stored as it was given."""
    return digest(access.person.id, key) if key else None


def record(
    statements: Statements, access: Access, after: int, commits: Sequence[Commit], key: str, now_ms: int
) -> Change:
    """Gives the last of them, which carries the key."""
    repository, numbered = access.repository, list(enumerate(commits, after + 1))
    who = {"person": access.person.login, "name": access.person.name, "agent": access.agent}
    rows = [
        {"repository": repository, "number": number, "commit_id": commit.id, "tree": commit.tree}
        | {"author": commit.author, "committer": commit.committer, "message": commit.message, "accepted_ms": now_ms}
        | {**who, "push_key": push_key(access, key) if commit is commits[-1] else None}
        for number, commit in numbered
    ]
    files = [
        {"repository": repository, "number": number, "path": edit.path, "old_blob": edit.old, "new_blob": edit.new}
        | {"size": edit.size, "oid": edit.oid, "old_mode": edit.old_mode, "new_mode": edit.new_mode}
        for number, commit in numbered
        for edit in commit.edits
        if not edit.folder
    ]
    _insert(statements, "changes", rows)
    _insert(statements, "change_files", files)
    return _change(rows[-1], [file for file in files if file["number"] == numbered[-1][0]])


def accepted(statements: Statements, access: Access, key: str) -> Change | None:
    if not key:
        return None
    return next(iter(select(statements, access.repository, "push_key = ?", push_key(access, key))), None)


def sift(statements: Statements, repository: str, sieve: Sieve) -> list[Change]:
    path = sieve.path.strip("/")
    if re.search("[\0\ud800-\udfff]", f"{path}{sieve.agent}"):
        return []
    terms: dict[str, Sequence[Any]] = {"number > ?": [_bounded(sieve.after)]}
    if sieve.before is not None:
        terms["number < ?"] = [_bounded(sieve.before)]
    if sieve.person:
        terms["person = ?"] = [login_key(sieve.person)]
    if sieve.agent == "*":
        terms["agent <> ''"] = []
    elif sieve.agent is not None:
        terms["agent = ?"] = [sieve.agent]
    if path:
        touches = "f.repository = c.repository AND f.number = c.number AND (f.path = ? OR substr(f.path, 1, {}) = ?)"
        terms[f"EXISTS (SELECT 1 FROM change_files f WHERE {touches.format(len(path) + 1)})"] = [path, f"{path}/"]
    values = [value for each in terms.values() for value in each]
    rest = f"{' AND '.join(terms)} ORDER BY number DESC LIMIT ?"
    return select(statements, repository, rest, *values, _bounded(sieve.limit))


def select(statements: Statements, repository: str, rest: str, *values: Any) -> list[Change]:
    rows = statements.all(f"SELECT * FROM changes c WHERE repository = ? AND {rest}", repository, *values)
    files = defaultdict(list)
    query = "SELECT * FROM change_files WHERE repository = ? AND number IN"
    for file in among(statements, query, repository, [row["number"] for row in rows]):
        files[file["number"]].append(file)
    return [_change(row, files[row["number"]]) for row in rows]


def version(statements: Statements, repository: str, blob: str) -> dict[str, Any] | None:
    """Its size and `oid`, if any change names it."""
    query = "SELECT size, oid FROM change_files WHERE repository = ? AND new_blob = ? LIMIT 1"
    return next(iter(statements.all(query, repository, blob)), None)


def _change(row: dict[str, Any], files: Sequence[dict[str, Any]]) -> Change:
    return Change(
        number=row["number"],
        commit=row["commit_id"],
        time=datetime.fromtimestamp(row["accepted_ms"] / 1000, UTC),
        person=row["person"],
        name=row["name"],
        agent=row["agent"],
        message=row["message"].strip(),
        files=[
            FileChange(
                path=file["path"],
                before=file["old_blob"],
                after=file["new_blob"],
                size=file["size"],
                before_mode=file["old_mode"],
                after_mode=file["new_mode"],
            )
            for file in sorted(files, key=lambda file: file["path"])
        ],
    )


def _insert(statements: Statements, table: str, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        sql = f"INSERT INTO {table} ({', '.join(rows[0])}) VALUES ({', '.join('?' * len(rows[0]))})"
        statements.many(sql, [tuple(row.values()) for row in rows])


def _bounded(number: int) -> int:
    return max(0, min(number, LARGEST))
