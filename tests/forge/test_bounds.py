"""Git's time and memory."""

import os
import threading

import pytest

from app.forge import watch
from app.forge.cell import pushes
from app.forge.git import GitStopped, git, streamed
from app.forge.terms import MB, Breach, Limits
from app.forge.watch import Bounds
from tests.forge.bench import ACCESS, Bench
from tests.forge.clerk import WHO, Clerk


def nested(folder, names, depth):
    """A commit in which each folder has the same folder under all of these names."""
    inner = "100644 blob " + git(folder, "hash-object", "-w", "--stdin").decode().strip()
    for _ in range(depth):
        listing = "".join(f"{inner}\t{name}\n" for name in names)
        tree = git(folder, "mktree", given=listing.encode()).decode().strip()
        inner = f"040000 tree {tree}"
    text = f"tree {tree}\nauthor {WHO}\ncommitter {WHO}\n\nCopies of copies\n"
    commit = git(folder, "hash-object", "-w", "-t", "commit", "--stdin", given=text.encode()).decode().strip()
    return commit, git(folder, "pack-objects", "--revs", "--stdout", "-q", given=f"{commit}\n".encode())


def test_a_small_push_that_unfolds_to_endless_files_or_names_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(pushes, "CHECK_BYTES", 30 * MB)
    monkeypatch.setattr(pushes, "BYTES_AN_EDIT", 0)
    with Bench(tmp_path, Limits(files=10)) as bench:
        for names, depth, rule in ((["x" * 250], 5, "path-length"), (range(40), 4, "file-count")):
            commit, pack = nested(bench.own.folder, names, depth)
            with pytest.raises(Breach, match=rule) as breach:
                bench.cell.push(ACCESS, None, commit, [pack])
        assert breach.value.__cause__.bound == "memory"
        assert bench.save({"a.txt": "it goes on"}).number == 1


def test_a_git_that_hangs_is_ended_and_one_that_waits_for_its_reader_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr(watch, "LOOK_SECONDS", 0.01)
    folder = Clerk(None, tmp_path / "store").folder
    os.mkfifo(tmp_path / "silent")
    with pytest.raises(GitStopped, match="too much time"):
        git(folder, "hash-object", str(tmp_path / "silent"), bounds=Bounds(seconds=0.05))

    blob = git(folder, "hash-object", "-w", "--stdin", given=bytes(MB)).decode().strip()
    chunks = streamed(folder, "cat-file", "blob", blob, bounds=Bounds(seconds=1))
    first = next(chunks)
    threading.Event().wait(1.2)
    assert first + b"".join(chunks) == bytes(MB)
