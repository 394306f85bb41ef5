"""A push: wait for the turn, take the pack into quarantine, check it, make it durable, and only then move the head."""

import re
import secrets
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from app.base.language import tr
from app.forge.cell import checks, ledger
from app.forge.cell.commits import TOO_MANY, Commit, read_commits, refusal
from app.forge.cell.ground import Ground, State
from app.forge.cell.large import Large
from app.forge.cell.names import Names
from app.forge.cell.turns import Turns
from app.forge.disk import make_durably
from app.forge.git import GitFailed, GitStopped, git
from app.forge.terms import MB, Access, Breach, NotAllowed, Unreachable
from app.forge.watch import Bounds
from app.protocol.forge import Change

OBJECT_ID = re.compile("[0-9a-f]{40}")
EDITS_A_FILE = 5
"""Moving every file of a full project takes two edits each, and its folders take some."""
FEWEST_EDITS = 100_000
CHECK_SECONDS, CHECK_BYTES, BYTES_AN_EDIT = 120, 256 * MB, 1000
"""For each Git process of a push. It gets a second more for each MB of the pack, and room for each edit it may make."""
LISTED_AT_ONCE = 4
"""Git lists a commit's changes in memory before it shows one, and trees that repeat themselves take all it may have."""
# The contract refuses these too, and names the file.
LEFT_TO_THE_CONTRACT = ("hasDot", "hasDotdot", "hasDotgit", "gitmodulesSymlink", "gitmodulesBlob")
STRICT = "--strict=" + ",".join(f"{check}=ignore" for check in LEFT_TO_THE_CONTRACT)
DISK_TROUBLE = re.compile("No space left|quota exceeded|Input/output error|Read-only file system|Permission denied")


@dataclass(frozen=True)
class Push:
    access: Access
    base: str
    commit: str
    key: str
    stock: bool = False
    """It comes from Git itself, and so maybe from a clone that holds erased history."""


