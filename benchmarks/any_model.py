"""An installation on the built-in model, or on one that the command line names."""

import argparse
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support.installation import Installation
from tests.support.x11 import virtual_desktop


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, help="settings with the model")
    parser.add_argument("--model")
    parser.add_argument("--key-from", metavar="VARIABLE", help="the environment variable with the model's key")


@contextmanager
def installed(options: argparse.Namespace) -> Iterator[Installation]:
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        desktop = stack.enter_context(virtual_desktop(VD_TRAY="none")) if options.key_from else {}
        environment = {name: value for name, value in desktop.items() if name != "DISPLAY"}  # for its keyring
        deskhand = stack.enter_context(Installation(scratch, environment))
        deskhand.configure(options.config.read_text() if options.config else "")
        if options.key_from:
            deskhand.run("model", "key", options.model, input=os.environ[options.key_from])
        if not options.config:
            deskhand.run("model", "download", seconds=7200)
        yield deskhand
