"""A kill leaves what is on disk at that moment. So the folder is copied between any two steps, and each copy opened."""

import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from app.forge.cell import shelf
from app.forge.folder import Folder
from app.forge.sqlite import Sqlite
from app.forge.terms import Limits, NotAllowed
from tests.forge.bench import ACCESS, Bench

LIMITS = Limits(compact_after=3, compact_keep=1)


class Parser:
    """Keeps its word in a file beside the cell's, so that it is copied too."""

    def __init__(self, folder):
        self.file = folder / "forge/parses"

    def erase(self, repository, blobs):
        self.file.write_text("".join(line for line in self.file.read_text().splitlines(True) if line[:40] not in blobs))

    def drop(self, repository):
        self.file.unlink(missing_ok=True)

    def wake(self, repository=None):
        pass

    close = wake


def opened(folder):
    bench = Bench(folder, LIMITS, follower=lambda _: Parser(folder))
    bench.cell.upkeep.settle()
    return bench


@contextmanager
def killed_throughout(bench):
    copies = []

    def copy():
        copies.append(bench.folder / f"killed-{len(copies)}")
        copies[-1].mkdir()
        subprocess.run(["cp", "-a", bench.folder / "forge", copies[-1]], check=True)

    def then_copy(step):
        return lambda *arguments: (step(*arguments), copy())[0]

    transaction = Sqlite.transaction

    @contextmanager
    def around_commit(sql):
        with transaction(sql) as statements:
            yield statements
            copy()
        copy()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Sqlite, "transaction", around_commit)
        for owner, name in (
            (Path, "replace"),
            (Path, "rename"),
            (Folder, "delete"),
            (Sqlite, "scrub"),
            (Parser, "erase"),
        ):
            patch.setattr(owner, name, then_copy(getattr(owner, name)))
        patch.setattr(shelf, "sync_folder", lambda _: None)
        yield copies


def test_a_push_and_the_compaction_after_it_happen_wholly_or_not_at_all(tmp_path):
    with opened(tmp_path) as bench:
        for at in range(3):
            bench.save({"a.txt": f"version {at}"})
        with killed_throughout(bench) as copies:
            bench.save({"b.txt": "new"}, key="once")
    outcomes = set()
    for copy in copies:
        with opened(copy) as bench:
            accepted = bench.cell.accepted(ACCESS, "once") is not None
            outcomes.add(accepted)
            assert bench.files() == {"a.txt": "version 2"} | ({"b.txt": "new"} if accepted else {})
            assert bench.save({"b.txt": "new"}, key="once").number == 4
            assert bench.state()["folded"] == 3
            bench.check_stores()
    assert outcomes == {False, True}


def test_an_erasure_that_has_begun_to_show_is_finished_at_the_next_start(tmp_path):
    with opened(tmp_path) as bench:
        first = bench.save({"hush/hush.md": "hush 1", "keep.md": "kept"})
        bench.save({"hush/hush.md": bench.large(b"\0hush 2")}, "About hush")
        bench.large(b"\0hush, uploaded and never saved")
        bench.save({"hush/hush.md": "hush 3"})
        bench.save({"keep.md": "still kept"})
        (tmp_path / "forge/parses").write_text(f"{first.files[0].after} hush as text\n")
        with killed_throughout(bench) as copies:
            bench.cell.erase(ACCESS, "hush/hush.md")
        assert b"hush" not in bench.everything()
    outcomes = set()
    for copy in copies:
        with opened(copy) as bench:
            outcomes.add(erased := bench.cell.head(ACCESS).erasures)
            if not erased:
                assert bench.files()["hush/hush.md"] == "hush 3"
                bench.cell.erase(ACCESS, "hush/hush.md")
            assert b"hush" not in bench.everything()
            assert bench.files() == {"keep.md": "still kept"}
            bench.check_stores()
    assert outcomes == {0, 1}


def test_a_dropped_repository_leaves_nothing_and_takes_no_late_push(tmp_path):
    with opened(tmp_path) as bench:
        bench.save({"hush.md": "hush", "hush.bin": bench.large(b"\0hush")}, "hush")
        bench.cell.drop(ACCESS.repository)
        for late in (lambda: bench.push(bench.clerk(), {"hush.md": "hush"}), lambda: bench.large(b"\0hush")):
            with pytest.raises(NotAllowed, match="deleted"):
                late()
        assert b"hush" not in bench.everything()
        assert not bench.shelf.exists()
        assert bench.cell.outbox.heads() == {}
