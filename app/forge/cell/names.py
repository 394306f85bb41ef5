"""The head's files and folders as a push changes them. Only the names that it touches are read."""

from collections.abc import Iterable, Iterator, Sequence

from app.forge.cell.commits import Edit
from app.forge.cell.ground import State, among
from app.forge.contract import fold, twin
from app.forge.storage import Statements
from app.protocol.forge import Violation


class Names:
    def __init__(self, statements: Statements, state: State, edits: Iterable[Edit]) -> None:
        self._repository = state.id
        self.files, self.bytes = state.files, state.bytes
        wanted = {fold(edit.path) for edit in edits}
        rows = among(
            statements, "SELECT fold, path, size FROM names WHERE repository = ? AND fold IN", state.id, wanted
        )
        self._before = {row["fold"]: (row["path"], row["size"]) for row in rows}
        self._now = dict(self._before)

    def apply(self, edits: Sequence[Edit]) -> Iterator[Violation]:
        """One commit's edits. What goes is taken away first, so that a name can change its case."""
        for edit in edits:
            if edit.old and (gone := self._now.pop(fold(edit.path), None)):
                self.files -= not edit.folder
                self.bytes -= gone[1]
        for edit in edits:
            if not edit.new:
                continue
            if other := self._now.get(key := fold(edit.path)):
                yield twin(edit.path, other[0])
                continue
            self._now[key] = (edit.path, edit.size)
            self.files += not edit.folder
            self.bytes += edit.size

    def store(self, statements: Statements) -> None:
        gone = [(self._repository, key) for key in self._before.keys() - self._now.keys()]
        new = [(self._repository, key, *name) for key, name in self._now.items() if self._before.get(key) != name]
        if gone:
            statements.many("DELETE FROM names WHERE repository = ? AND fold = ?", gone)
        if new:
            statements.many(
                "INSERT INTO names (repository, fold, path, size) VALUES (?, ?, ?, ?) "
                "ON CONFLICT (repository, fold) DO UPDATE SET path = excluded.path, size = excluded.size",
                new,
            )
