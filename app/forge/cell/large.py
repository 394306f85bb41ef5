"""Git LFS: each repository's large files, by their SHA-256."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from app.base.language import tr
from app.forge.cell.ground import Ground, among
from app.forge.cell.shelf import ERASING
from app.forge.contract import size_violation
from app.forge.storage import Link, Statements
from app.forge.terms import Access, Breach, Missing, Pointer, Unreachable
from app.forge.transfer import WrongContent, verified

LINK_SECONDS, LONGEST_LINK_SECONDS = 60, 600
"""A link cannot be recalled, and need only last until its transfer begins."""
SLOW_LINE = 250_000
"""Bytes a second. A link lasts longer by the time that those before it in the batch would take."""
LANDING_MS = 24 * 3600 * 1000
"""The longest that an upload by link is taken to last."""
INSERT = "INSERT INTO large_files (repository, oid, size, state, offered_ms) VALUES (?, ?, ?, ?, ?)"
GONE = tr("The forge does not have this large file. It may have been erased.")


@dataclass(frozen=True)
class Decision:
    """The answer for one object of a batch."""

    pointer: Pointer
    move: bool = False
    """Without a link, it moves through `upload` or `download`."""
    link: Link | None = None
    seconds: int = 0
    """The life of the link."""
    error: tuple[int, str] | None = None
    """The LFS API's code, and words."""


