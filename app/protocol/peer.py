"""Whether the other end of the local socket belongs to this account. Daemon and clients both ask."""

import os
import socket
import struct
import sys

if sys.platform == "win32":

    def pipe_is_own(handle: int, *, server: bool) -> bool:
        """`server` says which end is in question."""
        import ctypes
        from ctypes import wintypes

        import psutil

        kernel = ctypes.WinDLL("kernel32")
        find = kernel.GetNamedPipeServerProcessId if server else kernel.GetNamedPipeClientProcessId
        pid = wintypes.ULONG()
        try:
            found = find(wintypes.HANDLE(handle), ctypes.byref(pid))
            return bool(found) and psutil.Process(pid.value).username() == psutil.Process().username()
        except psutil.Error:
            return False

else:

    def socket_is_own(connection: socket.socket) -> bool:
        if sys.platform == "darwin":
            sol_local, local_peercred, xucred_bytes = 0, 1, 76
            _version, user = struct.unpack_from("II", connection.getsockopt(sol_local, local_peercred, xucred_bytes))
        else:
            _pid, user, _group = struct.unpack("iII", connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
        return bool(user == os.getuid())
