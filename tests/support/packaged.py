"""The folders of the Debian package, with this checkout's Python as each version's program."""

import sys
from itertools import count
from pathlib import Path


class Packaged:
    def __init__(self, folder):
        self.running = folder / "opt/deskhand/running"
        self.running.mkdir(parents=True)
        for name in ("pyvenv.cfg", "lib"):
            (self.running / name).symlink_to(Path(sys.prefix, name))
        self._numbers = count(1)
        self.command = folder / "opt/command"
        start = "import sys, app.cli.main as it; sys.exit(it.main())"
        self.command.write_text(f'#!/bin/sh\nexec "$(readlink -f {self.running}/current)/python" -c "{start}" "$@"\n')
        self.command.chmod(0o755)
        self.upgrade()

    def upgrade(self):
        folder = self.running / str(next(self._numbers))
        folder.mkdir()
        (folder / "python").symlink_to(Path(sys.executable).resolve())
        (self.running / "next").symlink_to(folder.name)
        (self.running / "next").replace(self.running / "current")

    def remove(self):
        (self.running / "current").unlink()