class Large:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground

    def batch(
        self, access: Access, operation: Literal["upload", "download"], wanted: Sequence[Pointer]
    ) -> list[Decision]:
        """In the order of `wanted`."""
        if up := operation == "upload":
            access.to_write()
        self._ground.state(access.repository)
        lacking = {(each.oid, each.size) for each in self.lacking(access.repository, wanted)}
        decisions, ahead = [], 0
        for each in wanted:
            seconds = min(LINK_SECONDS + ahead // SLOW_LINE, LONGEST_LINK_SECONDS)
            there = (each.oid, each.size) not in lacking
            decisions.append(self._decide(access.repository, each, up=up, there=there, seconds=seconds))
            ahead += each.size * decisions[-1].move
        if up:
            self._offer(access.repository, [each.pointer for each in decisions if each.move])
            self._note_links(access.repository, {each.pointer.oid for each in decisions if each.link})
        return decisions

    def upload(self, access: Access, pointer: Pointer, chunks: Iterable[bytes]) -> None:
        """Raises `WrongContent`, and keeps nothing, unless hash and size are the pointer's."""
        access.to_write()
        ground, repository = self._ground, access.repository
        if found := size_violation(pointer.oid, pointer.size, ground.limits):
            raise Breach([found])
        shelf = ground.shelf(ground.state(repository))
        self._offer(repository, [pointer])
        with shelf.room() as room:
            with (spooled := room / "large").open("wb") as file:
                file.writelines(verified(pointer, chunks))
            access.to_write(afresh=True)
            ground.objects.put(_key(repository, pointer.oid), spooled)
        if not self._stored(repository, [pointer]):
            # An erasure has taken its row meanwhile, and maybe before the content was there.
            ground.sql.run(f"{INSERT} ON CONFLICT DO NOTHING", repository, pointer.oid, pointer.size, "doomed", 0)
            self._clear_now(repository)
            raise Unreachable(ERASING)

    def verify(self, access: Access, pointer: Pointer) -> None:
        """After an upload by link. A push does the same for a client that has not asked."""
        access.to_write()
        if self.lacking(access.repository, [pointer]):
            raise WrongContent(tr("The large file {oid} did not arrive whole. Upload it again.", oid=pointer.oid[:12]))

    def download(self, access: Access, oid: str) -> tuple[int, Iterator[bytes]]:
        """Its size and content."""
        rows = self._ground.sql.all(
            "SELECT size FROM large_files WHERE repository = ? AND oid = ? AND state = 'stored'", access.repository, oid
        )
        if not rows:
            raise Missing(GONE)
        return rows[0]["size"], self.read(access.repository, oid)

    def read(self, repository: str, oid: str) -> Iterator[bytes]:
        try:
            yield from self._ground.objects.read(_key(repository, oid))
        except FileNotFoundError:
            raise Missing(GONE) from None

    def lacking(self, repository: str, wanted: Sequence[Pointer]) -> list[Pointer]:
        """The store is asked only about those that were offered a link, which takes no other content."""
        query = "SELECT oid, size, state FROM large_files WHERE repository = ? AND oid IN"
        rows = {row["oid"]: row for row in among(self._ground.sql, query, repository, {each.oid for each in wanted})}
        sizes = {oid: row["size"] for oid, row in rows.items() if row["state"] == "stored"}
        arrived = [
            Pointer(oid=oid, size=size)
            for oid, row in rows.items()
            if row["state"] == "offered" and (size := self._ground.objects.size(_key(repository, oid))) is not None
        ]
        if arrived and self._stored(repository, arrived):
            sizes |= {each.oid: each.size for each in arrived}
        return [each for each in wanted if sizes.get(each.oid) != each.size]

    def doom_unused(self, statements: Statements, repository: str, before_ms: int) -> None:
        """Only in a transaction that moves the head, so that no push which counted on one is accepted."""
        query = "SELECT DISTINCT oid FROM change_files WHERE repository = ? AND oid IS NOT NULL"
        used = {row["oid"] for row in statements.all(query, repository)}
        held = statements.all(
            "SELECT oid FROM large_files WHERE repository = ? AND offered_ms <= ?", repository, before_ms
        )
        if unused := [(repository, row["oid"]) for row in held if row["oid"] not in used]:
            statements.many("UPDATE large_files SET state = 'doomed' WHERE repository = ? AND oid = ?", unused)

    def clear_doomed(self, repository: str) -> None:
        """The caller holds the repository's upkeep. While a row is doomed, nobody can store that content anew."""
        sql = self._ground.sql
        for row in sql.all("SELECT oid FROM large_files WHERE repository = ? AND state = 'doomed'", repository):
            self._ground.objects.delete(_key(repository, row["oid"]))
            sql.run("DELETE FROM large_files WHERE repository = ? AND oid = ?", repository, row["oid"])

    def clear_strays(self) -> None:
        """Deletes what links have brought for files that are gone. Each is looked at whenever its age has doubled."""
        sql, now = self._ground.sql, self._ground.now_ms()
        due = "repository = ? AND due_ms <= ?"
        for row in sql.all("SELECT DISTINCT repository FROM upload_links WHERE due_ms <= ?", now):
            with self._ground.upkeep(repository := row["repository"], wait=False) as mine:
                if mine:
                    sql.run(
                        "INSERT INTO large_files (repository, oid, size, state, offered_ms) SELECT repository, oid, 0, "
                        f"'doomed', 0 FROM upload_links WHERE {due} ORDER BY oid ON CONFLICT DO NOTHING",
                        *(repository, now),
                    )
                    self.clear_doomed(repository)
                    sql.run(f"DELETE FROM upload_links WHERE {due} AND given_ms < ?", repository, now, now - LANDING_MS)
                    sql.run(f"UPDATE upload_links SET due_ms = ? - given_ms WHERE {due}", 2 * now, repository, now)

    def _decide(self, repository: str, pointer: Pointer, *, up: bool, there: bool, seconds: int) -> Decision:
        if up and there:
            return Decision(pointer)
        if not (up or there):
            return Decision(pointer, error=(404, GONE))
        if up and (found := size_violation(pointer.oid, pointer.size, self._ground.limits)):
            return Decision(pointer, error=(422, f"{found.words} (rule: {found.rule})"))
        key = _key(repository, pointer.oid)
        link = self._ground.objects.link(key, "PUT" if up else "GET", pointer.size, pointer.oid, seconds)
        return Decision(pointer, True, link, seconds)

    def _note_links(self, repository: str, oids: set[str]) -> None:
        if oids:
            now = self._ground.now_ms()
            self._ground.sql.many(
                "INSERT INTO upload_links (repository, oid, given_ms, due_ms) VALUES (?, ?, ?, ?) "
                "ON CONFLICT (repository, oid) DO UPDATE SET given_ms = excluded.given_ms, due_ms = excluded.due_ms",
                [(repository, oid, now, now + LINK_SECONDS * 1000) for oid in sorted(oids)],
            )

    def _offer(self, repository: str, pointers: Sequence[Pointer]) -> None:
        """Each object has its row before its first byte, so that erasing finds it whatever became of the upload."""
        query = "SELECT oid, state FROM large_files WHERE repository = ? AND oid IN"
        sizes = {each.oid: each.size for each in pointers}
        states = {row["oid"]: row["state"] for row in among(self._ground.sql, query, repository, sizes)}
        if "doomed" in states.values() and not self._clear_now(repository):
            raise Unreachable(ERASING)
        if new := sorted(oid for oid in sizes if states.get(oid, "doomed") == "doomed"):
            rows = [(repository, oid, sizes[oid], "offered", self._ground.now_ms()) for oid in new]
            self._ground.sql.many(f"{INSERT} ON CONFLICT DO NOTHING", rows)

    def _clear_now(self, repository: str) -> bool:
        with self._ground.upkeep(repository, wait=False) as mine:
            if mine:
                self.clear_doomed(repository)
            return mine

    def _stored(self, repository: str, pointers: Sequence[Pointer]) -> bool:
        update = (
            "UPDATE large_files SET state = 'stored', size = ? WHERE repository = ? AND oid = ? AND state <> 'doomed'"
        )
        with self._ground.sql.transaction() as statements:
            ordered = sorted(pointers, key=lambda each: each.oid)
            return sum(statements.run(update, each.size, repository, each.oid) for each in ordered) == len(pointers)


def _key(repository: str, oid: str) -> str:
    return f"{repository}/lfs/{oid}"
