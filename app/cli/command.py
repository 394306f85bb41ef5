"""What every command uses: its place in the parser, the daemon, and the terminal.

Commands import their messages inside their functions, so that each pays only for what it uses.
"""

import argparse
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unicodedata import east_asian_width

from app.base.language import tr
from app.base.paths import Paths
from app.base.phrases import in_columns
from app.base.problem import Problem
from app.cli.usage_words import translate_argparse
from app.desktop import session
from app.protocol import launch

if TYPE_CHECKING:
    from app.protocol.client import Client
    from app.protocol.wire import Request, Result

FAILED = 1
WAITING = 3

Options = argparse.Namespace
Run = Callable[["Console", Options], int | None]

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def explained(words: str) -> Callable[[Run], Run]:
    """Gives a command its line in the help."""

    def explain(run: Run) -> Run:
        run.__doc__ = words
        return run

    return explain


class Commands:
    def __init__(self, parser: argparse.ArgumentParser, required: bool) -> None:
        self.parser = parser
        self._choices = parser.add_subparsers(metavar="COMMAND", required=required)

    @classmethod
    def root(cls, name: str, description: str) -> "Commands":
        translate_argparse()
        return cls(_with_json(argparse.ArgumentParser(name, description=description)), required=False)

    def __contains__(self, name: str) -> bool:
        return name in self._choices.choices

    def add(self, name: str, run: Run, *positionals: str) -> argparse.ArgumentParser:
        """Its help is what `explained` gave the function."""
        words = (run.__doc__ or "").splitlines()[0]
        parser = _with_json(self._choices.add_parser(name, help=words, description=words))
        parser.set_defaults(run=run)
        for positional in positionals:
            parser.add_argument(positional, metavar=positional.upper())
        return parser

    def group(self, name: str, words: str, default: Run | None = None) -> "Commands":
        parser = _with_json(self._choices.add_parser(name, help=words, description=words))
        parser.set_defaults(run=default)
        return Commands(parser, required=default is None)


def _with_json(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help=tr("print one JSON value"))
    return parser


def absolute(text: str) -> str:
    """The daemon has another working directory."""
    return str(Path(os.path.expanduser(text)).absolute())  # noqa: PTH111 - pathlib's raises on `~$report.docx`


def text_of(file: str | None) -> str:
    """Without a file, it is read from standard input."""
    content = Path(absolute(file)).read_bytes() if file else sys.stdin.buffer.read()
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise Problem(tr("This is not UTF-8 text. Save it again with the encoding UTF-8.")) from None


class Console:
    def __init__(self, paths: Paths, as_json: bool) -> None:
        self.paths = paths
        self.as_json = as_json
        self.failure: dict[str, Any] = {}
        """The members that this command's JSON has even when it fails."""
        self.interrupted = False
        """Ctrl+C does not always arrive as itself: pydantic makes another error of it while it builds a validator."""
        self._starting = False
        self._client: Client | None = None

    def interrupt(self, *_: object) -> None:
        first, self.interrupted = not self.interrupted, True
        if not (first and self._starting):
            raise KeyboardInterrupt

    def start(self, request: "Request[Result]") -> "Result":
        """A first Ctrl+C only sets `interrupted`: until the reply is here, nobody could stop what this has begun."""
        daemon, self._starting = self.daemon, True
        try:
            return daemon.call(request)
        finally:
            self._starting = False

    @property
    def daemon(self) -> "Client":
        """Starts it if need be."""
        if self._client is None:
            launch.start(self.paths)
            self._client = launch.connect(self.paths)
            if session.kind() != "none":
                from app.protocol.views import JoinDesktop

                here = {name: os.environ[name] for name in session.VARIABLES if name in os.environ}
                self._client.call(JoinDesktop(environment=here))
        return self._client

    def call(self, request: "Request[Result]") -> "Result":
        return self.daemon.call(request)

    def disconnect(self) -> None:
        if self._client:
            self._client.close()
        self._client = None

    def show(self, value: Any, text: str) -> None:
        """Prints the value with --json, and else the text."""
        if self.as_json:
            written = json.dumps(value, ensure_ascii=False, default=lambda model: model.model_dump(mode="json"))
            print(_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", written))  # JSON itself escapes only some
        elif text:
            print(plain(text) if sys.stdout.isatty() else text)

    def table(self, value: Any, rows: Iterable[Sequence[object]], empty: str) -> None:
        cells = [[" ".join(str(cell or "").split()) for cell in row] for row in rows]
        self.show(value, "\n".join(in_columns(cells)) or empty)

    def tell(self, text: str, end: str = "\n") -> None:
        print(plain(text), end=end, file=sys.stderr, flush=True)

    def secret(self, what: str) -> str:
        """From a prompt or standard input, and never from an argument."""
        from getpass import getpass

        return getpass(tr("{prompt}: ", prompt=what[0].upper() + what[1:])) if sys.stdin.isatty() else sys.stdin.read()

    def fail(self, problem: str) -> None:
        self.tell(problem)
        self.show({**self.failure, "error": problem}, "")


def width(text: str) -> int:
    """In a terminal, where a Chinese character takes two columns."""
    return len(text) + sum(east_asian_width(each) in "WF" for each in text)


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def plain(text: str) -> str:
    """Outside text must not steer the terminal."""
    return _CONTROL.sub("", text)
