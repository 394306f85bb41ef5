"""The tools that write a text file, and keep what they replace."""

import asyncio
import codecs
import difflib
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from app.agent.changes import Change
from app.agent.guard import runs_code
from app.agent.passages import tokens
from app.agent.tools import Action, Result, Scope, Tool, WrongTool
from app.agent.versions import LARGEST_HASHED, MISSING, version_of_bytes
from app.base.encoding import guess
from app.base.language import tr
from app.base.problem import Problem
from app.documents.formats import BINARY_SUFFIXES, MARKUP
from app.protocol.conversations import Made
from app.protocol.messages import Marks
from app.protocol.tasks import Effect, Target
from app.systools.saving import changed_meanwhile, check_writable, replace_with, with_copy
from app.systools.tracking import Tracking

MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
LONGEST_PREVIEW = 1500
PREVIEW_LINES = 14
MOST_LINES_COMPARED = 2000
"""Finding the smallest diff takes quadratic time, so longer files are shown as replaced whole."""
OTHER_TOOLS = {
    ".docx": "Call create_document(path, content) with Markdown, or edit_document(path, old, new) to change one.",
    ".pdf": "Call create_document(path, content) with Markdown.",
    ".pptx": "Call create_slides(path, content) with Markdown, or edit_document(path, old, new) to change one.",
    ".xlsx": "Call create_workbook(path, rows), or edit_workbook(path, cells) to change one.",
}


@dataclass(frozen=True)
class Writing:
    tracking: Tracking

    def tools(self) -> list[Tool]:
        return [Tool(Effect.WRITE, self.write_file, self.tracking.check)]

    async def write_file(self, scope: Scope, path: str, content: str) -> Action:
        """Save text to a file, replacing all that it held."""
        return await self._write(scope, path, content, adding=False)

    async def add_to_file(self, scope: Scope, path: str, lines: str) -> Action:
        """Add lines at the end of a text file, and keep all that it holds."""
        if not lines.strip():
            raise Problem("Give the lines to add.")
        return await self._write(scope, path, lines, adding=True)

    async def _write(self, scope: Scope, path: str, given: str, adding: bool) -> Action:
        file = scope.path(path)
        old = await asyncio.to_thread(_replaceable_bytes, file)
        old_text, content, new = await asyncio.to_thread(_written, file, old or b"", given, adding)
        before, after = MISSING if old is None else version_of_bytes(old), version_of_bytes(new)
        seen = self.tracking.seen
        if before not in (after, MISSING) and seen.version(scope.run, file) not in (None, before):
            raise changed_meanwhile(file)
        shorter = len(content) < 0.9 * len(old_text)
        if shorter and scope.site.folder and seen.only_glimpsed(scope.run, file):
            raise Problem(
                f"Only a part of {file.name} was read here, and this would drop the rest. Call read_file first."
            )

        async def run() -> Result:
            change = Change(str(file), before, after)
            if before == after:
                seen.note(scope.run, file, after)
                return Result(text=f"{file} holds exactly this already.", marks=Marks(), state=after)
            if old is not None:
                change = await asyncio.to_thread(with_copy, change, self.tracking.kept.keeper(scope.run))
            await self.tracking.make(scope, change, partial(replace_with, file, before, lambda out: out.write(new)))
            return Result(text=f"Saved {file}.", marks=Marks(), state=after, files=[_card(file, given)])

        target = Target(kind="file", name=str(file), runs_code=runs_code(file) or runs_code(scope.base / path))
        if old and not adding and (read := seen.document(scope.run, file)):
            if file.suffix.lower() in MARKUP:
                target.caution = tr(
                    "The model saw only this file's text, so its layout, links and attachments may be lost."
                )
            elif tokens(read.text) > scope.room and len(content) < 0.9 * len(read.text):
                target.caution = tr("This makes a long file shorter, and the model may have seen only a part of it.")
        changing = tr("Add to {name}", name=file.name) if adding else tr("Change {name}", name=file.name)
        return Action(
            title=tr("Create {name}", name=file.name) if old is None else changing,
            targets=[target],
            run=run,
            preview=await asyncio.to_thread(_diff, "" if adding else old_text, given),
            diff=True,
            state=before,
            key=given,
            undoable=True,
        )


def _replaceable_bytes(file: Path) -> bytes | None:
    if file.suffix.lower() in BINARY_SUFFIXES:
        instead = OTHER_TOOLS.get(file.suffix.lower(), "Write a .txt, .md or .csv file.")
        words = f"A {file.suffix} file is not plain text, and this would break it. {instead}"
        raise WrongTool(words, re.findall(r"[a-z]+_[a-z]+", instead))
    if not file.exists():
        return None
    if not file.is_file():
        raise Problem(tr("{file} is not a file.", file=file))
    if file.stat().st_size > LARGEST_HASHED:
        raise Problem(
            tr(
                "{name} is larger than the {largest_hashed} MB that Deskhand replaces.",
                name=file.name,
                largest_hashed=LARGEST_HASHED // 2**20,
            )
        )
    check_writable(file)
    return file.read_bytes()


@dataclass(frozen=True)
class _Old:
    """A file's text, with the encoding and line ends that the programs which open it expect."""

    text: str
    mark: bytes
    encoding: str

    @classmethod
    def of(cls, old: bytes) -> "_Old":
        mark, encoding = next(((mark, name) for mark, name in MARKS.items() if old.startswith(mark)), (b"", "utf-8"))
        text = old.removeprefix(mark).decode(encoding, errors="replace")
        if not mark and text.encode() != old:
            encoding = guess(old)[0] or encoding
            text = old.decode(encoding, errors="replace")
        return cls(text, mark, encoding)

    def in_its_form(self, content: str) -> bytes:
        if "\r\n" in self.text and "\r" not in content:
            content = content.replace("\n", "\r\n")
        try:
            return self.mark + content.removeprefix("\ufeff").encode(self.encoding)
        except UnicodeEncodeError:  # the old encoding lacks a letter
            return content.encode("utf-8-sig")


def _written(file: Path, old: bytes, given: str, adding: bool) -> tuple[str, str, bytes]:
    """The old text, the new one, and its bytes."""
    was, content = _Old.of(old), given
    if adding:
        if was.in_its_form(was.text) != old:
            raise Problem(tr("{name} holds bytes that are no text, so nothing is added to it.", name=file.name))
        end = "\r\n" if "\r\n" in was.text else "\n"
        more = "".join(line + end for line in re.split(r"\r?\n", given.rstrip("\r\n")))
        content = was.text + end * bool(was.text and not was.text.endswith("\n")) + more
    return was.text, content, was.in_its_form(content)


def _card(file: Path, content: str) -> Made:
    start = content[:LONGEST_PREVIEW].splitlines()[:PREVIEW_LINES]
    return Made(path=str(file), preview="\n".join(start if file.suffix == ".md" else (f"    {it}" for it in start)))


def _diff(old: str, new: str) -> str:
    before, after = old.splitlines(), new.splitlines()
    if max(len(before), len(after)) > MOST_LINES_COMPARED:
        return "\n".join(
            [tr("All {count} lines are replaced by these:", count=len(before)), *(f"+{line}" for line in after)]
        )
    return "\n".join(list(difflib.unified_diff(before, after, lineterm=""))[2:])
