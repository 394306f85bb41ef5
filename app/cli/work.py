"""Commands that hand over work."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from app.base.language import tr
from app.cli.command import Commands, Console, Options, absolute, explained

if TYPE_CHECKING:
    from app.protocol.conversations import Ask, Summarize


def register(commands: Commands) -> None:
    parser = commands.add("ask", ask, "text")
    parser.add_argument("--file", action="append", default=[], metavar="F", help=tr("attach a file"))
    parser.add_argument("--folder", metavar="DIR", help=tr("grant a folder for this task; relative paths start there"))
    parser.add_argument("--allow", action="append", default=[], metavar="TOOL", help=tr("approve a tool for this task"))
    parser.add_argument(
        "--mode",
        choices=["chat", "plan", "team"],
        default="chat",
        help=tr("plan: you approve its steps first; team: a reviewer checks the work"),
    )
    _add_task_options(parser)
    parser = commands.add("summarize", summarize)
    parser.add_argument("file", nargs="+", metavar="FILE")
    _add_task_options(parser)
    commands.add("extract", extract, "file")


def _add_task_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", metavar="M", help=tr("a name from `deskhand model list`, or auto"))
    parser.add_argument("--conversation", metavar="ID", help=tr("go on in this conversation"))
    parser.add_argument("--project", metavar="P", help=tr("work and save in this project, named by its name or folder"))
    parser.add_argument("--local-only", action="store_true", help=tr("keep the conversation on this computer"))
    parser.add_argument("--detach", action="store_true", help=tr("print the task's id and do not wait"))


@explained(tr("Ask a question, or hand over a task."))
def ask(console: Console, options: Options) -> int:
    from app.protocol.conversations import Ask

    folder = absolute(options.folder) if options.folder else None
    return _submit(console, options, Ask(text=options.text, folder=folder, allow=options.allow, mode=options.mode))


@explained(tr("Summarise files, as a drop on the window does."))
def summarize(console: Console, options: Options) -> int:
    from app.protocol.conversations import Summarize

    return _submit(console, options, Summarize())


@explained(tr("Print a file's text as the assistant reads it."))
def extract(console: Console, options: Options) -> None:
    from app.protocol.documents import Extract

    document = console.call(Extract(path=absolute(options.file)))
    console.show({**dict(document), "text": document.text}, document.text)
    for note in document.notes:
        console.tell(note)


def project_named(text: str) -> str:
    """A bare word is a project's name, and anything else a path in one of its folders."""
    is_path = text in (".", "..") or (Path(text).name != text and Path(text).expanduser().exists())
    return absolute(text) if is_path else text


def _submit(console: Console, options: Options, request: "Ask | Summarize") -> int:
    from app.cli.follow import hand_over
    from app.protocol.conversations import Attachment

    request.attachments = [Attachment.of(Path(absolute(file))) for file in options.file]
    request.model, request.conversation, request.local_only = options.model, options.conversation, options.local_only
    request.project = options.project and project_named(options.project)
    return hand_over(console, request, options.detach)