class Pushes:
    def __init__(self, ground: Ground, large: Large, turns: Turns, heard: Callable[[Access, State, int], None]) -> None:
        """`heard` gets the state before each accepted push, and the number after it."""
        self._ground = ground
        self._large = large
        self._turns = turns
        self._heard = heard
        self._listing = threading.Semaphore(LISTED_AT_ONCE)
        self._most_edits = max(FEWEST_EDITS, EDITS_A_FILE * ground.limits.files)

    def push(self, push: Push, pack: Iterable[bytes]) -> Change:
        access = push.access
        access.to_write()
        if not all(OBJECT_ID.fullmatch(id) for id in (push.commit, push.base or push.commit)):
            raise refusal("malformed", "It does not name its commits by their SHA-1.")
        holder = ledger.push_key(access, push.key) or access.holder or secrets.token_hex(8)
        with self._ground.shelf(self._ground.state(access.repository)).room() as room:
            self._spool(pack, room / "pack")
            try:
                return self._in_turn(push, holder, room / "pack")
            except (Breach, NotAllowed):
                self._turns.leave(self._ground.sql, access.repository, holder)
                raise

    def _in_turn(self, push: Push, holder: str, pack: Path) -> Change:
        ground, repository = self._ground, push.access.repository
        line = self._turns.line(repository)
        free, waited = line[:1] in ([], [holder]), False
        while True:
            # In this order, a twin of this push that is accepted meanwhile is either found or makes this one stale.
            state = ground.state(repository)
            if done := ledger.accepted(ground.sql, push.access, push.key):
                self._turns.leave(ground.sql, repository, holder)
                return done
            if free and state.head == push.base:
                if waited:
                    self._turns.grant(repository, holder)
                if change := self._attempt(push, holder, state, pack):
                    self._heard(push.access, state, change.number)
                    return change
                free = waited = False
            elif waited:
                if free:
                    self._turns.grant(repository, holder)
                raise state.stale()
            else:
                free, waited = self._turns.wait(repository, holder), True

    def _attempt(self, push: Push, holder: str, state: State, pack: Path) -> Change | None:
        """None if it lost the race."""
        ground, shelf = self._ground, self._ground.shelf(state)
        try:
            if not state.head:
                self._begin(push.access, state)
            shelf.need(state.live)
            with shelf.scratch(state.live) as scratch:
                seconds = CHECK_SECONDS + pack.stat().st_size / MB
                bounds = Bounds(seconds, CHECK_BYTES + BYTES_AN_EDIT * self._most_edits)
                commits = self._take(push, scratch, pack, bounds)
                if push.stock and state.erasures:
                    checks.check_erased(ground, state, commits)
                names = checks.check(ground, self._large, state, scratch, commits, bounds)
                shelf.admit(scratch / "objects/pack", state.live)
        except (Breach, GitFailed, OSError, Unreachable):
            # What it was checked against has changed, or has been erased from under it.
            if ground.state(state.id).moved_from(state):
                return None
            raise
        push.access.to_write(afresh=True)
        return self._swap(push, holder, state, commits, names)

    def _swap(self, push: Push, holder: str, state: State, commits: list[Commit], names: Names) -> Change | None:
        with self._ground.sql.transaction() as statements:
            if not statements.run(
                "UPDATE repositories SET head = ?, number = ?, files = ?, bytes = ? "
                "WHERE id = ? AND number = ? AND live = ? AND dropped = 0",
                *(push.commit, state.number + len(commits), names.files, names.bytes),
                *(state.id, state.number, state.live),
            ):
                return None
            names.store(statements)
            self._turns.leave(statements, state.id, holder)
            return ledger.record(statements, push.access, state.number, commits, push.key, self._ground.now_ms())

    def _begin(self, access: Access, state: State) -> None:
        make_durably(self._ground.shelf(state).packs(state.live))
        self._ground.sql.run(
            "INSERT INTO repositories (id, kind) VALUES (?, ?) ON CONFLICT DO NOTHING", state.id, access.kind
        )

    def _take(self, push: Push, scratch: Path, pack: Path, bounds: Bounds) -> list[Commit]:
        """`index-pack --strict` is the step of receive-pack that takes a pack, and proves that all it names is there.

        Stores hold only whole histories, so the walk over every tree of the project that would follow is not needed.
        """
        limits = self._ground.limits
        largest = {"GIT_ALLOC_LIMIT": str(int(max(256, 2 * limits.plain_file_mb) * MB))}
        try:
            command = ("-c", "core.bigFileThreshold=16m", "index-pack", "--stdin", "--fix-thin", STRICT, "--threads=1")
            git(scratch, *command, given=pack, env=largest, bounds=bounds)
            with self._listing:
                commits = read_commits(scratch, push.base, push.commit, self._most_edits, bounds)
        except GitFailed as error:
            if isinstance(error, GitStopped) and error.bound == "memory":
                raise refusal("file-count", TOO_MANY) from error
            ended = error.status < 0 and "BUG: zlib" not in error.said  # Git aborts at some damaged objects
            if ended or DISK_TROUBLE.search(error.said):
                raise Unreachable(tr("The forge could not store this push. {error}", error=error)) from error
            said = " ".join(error.said.split())[-300:]
            raise refusal("malformed", tr("Git finds it damaged or incomplete ({said}).", said=said)) from error
        if not commits:
            raise refusal(
                "linear-history", tr("It adds no commit to the project's history, which cannot be wound back.")
            )
        checks.check_line(push.base, push.commit, commits)
        return commits

    def _spool(self, chunks: Iterable[bytes], to: Path) -> None:
        """All of it is here before the turn begins, so a slow line holds nobody up."""
        most = self._ground.limits.push_mb
        with to.open("wb") as file:
            for chunk in chunks:
                if file.tell() + len(chunk) > most * MB:
                    raise refusal(
                        "push-size", tr("One push may bring {most:,g} MB beside LFS. Save it in parts.", most=most)
                    )
                file.write(chunk)
