"""Erasing a file from all of history.

History and archive are written anew without it, and one transaction switches to them and clears the ledger. It also
marks the repository, so that what is left to delete outside the database is deleted even after a crash.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from app.base.language import tr
from app.forge.cell import ledger, rewriting
from app.forge.cell.attributes import Attributes, Row, is_attributes
from app.forge.cell.commits import Commit, read_edits
from app.forge.cell.ground import Ground, State, among, digest
from app.forge.cell.large import Large
from app.forge.cell.names import Names
from app.forge.cell.outbox import Follower
from app.forge.cell.rewriting import Entry
from app.forge.cell.tables import WITH_WORDS
from app.forge.contract import fold
from app.forge.storage import Statements
from app.forge.terms import Access, Missing, NotAllowed, Unreachable

ERASED = "(erased)"
NOTE = "Erased a file from all of history\n"


class Erasing:
    def __init__(self, ground: Ground, large: Large, follower: Follower | None) -> None:
        self._ground = ground
        self._large = large
        self._follower = follower

    def erase(self, access: Access, path: str) -> None:
        access.to_write()
        if access.kind == "files" and access.role != "owner":
            raise NotAllowed(tr("Only an owner of the project can erase a file from its history."))
        ground, repository = self._ground, access.repository
        with ground.upkeep(repository, wait=True):
            self.finish(repository)
            state = ground.state(repository)
            if rows := _versions(files := _files(ground.sql, repository, 0, state.number), path):
                self._rewrite(access, state, path, files, rows)
                self.finish(repository)
            elif not ground.sql.all(
                "SELECT 1 FROM erased WHERE repository = ? AND digest = ?", repository, digest(fold(path))
            ):
                raise Missing(
                    tr(
                        "There is no file {path} in the history, so nothing was erased. Check its name.",
                        path=f"{path!r}",
                    )
                )

    def finish(self, repository: str) -> None:
        """Deletes what an erasure has left outside the database. The caller holds the repository's upkeep."""
        ground, sql = self._ground, self._ground.sql
        if not (state := ground.state(repository)).erasing:
            return
        (shelf := ground.shelf(state)).need(state.live)
        shelf.sweep({state.live, state.archive}, erased=True)
        self._large.clear_doomed(repository)
        blobs = [row["blob_id"] for row in sql.all("SELECT blob_id FROM doomed_blobs WHERE repository = ?", repository)]
        if self._follower and blobs:
            self._follower.erase(repository, blobs)
        sql.run("DELETE FROM doomed_blobs WHERE repository = ?", repository)
        sql.scrub(*WITH_WORDS)
        sql.run("UPDATE repositories SET erasing = 0 WHERE id = ?", repository)

    def _rewrite(self, access: Access, state: State, path: str, files: list[Row], rows: list[Row]) -> None:
        """Of all the ledger's `files`, those `rows` go."""
        ground, shelf = self._ground, self._ground.shelf(state)
        shelf.need(state.live)
        live, archive = shelf.new_store("live"), shelf.new_store("archive")
        with shelf.scratch(state.live, state.archive) as scratch:
            (attributes := Attributes(files, rows)).mend(scratch, files)
            cleaned = _cleaned(rewriting.entries(ground.sql, state.id, 0, state.number), files, rows, attributes)
            old = rewriting.replay(scratch, "", cleaned[: state.folded])
            if old:
                shelf.keep(scratch, [old[-1].commit_id], archive)
            line = rewriting.replay(scratch, "", [*map(rewriting.root, old[-1:]), *cleaned[state.folded :]])
            shelf.keep(scratch, [tip := line[-1].commit_id], live)
            access.to_write(afresh=True)
            with ground.sql.transaction() as statements:
                now = ground.locked(statements, state.id)
                if now.live != state.live:
                    raise Unreachable(tr("The project's history was being rewritten just then. Try again."))
                since = _files(statements, state.id, state.number, now.number)
                files, rows = files + since, rows + [row for row in since if fold(row["path"]) == fold(path)]
                attributes.mend(scratch, since)
                late = rewriting.entries(statements, state.id, state.number, now.number)
                line += rewriting.replay(scratch, tip, _cleaned(late, files, rows, attributes))
                note = self._note(scratch, line[-1])
                shelf.keep(scratch, [note.id, f"^{tip}"], live)
                rewriting.store(statements, state.id, [*old, *line])
                ledger.record(statements, access, now.number, [note], "", ground.now_ms())
                names = _drop_names(statements, scratch, now, note.id, attributes)
                attributes.store(statements, state.id, files)
                self._forget(statements, state.id, rows, attributes)
                statements.run(
                    "UPDATE repositories SET head = ?, number = number + 1, files = ?, bytes = ?, live = ?, "
                    "former = '', archive = ?, erasures = erasures + 1, erasing = 1 WHERE id = ?",
                    *(note.id, names.files, names.bytes, live, archive, state.id),
                )

    def _note(self, scratch: Path, last: Entry) -> Commit:
        """That someone erased something stays on record, as a change of no file."""
        who = f"{rewriting.FORGE} {self._ground.now_ms() // 1000} +0000"
        [made] = rewriting.replay(scratch, last.commit_id, [Entry(0, "", last.tree, who, who, NOTE)])
        return Commit(made.commit_id, made.tree, last.commit_id, who, who, NOTE)

    def _forget(self, statements: Statements, repository: str, rows: Sequence[Row], attributes: Attributes) -> None:
        statements.many(
            "DELETE FROM change_files WHERE repository = ? AND number = ? AND path = ?",
            [(repository, row["number"], row["path"]) for row in rows],
        )
        versions = {(fold(row["path"]), row["new_blob"]) for row in rows if row["new_blob"]}
        blobs = {blob for _, blob in (*versions, *attributes.mended)}
        query = "SELECT DISTINCT new_blob FROM change_files WHERE repository = ? AND new_blob IN"
        blobs -= {row["new_blob"] for row in among(statements, query, repository, blobs)}
        statements.many(
            "INSERT INTO doomed_blobs (repository, blob_id) VALUES (?, ?)", [(repository, blob) for blob in blobs]
        )
        digests = {digest(*each) for each in versions} | {digest(path) for path, _ in versions}
        statements.many(
            "INSERT INTO erased (repository, digest, erased_ms) VALUES (?, ?, ?) "
            "ON CONFLICT (repository, digest) DO UPDATE SET erased_ms = excluded.erased_ms",
            [(repository, each, self._ground.now_ms()) for each in digests],
        )
        self._large.doom_unused(statements, repository, ledger.LARGEST)


