"""Hands one of our programs over to `tests/support/hatchery.py`, and stands in its place until either ends."""

import os
import sys

if sys.orig_argv[1:3] == ["-P", "-m"] and sys.orig_argv[3] in os.environ.get("HATCHED", "").split():
    import _socket
    import marshal

    line = _socket.socket(_socket.AF_UNIX)
    line.connect(os.environ["HATCHERY"])
    handles = b"".join(each.to_bytes(4, sys.byteorder) for each in range(3))
    order = marshal.dumps((sys.orig_argv[3:], dict(os.environ), os.getcwd()))  # noqa: PTH109  # pathlib is slow to load
    line.sendmsg([order], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, handles)])
    os._exit(int(line.recv(3) or 1))
