"""The tool that writes a file, and keeps what it replaces."""

import asyncio
import difflib
import os
from dataclasses import dataclass
from pathlib import Path

from app.agent.guard import runs_code
from app.agent.seen import SeenFiles
from app.agent.tools import Action, Result, Scope, Tool
from app.base.database import Database
from app.base.durable import write_durably
from app.base.paths import make_private
from app.base.problem import Problem
from app.documents.formats import BINARY_SUFFIXES
from app.protocol.messages import Marks
from app.protocol.tasks import Effect, Target
from app.systools.versions import LARGEST_HASHED, MISSING, version_now, version_of_bytes

MOST_LINES_COMPARED = 2000
"""Finding the smallest diff takes quadratic time, so longer files are shown as replaced whole."""


@dataclass(frozen=True)
class Writing:
    database: Database
    seen: SeenFiles
    kept: Path

    def tools(self) -> list[Tool]:
        return [Tool(Effect.WRITE, self.write_file)]

    async def write_file(self, scope: Scope, path: str, content: str) -> Action:
        """Save text to a file, replacing all that it held."""
        file, new = scope.path(path), content.encode()
        old = await asyncio.to_thread(_replaceable_bytes, file)
        before, after = MISSING if old is None else version_of_bytes(old), version_of_bytes(new)
        conversation = scope.run.conversation
        if before != after and self.seen.version(conversation, file) not in (None, before):
            raise _changed(file)

        async def run() -> Result:
            self.database.run(
                "INSERT INTO changes VALUES (?, ?, ?, ?, ?)",
                *(scope.run.id, scope.step, str(file), None if old is None else before, after),
            )
            await asyncio.to_thread(_replace, file, old, before, new, self.kept / (conversation or scope.run.id))
            self.seen.note(conversation, file, after)
            return Result(text=f"Saved {file}.", marks=Marks(), state=after)

        return Action(
            title=f"{'Create' if old is None else 'Change'} {file.name}",
            targets=[Target(kind="file", name=str(file), runs_code=runs_code(file) or runs_code(scope.base / path))],
            run=run,
            preview=await asyncio.to_thread(_diff, (old or b"").decode(errors="replace"), content),
            diff=True,
            state=before,
        )


def _replaceable_bytes(file: Path) -> bytes | None:
    if file.suffix.lower() in BINARY_SUFFIXES:
        raise Problem(
            f"A {file.suffix} file is not plain text, and this would break it. Write a .txt, .md or .csv file."
        )
    if not file.exists():
        return None
    if not file.is_file():
        raise Problem(f"{file} is not a file.")
    if file.stat().st_size > LARGEST_HASHED:
        raise Problem(f"{file.name} is larger than the {LARGEST_HASHED // 2**20} MB that Deskhand replaces.")
    if not os.access(file, os.W_OK) or not file.stat().st_mode & 0o222:
        raise Problem(f"{file.name} is read-only.")
    return file.read_bytes()


def _replace(file: Path, old: bytes | None, before: str, new: bytes, kept: Path) -> None:
    try:
        if old is not None:
            make_private(kept)
            write_durably(kept / before, old)
        file.parent.mkdir(parents=True, exist_ok=True)
        if Path(os.path.realpath(file)) != file or version_now(file) != before:
            raise _changed(file)
        write_durably(file, new)
    except OSError as error:
        if version_now(file) != before:
            raise  # it may have been written, so the outcome is unknown
        raise Problem(f"{file.name} was not written: {error.strerror}.") from None


def _changed(file: Path) -> Problem:
    return Problem(
        f"{file.name} has changed since it was last read or written here, so it was left alone. Read it again."
    )


def _diff(old: str, new: str) -> str:
    before, after = old.splitlines(), new.splitlines()
    if max(len(before), len(after)) > MOST_LINES_COMPARED:
        return "\n".join([f"All {len(before)} lines are replaced by these:", *(f"+{line}" for line in after)])
    return "\n".join(list(difflib.unified_diff(before, after, lineterm=""))[2:])
