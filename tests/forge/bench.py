"""A cell on SQLite and a folder with one repository, used directly."""

import hashlib
import itertools
from dataclasses import replace

from app.forge import transfer
from app.forge.cell.cell import Cell
from app.forge.folder import Folder
from app.forge.git import git
from app.forge.sqlite import Sqlite
from app.forge.terms import Access, Person, Pointer
from app.protocol.forge import Sieve
from tests.forge.clerk import Clerk

ACCESS = Access("ab" * 8, "local", "files", "owner", Person("1", "ada@example.com", "Ada"))


class Bench:
    def __init__(self, folder, limits=None, **more):
        self.folder = folder
        self.sql = Sqlite(folder / "forge/cell.db")
        self.cell = Cell(self.sql, Folder(folder / "forge/objects"), folder / "forge/repositories", limits, **more)
        self.shelf = folder / "forge/repositories/ab" / ACCESS.repository
        self._clerks = itertools.count()
        self.own = self.clerk()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cell.close()
        self.sql.close()

    def clerk(self):
        return Clerk(None, self.folder / f"clerk-{id(self)}-{next(self._clerks)}")

    def refresh(self, clerk):
        head, pack = self.cell.snapshot(ACCESS, clerk.base)
        transfer.take_pack(clerk.folder, pack)
        clerk.base = head.commit

    def push(self, clerk, edits, message="A change", key="", **who):
        commit = clerk.commit(edits, message)
        pack = transfer.pack_commit(clerk.folder, clerk.base, commit)
        change = self.cell.push(replace(ACCESS, **who), clerk.base, commit, pack, key)
        clerk.base = commit
        return change

    def save(self, edits, message="A change", key=""):
        """And waits for the upkeep that it causes."""
        self.refresh(self.own)
        change = self.push(self.own, edits, message, key)
        self.cell.upkeep.settle()
        return change

    def large(self, content):
        pointer = Pointer(oid=hashlib.sha256(content).hexdigest(), size=len(content))
        self.cell.large.upload(ACCESS, pointer, [content])
        return pointer

    def files(self):
        self.refresh(clerk := self.clerk())
        return clerk.held()

    def ledger(self):
        return self.cell.changes(ACCESS, Sieve(limit=10_000))[::-1]

    def state(self):
        return self.sql.all("SELECT * FROM repositories")[0]

    def everything(self):
        """Every byte that the forge keeps, with packs unpacked."""
        found = [path.read_bytes() for path in (self.folder / "forge").rglob("*") if path.is_file()]
        for packs in self.shelf.rglob("pack/"):
            where = {"GIT_OBJECT_DIRECTORY": str(packs.parent)}
            found.append(git(self.own.folder, "cat-file", "--batch-all-objects", "--batch", env=where))
        return b"".join(found)

    def check_stores(self):
        """Git itself finds each commit of the ledger whole, in the store where it belongs."""
        state, ledger = self.state(), self.ledger()
        for store, changes in (
            (state["archive"], ledger[: state["folded"]]),
            (state["live"], ledger[state["folded"] :]),
        ):
            if changes:
                where = {"GIT_OBJECT_DIRECTORY": str(self.shelf / store)}
                git(self.own.folder, "rev-list", "--objects", *(each.commit for each in changes), env=where)
        assert [each.number for each in ledger] == list(range(1, state["number"] + 1))
        assert ledger[-1].commit == state["head"]
