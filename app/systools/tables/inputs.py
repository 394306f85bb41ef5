"""Which files a call means: those that it names, those in a folder or of a pattern, or else those that are attached."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from itertools import takewhile
from pathlib import Path, PurePath
from typing import Any

from app.agent.grants import ATTACHMENT
from app.agent.guard import inside
from app.agent.tools import Scope
from app.base.language import tr
from app.base.paths import printable
from app.base.phrases import system_words
from app.base.problem import Problem
from app.protocol.grants import READ
from app.protocol.tasks import Target

SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".numbers", ".et")
"""Also those that cannot be read, so that a sum is never silently without them."""
MOST_FILES = 1000
MOST_LOOKED_AT = 50_000
WILDCARD = re.compile(r"[*?]")
LOOSELY = re.compile(r"(?!.*[./\\]).*(sheets?|tables?|files?|workbooks?|folder|表|文件)\b.*", re.IGNORECASE)
"""Such as "these expense sheets", which a small model gives in place of leaving the argument out."""


@dataclass
class Inputs:
    scope: Scope
    targets: list[Target] = field(default_factory=list)
    files: dict[Path, bool] = field(default_factory=dict)
    """With whether it was only found in a folder."""
    notes: list[str] = field(default_factory=list)
    obstacle: str = ""
    """It tells of a folder's content, so it is raised only once the call is allowed."""

    @classmethod
    def of(cls, scope: Scope, texts: Sequence[str]) -> "Inputs":
        inputs = cls(scope)
        named = [it for it in texts if it.strip() and (not LOOSELY.fullmatch(it) or os.path.lexists(scope.path(it)))]
        attached = [it.target for it in scope.grants if it.source == ATTACHMENT and it.allows == READ and it.target]
        for text in named or sorted(it for it in attached if it.lower().endswith(SUFFIXES)) or [""]:
            inputs._add(text)
        if len(inputs.files) > MOST_FILES:
            inputs.obstacle = f"At most {MOST_FILES:,} files are read at a time. Name fewer."
        return inputs

    @property
    def title(self) -> str:
        names = [Path(each.name).name for each in self.targets]
        return ", ".join(names) if len(names) < 3 else tr("{count} files", count=len(names))

    def request(self) -> dict[str, Any]:
        names = [path.name for path in self.files]
        files = [
            {"path": str(path), "name": printable(self._name(path, names)), "in_folder": in_folder}
            for path, in_folder in self.files.items()
        ]
        return {"files": files, "notes": list(dict.fromkeys(self.notes))}

    def _name(self, path: Path, names: list[str]) -> str:
        return path.name if names.count(path.name) == 1 else self.scope.shown(path)

    def _add(self, text: str) -> None:
        parts = PurePath(text).parts
        fixed = list(takewhile(lambda part: not WILDCARD.search(part), parts))
        pattern = parts[len(fixed) :]
        if ".." in pattern:
            raise Problem(f"A pattern cannot lead upwards, as {text} does.")
        for root in self.scope.folders(str(PurePath(*fixed))):
            if not pattern and not root.is_dir():
                self.targets.append(Target(kind="file", name=str(root)))
                self.files[root] = False
                continue
            self.targets.append(Target(kind="folder", name=str(root)))
            try:
                found = list(self._find(root, root, pattern or ("*",), iter(range(MOST_LOOKED_AT))))
            except OSError as error:
                self.obstacle = tr(
                    "{filename} could not be listed: {strerror}.",
                    filename=printable(str(error.filename)),
                    strerror=system_words(error),
                )
                continue
            except Problem as problem:
                self.obstacle = str(problem)
                continue
            self.files = {**self.files, **dict.fromkeys(found, True), **self.files}
            if not found:
                self.obstacle = (
                    f"There is no CSV or Excel file in {root.joinpath(*pattern)}. {' '.join(self.notes)}".strip()
                )

    def _find(
        self, root: Path, folder: Path, pattern: Sequence[str], budget: Iterator[int], below: bool = False
    ) -> Iterator[Path]:
        first, *rest = pattern
        if first == "**":
            yield from self._find(root, folder, rest or ["*"], budget, below=True)
        passed = []
        for entry in sorted(folder.iterdir(), key=_natural):
            if next(budget, None) is None:
                raise Problem(f"{root} holds too many files to look through. Name a smaller folder.")
            if entry.name.startswith((".", "~$")) or not fnmatch(
                entry.name.casefold(), first.casefold().replace("[", "[[]")
            ):
                continue
            path, deeper = Path(os.path.realpath(entry)), pattern if first == "**" else rest
            is_table = not deeper and (entry.suffix.lower() in SUFFIXES or "." in first.rstrip(".*"))
            if not inside(path, root):
                self.notes += [
                    f"{printable(entry.name)}: Left out, as it is a link that leads out of the folder."
                ] * is_table
            elif self.scope.guard.protects(path):
                self.notes += ["What is marked local only was left out."] * (
                    is_table and self.scope.guard.unseen.holds(path)
                )
            elif not path.is_dir():
                yield from [path] * is_table
            elif deeper and not entry.is_symlink():
                yield from self._find(root, path, deeper, budget)
            elif folder == root and first == "*" and not below:
                passed.append(printable(entry.name))
        if passed:
            self.notes.append(f"Subfolders were not read ({', '.join(passed[:5])}). The pattern **/* reads them.")


def _natural(path: Path) -> list[tuple[int, str]]:
    """2 before 10."""
    return [(int(it), "") if it.isdecimal() else (-1, it) for it in re.split(r"(\d+)", path.name.casefold())]
