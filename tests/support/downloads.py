"""`python -m tests.support.downloads` gets the models of the `builtin` tests, which else get them on first use."""

import tempfile
from pathlib import Path

from tests.support import servers
from tests.support.installation import Installation
from tests.support.sound import TINY


def main():
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as deskhand:
        deskhand.configure(TINY)
        deskhand.run("voice", "download", seconds=800)  # its tests come first
        deskhand.run("model", "download", seconds=3000)
    if servers.OLLAMA.exists():
        servers.weights()


if __name__ == "__main__":
    main()
