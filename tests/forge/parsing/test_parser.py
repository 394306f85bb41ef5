"""The workers on a cell's stores, with the limits and the accidents that a daemon's test cannot arrange."""

import gzip
import hashlib
import threading
from contextlib import closing, suppress

import psutil
import pytest

from app.base.problem import Problem
from app.base.settings import Limits, Settings
from app.forge.folder import Folder
from app.forge.parsing.pages import blob_of
from app.forge.parsing.parser import Parser
from app.forge.sqlite import Sqlite
from app.forge.terms import Unreachable
from app.protocol.forge import Change, FileChange
from tests.support.waiting import until

REPOSITORY = "r1"


class Ledger:
    """An outbox that counts what is taken from it."""

    def __init__(self):
        self.entries, self.blobs, self.copied = [], {}, []
        self.together = 0
        self.on_copy = lambda content, to: None

    def add(self, files):
        changed = []
        for path, content in files.items():
            blob = content and hashlib.sha1(content).hexdigest()
            self.blobs[blob] = content
            changed.append(FileChange(path=path, after=blob, size=len(content or b"")))
        number = len(self.entries) + 1
        self.entries.append(Change(number=number, commit="c", time=0, person="p", message="", files=changed))

    def heads(self):
        return {REPOSITORY: len(self.entries)}

    def changes(self, repository, after, limit):
        return self.entries[after : after + limit]

    def copy(self, repository, blob, to):
        self.copied.append(self.blobs[blob])
        to.write_bytes(self.blobs[blob])
        self.on_copy(self.blobs[blob], to)
        return True

    def small(self, repository, blobs):
        found = {blob: self.blobs[blob] for blob in blobs if self.blobs[blob].startswith(b"Note")}
        self.copied += found.values()
        self.together += len(found)
        return found


class Cell:
    def __init__(self, folder):
        self.folder, self.ledger, self.limits, self.replicas = folder, Ledger(), Limits(), []

    def replica(self):
        sql = Sqlite(self.folder / "cell.db")
        parser = Parser(sql, Folder(self.folder / "objects"), self.ledger, lambda: Settings(limits=self.limits))
        self.replicas += [parser, sql]
        return parser

    def parsed(self, parser):
        """Each content's parse, once the workers have caught up."""
        parser.wake()
        until(lambda: parser.parses(REPOSITORY, 0).done_to == len(self.ledger.entries), 60)
        return {self.ledger.blobs[blob_of(each.key)]: each for each in parser.parses(REPOSITORY, 0).found}

    def close(self):
        for each in self.replicas:
            each.close()


@pytest.fixture
def cell(tmp_path):
    with closing(Cell(tmp_path)) as made:
        yield made


def workers():
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            found += [child] * ("app.forge.parsing.child" in child.cmdline())
    return found


def test_replicas_share_the_work_and_each_content_is_read_once(cell, monkeypatch):
    monkeypatch.setattr("app.forge.parsing.parser.LINGER_SECONDS", 0.3)
    monkeypatch.setattr("app.forge.parsing.lane.SECONDS_TOGETHER", 60)
    notes = {f"note {n}.txt": b"Note %d" % n for n in range(30)}
    cell.ledger.add({**notes, "draft.txt": b"replaced before its turn"})
    cell.ledger.add({"draft.txt": b"one\f\fthree"})
    one, other = cell.replica(), cell.replica()
    other.wake()
    parses = cell.parsed(one)
    assert sorted(cell.ledger.copied) == sorted([*notes.values(), b"one\f\fthree"])
    assert cell.ledger.together
    assert all(
        content in gzip.decompress(b"".join(one.text(REPOSITORY, parses[content].key))) for content in notes.values()
    )
    assert (parses[b"one\f\fthree"].state, parses[b"one\f\fthree"].pages) == ("parsed", 3)

    cursor = one.parses(REPOSITORY, 0).cursor
    cell.ledger.add({"draft.txt": None, "moved/Draft.md": b"one\f\fthree", "note 1.txt": None})
    cell.parsed(other)
    cell.ledger.add({"note 1.txt": b"Note 1", "copy.txt": b"Note 2"})
    cell.parsed(other)
    assert len(cell.ledger.copied) == 31
    assert not one.parses(REPOSITORY, cursor).found

    key = parses[b"one\f\fthree"].key
    assert b"three" in gzip.decompress(b"".join(other.text(REPOSITORY, key)))
    one.erase(REPOSITORY, [blob_of(key)])
    with pytest.raises(Problem, match="no text"):
        other.text(REPOSITORY, key)
    assert len(list((cell.folder / "objects" / REPOSITORY / "text").iterdir())) == 30
    one.drop(REPOSITORY)
    assert not (cell.folder / "objects" / REPOSITORY / "text").exists()
    until(lambda: not workers() and "parser" not in [thread.name for thread in threading.enumerate()])


def test_a_file_that_kills_its_worker_fails_alone_and_an_accident_fails_none(cell):
    def mishap(content, to):
        first = cell.ledger.copied.count(content) == 1
        if content == b"deadly" or (content == b"unlucky" and first):
            for worker in until(workers):
                worker.kill()
        elif content == b"behind an outage" and first:
            raise Unreachable("The storage does not answer.")

    cell.ledger.on_copy = mishap
    cell.ledger.add({"a.txt": b"deadly", "b.txt": b"unlucky", "c.txt": b"behind an outage"})
    parses = cell.parsed(cell.replica())
    assert {content: each.state for content, each in parses.items()} == {
        b"deadly": "failed",
        b"unlucky": "parsed",
        b"behind an outage": "parsed",
    }
    assert "stopped unexpectedly" in parses[b"deadly"].reason


def test_a_file_past_a_limit_is_tried_again_once_the_limit_is_raised(cell):
    cell.ledger.add({"long.txt": (long := b"Many words. " * 200_000)})
    cell.limits, parser = Limits(worker_memory_mb=1), cell.replica()
    assert "limits.worker_memory_mb" in cell.parsed(parser)[long].reason
    cell.parsed(parser)
    assert len(cell.ledger.copied) == 1
    cell.limits = Limits()
    assert cell.parsed(parser)[long].state == "parsed"
