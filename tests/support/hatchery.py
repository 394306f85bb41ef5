"""Our own MCP servers, forked from a process that has done the imports, which are nine tenths of what a start costs.

The daemon starts them as ever. With `environment()`, that program passes its pipes here and only waits.
"""

import asyncio
import atexit
import gc
import importlib
import marshal
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]


def environment():
    return {"HATCHERY": _started(), "PYTHONPATH": os.pathsep.join([str(Path(__file__).with_name("hatch")), str(ROOT)])}


@cache
def _started():
    folder = tempfile.mkdtemp(prefix="hatchery-", dir="/tmp")
    with socket.create_server(f"{folder}/socket", family=socket.AF_UNIX) as door:
        command = [sys.executable, "-m", __name__, str(door.fileno())]
        own = {name: value for name, value in os.environ.items() if name != "DESKHAND_HOME"}
        process = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[door.fileno()], cwd=ROOT, env=own)
    atexit.register(shutil.rmtree, folder)
    atexit.register(process.communicate)
    return f"{folder}/socket"


async def _warm_up():
    """The SDK builds its validators on first use."""
    from mcp import Client

    from app.servers.serving import server_of

    async def tool(text: str = ""):
        return {}

    async with Client(server_of("warm", [tool], [], ())) as client:
        await client.list_tools()
        await client.call_tool("tool", {})


def _hatch(line):
    order, handles, *_ = socket.recv_fds(line, 2**20, 3)
    for number, handle in enumerate(handles):
        os.dup2(handle, number)
        os.close(handle)
    sys.argv, variables = marshal.loads(order)
    os.environ.clear()
    os.environ.update(variables)
    time.tzset()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    threading.Thread(target=lambda: (line.recv(1), os._exit(1)), daemon=True).start()
    try:
        status = sys.modules[f"{sys.argv[0]}.main"].main()
    except SystemExit as stop:
        status = stop.code
    except BaseException:
        status = 1
        traceback.print_exc()
    sys.stdout.flush()
    line.sendall(b"%d" % status)


if __name__ == "__main__":
    for module in ("app.servers.slack.main", "app.servers.wecom.main", "httpcore2", "keyring.backends.SecretService"):
        importlib.import_module(module)
    asyncio.run(_warm_up())
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    door = socket.socket(fileno=int(sys.argv[1]))
    while sys.stdin not in select.select([sys.stdin, door], [], [])[0]:
        with door.accept()[0] as line:
            if os.fork() == 0:
                try:
                    _hatch(line)
                finally:
                    os._exit(0)
