"""Our own MCP servers and workers, forked from a process that has done the imports, which are most of their cost.

The daemon starts them as ever. With `environment()`, that program passes its pipes here and only waits.
"""

import asyncio
import atexit
import gc
import importlib
import marshal
import os
import pkgutil
import resource
import runpy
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

from app.base.settings import Settings

ROOT = Path(__file__).parents[2]
SERVERS = ("app.servers.slack", "app.servers.wecom")
WORKERS = (
    *("app.documents.child", "app.documents.jobs", "app.forge.parsing.child"),
    *("app.projects.search.indexer", "app.projects.search.scribe"),
)
MOST_MEGABYTES = Settings().limits.worker_memory_mb


def environment(programs=SERVERS, given=os.environ):
    """What to add to the variables `given`."""
    path = [str(Path(__file__).with_name("hatch")), str(ROOT), *filter(None, [given.get("PYTHONPATH")])]
    return {"HATCHERY": address(), "HATCHED": " ".join(programs), "PYTHONPATH": os.pathsep.join(path)}


@cache
def address():
    """Starts it, unless the run has one for all its workers."""
    if shared := os.environ.get("HATCHERY"):
        return shared
    folder = tempfile.mkdtemp(prefix="hatchery-", dir="/tmp")
    with socket.create_server(f"{folder}/socket", family=socket.AF_UNIX) as door:
        command = [sys.executable, "-m", __name__, str(door.fileno())]
        own = {name: value for name, value in os.environ.items() if name != "DESKHAND_HOME"}
        own |= {"OPENBLAS_NUM_THREADS": "1"}  # a fork would lose the threads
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


@cache
def _load_for_servers():
    for module in (*(f"{each}.main" for each in SERVERS), "httpcore2", "keyring.backends.SecretService"):
        importlib.import_module(module)
    asyncio.run(_warm_up())
    gc.freeze()


@cache
def _load_for_workers():
    for module in WORKERS:
        importlib.import_module(module)
        del sys.modules[module]  # each runs anew as the main module
    for part in ("kinds", "making", "editing", "tables", "transcripts", "calendars", "ocr"):
        package = importlib.import_module(f"app.documents.{part}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)
    gc.freeze()


def _watch(line):
    """The daemon sees only the program that waits. So it is here that its end and the usual cap take effect."""
    while not select.select([line], [], [], 0.5)[0]:
        if resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > MOST_MEGABYTES * 1024:
            print(f"{sys.argv[0]} needed more than {MOST_MEGABYTES} MB of memory", file=sys.stderr, flush=True)
            break
    os.killpg(0, signal.SIGKILL)


def _hatch(line, handles, words, variables, folder):
    os.setpgid(0, 0)
    for number, handle in enumerate(handles):
        os.dup2(handle, number)
        os.close(handle)
    sys.argv = words
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    time.tzset()
    tempfile.tempdir = None
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    threading.Thread(target=_watch, args=(line,), daemon=True).start()
    status = 0
    try:
        runpy.run_module(words[0], run_name="__main__", alter_sys=True)
    except SystemExit as stop:
        status = stop.code or 0
    except BaseException:
        status = 1
        traceback.print_exc()
    sys.stdout.flush()
    line.sendall(b"%d" % status)


def _serve(line):
    order, handles, *_ = socket.recv_fds(line, 2**20, 3)
    if not order:  # it was killed just now
        return
    words, variables, folder = marshal.loads(order)
    (_load_for_servers if words[0] in SERVERS else _load_for_workers)()
    if os.fork() == 0:
        try:
            _hatch(line, handles, words, variables, folder)
        finally:
            os._exit(0)
    for handle in handles:
        os.close(handle)


if __name__ == "__main__":
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    door = socket.socket(fileno=int(sys.argv[1]))
    while sys.stdin not in select.select([sys.stdin, door], [], [])[0]:
        with door.accept()[0] as line:
            _serve(line)
