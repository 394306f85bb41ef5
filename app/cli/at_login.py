"""What runs at login: `python -m app.cli.at_login [HOME]`. It starts the daemon, and the tray without its window."""

import os
import sys

from app.base.paths import Paths
from app.base.programs import python_command, start_detached
from app.protocol import launch


def start(paths: Paths) -> None:
    launch.start(paths)
    start_detached(python_command("app.ui.main", "--hidden"), paths.logs / "tray.log")


def main() -> None:
    if sys.argv[1:]:
        os.environ["DESKHAND_HOME"] = sys.argv[1]
    start(Paths.find())


if __name__ == "__main__":
    main()
