"""Holding each commit of a push to the contract."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from app.base.language import tr
from app.forge import contract
from app.forge.cell.commits import LINK, SUBMODULE, Blob, Commit, Edit, read_blobs, refusal
from app.forge.cell.ground import Ground, State, among, digest
from app.forge.cell.large import Large
from app.forge.cell.names import Names
from app.forge.contract import violation
from app.forge.terms import MB, Breach, Limits, Pointer
from app.forge.watch import Bounds
from app.protocol.forge import Violation


def check(
    ground: Ground, large: Large, state: State, scratch: Path, commits: Sequence[Commit], bounds: Bounds
) -> Names:
    """Raises `Breach`. Notes each file's size in its edit, and gives the names as they are afterwards."""
    edits = [edit for commit in commits for edit in commit.edits]
    _refuse(_named(edits))
    files = [(edit, edit.new) for edit in edits if edit.new and not edit.folder]
    links = {id for edit, id in files if edit.new_mode == LINK}
    blobs = read_blobs(scratch, (id for _, id in files), links, bounds)
    found = [_content(edit, blobs[id], ground.limits) for edit, id in files]
    names = Names(ground.sql, state, edits)
    for commit in commits:
        before = names.files, names.bytes
        found += names.apply(commit.edits)
        found += _totals(commit, names, before, ground.limits)
    _refuse(found)
    pointed = [(edit.path, Pointer(oid=edit.oid, size=edit.size)) for edit, _ in files if edit.oid]
    lacking = {(each.oid, each.size) for each in large.lacking(state.id, [pointer for _, pointer in pointed])}
    words = tr("It points to a large file that the forge does not have. Upload that first (`git lfs push`).")
    _refuse(violation(path, "lfs-missing", words) for path, each in pointed if (each.oid, each.size) in lacking)
    return names


def check_line(base: str, tip: str, commits: Sequence[Commit]) -> None:
    parents = [base, *(commit.id for commit in commits)]
    if parents[-1] != tip or any(commit.parents != parent for commit, parent in zip(commits, parents, strict=False)):
        raise refusal(
            "linear-history",
            tr("History is one line, with no merges and nothing forced. Run `git pull --rebase`, and push again."),
        )


def check_erased(ground: Ground, state: State, commits: Sequence[Commit]) -> None:
    """A rebase in a clone from before an erasure would bring its commits back. They keep their author's date."""
    versions: dict[str, tuple[str, int]] = {}
    for commit in commits:
        written = int(commit.author.split()[-2]) * 1000
        for edit in commit.edits:
            if edit.new and not edit.folder:
                versions.setdefault(digest(contract.fold(edit.path), edit.new), (edit.path, written))
    rows = among(
        ground.sql, "SELECT digest, erased_ms FROM erased WHERE repository = ? AND digest IN", state.id, versions
    )
    words = tr("This version was erased from the project, and cannot come back from an old clone. Clone it afresh.")
    _refuse(
        violation(versions[row["digest"]][0], "erased", words)
        for row in rows
        if versions[row["digest"]][1] <= row["erased_ms"]
    )


def _named(edits: Sequence[Edit]) -> Iterator[Violation | None]:
    """A folder is named only where none of its files is."""
    for folders in (False, True):
        found = [contract.name_violation(edit.path) for edit in edits if edit.new and edit.folder == folders]
        yield from found
        if any(found):
            break
    words = tr("It is a Git repository of its own (a submodule). Add its files instead.")
    yield from (violation(edit.path, "submodule", words) for edit in edits if edit.new_mode == SUBMODULE)


def _content(edit: Edit, blob: Blob, limits: Limits) -> Violation | None:
    edit.size = blob.size
    if edit.new_mode == LINK:
        return contract.link_violation(edit.path, blob.target)
    if blob.pointer:
        edit.size, edit.oid = blob.pointer.size, blob.pointer.oid
    if (found := contract.size_violation(edit.path, edit.size, limits)) or blob.pointer:
        return found
    if blob.binary or contract.belongs_in_lfs(blob.size, b"", limits):
        why = (
            tr("It is binary")
            if blob.binary
            else tr("It is larger than {plain_file_mb:g} MB", plain_file_mb=limits.plain_file_mb)
        )
        return violation(
            edit.path, "lfs", tr("{why}, so it belongs in LFS. Run `git lfs track` on it, and commit it anew.", why=why)
        )
    return None


def _totals(commit: Commit, names: Names, before: tuple[int, int], limits: Limits) -> Iterator[Violation]:
    """A project that is past a limit, which was lowered, can still be worked in and made smaller."""
    added = [edit for edit in commit.edits if edit.new and not edit.folder]
    if names.files > max(limits.files, before[0]):
        words = tr(
            "The project would hold {files:,} files, and may hold {files2:,}. Remove some first.",
            files=names.files,
            files2=limits.files,
        )
        yield violation([edit for edit in added if not edit.old][-1].path, "file-count", words)
    if names.bytes > max(limits.project_mb * MB, before[1]):
        words = tr(
            "The project would hold {bytes:,.1f} MB, and may hold {project_mb:,g} MB.",
            bytes=names.bytes / MB,
            project_mb=limits.project_mb,
        )
        yield violation(
            max(added, key=lambda edit: edit.size).path,
            "project-size",
            tr("{words} Remove some files first.", words=words),
        )


def _refuse(found: Iterable[Violation | None]) -> None:
    if distinct := {(each.path, each.rule): each for each in found if each}:
        raise Breach(list(distinct.values()))