def _files(statements: Statements, repository: str, after: int, through: int) -> list[Row]:
    return statements.all(
        "SELECT number, path, old_blob, new_blob, size FROM change_files "
        "WHERE repository = ? AND number > ? AND number <= ? ORDER BY number",
        *(repository, after, through),
    )


def _versions(files: Sequence[Row], path: str) -> list[Row]:
    """All rows of that name in any spelling, and of the names that the file had before it was moved there."""
    key, by_path, removed = fold(path), defaultdict(list), defaultdict(list)
    for row in files:
        by_path[row["path"]].append(row)
        if not row["new_blob"]:
            removed[row["number"], row["old_blob"]].append(row)
    found = [row for name, rows in by_path.items() if fold(name) == key for row in rows]
    for row in found:
        # Empty files are all alike, and so are copies: only a single match shows a move.
        sources = removed[row["number"], row["new_blob"]]
        if not row["old_blob"] and row["size"] and len(sources) == 1 and fold(sources[0]["path"]) != key:
            earlier = [each for each in by_path[sources.pop()["path"]] if each["number"] <= row["number"]]
            born = max(at for at, each in enumerate(earlier) if not each["old_blob"])
            found += earlier[born:]
    return sorted(found, key=lambda row: row["number"])


def _cleaned(line: Sequence[Entry], files: Sequence[Row], rows: Sequence[Row], attributes: Attributes) -> list[Entry]:
    """Each entry without the erased files that its tree holds, and without what it says of them."""
    erased = defaultdict(set)
    for row in rows:
        erased[row["number"]].add(row["path"])
    instead: dict[str, str | None] = {}
    shared = set()
    waiting = list(reversed(files))
    cleaned = []
    for entry in line:
        while waiting and waiting[-1]["number"] <= entry.number:
            row = waiting.pop()
            instead.pop(path := row["path"], None)
            if path in erased.get(row["number"], ()):
                if row["new_blob"]:
                    instead[path] = None
            elif mended := attributes.mended.get((path, row["new_blob"])):
                instead[path] = mended.blob
            elif not is_attributes(path):
                shared.add(row["number"])
        message = entry.message
        if paths := erased.get(entry.number):
            message = _unnamed(message, paths) if entry.number in shared else f"{ERASED}\n"
        cleaned.append(replace(entry, message=message, instead=dict(instead)))
    return cleaned


def _unnamed(message: str, paths: set[str]) -> str:
    names = sorted({*paths, *(path.rpartition("/")[2] for path in paths)}, key=len, reverse=True)
    return re.sub(rf"(?<![\w/.-])({'|'.join(map(re.escape, names))})(?![\w/-]|\.\w)", ERASED, message, flags=re.ASCII)


def _drop_names(statements: Statements, scratch: Path, state: State, head: str, attributes: Attributes) -> Names:
    edits = [edit for edit in read_edits(scratch, state.head, head) if not (edit.new and edit.folder)]
    for edit in edits:
        if edit.old and edit.new:
            edit.size = attributes.mended[edit.path, edit.old].size
    names = Names(statements, state, edits)
    list(names.apply(edits))
    names.store(statements)
    return names
