"""`forge check`: whether a cell's folder and bucket hold all that its database names."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from app.base.language import tr, tr_as
from app.forge.cell.ground import State
from app.forge.cell.shelf import Shelf
from app.forge.cell.tables import STEPS
from app.forge.git import GitFailed, git
from app.forge.schema import migrate
from app.forge.server.parts import Hosted
from app.forge.terms import Pointer
from app.forge.transfer import WrongContent, verified

LIVING = "SELECT * FROM repositories WHERE dropped = 0 AND number > 0"


@dataclass
class Findings:
    repositories: int = 0
    large_files: int = 0
    faults: list[str] = field(default_factory=list)


def check(hosted: Hosted, findings: Findings, quick: bool) -> None:
    hosted.claim_folder()
    migrate(hosted.sql, "cell", STEPS)
    for row in hosted.sql.all("SELECT id FROM repositories WHERE dropped = 0 AND number > 0 ORDER BY id"):
        before, faults = None, []
        # On a running server, compaction or erasing may have taken a store away in the meantime.
        while (now := _state(hosted, row["id"])) and (before is None or (faults and now.live != before.live)):
            large = _large_files(hosted, now)
            before, faults = now, [*_history(hosted, now), *_contents(hosted, now, large, quick)]
        if now:
            findings.repositories += 1
            findings.large_files += len(large)
            where = tr("cell {name}, repository {id}", name=hosted.name, id=now.id)
            findings.faults += [f"{where}: {fault}" for fault in faults]


def _state(hosted: Hosted, id: str) -> State | None:
    return next((State(**row) for row in hosted.sql.all(f"{LIVING} AND id = ?", id)), None)


def _history(hosted: Hosted, state: State) -> Iterator[str]:
    shelf = Shelf(hosted.repositories / state.id[:2] / state.id)
    query = "SELECT number, commit_id FROM changes WHERE repository = ? AND number <= ? ORDER BY number"
    changes = hosted.sql.all(query, state.id, state.number)
    if len(changes) != state.number or changes[-1]["commit_id"] != state.head:
        yield tr(
            "the ledger has {count:,} of {total:,} changes, or does not end at the head",
            count=len(changes),
            total=state.number,
        )
    commits = [each["commit_id"] for each in changes]
    for what, stores, tips in (
        (tr_as("of a repository", "head"), [state.live], [state.head]),
        (tr_as("of a repository", "archive"), [state.archive, state.live], commits[: state.folded]),
    ):
        if not tips:
            continue
        if not shelf.has(stores[0]):
            yield tr("the folder of its {what} is missing", what=what)
            continue
        try:
            for index in shelf.packs(stores[0]).glob("pack-*.idx"):
                _verify(shelf, str(index.with_suffix(".pack")))
            with shelf.scratch(*stores) as scratch:
                git(scratch, "rev-list", "--objects", "--quiet", "--stdin", given="\n".join(tips).encode())
        except GitFailed as error:
            yield tr("its {what} is damaged or incomplete ({said})", what=what, said=" ".join(error.said.split())[:200])


def _verify(shelf: Shelf, pack: str) -> None:
    with shelf.scratch() as scratch:
        try:
            git(scratch, "index-pack", "--verify", pack)
        except GitFailed:
            if (shelf.folder / pack).exists():  # or else it has just been joined with others
                raise


def _large_files(hosted: Hosted, state: State) -> dict[str, tuple[int, str]]:
    query = "SELECT oid, size, path FROM change_files WHERE repository = ? AND oid IS NOT NULL ORDER BY number"
    return {row["oid"]: (row["size"], row["path"]) for row in hosted.sql.all(query, state.id)}


def _contents(hosted: Hosted, state: State, large: dict[str, tuple[int, str]], quick: bool) -> Iterator[str]:
    for oid, (size, path) in large.items():
        key = f"{state.id}/lfs/{oid}"
        try:
            if quick:
                if hosted.objects.size(key) != size:
                    raise FileNotFoundError
            else:
                for _ in verified(Pointer(oid=oid, size=size), hosted.objects.read(key)):
                    pass
        except (FileNotFoundError, WrongContent):
            yield tr("a version of {path!r} is missing or damaged ({key})", path=path, key=key)
