"""Getting the person's edit of a text: from a file, standard input or their editor."""

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.base.language import tr
from app.base.paths import temporary_prefix
from app.base.problem import Problem
from app.cli.command import absolute
from app.protocol.directives import Directives, Ways

MOST_BYTES = 2**20


@contextmanager
def edit_of(text: str, file: str | None = None) -> Iterator[str]:
    """What was typed into an editor is kept where it cannot be used."""
    if file or not sys.stdin.isatty():
        yield read(file)
        return
    handle, name = tempfile.mkstemp(".md", temporary_prefix())
    with os.fdopen(handle, "w", encoding="utf-8") as copy:
        copy.write(f"{text}\n")
    try:
        _open_editor(name)
        yield read(name)
    except Problem as problem:
        raise Problem(tr("{problem} Your text is in {name}.", problem=problem, name=name)) from None
    Path(name).unlink()


def read(file: str | None) -> str:
    if file in (None, "-"):
        content = sys.stdin.buffer.read(MOST_BYTES + 1)
    else:
        with Path(absolute(file or "")).open("rb") as opened:
            content = opened.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise Problem(tr("This is more than 1 MB, which no profile and no directives are. Is it the right file?"))
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Problem(tr("This is not UTF-8 text. Save it again with the encoding UTF-8."))
    if not text.strip():
        raise Problem(tr("The text is empty, so nothing was changed."))
    return text


def agent_in(ways: Ways, name: str) -> Directives:
    wanted = " ".join(name.casefold().split())
    found = [each for each in ways.directives if wanted in (each.agent.casefold(), each.name.casefold())]
    if len(found) > 1:
        raise Problem(
            tr(
                "Several agents are called {name}. Use an id: {names}.",
                name=name,
                names=", ".join(each.agent for each in found),
            )
        )
    if not found:
        names = ", ".join(each.name for each in ways.directives)
        raise Problem(
            tr("There is no agent {name}. ", name=name)
            + (tr("The team has {names}.", names=names) if names else tr("The team has none yet."))
        )
    return found[0]


def with_text(ways: Ways, agent: Directives, text: str) -> Ways:
    directives = [each.model_copy(update={"text": text}) if each is agent else each for each in ways.directives]
    return ways.model_copy(update={"directives": directives})


def _open_editor(name: str) -> None:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")
    try:
        subprocess.run([*(word.strip('"') for word in shlex.split(editor, posix=os.name != "nt")), name], check=True)
    except (OSError, ValueError, subprocess.CalledProcessError):
        raise Problem(tr("The editor {editor} did not work. Set EDITOR, or use --file.", editor=editor)) from None
