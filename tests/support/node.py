"""The programs in tests/node, which `packaging/set-up tests` installs."""

import shutil
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[1] / "node"
PACKAGES = FOLDER / "node_modules/@modelcontextprotocol"
NODE = shutil.which("node", path=Path(sys.prefix, "node/bin")) or shutil.which("node")


def skip_without_node():
    if not (NODE and PACKAGES.exists()):
        pytest.skip("Node.js 24 is not installed")


def reference_server(name, *arguments):
    skip_without_node()
    return [NODE, str(PACKAGES / f"server-{name}/dist/index.js"), *map(str, arguments)]
