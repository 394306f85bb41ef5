"""A private X11 desktop for as long as a test needs it."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

SCRIPT = Path(__file__).with_name("virtual-desktop")
REPORT = "import json, os, sys; print(json.dumps(dict(os.environ)), flush=True); sys.stdin.read()"


@contextmanager
def virtual_desktop(**options):
    """Gives the environment of a fresh desktop. The options are the script's variables, such as VD_SCREEN."""
    with subprocess.Popen(
        [SCRIPT, sys.executable, "-c", REPORT], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | options
    ) as desktop:
        yield json.loads(desktop.stdout.readline())
