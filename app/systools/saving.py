"""Putting a file that the workshop makes in its place: recorded first, whole or not at all, and shown as a card."""

import asyncio
import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from app.agent.changes import Change
from app.agent.guard import runs_code
from app.agent.tools import Action, Result, Scope
from app.agent.versions import LARGEST_HASHED, MISSING, standing_at, version, version_now
from app.base.durable import replacing
from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem
from app.documents.workshop import Workshop
from app.protocol.conversations import Made
from app.protocol.messages import Marks
from app.protocol.tasks import Target
from app.systools.tracking import Tracking


class Outcome(BaseModel):
    """What a job that makes a file gives."""

    about: str = ""
    preview: str = ""
    """See `Made`."""
    text: str = ""
    """What else the model should know."""
    loses: str = ""
    """For an edit: what the new file lacks of the old one, such as "its signature". It is then saved as a copy."""


@dataclass(frozen=True)
class Saving:
    """A tool that uses it takes `tracking.check` as its check."""

    tracking: Tracking
    workshop: Workshop
    seconds: Callable[[], float]

    async def create(
        self,
        scope: Scope,
        wanted: Path,
        job: str,
        request: dict[str, Any],
        sources: Sequence[Path] = (),
        preview: str = "",
        remark: str = "",
    ) -> Action:
        """It replaces only what this conversation made and nobody has changed since. Else the name gets a number."""
        action = await self._action(scope, await self.free(scope, wanted), job, request, sources, preview, False)

        async def run() -> Result:
            result = await action.run()
            return result.model_copy(update={"text": f"{result.text} {remark}".strip()})

        return replace(action, run=run)

    async def edit(
        self,
        scope: Scope,
        file: Path,
        job: str,
        request: dict[str, Any],
        sources: Sequence[Path] = (),
        preview: str = "",
    ) -> Action:
        """The job finds the file under `request["path"]`."""
        if not file.is_file():
            raise Problem(tr("There is no file {file}.", file=file))
        check_writable(file)
        if self.tracking.seen.version(scope.run, file) not in (None, await version(file)):
            raise changed_meanwhile(file)
        return await self._action(scope, file, job, {**request, "path": str(file)}, sources, preview, True)

    async def free(self, scope: Scope, wanted: Path) -> Path:
        for number in count(1):
            file = wanted if number == 1 else wanted.with_stem(f"{wanted.stem} ({number})")
            if not os.path.lexists(file) or await self._is_own(scope, file):
                return file
        raise AssertionError

    async def _put(self, scope: Scope, file: Path, before: str, new: Path) -> str:
        """Gives the new version."""
        change = Change(str(file), before, await version(new))
        if before != MISSING:
            change = await asyncio.to_thread(with_copy, change, self.tracking.kept.keeper(scope.run))
        await self.tracking.make(scope, change, partial(_replace, file, before, new))
        return change.after

    async def _is_own(self, scope: Scope, file: Path) -> bool:
        made = [each.change for each in self.tracking.changes.at(file) if each.state == "made"]
        if not (made and made[-1].before == MISSING and not made[-1].to and file.is_file()):
            return False
        return await version(file) == made[0].after == self.tracking.seen.version(scope.run, file)

    async def _action(
        self,
        scope: Scope,
        file: Path,
        job: str,
        request: dict[str, Any],
        sources: Sequence[Path],
        preview: str,
        edit: bool,
    ) -> Action:
        before = await version(file)
        taken_from = " ".join(map(standing_at, sources))

        async def run() -> Result:
            async with self.workshop.making(job, request, scope.run.progress, file.suffix) as (reply, new):
                outcome, place, old = Outcome(**reply), file, before
                words = f"Saved {file}."
                if edit and outcome.loses:
                    place = await self.free(scope, file.with_stem(f"{file.stem} (edited)"))
                    if (old := await version(place)) != MISSING:
                        raise Problem(
                            f"Nothing was changed. The earlier changes are in {place}, so make this one there."
                        )
                    outcome.about = tr("A copy, without {loses}", loses=outcome.loses)
                    words = (
                        f"Saved a copy as {place}, since it lacks {outcome.loses}. The original is as it was. Say so."
                    )
                elif edit and is_open(file):
                    words += " It is open in another program, and saving it there would undo this. Say so."
                after = await self._put(scope, place, old, new)
            return Result(
                text=f"{words} {outcome.text}".strip(),
                marks=Marks(outside_text=bool(outcome.text and (edit or sources))),
                state=f"{after if place == file else before} {taken_from}",
                files=[Made(path=str(place), about=outcome.about, preview=outcome.preview)],
            )

        return Action(
            tr("Create {name}", name=file.name) if before == MISSING else tr("Change {name}", name=file.name),
            [
                Target(kind="file", name=str(file), runs_code=runs_code(file)),
                *(Target(kind="file", name=str(each), only_read=True) for each in sources),
            ],
            run,
            preview=preview,
            state=f"{before} {taken_from}",
            undoable=True,
            seconds=self.seconds(),
        )


def check_writable(file: Path) -> None:
    if not os.access(file, os.W_OK) or not file.stat().st_mode & 0o222:
        raise Problem(tr("{name} is read-only.", name=file.name))


def is_open(file: Path) -> bool:
    """Office programs put a lock file beside a document. One that crashed leaves it there."""
    name = file.name
    locks = (f".~lock.{name}#", f"~${name}", f"~${name[1:]}", f"~${name[2:]}")
    return any(os.path.lexists(file.parent / each) for each in locks)


def with_copy(change: Change, keep: Callable[[Path], str]) -> Change:
    file = Path(change.path)
    try:
        found, kept = file.stat(), keep(file)
    except OSError as error:
        raise Problem(
            tr(
                "{name} was not written, since no copy of it could be kept: {strerror}.",
                name=file.name,
                strerror=system_words(error),
            )
        ) from None
    return replace(change, kept=kept, mode=found.st_mode, modified=found.st_mtime_ns)


def changed_meanwhile(file: Path) -> Problem:
    return Problem(
        f"{file.name} has changed since it was last read or written here, so it was left alone. Read it again."
    )


def replace_with(file: Path, before: str, write: Callable[[Any], object]) -> None:
    if Path(os.path.realpath(file)) != file:
        raise changed_meanwhile(file)
    with replacing(file) as partial_file:
        write(partial_file)
        if version_now(file) != before:
            raise changed_meanwhile(file)


def _replace(file: Path, before: str, new: Path) -> None:
    with new.open("rb") as source:
        replace_with(file, before, partial(shutil.copyfileobj, source))
    found = new.stat()
    if found.st_size > LARGEST_HASHED:  # it goes by its time, which was recorded
        os.utime(file, ns=(found.st_atime_ns, found.st_mtime_ns))
