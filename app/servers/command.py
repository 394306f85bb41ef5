"""What the servers' own commands share. Secrets come from a variable, the keyring, a prompt or standard input."""

import argparse
import asyncio
import getpass
import inspect
import json
import logging
import os
import sys
from collections.abc import Callable, Collection
from typing import Any

from app.base.language import tr
from app.base.paths import Paths
from app.base.problem import Problem
from app.identity.keyring import in_keyring

INTERRUPTED = 130


class Kept:
    """One secret of a server. Its variable comes first, so under the daemon the keyring is never asked."""

    def __init__(self, variable: str) -> None:
        self._variable = variable
        self._entry = f"deskhand-{Paths.find().scope}", f"servers/{variable}"

    async def get(self) -> str:
        return os.environ[self._variable].strip() if self._variable in os.environ else await self.stored()

    async def stored(self) -> str:
        return await in_keyring(lambda keyring: keyring.get_password(*self._entry)) or ""

    async def set(self, value: str) -> None:
        """An empty one removes it."""
        if value:
            await in_keyring(lambda keyring: keyring.set_password(*self._entry, value))
        elif await self.stored():
            await in_keyring(lambda keyring: keyring.delete_password(*self._entry))


class Command:
    """Without a verb, it serves."""

    def __init__(self, name: str, about: str, serve: Callable[[argparse.Namespace], None]) -> None:
        self._parser = argparse.ArgumentParser(
            prog=name, description=tr("{about} With no command, it serves on stdio.", about=about)
        )
        self._parser.set_defaults(run=serve, json=False)
        self._verbs = self._parser.add_subparsers(metavar="COMMAND")

    def add(self, name: str, about: str, run: Callable[[argparse.Namespace], Any]) -> argparse.ArgumentParser:
        parser = self._verbs.add_parser(name, help=about, description=about)
        parser.add_argument("--json", action="store_true", help=tr("print JSON"))
        parser.set_defaults(run=run)
        return parser

    def run(self, secrets: Collection[str]) -> int:
        options = self._parser.parse_args()
        for library in ("httpx2", "httpcore2", "slack_sdk"):  # they log addresses and bodies
            logging.getLogger(library).setLevel(logging.CRITICAL)
        try:
            if inspect.iscoroutine(work := options.run(options)):
                asyncio.run(work)
        except Problem as problem:
            words = hidden(str(problem), secrets)
            print(json.dumps({"error": words}) if options.json else words, file=None if options.json else sys.stderr)
            return 1
        except KeyboardInterrupt:
            return INTERRUPTED
        return 0


def show(options: argparse.Namespace, value: dict[str, Any], words: str) -> None:
    print(json.dumps(value) if options.json else words, flush=True)


def asked(what: str) -> str:
    piped = not sys.stdin.isatty()
    return (sys.stdin.buffer.read().decode("utf-8-sig", "replace") if piped else getpass.getpass(f"{what}: ")).strip()


def hidden(text: str, secrets: Collection[str]) -> str:
    for secret in filter(None, secrets):
        text = text.replace(secret, "***")
    return text
